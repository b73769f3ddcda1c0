//! The stage, with whatever the page puts round it.

mod actions;
mod caption;
mod legend;
mod moving;
mod stage;
mod story;
mod timeline;
mod transport;
mod welcome;

use bully_lab::player::view::Panel;
use yew::prelude::*;

use self::actions::Actions;
use self::legend::Legend;
use self::moving::Side;
use self::stage::Stage;
use self::story::{Announcer, Story};
use self::transport::Transport;
use self::welcome::Welcome;
use crate::hooks::use_ui;
use crate::pages::lessons::LessonCard;
use crate::pages::practice::PracticeCard;
use crate::panels::compare::CompareStrip;
use crate::panels::{SidePanel, Tabs};

#[derive(PartialEq, Properties)]
pub struct WorkbenchProps {
    pub on_bank: Callback<()>,
}

#[component]
pub fn Workbench(WorkbenchProps { on_bank }: &WorkbenchProps) -> Html {
    let ui = use_ui();
    let session = ui.session();
    let (panel, has_rival) = (session.open_panel(), session.player.rival().is_some());
    html! {
        <div class="workbench">
            if session.open_practice().is_some() {
                <PracticeCard {on_bank} />
            }
            <Legend />
            <div class="theatre">
                if panel == Some(Panel::Compare) {
                    <CompareStrip />
                } else if panel.is_none() && !has_rival && session.came_from.is_none() {
                    <Welcome />
                }
                <div class="stages">
                    <Stage side={Side::Own} />
                    if has_rival {
                        <Stage side={Side::Rival} />
                    }
                </div>
            </div>
            <div class="dock">
                if session.open_course().is_some() {
                    <LessonCard />
                }
                if session.has_transport() {
                    <Actions />
                    <Story />
                    <Transport />
                    <Announcer />
                }
            </div>
            if session.has_transport() {
                <Tabs />
            }
            if let Some(panel) = panel {
                <SidePanel {panel} />
            }
        </div>
    }
}
