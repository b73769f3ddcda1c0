//! The views that open beside the stage.

pub mod compare;
mod diagram;
mod faults;
mod log;
mod rules;
mod script;
mod setup;
mod state;

use bully_lab::names::Named;
use bully_lab::player::view::{Page, Panel};
use yew::prelude::*;

use self::diagram::DiagramPanel;
use self::faults::FaultsPanel;
use self::log::LogPanel;
use self::rules::RulesPanel;
use self::setup::SetupPanel;
use self::state::StatePanel;
use crate::hooks::use_ui;

#[component]
pub fn Tabs() -> Html {
    let ui = use_ui();
    let session = ui.session();
    let suits_page = |panel: &Panel| match panel {
        Panel::Setup | Panel::Compare => session.view.page == Page::Simulate,
        Panel::Faults => session.can_act(),
        _ => true,
    };
    let tab = |panel: Panel| {
        let is_open = session.view.panel == Some(panel);
        let onclick = ui.callback(move |session, _| session.view.panel = (!is_open).then_some(panel));
        html! { <button type="button" class="tab" aria-expanded={is_open.to_string()} {onclick}>{ ui.name_of("panel", panel) }</button> }
    };
    html! { <div class="tabs">{ for session.view.offered().filter(suits_page).map(tab) }</div> }
}

#[derive(PartialEq, Properties)]
pub struct SidePanelProps {
    pub panel: Panel,
}

#[component]
pub fn SidePanel(&SidePanelProps { panel }: &SidePanelProps) -> Html {
    let ui = use_ui();
    let content = match panel {
        Panel::Diagram => html! { <DiagramPanel /> },
        Panel::Rules => html! { <RulesPanel /> },
        Panel::Log => html! { <LogPanel /> },
        Panel::State => html! { <StatePanel /> },
        Panel::Faults => html! { <FaultsPanel /> },
        Panel::Setup => html! { <SetupPanel /> },
        Panel::Compare => return Html::default(),
    };
    // It scrolls, so the keyboard must be able to reach it.
    html! {
        <div key={panel.name()} class="panel" role="group" tabindex="0" data-panel={panel.name()} aria-label={ui.name_of("panel", panel)}>
            { content }
        </div>
    }
}
