//! Sweeps: the ready-made ones, and a form for any other.

use bully_lab::algorithms::Variant;
use bully_lab::names::Named;
use bully_lab::phrase::{Result, phrase};
use bully_lab::protocol::Detector;
use bully_lab::study::sweep::{Axis, Case, Experiment, Sweep, Values};
use yew::prelude::*;

use crate::hooks::{Ui, use_ui};
use crate::jobs::{Status, use_job};
use crate::pages::results::SweepResults;
use crate::widgets::button::Button;
use crate::widgets::choice::{checkboxes, choices, select};
use crate::widgets::field::{Field, text_or_blank};
use crate::widgets::runner::runner;

#[component]
pub fn ExperimentsPage() -> Html {
    let (ui, job) = (use_ui(), use_job::<Sweep>());
    let (sweep, is_locked) = (ui.session().experiment.sweep.clone(), ui.session().view.is_locked);
    let (first, opener) = (sweep.clone(), job.clone());
    // The page opens on a chart.
    use_effect_with((), move |()| {
        if opener.latest().is_none() {
            opener.start(first);
        }
    });
    let chosen = Experiment::all().iter().copied().find(|experiment| experiment.options().0 == sweep);
    let ready_made = |&experiment: &Experiment| {
        let (job, choose) = (job.clone(), ui.action(move |session| session.experiment = experiment.into()));
        let onclick = choose.reform(move |()| job.start(experiment.options().0));
        html! { <Button label={ui.name_of("experiment", experiment)} is_pressed={chosen == Some(experiment)} {onclick} /> }
    };
    let results = job
        .latest()
        .and_then(|(_, status)| if let Status::Done(results) = status { Some(results) } else { None });
    let runs = sweep.cells().map_or(0, |cells| cells.len() * sweep.seeds as usize);
    let variants = choices(Variant::all(), |variant| ui.say(&variant.phrase()));
    html! {
        <div class="page">
            <h2>{ ui.t("page.experiments") }</h2>
            <p class="lead">{ ui.t("experiments.introduction") }</p>
            if !is_locked {
                <div class="row">{ for Experiment::all().iter().map(ready_made) }</div>
            }
            <p class="moral">{ chosen.map(|experiment| ui.name_of("moral", experiment)) }</p>
            <div class="columns wide-first">
                <SweepResults {results} />
                <div class="stack form">
                    <fieldset disabled={is_locked}>{ fields(&ui, &sweep) }</fieldset>
                    { runner(&ui, &job, ui.t("experiments.start"), |session| session.experiment.sweep.clone(), |done| phrase!("experiments.progress", done, runs)) }
                    <fieldset class="stack" disabled={is_locked}>
                        { checkboxes(ui.t("option.variants"), variants, &sweep.variants, edit(&ui, |sweep, variants| sweep.variants = variants)) }
                        { checkboxes(ui.t("option.cases"), choices(Case::all(), |case| ui.name_of("case", case)), &sweep.cases, edit(&ui, |sweep, cases| sweep.cases = cases)) }
                    </fieldset>
                </div>
            </div>
        </div>
    }
}

fn edit<T: 'static, R: 'static>(ui: &Ui, change: fn(&mut Sweep, T) -> R) -> Callback<T, R> {
    ui.callback(move |session, input| change(&mut session.experiment.sweep, input))
}

fn fields(ui: &Ui, sweep: &Sweep) -> Html {
    // What is varied has no field of its own.
    let field = |name: &str, value: String, take: fn(&mut Sweep, AttrValue) -> Result<()>| {
        let label = ui.t(&format!("option.{name}"));
        (name != sweep.axis.name()).then(|| html! { <Field {label} {value} on_commit={edit(ui, take)} /> })
    };
    let detectors = choices(Detector::all(), |detector| ui.name_of("detector", detector));
    html! {
        <div class="fields">
            { select(ui.t("option.vary"), choices(Axis::all(), |axis| ui.name_of("axis", axis)), sweep.axis, edit(ui, |sweep, axis| sweep.axis = axis)) }
            { field("values", sweep.values.to_string(), |sweep, text| Values::parse(&text).map(|values| sweep.values = values)) }
            { field("step", sweep.step.to_string(), |sweep, text| Sweep::STEP.parse(&text).map(|step| sweep.step = step)) }
            { field("seeds", sweep.seeds.to_string(), |sweep, text| Sweep::SEEDS.parse(&text).map(|seeds| sweep.seeds = seeds)) }
            { field("processes", sweep.processes.to_string(), |sweep, text| Sweep::PROCESSES.parse(&text).map(|count| sweep.processes = count)) }
            { field("latency", sweep.latency.to_string(), |sweep, text| Sweep::LATENCY.parse(&text).map(|span| sweep.latency = span)) }
            { field("answer", text_or_blank(sweep.answer), |sweep, text| Sweep::ANSWER.parse_optional(&text).map(|ms| sweep.answer = ms)) }
            { select(ui.t("option.detector"), detectors, sweep.detector, edit(ui, |sweep, detector| sweep.detector = detector)) }
        </div>
    }
}
