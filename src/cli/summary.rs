//! Results for a person at a terminal.

use crate::names::Named;
use crate::phrase::Phrase;
use crate::sim::{Count, End, Property, Sim};
use crate::study::check::{Model, Outcome};
use crate::study::formula;
use crate::text::{Lang, describe};

const MOST_LISTED: usize = 32;

pub(super) fn run(sim: &Sim, end: Option<End>) -> String {
    let plan = sim.plan();
    let mut lines = Vec::new();
    // A title must not be able to send control codes to the terminal.
    lines.extend(Some(plan.scenario.title.replace(char::is_control, " ")).filter(|title| !title.is_empty()));
    lines.push(format!(
        "{}, {} {}, at {} ms",
        plan.scenario.variant_name(),
        plan.ids.len(),
        if plan.ids.len() == 1 { "process" } else { "processes" },
        sim.now()
    ));
    lines.push(format!("{}. Last change at {} ms.", describe::status(sim), sim.settled_at()));
    lines.extend(describe::warnings(plan).iter().map(Phrase::to_string));
    lines.extend(describe::caveat(sim).map(|caveat| caveat.to_string()));
    lines.extend(end.filter(|end| !end.is_inconclusive()).map(|end| end.explain().to_string()));

    let formula = formula::of(plan);
    lines.push(format!(
        "\n{:<12}{:>10}{:>11}{}",
        "message",
        "sent",
        "delivered",
        if formula.is_none() { "" } else { "  formula" }
    ));
    for kind in plan.kinds() {
        let term = formula.as_ref().and_then(|formula| formula.term(kind));
        let term = term.map_or(String::new(), |term| format!("  {} = {}", term.text, term.value));
        let (name, Count { sent, delivered, .. }) =
            (plan.spec().kind(kind).phrase("kind").to_string(), sim.count(kind));
        lines.push(format!("{name:<12}{sent:>10}{delivered:>11}{term}"));
    }
    lines.extend(formula.and_then(|formula| formula.legend).map(|legend| legend.to_string()));
    lines.push(String::new());
    for &property in Property::all() {
        lines.push(format!(
            "{:<12} {:<9} {}",
            property.name(),
            sim.verdict(property).name(),
            describe::property(sim, property)
        ));
    }
    if plan.ids.len() <= MOST_LISTED {
        lines.push(String::new());
        lines.extend(plan.ranks().map(|rank| describe::process(sim, rank).to_string()));
    }
    lines.join("\n") + "\n"
}

pub(super) fn check(model: &Model, outcome: &Outcome) -> String {
    let mut lines = vec![Lang::default().say_all(&model.scope()), String::new()];
    for &property in Property::all() {
        lines.push(format!("{}: {}", property.name(), outcome.explain(property)));
        let violation = outcome.finding(property).violation.as_ref();
        lines.extend(violation.map(|violation| format!("  {}", violation.counterexample.to_json())));
    }
    lines.join("\n") + "\n"
}
