//! Results for a person at a terminal.

use crate::names::Named;
use crate::phrase::Phrase;
use crate::sim::{End, Property, Sim};
use crate::study::check::{Model, Outcome};
use crate::study::formula;
use crate::text::{Lang, describe};

const MOST_LISTED: usize = 32;

pub(super) fn run(sim: &Sim, end: Option<End>) -> String {
    let (plan, counts) = (sim.plan(), sim.counts());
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
    lines.extend(describe::situation(sim).filter(|_| sim.is_electing()).map(|stall| stall.to_string()));
    lines.extend(end.filter(|end| !end.is_cut_short()).map(|end| end.explain().to_string()));

    let costs = formula::costs(plan);
    lines.push(format!(
        "\n{:<12}{:>10}{:>11}{}",
        "message",
        "sent",
        "delivered",
        if costs.is_empty() { "" } else { "  formula" }
    ));
    for kind in plan.protocol.kinds() {
        let cost = costs.iter().find(|cost| cost.kind == kind);
        let formula = cost.map_or(String::new(), |cost| format!("  {} = {}", cost.formula, cost.sent));
        let (sent, delivered) = (counts.sent[kind.index()], counts.delivered[kind.index()]);
        lines.push(format!("{:<12}{sent:>10}{delivered:>11}{formula}", Phrase::of("kind", kind).to_string()));
    }
    lines.push(String::new());
    for &property in Property::ALL {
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
    for &property in Property::ALL {
        lines.push(format!("{}: {}", property.name(), outcome.explain(property)));
        lines.extend(
            outcome
                .finding(property)
                .counterexample
                .as_ref()
                .map(|scenario| format!("  {}", scenario.to_json())),
        );
    }
    lines.join("\n") + "\n"
}
