//! The slider through the run, with a mark wherever something mattered.

use std::collections::BTreeSet;

use bully_lab::phrase::phrase;
use bully_lab::player::Player;
use bully_lab::scenario::Ms;
use bully_lab::sim::{Goal, Property, What};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::hooks::{use_clock, use_ui};

/// Marks that share one of so many places along the timeline are drawn as one.
const PLACES: u64 = 200;
const MOST_FAULTS_AHEAD: usize = 100;

/// In rising order of importance, which is the order of painting.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Fault,
    Crown,
    Breach,
}

fn marks(player: &Player) -> BTreeSet<(Mark, u64)> {
    let (sim, span) = (player.sim(), u64::from(player.span()));
    let past = player.history().marks().iter().map(|(_, record)| match record.what {
        _ if record.news.broke().is_some() => (Mark::Breach, record.at),
        What::Fault(_) => (Mark::Fault, record.at),
        _ => (Mark::Crown, record.at),
    });
    let ahead = player.scenario().events.iter().skip(sim.script_cursor()).take(MOST_FAULTS_AHEAD);
    let stuck = sim.broken_at(Property::Convergence).map(|at| (Mark::Breach, at));
    let all = past.chain(ahead.map(|event| (Mark::Fault, event.at))).chain(stuck);
    let placed = all.map(|(mark, at)| (mark, (PLACES * u64::from(at) + span / 2) / span));
    let mut marks = BTreeSet::new();
    marks.extend(placed.filter(|&(_, place)| place <= PLACES));
    marks
}

#[component]
pub fn Timeline() -> Html {
    let ui = use_ui();
    let marks = marks(&ui.session().player).into_iter().map(|(mark, place)| {
        let class = match mark {
            Mark::Fault => "mark fault",
            Mark::Crown => "mark crown",
            Mark::Breach => "mark breach",
        };
        html! { <i {class} style={format!("left:{}%", 100.0 * place as f64 / PLACES as f64)} /> }
    });
    html! {
        <div class="timeline">
            <div class="marks" title={ui.t("transport.marks")}>{ for marks }</div>
            <Playhead />
        </div>
    }
}

#[component]
fn Playhead() -> Html {
    let (ui, clock, slider) = (use_ui(), use_clock(), use_node_ref());
    let player = &ui.session().player;
    let now = if player.is_busy() { player.destination().at } else { clock as Ms };
    // While playing, the last digit would only flicker, and would cost a layout every frame.
    let shown = if player.is_moving() { now - now % (player.sim().plan().hop_ms() / 10).max(1) } else { now };
    // Yew would set the value before the maximum, and the browser would clamp it to the old one.
    use_effect_with((slider.clone(), shown, player.span(), ui.version), |(slider, shown, ..)| {
        _ = slider.cast::<HtmlInputElement>().map(|slider| slider.set_value_as_number((*shown).into()));
    });
    let oninput = ui.callback(|session, ms: Ms| session.pause_at(Goal::time(ms)));
    let oninput = oninput.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlInputElement>().value_as_number() as Ms
    });
    html! {
        <div class="playhead">
            <input ref={slider} type="range" max={player.span().to_string()} aria-label={ui.t("transport.time")} {oninput} />
            <span class="clock">{ ui.say(&phrase!("ms", shown)) }</span>
        </div>
    }
}
