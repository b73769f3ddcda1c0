//! What the site offers beside a free run: its size, and the lessons.

use bully_lab::player::Command;
use bully_lab::player::view::Page;
use bully_lab::scenario::{Processes, limits};
use yew::prelude::*;

use crate::hooks::use_ui;
use crate::icons;
use crate::widgets::button::Button;

#[component]
pub fn Welcome() -> Html {
    let ui = use_ui();
    let session = ui.session();
    if session.view.page != Page::Simulate || session.view.is_embedded || !session.can_act() {
        return Html::default();
    }
    let resize_to = |count: u32| {
        (1..=limits::PROCESSES).contains(&count).then(|| {
            ui.action(move |session| {
                let was_playing = session.player.is_playing();
                if session.set_processes(&count.to_string()).is_ok() && was_playing {
                    session.send(Command::Play);
                }
            })
        })
    };
    html! {
        <div class="welcome">
            if let Processes::Count(count) = session.player.scenario().processes {
                <div class="row stepper" role="group" aria-label={ui.t("option.processes")}>
                    <span class="muted">{ ui.t("option.processes") }</span>
                    <Button icon={icons::MINUS} label={ui.t("welcome.fewer")} repeats=true onclick={resize_to(count - 1)} />
                    <b>{ count }</b>
                    <Button icon={icons::PLUS} label={ui.t("welcome.more")} repeats=true onclick={resize_to(count + 1)} />
                </div>
            }
            if !session.progress.lessons.values().any(|lesson| lesson.is_finished) {
                <Button class="link" label={ui.t("welcome.lessons")} onclick={ui.action(|session| session.go_to(Page::Lessons))} />
            }
        </div>
    }
}
