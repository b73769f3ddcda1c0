//! The run in words.

use bully_lab::phrase::phrase;
use bully_lab::protocol::Role;
use bully_lab::text::describe;
use yew::prelude::*;

use crate::browser::real_ms;
use crate::hooks::use_ui;

/// A screen reader needs about this long to say a sentence.
const ANNOUNCE_EVERY_MS: f64 = 5_000.0;

#[component]
pub fn Story() -> Html {
    let ui = use_ui();
    let session = ui.session();
    let (player, sim) = (&session.player, session.player.sim());
    let sentence =
        if player.is_busy() { phrase!("transport.working", sim.now()) } else { player.narration() };
    let mood = match sim.leader() {
        Some(_) => Some("good"),
        None => (sim.in_role(Role::Leader).len() > 1 || sim.is_settled()).then_some("bad"),
    };
    html! {
        <div class="story">
            <p class="narration">{ ui.say(&sentence) }</p>
            <p class={classes!("status", mood)}>{ ui.say(&describe::status(sim)) }</p>
        </div>
    }
}

/// The narration for screen readers: every step, but while playing only what there is time to say.
#[component]
pub fn Announcer() -> Html {
    let (ui, last) = (use_ui(), use_mut_ref(|| (String::new(), f64::NEG_INFINITY)));
    let (player, (text, said_at)) = (&ui.session().player, &mut *last.borrow_mut());
    if !player.is_busy() && (!player.is_playing() || real_ms() - *said_at > ANNOUNCE_EVERY_MS) {
        let sentence = ui.lang.say_all(&[player.narration(), describe::status(player.sim())]);
        if sentence != *text {
            (*text, *said_at) = (sentence, real_ms());
        }
    }
    html! { <div class="unseen" role="status">{ text.clone() }</div> }
}
