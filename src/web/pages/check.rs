//! The exhaustive check of the current set-up.

use crate::dom::{Tag, div, tag};
use crate::jobs::{Kind, Progress};
use crate::lab::{Form, State, Ui};
use crate::panels::{setup, state};
use bully_lab::names::Named;
use bully_lab::phrase::{Result, phrase};
use bully_lab::scenario::link::Link;
use bully_lab::sim::Property;
use bully_lab::study::check::FaultKind;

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
        Progress::Texts(texts) if job.started == ui.state.job(Kind::Check) => results(ui, texts),
        _ => None,
    };
    let unchecked = || {
        let finding = |&property| state::finding(ui, property, "unchecked", "");
        div("stack").list(&mut Property::ALL.iter().map(finding))
    };
    let results = div("results").attr("aria-live", "polite").child(findings.unwrap_or_else(unchecked));
    super::page(ui, "check.title", "check.introduction").child(div("columns").child(form).child(results))
}

/// `texts` are those of the worker's `check`.
fn results(ui: Ui, texts: &[String]) -> Option<Tag> {
    let (scope, findings) = texts.split_first()?;
    let finding = |(&property, [verdict, explanation, link]): (&Property, &[String; 3])| {
        let link = link.clone();
        let watch = (!link.is_empty()).then(|| {
            ui.button("check.watch", move |state| state.session.notice = watch(state, &link, property).err())
        });
        state::finding(ui, property, verdict, explanation).maybe(watch)
    };
    let list = div("stack").list(&mut Property::ALL.iter().zip(findings.as_chunks().0).map(finding));
    Some(list.child(tag("p", "muted").text(scope)))
}

fn watch(state: &mut State, link: &str, property: Property) -> Result<()> {
    let link = Link::parse(link)?;
    if let Some((scenario, at)) = link.scenario()?.zip(link.read("t", |field| field.time())?) {
        state.session.watch(scenario, property, at);
    }
    Ok(())
}
