//! The controls that move through time.

use bully_lab::figure::svg::number;
use bully_lab::player::links::SPEED_FACTORS;
use bully_lab::player::{Command, Player};
use bully_lab::sim::Goal;
use yew::prelude::*;

use crate::hooks::{Ui, use_ui};
use crate::icons;
use crate::widgets::button::Button;
use crate::widgets::choice::{Choice, bare_select};
use crate::workbench::timeline::Timeline;

#[component]
pub fn Transport() -> Html {
    let ui = use_ui();
    let session = ui.session();
    let player = &session.player;
    let button = |key, icon: &'static str, command: Option<Command>| {
        html! { <Button {icon} label={ui.t(key)} repeats=true onclick={command.map(|command| ui.command(command))} /> }
    };
    let (key, icon, toggle) = match player.is_playing() {
        true => ("transport.pause", icons::PAUSE, Command::Pause),
        false => ("transport.play", icons::PLAY, Command::Play),
    };
    html! {
        <div class="transport">
            <div class="row moves">
                { button("transport.restart", icons::RESTART, Some(Command::Seek(Goal::Step(0)))) }
                { button("transport.previous", icons::PREVIOUS, Some(Command::PreviousMoment)) }
                { button("transport.back", icons::BACK, Some(Command::Back)) }
                <Button class="play" {icon} label={ui.t(key)} inherits_focus=true onclick={ui.command(toggle)} />
                { button("transport.step", icons::FORWARD, Some(Command::Step)) }
                { button("transport.next", icons::NEXT, Some(Command::NextMoment)) }
            </div>
            <Timeline />
            if session.can_act() && (player.can_undo() || player.can_redo()) {
                <div class="row edits">
                    { button("transport.undo", icons::UNDO, player.can_undo().then_some(Command::Undo)) }
                    { button("transport.redo", icons::REDO, player.can_redo().then_some(Command::Redo)) }
                </div>
            }
            { speed(&ui, player) }
        </div>
    }
}

fn speed(ui: &Ui, player: &Player) -> Html {
    let factor = player.speed() / player.usual_speed();
    let listed = SPEED_FACTORS.iter().find(|(own, _)| (own / factor - 1.0).abs() < 0.01);
    let choice = |value: f64, label: String| Choice { value, name: value.to_string(), label };
    let mut choices: Vec<_> =
        SPEED_FACTORS.iter().map(|&(value, label)| choice(value, label.into())).collect();
    choices.extend(listed.is_none().then(|| choice(factor, number(factor) + "×")));
    let onchange =
        ui.callback(|session, factor| session.send(Command::Speed(session.player.speed_for(factor))));
    bare_select(ui.t("transport.speed"), choices, listed.map_or(factor, |&(own, _)| own), onchange)
}
