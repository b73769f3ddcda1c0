//! The events so far, newest first. Only one page of them is ever in the document.

use std::rc::Rc;

use bully_lab::figure::Ink;
use bully_lab::names::{Named, named};
use bully_lab::phrase::phrase;
use bully_lab::player::session::{Selection, Session};
use bully_lab::protocol::{Kind, KindSpec, Rank};
use bully_lab::sim::{Goal, MessageId, Record, What};
use bully_lab::text::describe;
use bully_lab::text::narration::narrate;
use yew::prelude::*;

use crate::hooks::{SamePlan, Ui, use_ui};
use crate::picture::inked;
use crate::widgets::button::Button;
use crate::widgets::choice::{Choice, select};
use crate::widgets::field::Field;

const PAGE: usize = 50;
const MOST_CAUSES: usize = 12;

named! {
    pub enum Sort {
        Notable = "notable",
        All = "all",
        Faults = "faults",
        Timeouts = "timeouts",
        Losses = "losses",
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Show {
    Sort(Sort),
    Kind(Kind),
}

#[derive(Clone)]
struct Filter {
    show: Show,
    process: Option<Rank>,
    /// The newest event on each page that has been turned to.
    pages: Vec<u32>,
}

impl Filter {
    const USUAL: Self = Self { show: Show::Sort(Sort::Notable), process: None, pages: Vec::new() };

    fn admits(&self, record: &Record) -> bool {
        let is_shown = match self.show {
            Show::Sort(Sort::Notable) => !record.is_routine(),
            Show::Sort(Sort::All) => true,
            Show::Sort(Sort::Faults) => matches!(record.what, What::Fault(_)),
            Show::Sort(Sort::Timeouts) => matches!(record.what, What::Timeout(_)),
            Show::Sort(Sort::Losses) => record.loss().is_some(),
            Show::Kind(kind) => record.kind() == Some(kind),
        };
        is_shown && self.process.is_none_or(|rank| record.involves(rank))
    }
}

#[component]
pub fn LogPanel() -> Html {
    let ui = use_ui();
    let session = ui.session();
    let (sim, trace) = (session.player.sim(), session.player.history().trace());
    let chosen = use_state(|| None::<(SamePlan, Filter)>);
    // A filter is in force only while the fields can show it.
    let is_shown = |SamePlan(plan): &SamePlan| {
        plan.ids == sim.plan().ids && plan.spec().kinds == sim.plan().spec().kinds
    };
    let filter = chosen
        .as_ref()
        .filter(|(plan, _)| is_shown(plan))
        .map_or(Filter::USUAL, |(_, filter)| filter.clone());
    let (plan, setter) = (SamePlan(Rc::clone(sim.plan())), chosen.setter());
    let set_filter = Callback::from(move |filter| setter.set(Some((plan.clone(), filter))));

    let newest = filter.pages.last().map_or(sim.steps(), |&step| step.min(sim.steps()));
    let mut rows: Vec<_> =
        trace.back_from(newest).filter(|(_, record)| filter.admits(record)).take(PAGE + 1).collect();
    let older = (rows.len() > PAGE).then(|| rows.remove(PAGE).0);
    let note = match older {
        None if trace.start() > 0 => Some(phrase!("log.forgotten", trace.start())),
        _ => rows.is_empty().then(|| phrase!("log.empty")),
    };
    let turn_to = |pages: Vec<u32>| {
        let turned = Filter { pages, ..filter.clone() };
        set_filter.reform(move |()| turned.clone())
    };
    html! {
        <div class="stack">
            if let Some(Selection::Message(id)) = session.selection {
                { causes(&ui, &session, id) }
            }
            { fields(&ui, &filter, &set_filter) }
            { events(&ui, &session, rows) }
            if let Some(note) = note {
                <p class="muted">{ ui.say(&note) }</p>
            }
            if older.is_some() || !filter.pages.is_empty() {
                <div class="row">
                    <Button label={ui.t("log.newer")} repeats=true onclick={filter.pages.split_last().map(|(_, newer)| turn_to(newer.to_vec()))} />
                    <Button label={ui.t("log.older")} repeats=true onclick={older.map(|step| turn_to([&filter.pages[..], &[step]].concat()))} />
                </div>
            }
        </div>
    }
}

fn fields(ui: &Ui, &Filter { show, process, .. }: &Filter, set_filter: &Callback<Filter>) -> Html {
    let plan = Rc::clone(ui.session().player.sim().plan());
    let sorts = Sort::all().iter().map(|&sort| Choice {
        value: Show::Sort(sort),
        name: sort.name().into(),
        label: ui.name_of("log.show", sort),
    });
    let kinds = plan.spec().kinds.iter().map(|KindSpec { kind, label }| Choice {
        value: Show::Kind(*kind),
        name: label.name.to_string(),
        label: ui.say(&label.phrase("kind")),
    });
    let choices = sorts.chain(kinds).collect();
    let on_show = set_filter.reform(move |show| Filter { show, process, ..Filter::USUAL });
    let (value, set_filter) =
        (process.map(|rank| plan.id(rank).to_string()).unwrap_or_default(), set_filter.clone());
    let on_commit = move |text: AttrValue| {
        let process = (!text.trim().is_empty()).then(|| plan.typed_rank(&text)).transpose()?;
        set_filter.emit(Filter { show, process, ..Filter::USUAL });
        Ok(())
    };
    html! {
        <div class="fields">
            { select(ui.t("log.filter"), choices, show, on_show) }
            <Field label={ui.t("log.process")} {value} {on_commit} />
        </div>
    }
}

/// The chain of events that led to a message, oldest first.
fn causes(ui: &Ui, session: &Session, id: MessageId) -> Html {
    let mut chain: Vec<_> = session.player.history().trace().causes(id.cause).take(MOST_CAUSES).collect();
    // Routine before the event that set things off explains nothing.
    let last_notable = chain.iter().rposition(|(_, record)| !record.is_routine());
    chain.truncate(last_notable.map_or(1, |index| index + 2));
    chain.reverse();
    html! {
        <div class="causes">
            <h2>{ ui.say(&phrase!("log.causes", describe::message_title(session.player.sim(), id))) }</h2>
            { events(ui, session, chain) }
        </div>
    }
}

fn events(ui: &Ui, session: &Session, rows: Vec<(u32, &Record)>) -> Html {
    let row = |(step, record): (u32, &Record)| {
        let message = record.message().map(Selection::Message);
        let onclick = ui.callback(move |session, _| {
            if session.has_transport() {
                session.pause_at(Goal::Step(step));
                session.selection = message.or(session.selection);
            }
        });
        let current = (message.is_some() && message == session.selection).then_some("true");
        html! {
            <li key={step}>
                <button type="button" class="event" style={inked(record.kind().map_or(Ink::Muted, Ink::Kind), ui.palette)} aria-current={current} {onclick}>
                    <span class="muted">{ ui.say(&phrase!("ms", record.at)) }</span>
                    <span>{ ui.say(&narrate(session.player.sim().plan(), record)) }</span>
                </button>
            </li>
        }
    };
    html! { <ol class="events">{ for rows.into_iter().map(row) }</ol> }
}
