//! The exhaustive check of the current set-up.

use std::rc::Rc;

use bully_lab::job::{CheckJob, Checked};
use bully_lab::names::Named;
use bully_lab::phrase::phrase;
use bully_lab::player::session::Session;
use bully_lab::scenario::parameter::Parameter;
use bully_lab::sim::Property;
use bully_lab::study::check::{Bounds, FaultKind};
use yew::prelude::*;

use crate::browser::reveal;
use crate::hooks::{Ui, use_ui};
use crate::jobs::{Status, use_job};
use crate::scenario_form::Essentials;
use crate::widgets::button::Button;
use crate::widgets::choice::{Checkbox, checkboxes, choices};
use crate::widgets::field::Field;
use crate::widgets::runner::runner;
use crate::widgets::text::Finding;

fn work(session: &Session) -> CheckJob {
    session.check.job(session.player.scenario())
}

#[component]
pub fn CheckPage() -> Html {
    let (ui, job) = (use_ui(), use_job::<CheckJob>());
    let session = ui.session();
    let (scenario, bounds) = (session.player.scenario(), &session.check.bounds);
    let bound = |key, parameter: Parameter<u32>, place: fn(&mut Bounds) -> &mut u32| {
        let on_commit = ui.callback(move |session, text: AttrValue| {
            parameter.parse(&text).map(|value| *place(&mut session.check.bounds) = value)
        });
        html! { <Field label={ui.t(key)} value={place(&mut bounds.clone()).to_string()} {on_commit} /> }
    };
    let kinds = choices(FaultKind::all(), |kind| ui.name_of("fault", kind));
    // Verdicts about another set-up would be false of this one.
    let (status, lab) = (job.status_of(&work(&session)), Rc::clone(&ui.lab));
    use_effect_with(matches!(status, Some(Status::Done(_))), move |&is_done| {
        lab.find(".finding").filter(|_| is_done).inspect(|first| reveal(first, ".body"));
    });
    let results = match status {
        Some(Status::Done(checked)) => findings(&ui, &checked),
        _ => Property::all()
            .iter()
            .map(|&property| html! { <Finding {property} verdict="unchecked" /> })
            .collect(),
    };
    html! {
        <div class="page">
            <h2>{ ui.t("check.title") }</h2>
            <p class="lead">{ ui.t("check.introduction") }</p>
            <div class="columns">
                <div class="stack form">
                    <fieldset class="stack" disabled={session.view.is_locked}>
                        <Essentials />
                        <div class="fields">
                            { bound("option.faults", Bounds::FAULTS, |bounds| &mut bounds.faults) }
                            { bound("option.tick", Bounds::TICK, |bounds| &mut bounds.tick) }
                            { bound("option.seconds", Bounds::SECONDS, |bounds| &mut bounds.seconds) }
                        </div>
                        { checkboxes(ui.t("option.kinds"), kinds, &bounds.kinds, ui.callback(|session, kinds| session.check.bounds.kinds = kinds)) }
                        if !scenario.events.is_empty() || !scenario.messages.is_empty() {
                            <Checkbox label={ui.t("option.script")} checked={session.check.keeps_script} onchange={ui.callback(|session, is_on| session.check.keeps_script = is_on)} />
                        }
                    </fieldset>
                    { runner(&ui, &job, ui.t("check.start"), work, |states| phrase!("check.progress", states)) }
                </div>
                <div class="stack results" aria-live="polite">{ results }</div>
            </div>
        </div>
    }
}

fn findings(ui: &Ui, checked: &Rc<Checked>) -> Html {
    let finding = |&property: &Property| {
        let found = checked.outcome.finding(property);
        let watch = found
            .violation
            .clone()
            .map(|violation| ui.action(move |session| session.watch(property, &violation)));
        html! {
            <Finding {property} verdict={found.verdict.name()} explanation={ui.say(&checked.outcome.explain(property))}>
                if let Some(onclick) = watch {
                    <Button label={ui.t("check.watch")} {onclick} />
                }
            </Finding>
        }
    };
    html! { <>{ for Property::all().iter().map(finding) }<p class="muted">{ ui.lang.say_all(&checked.scope) }</p></> }
}
