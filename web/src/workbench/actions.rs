//! The bar under the stage: what is selected, and what can be done to it.

use bully_lab::phrase::{Phrase, phrase};
use bully_lab::player::session::{Selection, Session};
use bully_lab::player::view::Panel;
use bully_lab::player::{Command, MessageFate};
use bully_lab::protocol::{Rank, Role};
use bully_lab::scenario::{Action, Event};
use bully_lab::sim::{MessageId, Sim};
use bully_lab::text::describe;
use yew::prelude::*;

use crate::hooks::{Ui, use_ui};
use crate::icons;
use crate::widgets::button::Button;

struct Bar {
    about: Html,
    buttons: Html,
}

#[component]
pub fn Actions() -> Html {
    let ui = use_ui();
    let session = ui.session();
    let selection = session.selection.filter(|_| !session.player.is_busy());
    let Bar { about, buttons } = match selection {
        Some(Selection::Process(rank)) => process(&ui, session.player.sim(), rank),
        Some(Selection::Message(id)) => message(&ui, &session, id),
        None => suggestions(&ui, &session),
    };
    html! {
        <div class="actions">
            { about }
            <div class="row">
                if let Some(page) = session.came_from {
                    <Button label={ui.say(&phrase!("act.return", Phrase::of("page", page)))} onclick={ui.action(Session::go_back)} />
                }
                if session.can_act() {
                    <div class="row">{ buttons }</div>
                }
                if selection.is_some() {
                    <Button class="quiet" icon={icons::CLOSE} label={ui.t("act.deselect")} onclick={ui.action(|session| session.selection = None)} />
                }
            </div>
        </div>
    }
}

fn act(ui: &Ui, sim: &Sim, action: Action, rank: Rank) -> Callback<()> {
    ui.command(Command::Act(Event::on(0, action, sim.plan().id(rank))))
}

fn two_lines(class: &'static str, title: String, details: String) -> Html {
    html! {
        <div class={classes!("about", class)}>
            if !title.is_empty() {
                <b>{ title }</b>
            }
            <div>{ details }</div>
        </div>
    }
}

fn suggestions(ui: &Ui, session: &Session) -> Bar {
    let (sim, plan) = (session.player.sim(), session.player.sim().plan());
    let about = match (session.alarm(), describe::warnings(plan).first()) {
        (Some((property, how)), _) => {
            two_lines("bad", ui.say(&phrase!("act.broken", Phrase::of("property", property))), ui.say(&how))
        }
        _ if let Some(property) = session.exhibited() => two_lines(
            "",
            ui.say(&phrase!("act.will-break", Phrase::of("property", property))),
            ui.name_of("statement", property),
        ),
        (None, Some(warning)) => html! { <div class="about warning">{ ui.say(warning) }</div> },
        (None, None) => two_lines("", plan.scenario.title.clone(), ui.t("act.hint").into()),
    };
    let named = |key, action, rank: Rank| {
        html! { <Button label={ui.say(&phrase!(key, plan.id(rank)))} onclick={act(ui, sim, action, rank)} /> }
    };
    let is_waiting_for_us = !plan.has_detector() && sim.leader().is_none() && sim.is_settled();
    let noticer = sim.in_role(Role::Follower).first().copied().filter(|_| is_waiting_for_us);
    let crash = sim.in_role(Role::Leader).pop().map(|leader| act(ui, sim, Action::Crash, leader));
    let buttons = html! {
        <>
            { noticer.map(|rank| named("act.make-notice", Action::Notice, rank)) }
            { sim.in_role(Role::Down).pop().map(|rank| named("act.bring-back", Action::Recover, rank)) }
            <Button class="primary" label={ui.t("act.crash-leader")} onclick={crash} />
        </>
    };
    Bar { about, buttons }
}

fn process(ui: &Ui, sim: &Sim, rank: Rank) -> Bar {
    let (plan, is_down) = (sim.plan(), sim.belief(rank).role == Role::Down);
    let timers = sim.timers(rank).iter().map(|timer| {
        phrase!("act.timer", plan.spec().timer(timer.id).label.phrase("timeout"), timer.deadline)
    });
    let details: Vec<_> =
        [describe::knowledge(plan, rank)].into_iter().chain(timers).map(|detail| ui.say(&detail)).collect();
    let (key, toggle) = if is_down { ("act.recover", Action::Recover) } else { ("act.crash", Action::Crash) };
    let can_be_cut_short = !is_down && !sim.will_crash_announcing(rank);
    let buttons = html! {
        <>
            <Button class="primary" label={ui.t(key)} onclick={act(ui, sim, toggle, rank)} />
            <Button label={ui.t("act.notice")} onclick={sim.heeds_notice(rank).then(|| act(ui, sim, Action::Notice, rank))} />
            <Button label={ui.t("act.crash-announcing")} onclick={can_be_cut_short.then(|| ui.command(Command::CrashAnnouncing(rank)))} />
        </>
    };
    Bar { about: two_lines("", ui.say(&describe::process(sim, rank)), details.join(" · ")), buttons }
}

fn message(ui: &Ui, session: &Session, id: MessageId) -> Bar {
    let sim = session.player.sim();
    let found = sim.find(id);
    let is_doomed = found.is_some_and(|(_, packet)| packet.doom.is_some());
    let details = match found {
        Some((_, packet)) if is_doomed => phrase!("message.doomed", packet.sent_at),
        Some((arrival, packet)) => phrase!("message.flying", packet.sent_at, arrival),
        None => phrase!("error.not-in-flight"),
    };
    let decide = |fate| found.map(|_| ui.command(Command::Decide(id, fate)));
    let (key, toggle) = if is_doomed {
        ("act.let-through", MessageFate::LetThrough)
    } else {
        ("act.drop", MessageFate::Drop)
    };
    let delay_ms = 2 * sim.plan().hop_ms();
    let buttons = html! {
        <>
            <Button class="primary" label={ui.t(key)} onclick={decide(toggle)} />
            <Button label={ui.say(&phrase!("act.delay", delay_ms))} onclick={decide(MessageFate::Delay(delay_ms)).filter(|_| !is_doomed)} />
            if session.view.offered().any(|panel| panel == Panel::Log) {
                <Button label={ui.t("act.why")} onclick={ui.action(|session| session.view.panel = Some(Panel::Log))} />
            }
        </>
    };
    Bar { about: two_lines("", ui.say(&describe::message_title(sim, id)), ui.say(&details)), buttons }
}
