//! The properties, the message counts, and each process's belief beside the truth.

use crate::dom::{Tag, div, tag};
use crate::lab::Ui;
use bully_lab::names::Named;
use bully_lab::phrase::phrase;
use bully_lab::player::Command;
use bully_lab::protocol::{Kind, Rank, Role};
use bully_lab::sim::Property;
use bully_lab::sim::history::Goal;
use bully_lab::study::formula;
use bully_lab::text::describe;

const MOST_ROWS: usize = 64;

pub fn view(ui: Ui) -> Tag {
    let properties = div("stack").list(&mut Property::ALL.iter().map(|&it| property(ui, it)));
    div("stack")
        .child(ui.heading("h2", "state.counts"))
        .child(counts(ui))
        .child(ui.heading("h2", "state.properties"))
        .child(properties)
        .child(ui.heading("h2", "state.beliefs"))
        .child(beliefs(ui))
}

/// A property's name, statement and verdict. The check's results use it too.
pub fn finding(ui: Ui, property: Property, verdict: &str, explanation: &str) -> Tag {
    let badge = tag("span", "verdict")
        .attr("data-verdict", verdict)
        .text(&ui.say(&bully_lab::phrase::Phrase::in_group("verdict", verdict)));
    div("finding")
        .child(div("row").child(tag("b", "").text(&ui.name_of("property", property))).child(badge))
        .child(tag("p", "muted").text(&ui.name_of("statement", property)))
        .child(tag("p", "").text(explanation))
}

fn property(ui: Ui, property: Property) -> Tag {
    let sim = ui.sim();
    let show = sim.broken_at(property).filter(|_| ui.state.has_transport()).map(|at| {
        let mark = ui
            .player()
            .history()
            .marks()
            .iter()
            .find(|(_, record)| (record.at, record.news.broke()) == (at, Some(property)));
        let goal = mark.map_or(Goal::time(at), |&(step, _)| Goal::Step(step));
        ui.button("state.show", move |state| {
            [Command::Pause, Command::Seek(goal)].into_iter().for_each(|it| state.session.send(it))
        })
    });
    finding(ui, property, sim.verdict(property).name(), &ui.say(&describe::property(sim, property)))
        .maybe(show)
}

fn counts(ui: Ui) -> Tag {
    let (plan, counts) = (ui.sim().plan(), ui.sim().counts());
    let costs = formula::costs(plan);
    let row = |kind: Kind| {
        let mut cells = vec![
            ui.name_of("kind", kind),
            counts.sent[kind.index()].to_string(),
            counts.lost[kind.index()].to_string(),
        ];
        let cost = costs
            .iter()
            .find(|cost| cost.kind == kind)
            .map(|cost| format!("{} = {}", cost.formula, cost.sent));
        cells.extend((!costs.is_empty()).then(|| cost.unwrap_or_default()));
        cells
    };
    let headings = ["state.message", "state.sent", "state.lost", "state.formula"];
    let table = ui.table(
        &headings[..3 + usize::from(!costs.is_empty())],
        &mut plan.protocol.kinds().into_iter().map(row),
    );
    let note = if costs.is_empty() {
        phrase!("state.no-formula")
    } else {
        phrase!("state.formula-note", plan.ids.len())
    };
    div("").child(table).child(tag("p", "muted").text(&ui.say(&note)))
}

fn beliefs(ui: Ui) -> Tag {
    let sim = ui.sim();
    let row = |rank: Rank| {
        let truth = match describe::mistake(sim, rank) {
            Some(mistake) => ui.say(&phrase!("state.wrong", mistake)),
            None if sim.state(rank).leader.is_some() && sim.state(rank).role != Role::Down => {
                ui.t("state.right").to_owned()
            }
            None => "–".to_owned(),
        };
        vec![sim.plan().id(rank).to_string(), ui.say(&describe::belief(sim, rank)), truth]
    };
    let table = ui.table(
        &["state.process", "state.belief", "state.truth"],
        &mut sim.plan().ranks().rev().take(MOST_ROWS).map(row),
    );
    let note = (sim.plan().ids.len() > MOST_ROWS)
        .then(|| tag("p", "muted").text(&ui.say(&phrase!("state.strongest-only", MOST_ROWS))));
    div("").child(table).maybe(note)
}
