//! Chooses what runs beside the current algorithm. It is one line, as two stages need the room.

use bully_lab::algorithms::Variant;
use bully_lab::names::Named;
use bully_lab::player::Command;
use yew::prelude::*;

use crate::hooks::use_ui;
use crate::widgets::choice::{bare_select, choices, or_none};

#[component]
pub fn CompareStrip() -> Html {
    let ui = use_ui();
    let session = ui.session();

    let rivals =
        or_none(ui.t("compare.nothing"), choices(Variant::all(), |variant| ui.say(&variant.phrase())));
    let chosen = session.player.rival().map(|(variant, _)| variant);
    let onchange = ui.callback(|session, variant| session.request(Command::Compare(variant)));
    html! {
        <div class="row strip">
            <label class="row"><b>{ ui.t("compare.title") }</b>{ bare_select(ui.t("compare.title"), rivals, chosen, onchange) }</label>
            if chosen.is_none() {
                <p class="muted small grow">{ ui.t("compare.about") }</p>
            }
        </div>
    }
}
