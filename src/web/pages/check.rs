//! The exhaustive check of the current set-up.

use crate::names::Named;
use crate::phrase::{Result, phrase};
use crate::scenario::Scenario;
use crate::scenario::json::Json;
use crate::sim::Property;
use crate::study::check::{Bounds, FaultKind, Model, Outcome};
use crate::web::dom::{Tag, div, tag};
use crate::web::jobs::{Kind, Progress};
use crate::web::lab::{Form, Ui};
use crate::web::panels::{setup, state};

const FORM: Form = Form::Job(Kind::Check);

pub fn view(ui: Ui) -> Tag {
    let scenario = ui.player().scenario();
    let has_script = !scenario.events.is_empty() || !scenario.messages.is_empty();
    let form = div("stack form")
        .child(setup::essentials(ui))
        .child(
            div("fields")
                .child(ui.option(FORM, "faults"))
                .child(ui.option(FORM, "tick"))
                .child(ui.option(FORM, "seconds")),
        )
        .child(ui.option_list(FORM, "kinds", ui.choices("fault", FaultKind::NAMES)))
        .maybe(has_script.then(|| ui.option_flag(FORM, "script")))
        .child(super::runner(ui, Kind::Check, "check.start", &|states| phrase!("check.progress", states)));
    let job = ui.state.jobs.get(Kind::Check);
    // Verdicts about another set-up would be false of this one.
    let findings = match &job.progress {
        Progress::Texts(texts) if job.started == ui.state.job(Kind::Check) => results(ui, &texts[0]).ok(),
        _ => None,
    };
    let unchecked = || {
        let finding = |&property| state::finding(ui, property, "unchecked", "");
        div("stack").list(&mut Property::ALL.iter().map(finding))
    };
    let results = div("results").attr("aria-live", "polite").child(findings.unwrap_or_else(unchecked));
    super::page(ui, "check.title", "check.introduction").child(div("columns").child(form).child(results))
}

fn results(ui: Ui, report: &str) -> Result<Tag> {
    let job = &ui.state.jobs.get(Kind::Check).started;
    let bounds = Bounds::read(job)?;
    let scope = Model::new(&job.scenario()?.unwrap_or(Scenario::of(1)), &bounds)?.scope();
    let outcome = Outcome::read(&Json::parse(report)?.root(), bounds)?;
    let finding = |&property: &Property| {
        let finding = outcome.finding(property);
        let watch = finding.counterexample.clone().zip(finding.at).map(|(scenario, at)| {
            ui.button("check.watch", move |state| state.session.watch(scenario.clone(), property, at))
        });
        state::finding(ui, property, finding.verdict.name(), &ui.say(&outcome.explain(property))).maybe(watch)
    };
    Ok(div("stack")
        .list(&mut Property::ALL.iter().map(finding))
        .child(tag("p", "muted").text(&ui.lang.say_all(&scope))))
}
