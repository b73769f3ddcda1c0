//! The kinds of message, and how many of each have been sent.

use bully_lab::figure::Ink;
use bully_lab::protocol::KindSpec;
use yew::prelude::*;

use crate::hooks::use_ui;
use crate::picture::inked;

#[component]
pub fn Legend() -> Html {
    let ui = use_ui();
    let session = ui.session();
    let sim = session.player.sim();
    let entry = |KindSpec { kind, label }: &KindSpec| {
        let style = inked(Ink::Kind(*kind), ui.palette);
        let text = html! { <>{ ui.say(&label.phrase("kind")) }{ " " }<b>{ sim.count(*kind).sent }</b></> };
        if !kind.is_detection() {
            return html! { <span class="entry" {style}>{ text }</span> };
        }
        let (is_shown, onclick) =
            (session.view.shows_detection, ui.callback(|session, _| session.view.shows_detection ^= true));
        html! {
            <button type="button" class="entry" aria-pressed={is_shown.to_string()} title={ui.t("legend.toggle")} {style} {onclick}>{ text }</button>
        }
    };
    html! { <div class="legend" role="group" aria-label={ui.t("legend.name")}>{ for sim.plan().spec().kinds.iter().map(entry) }</div> }
}
