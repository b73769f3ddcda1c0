//! The events so far, newest first. Only one page of them is ever in the document.

use std::rc::Rc;

use crate::dom::{Tag, div, tag};
use crate::lab::Ui;
use bully_lab::names::Named;
use bully_lab::phrase::phrase;
use bully_lab::player::Command;
use bully_lab::player::session::Selection;
use bully_lab::protocol::Kind;
use bully_lab::scenario::Id;
use bully_lab::scenario::edit::parse_ids;
use bully_lab::sim::history::Goal;
use bully_lab::sim::{Record, What};
use bully_lab::text::narration::narrate;

const PAGE: usize = 50;

#[derive(Default)]
pub struct Filter {
    process: Option<Id>,
    /// The name of a message kind, or one of `SELECTIONS`.
    show: String,
    /// The newest event on each page that has been turned to.
    pages: Vec<u32>,
}

const SELECTIONS: [&str; 5] = ["notable", "all", "faults", "timeouts", "losses"];

pub fn view(ui: Ui) -> Tag {
    let (filter, trace, plan) = (&ui.state.log, ui.player().history().trace(), ui.sim().plan());
    let (rank, kind) = (filter.process.map(|id| plan.rank(id)), Kind::parse(&filter.show));
    let selection = SELECTIONS.iter().position(|name| *name == filter.show);
    let is_shown = |(_, record): &(u32, &Record)| {
        let is_selected = match selection {
            _ if kind.is_some() => record.kind() == kind,
            Some(1) => true,
            Some(2) => matches!(record.what, What::Fault(_)),
            Some(3) => matches!(record.what, What::Timeout(_)),
            Some(4) => record.loss().is_some(),
            _ => !record.is_routine(),
        };
        is_selected && rank.is_none_or(|rank| rank.is_some_and(|rank| record.involves(rank)))
    };
    let newest = filter.pages.last().map_or(ui.sim().steps(), |&step| step.min(ui.sim().steps()));
    let mut rows: Vec<_> = trace.back_from(newest).filter(is_shown).take(PAGE + 1).collect();
    let older = (rows.len() > PAGE).then(|| rows.remove(PAGE).0);
    let note = match older {
        None if trace.start() > 0 => Some(phrase!("log.forgotten", trace.start())),
        _ => rows.is_empty().then(|| phrase!("log.empty")),
    };
    let pager = div("row")
        .maybe(filter.pages.last().map(|_| ui.button("log.newer", |state| _ = state.log.pages.pop())))
        .maybe(older.map(|step| ui.button("log.older", move |state| state.log.pages.push(step))));
    div("stack")
        .maybe(causes(ui))
        .child(filters(ui))
        .child(events(ui, &mut rows.into_iter()))
        .maybe(note.map(|note| tag("p", "muted").text(&ui.say(&note))))
        .child(pager)
}

fn filters(ui: Ui) -> Tag {
    let filter = &ui.state.log;
    let kinds: Vec<&str> = ui.sim().plan().protocol.kinds().into_iter().map(Kind::name).collect();
    let show = ui.select(
        [ui.choices("log.show", &SELECTIONS), ui.choices("kind", &kinds)].concat(),
        if filter.show.is_empty() { SELECTIONS[0] } else { &filter.show },
        Rc::new(|state, name| {
            (state.log.show, state.log.pages) = (name.to_owned(), Vec::new());
            Ok(())
        }),
    );
    let process = ui.entry(
        "input",
        "log.process",
        &filter.process.map_or(String::new(), |id| id.to_string()),
        Rc::new(|state, text| {
            (state.log.process, state.log.pages) = (parse_ids(text)?.first().copied(), Vec::new());
            Ok(())
        }),
    );
    div("fields").child(ui.labelled("log.filter", show)).child(ui.labelled("log.process", process))
}

/// The chain of events that led to the selected message, oldest first.
fn causes(ui: Ui) -> Option<Tag> {
    let Some(Selection::Message(from, id)) = ui.session().selection else { return None };
    let mut chain: Vec<_> = ui.player().history().trace().causes(id.cause).take(12).collect();
    // Routine before the event that set things off explains nothing.
    let last_notable = chain.iter().rposition(|(_, record)| !record.is_routine());
    chain.truncate(last_notable.map_or(1, |index| index + 2));
    let heading =
        tag("h2", "").text(&ui.say(&phrase!("log.causes", crate::actions::message_title(ui, from, id))));
    Some(div("causes").child(heading).child(events(ui, &mut chain.into_iter().rev())))
}

fn events(ui: Ui, rows: &mut dyn Iterator<Item = (u32, &Record)>) -> Tag {
    let row = |(step, record): (u32, &Record)| {
        let message = record.message().map(|id| Selection::Message(record.other, id));
        let button = ui.pressable("event", move |state| {
            if state.has_transport() {
                [Command::Pause, Command::Seek(Goal::Step(step))]
                    .into_iter()
                    .for_each(|it| state.session.send(it));
                state.session.selection = message.or(state.session.selection);
            }
        });
        let ink = record.kind().map_or("muted", Kind::name);
        let button = button.attr("style", &format!("--ink:var(--{ink})")).attr_if(
            message.is_some() && message == ui.session().selection,
            "aria-current",
            "true",
        );
        let time = tag("span", "muted").text(&ui.say(&phrase!("ms", record.at)));
        tag("li", "")
            .child(button.child(time).child(tag("span", "").text(&ui.say(&narrate(ui.sim().plan(), record)))))
    };
    tag("ol", "events").list(&mut rows.map(row))
}
