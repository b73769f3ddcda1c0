//! Sweeps: their options, and the chart of the last one.

use crate::dom::{Tag, div, picture, tag};
use crate::files::download;
use crate::jobs::{Kind, Progress};
use crate::lab::{Area, Form, State, Ui};
use bully_lab::figure::chart::{self, Chart, FILE_WIDTH};
use bully_lab::figure::{Palette, Point, svg};
use bully_lab::names::Named;
use bully_lab::phrase::phrase;
use bully_lab::protocol::Detector;
use bully_lab::scenario::edit::Variant;
use bully_lab::study::sweep::{Axis, Case, Experiment, Measure, Sample, Sweep};

const FORM: Form = Form::Job(Kind::Sweep);

struct Results<'a> {
    sweep: Sweep,
    samples: &'a [Sample],
    measure: Measure,
}

impl<'a> Results<'a> {
    fn of(state: &'a State) -> Option<Self> {
        let job = state.jobs.get(Kind::Sweep);
        let Progress::Samples(samples) = &job.progress else { return None };
        Some(Self {
            sweep: Sweep::read(&job.started).ok()?,
            samples,
            measure: Measure::parse(job.options.get("measure")?)?,
        })
    }

    fn chart(&self, state: &State, width: f32) -> Chart {
        Chart::new(&self.sweep, self.samples, self.measure, width, state.lang())
    }

    fn csv(&self) -> String {
        chart::csv(&self.sweep, self.samples)
    }

    fn svg(&self, state: &State) -> String {
        let title = state.lang().say(&bully_lab::phrase::Phrase::of("measure", self.measure));
        svg::file(&self.chart(state, FILE_WIDTH).drawing, &title, Palette::Light)
    }
}

pub fn view(ui: Ui) -> Tag {
    let is_chosen = |experiment: &Experiment| {
        let is_set = |(name, value): &(String, String)| {
            name == "measure" || ui.state.form(FORM).get(name) == Some(value)
        };
        experiment.options().pairs().iter().all(is_set)
    };
    let chosen = Experiment::ALL.iter().copied().find(is_chosen);
    let ready_made = |&experiment: &Experiment| {
        let button = ui.pressable("", move |state| {
            state.jobs.get_mut(Kind::Sweep).options = experiment.options();
            state.forget_drafts();
            state.jobs.want(Kind::Sweep);
        });
        button.state("aria-pressed", chosen == Some(experiment)).text(&ui.name_of("experiment", experiment))
    };
    let fields = div("fields")
        .child(ui.option_select(FORM, "vary", ui.choices("axis", Axis::NAMES)))
        .list(
            &mut ["values", "step", "seeds", "processes", "latency", "answer"]
                .into_iter()
                .filter(|&name| ui.state.form(FORM).get("vary") != Some(name))
                .map(|name| ui.option(FORM, name).key(name)),
        )
        .child(ui.option_select(FORM, "detector", ui.choices("detector", Detector::NAMES)));
    let runs = Sweep::read(&ui.state.jobs.get(Kind::Sweep).started).map_or(0, |sweep| sweep.runs());
    let form = div("stack form")
        .child(fields)
        .child(super::runner(ui, Kind::Sweep, "experiments.start", &|done| {
            phrase!("experiments.progress", done, runs)
        }))
        .child(ui.option_list(FORM, "variants", ui.choices("variant", Variant::NAMES)))
        .child(ui.option_list(FORM, "cases", ui.choices("case", Case::NAMES)));
    super::page(ui, "page.experiments", "experiments.introduction")
        .child(div("row").list(&mut Experiment::ALL.iter().map(ready_made)))
        .maybe(chosen.map(|experiment| tag("p", "").text(&ui.name_of("moral", experiment))))
        .child(div("columns wide-first").child(results(ui)).child(form))
}

fn results(ui: Ui) -> Tag {
    let (results, width) = (Results::of(ui.state), ui.size(Area::Chart).x);
    let drawn = results
        .as_ref()
        .filter(|_| width > 100.0)
        .map(|it| picture(&[it.chart(ui.state, width).drawing], ui.state.palette()));
    let chart = div("chart").attr("role", "img").attr("aria-label", ui.t("experiments.chart")).maybe(drawn);
    div("stack results")
        .child(ui.on_place(chart, ".chart", click))
        .maybe(results.map(|results| tools(ui, &results)))
}

fn click(ui: Ui, place: Point) -> Box<dyn Fn(&mut State)> {
    let run = Results::of(ui.state).and_then(|it| it.chart(ui.state, ui.size(Area::Chart).x).run_at(place));
    Box::new(move |state| open_run(state, run))
}

fn open_run(state: &mut State, run: Option<usize>) {
    if let Some((results, run)) = Results::of(state).zip(run) {
        let scenario = results.sweep.scenario(run);
        state.session.play_freely(Some(scenario));
    }
}

/// The run at the series and value chosen in the lists, for those who do not use a pointer.
fn chosen_run(state: &State) -> Option<usize> {
    let Results { sweep, samples, measure } = Results::of(state)?;
    let index = |name, count: usize| {
        state
            .form(FORM)
            .get(name)
            .and_then(|index| index.parse().ok())
            .filter(|&index| index < count)
            .unwrap_or(0)
    };
    Some(
        sweep
            .point(samples, index("series", sweep.series.len()), index("point", sweep.values.len()), measure)
            .typical_run,
    )
}

fn tools(ui: Ui, results: &Results) -> Tag {
    let sweep = &results.sweep;
    let series =
        (0..sweep.series.len()).map(|index| (index.to_string(), ui.say(&sweep.series_name(index)))).collect();
    let values = sweep
        .values
        .iter()
        .enumerate()
        .map(|(index, value)| (index.to_string(), value.to_string()))
        .collect();
    let files = div("row end")
        .child(ui.option_select(FORM, "measure", ui.choices("measure", Measure::NAMES)))
        .child(ui.button("experiments.svg", |state| {
            Results::of(state).iter().for_each(|it| download("sweep.svg", &it.svg(state)))
        }))
        .child(ui.button("experiments.csv", |state| {
            Results::of(state).iter().for_each(|it| download("sweep.csv", &it.csv()))
        }));
    let opener = div("row end")
        .child(ui.option_select(FORM, "series", series))
        .child(ui.option_select(FORM, "point", values))
        .child(ui.button("experiments.open", |state| open_run(state, chosen_run(state))));
    let texts = tag("details", "")
        .child(ui.heading("summary", "experiments.as-text"))
        .child(ui.selectable("format.csv", &results.csv(), "6"))
        .child(ui.selectable("format.svg", &results.svg(ui.state), "3"));
    div("stack").child(files).child(opener).child(texts)
}
