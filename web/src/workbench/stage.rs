//! One run's processes, and the ways to select one or a message.

use std::rc::Rc;

use bully_lab::figure::Drawing;
use bully_lab::figure::layout::Layout;
use bully_lab::figure::nodes::{self, Look};
use bully_lab::figure::svg::number;
use bully_lab::player::Command;
use bully_lab::player::session::Selection;
use bully_lab::protocol::Rank;
use bully_lab::text::describe;
use yew::prelude::*;

use crate::browser::place_of;
use crate::hooks::{SamePlan, Ui, use_size, use_ui};
use crate::picture::picture;
use crate::workbench::caption::Caption;
use crate::workbench::moving::{Moving, Set, Side};

const SMALLEST_STAGE: f32 = 60.0;
const SMALLEST_TARGET: f32 = 24.0;

#[derive(PartialEq, Properties)]
pub struct StageProps {
    pub side: Side,
}

#[component]
pub fn Stage(&StageProps { side }: &StageProps) -> Html {
    let (ui, node) = (use_ui(), use_node_ref());
    let size = use_size(&node);
    let plan = SamePlan(Rc::clone(side.history(&ui.session()).sim().plan()));
    let set = use_memo((plan, size), |(SamePlan(plan), size)| {
        let has_room = size.x.min(size.y) >= SMALLEST_STAGE;
        has_room.then(|| Rc::new(Set { side, plan: Rc::clone(plan), layout: Layout::new(plan, *size) }))
    });
    let has_rival = ui.session().player.rival().is_some();
    html! {
        <figure>
            if has_rival {
                <Caption {side} />
            }
            <div class="stage" ref={node}>{ set.as_ref().as_ref().map(|set| contents(&ui, set)) }</div>
        </figure>
    }
}

fn contents(ui: &Ui, set: &Rc<Set>) -> Html {
    let (session, layout) = (ui.session(), &set.layout);
    let (sim, is_own) = (set.side.history(&session).sim(), set.side == Side::Own);
    let (mut links, mut processes, mut signs) = (Vec::new(), Vec::new(), Drawing::new(layout.size));
    if set.has_shapes() {
        links = nodes::layers(sim, layout, Look { lang: ui.lang, is_blank: false });
        processes = links.split_off(1);
    } else {
        nodes::landmarks(&mut signs, sim, layout);
    }
    if let Some(Selection::Process(rank)) = session.selection.filter(|_| !session.player.is_busy()) {
        nodes::selection(&mut signs, layout, rank);
    }
    processes.push(signs);
    // Timers pass under the processes' badges, and messages over the links.
    html! {
        <>
            { picture(links, ui.palette) }
            <Moving set={Rc::clone(set)} />
            { picture(processes, ui.palette) }
            <div class="surface" onclick={is_own.then(|| select_at_click(ui, set))} />
            if is_own && set.has_shapes() {
                { for layout.order.iter().map(|&rank| control(ui, layout, rank)) }
            }
        </>
    }
}

fn control(ui: &Ui, layout: &Layout, rank: Rank) -> Html {
    let (session, own) = (ui.session(), Some(Selection::Process(rank)));
    let (place, diameter) = (layout.place(rank), (2.0 * layout.radius).max(SMALLEST_TARGET));
    let [left, top, diameter] = [place.x - diameter / 2.0, place.y - diameter / 2.0, diameter].map(number);
    html! {
        <button
            type="button"
            class="process"
            aria-label={ui.say(&describe::process(session.player.sim(), rank))}
            aria-pressed={(session.selection == own).to_string()}
            style={format!("left:{left}px;top:{top}px;width:{diameter}px;height:{diameter}px")}
            onclick={ui.callback(move |session, _| session.selection = own)}
        />
    }
}

fn select_at_click(ui: &Ui, set: &Rc<Set>) -> Callback<MouseEvent> {
    let (lab, lang, set) = (Rc::clone(&ui.lab), ui.lang, Rc::clone(set));
    Callback::from(move |click: MouseEvent| {
        let place = place_of(&click, &click.target_unchecked_into());
        let message = set.scene(&lab.session(), lab.clock(), lang).and_then(|scene| scene.message_at(place));
        lab.update(|session| {
            let process = set.layout.process_at(place).map(Selection::Process);
            session.selection = message.map(|packet| Selection::Message(packet.id())).or(process);
            // A message would be gone before anything could be done to it.
            if message.is_some() && session.has_transport() {
                session.send(Command::Pause);
            }
        });
    })
}
