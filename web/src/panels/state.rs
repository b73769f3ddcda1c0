//! The message counts, the properties, and each process's belief beside the truth.

use bully_lab::names::Named;
use bully_lab::phrase::phrase;
use bully_lab::player::session::Session;
use bully_lab::protocol::{KindSpec, Rank, Role};
use bully_lab::sim::{Goal, Property, Sim};
use bully_lab::text::describe;
use yew::prelude::*;

use crate::hooks::{Ui, use_formula, use_ui};
use crate::widgets::button::Button;
use crate::widgets::text::{Finding, table};

const MOST_ROWS: usize = 64;

#[component]
pub fn StatePanel() -> Html {
    let ui = use_ui();
    let session = ui.session();
    html! {
        <div class="stack">
            <Counts is_rival=false />
            if session.player.rival().is_some() {
                <Counts is_rival=true />
            }
            <h2>{ ui.t("state.properties") }</h2>
            { for Property::all().iter().map(|&property| finding(&ui, &session, property)) }
            <h2>{ ui.t("state.beliefs") }</h2>
            { beliefs(&ui, session.player.sim()) }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct CountsProps {
    is_rival: bool,
}

#[component]
fn Counts(&CountsProps { is_rival }: &CountsProps) -> Html {
    let ui = use_ui();
    let session = ui.session();
    let rival = session.player.rival().map(|(_, rival)| rival.sim());
    let sim = rival.filter(|_| is_rival).unwrap_or(session.player.sim());
    let (plan, formula) = (sim.plan(), use_formula(sim.plan()));
    let row = |KindSpec { kind, label }: &KindSpec| {
        let count = sim.count(*kind);
        let term = formula.iter().map(|formula| {
            formula
                .term(*kind)
                .map(|term| format!("{}\u{a0}=\u{a0}{}", term.text, term.value))
                .unwrap_or_default()
        });
        [ui.say(&label.phrase("kind")), count.sent.to_string(), count.lost.to_string()]
            .into_iter()
            .chain(term)
            .collect()
    };
    let mut headings = ["state.message", "state.sent", "state.lost"].map(|key| ui.t(key)).to_vec();
    headings.extend(formula.iter().map(|_| ui.t("state.formula")));
    let notes = match &*formula {
        Some(formula) => [phrase!("state.formula-note", plan.ids.len())]
            .into_iter()
            .chain(formula.legend.clone())
            .collect(),
        None => vec![phrase!("state.no-formula")],
    };
    html! {
        <div>
            <h2>{ ui.say(&rival.map_or(phrase!("state.counts"), |_| plan.scenario.variant_name())) }</h2>
            { table(&headings, plan.spec().kinds.iter().map(row)) }
            <p class="muted">{ ui.lang.say_all(&notes) }</p>
        </div>
    }
}

fn finding(ui: &Ui, session: &Session, property: Property) -> Html {
    let sim = session.player.sim();
    let show = sim.broken_at(property).filter(|_| session.has_transport()).map(|at| {
        let mut marks = session.player.history().marks().iter();
        let mark = marks.find(|(_, record)| (record.at, record.news.broke()) == (at, Some(property)));
        let goal = mark.map_or(Goal::time(at), |&(step, _)| Goal::Step(step));
        html! { <Button label={ui.t("state.show")} onclick={ui.action(move |session| session.pause_at(goal))} /> }
    });
    html! {
        <Finding {property} verdict={sim.verdict(property).name()} explanation={ui.say(&describe::property(sim, property))}>{ show }</Finding>
    }
}

fn beliefs(ui: &Ui, sim: &Sim) -> Html {
    let row = |rank: Rank| {
        let belief = sim.belief(rank);
        let truth = match describe::mistake(sim, rank) {
            Some(mistake) => ui.say(&phrase!("state.wrong", mistake)),
            None if belief.leader.is_some() && belief.role != Role::Down => ui.t("state.right").to_owned(),
            None => "–".to_owned(),
        };
        vec![sim.plan().id(rank).to_string(), ui.say(&describe::belief(sim, rank)), truth]
    };
    let headings = ["state.process", "state.belief", "state.truth"].map(|key| ui.t(key));
    html! {
        <div>
            { table(&headings, sim.plan().ranks().rev().take(MOST_ROWS).map(row)) }
            if sim.plan().ids.len() > MOST_ROWS {
                <p class="muted">{ ui.say(&phrase!("state.strongest-only", MOST_ROWS)) }</p>
            }
        </div>
    }
}
