//! The bar under the stage: what is selected, and what can be done to it.

use super::dom::{Tag, div, tag};
use super::lab::Ui;
use bully_lab::figure::traffic::message_name;
use bully_lab::names::Named;
use bully_lab::phrase::{Phrase, phrase};
use bully_lab::player::session::Selection;
use bully_lab::player::view::Panel;
use bully_lab::player::{Command, MessageFate};
use bully_lab::protocol::{Detector, Rank, Role};
use bully_lab::scenario::{Action, Event};
use bully_lab::sim::{MessageId, Property};
use bully_lab::text::describe;

pub fn view(ui: Ui) -> Tag {
    let (text, buttons) = match ui.session().selection {
        Some(Selection::Process(rank)) => process(ui, rank),
        Some(Selection::Message(from, id)) => message(ui, from, id),
        None => suggestions(ui),
    };
    let deselect = ui.session().selection.map(|_| {
        ui.with_icon(
            ui.pressable("icon quiet", |state| state.session.selection = None),
            "act.deselect",
            super::app::CLOSE,
        )
    });
    div("actions").child(text).child(div("row").maybe(ui.state.can_act().then_some(buttons)).maybe(deselect))
}

fn act(ui: Ui, action: Action, rank: Rank) -> Command {
    Command::Act(Event::on(0, action, ui.sim().plan().id(rank)))
}

fn two_lines(ui: Ui, first: &Phrase, second: &str) -> Tag {
    div("about").child(tag("b", "").text(&ui.say(first))).child(div("").text(second))
}

fn suggestions(ui: Ui) -> (Tag, Tag) {
    let (sim, plan) = (ui.sim(), ui.sim().plan());
    let broken = Property::ALL.iter().find(|&&property| sim.is_alarming(property));
    let text = match (broken, describe::warnings(plan).first()) {
        (Some(&property), _) => {
            let name = phrase!("act.broken", Phrase::of("property", property));
            two_lines(ui, &name, &ui.say(&describe::property(sim, property))).attr("class", "about bad")
        }
        (None, Some(warning)) => div("about warning").text(&ui.say(warning)),
        (None, None) => {
            let title = Some(&plan.scenario.title)
                .filter(|title| !title.is_empty())
                .map(|title| tag("b", "").text(title));
            div("about").maybe(title).child(div("").text(ui.t("act.hint")))
        }
    };
    let named = |key, action, rank: Rank| {
        ui.sender("", Some(act(ui, action, rank))).text(&ui.say(&phrase!(key, plan.id(rank))))
    };
    let is_waiting_for_us =
        plan.protocol.detector == Detector::Manual && sim.leader().is_none() && sim.is_settled();
    let noticer = sim.in_role(Role::Follower).first().copied().filter(|_| is_waiting_for_us);
    let crash = sim.in_role(Role::Leader).pop().map(|leader| act(ui, Action::Crash, leader));
    let buttons = div("row")
        .maybe(noticer.map(|rank| named("act.make-notice", Action::Notice, rank)))
        .maybe(sim.in_role(Role::Down).pop().map(|rank| named("act.bring-back", Action::Recover, rank)))
        .child(ui.sender("primary", crash).text(ui.t("act.crash-leader")));
    (text, buttons)
}

fn process(ui: Ui, rank: Rank) -> (Tag, Tag) {
    let (sim, role) = (ui.sim(), ui.sim().state(rank).role);
    let mut details = ui.say(&describe::knowledge(sim.plan(), rank));
    if let Some(timer) = sim.timer(rank) {
        details += &format!(
            " · {}",
            ui.say(&phrase!("act.timer", Phrase::of("timeout", timer.timeout), timer.deadline))
        );
    }
    let (key, toggle) =
        if role == Role::Down { ("act.recover", Action::Recover) } else { ("act.crash", Action::Crash) };
    let can_notice =
        role == Role::Follower || (role == Role::Leader && sim.plan().protocol.algorithm.uses_ring());
    let can_be_cut_short = role != Role::Down && !sim.will_crash_announcing(rank);
    let buttons = div("row")
        .child(ui.sender("primary", Some(act(ui, toggle, rank))).text(ui.t(key)))
        .child(ui.command("act.notice", can_notice.then(|| act(ui, Action::Notice, rank))))
        .child(
            ui.command("act.crash-announcing", can_be_cut_short.then_some(Command::CrashAnnouncing(rank))),
        );
    (two_lines(ui, &describe::process(sim, rank), &details), buttons)
}

pub fn message_title(ui: Ui, from: Rank, id: MessageId) -> Phrase {
    let (sim, plan) = (ui.sim(), ui.sim().plan());
    let name = sim
        .find(id)
        .map_or_else(|| ui.name_of("kind", id.kind), |(_, packet)| message_name(sim, &packet, ui.lang));
    phrase!("message.title", name, plan.id(from), plan.id(id.to))
}

fn message(ui: Ui, from: Rank, id: MessageId) -> (Tag, Tag) {
    let found = ui.sim().find(id);
    let details = match found {
        Some((_, packet)) if packet.doom().is_some() => phrase!("message.doomed", packet.sent_at()),
        Some((arrival, packet)) => phrase!("message.flying", packet.sent_at(), arrival),
        None => phrase!("error.not-in-flight"),
    };
    let decide = |fate| found.map(|_| Command::Decide(id, fate));
    let is_doomed = found.is_some_and(|(_, packet)| packet.doom().is_some());
    let (key, toggle) = if is_doomed {
        ("act.let-through", MessageFate::LetThrough)
    } else {
        ("act.drop", MessageFate::Drop)
    };
    let delay_ms = 2 * ui.sim().plan().hop_ms();
    let has_log = ui.session().view.offered().any(|panel| panel == Panel::Log);
    let buttons = div("row")
        .child(ui.sender("primary", decide(toggle)).text(ui.t(key)))
        .child(
            ui.sender("", decide(MessageFate::Delay(delay_ms)))
                .text(&ui.say(&phrase!("act.delay", delay_ms))),
        )
        .maybe(has_log.then(|| ui.button("act.why", |state| state.session.view.panel = Some(Panel::Log))));
    (two_lines(ui, &message_title(ui, from, id), &ui.say(&details)), buttons)
}
