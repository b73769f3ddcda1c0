//! The name, the cost and the outcome of one of two runs that are side by side.

use bully_lab::phrase::phrase;
use bully_lab::text::describe;
use yew::prelude::*;

use crate::hooks::{use_formula, use_ui};
use crate::workbench::moving::Side;

#[derive(PartialEq, Properties)]
pub struct CaptionProps {
    pub side: Side,
}

#[component]
pub fn Caption(&CaptionProps { side }: &CaptionProps) -> Html {
    let ui = use_ui();
    let session = ui.session();
    let sim = side.history(&session).sim();
    let (plan, formula) = (sim.plan(), use_formula(sim.plan()));
    let mut cost = ui.say(&phrase!("compare.cost", sim.total(|kind| kind.is_election()).sent));
    if let Some(sum) = formula.as_ref().as_ref().map(|formula| formula.sum()) {
        cost += &format!(" · {}", ui.say(&phrase!("compare.formula", sum.text, sum.value.to_string())));
    }
    let counts = plan
        .kinds()
        .filter(|kind| !kind.is_detection())
        .map(|kind| format!("{} {}", ui.say(&plan.spec().kind(kind).phrase("kind")), sim.count(kind).sent));
    let outcome = match sim.leader() {
        Some(_) if sim.cost() > 0 => phrase!("compare.settled", describe::status(sim), sim.settled_at()),
        None if sim.cost() == 0 && !plan.has_detector() && sim.is_settled() => phrase!("compare.unnoticed"),
        _ => describe::status(sim),
    };
    html! {
        <figcaption>
            <div><b>{ ui.say(&plan.scenario.variant_name()) }</b>{ " · " }{ ui.say(&outcome) }</div>
            <div>{ cost }</div>
            <div class="muted">{ counts.collect::<Vec<_>>().join(" · ") }</div>
        </figcaption>
    }
}
