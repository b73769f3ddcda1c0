//! Work that could hold up the page runs in a worker. A job is a link: its options and its scenario.

use std::rc::Rc;

use js_sys::{Array, Function, Uint32Array};
use wasm_bindgen::prelude::*;

use super::lab::{Lab, State};
use super::real_ms;
use crate::figure::bank::Bank;
use crate::figure::export::{Export, Format};
use crate::names::{Named, named};
use crate::phrase::{self, Phrase, phrase};
use crate::scenario::Scenario;
use crate::scenario::json::to_text;
use crate::scenario::link::Link;
use crate::study::check::{Bounds, Model};
use crate::study::sweep::{Experiment, Sample, Sweep};
use crate::text::Lang;

named! {
    pub enum Kind {
        Check = "check",
        Sweep = "sweep",
        Export = "export",
        Bank = "bank",
    }
}

#[derive(Default)]
pub enum Progress {
    #[default]
    Idle,
    /// To be started once the state is no longer borrowed.
    Wanted,
    Running(u32),
    Texts(Vec<String>),
    Samples(Vec<Sample>),
    Failed(String),
}

#[derive(Default)]
pub struct Job {
    pub options: Link,
    /// What the progress or the result belongs to.
    pub started: Link,
    pub progress: Progress,
    worker: Option<Worker>,
}

struct Worker {
    cancel: Function,
    _on_news: Closure<dyn FnMut(JsValue)>,
}

impl Drop for Worker {
    fn drop(&mut self) {
        _ = self.cancel.call0(&JsValue::NULL);
    }
}

pub struct Jobs([Job; 4]);

impl Default for Jobs {
    fn default() -> Self {
        let parsed = |options| Link::parse(options).unwrap_or_default();
        let options = [
            parsed("faults=2&tick=50&kinds=crash,recover&script=true&memory=512&seconds=60"),
            Experiment::BestAndWorst.options(),
            parsed("format=svg&figure=space-time&heartbeats=true"),
            parsed("count=20&seed=1&format=gift&level=1,2,3&algorithm=bully,ring,chang-roberts"),
        ];
        Self(options.map(|options| Job { options, ..Job::default() }))
    }
}

impl Jobs {
    pub fn get(&self, kind: Kind) -> &Job {
        &self.0[kind.index()]
    }

    pub fn get_mut(&mut self, kind: Kind) -> &mut Job {
        &mut self.0[kind.index()]
    }

    /// Files are made again at once; searches and sweeps wait to be started.
    pub fn set_option(&mut self, kind: Kind, name: &str, value: &str) {
        self.get_mut(kind).options.set(name, value);
        if matches!(kind, Kind::Export | Kind::Bank) {
            self.want(kind);
        }
    }

    pub fn want(&mut self, kind: Kind) {
        self.get_mut(kind).progress = Progress::Wanted;
    }

    pub fn cancel(&mut self, kind: Kind) {
        let job = self.get_mut(kind);
        (job.worker, job.progress) = (None, Progress::Idle);
    }

    pub fn cancel_all(&mut self) {
        Kind::ALL.iter().for_each(|&kind| self.cancel(kind));
    }
}

impl State {
    /// The job that the options and the run on the stage make now.
    pub fn job(&self, kind: Kind) -> Link {
        let job =
            self.jobs.get(kind).options.clone().with("job", kind.name()).with("lang", self.lang().code());
        let mut scenario = self.session.player.scenario().clone();
        if job.get("script") == Some("false") {
            (scenario.events, scenario.messages) = Default::default();
        }
        if matches!(kind, Kind::Check | Kind::Export) {
            job.with("scenario", &scenario.to_json())
        } else {
            job
        }
    }
}

impl Lab {
    pub fn start_wanted_jobs(self: &Rc<Self>) {
        let state = &mut *self.state.borrow_mut();
        let sweep = state.jobs.get_mut(Kind::Sweep);
        if state.session.view.page == crate::player::view::Page::Experiments
            && sweep.started.pairs().is_empty()
        {
            sweep.progress = Progress::Wanted;
        }
        for &kind in Kind::ALL {
            if matches!(state.jobs.get(kind).progress, Progress::Wanted) {
                let (lab, started) = (Rc::clone(self), state.job(kind));
                let on_news = Closure::new(move |news| lab.update(&mut |state| receive(state, kind, &news)));
                let cancel = self.loader.start(&started.to_string(), on_news.as_ref());
                let job = state.jobs.get_mut(kind);
                (job.started, job.progress, job.worker) =
                    (started, Progress::Running(0), Some(Worker { cancel, _on_news: on_news }));
            }
        }
    }
}

fn receive(state: &mut State, kind: Kind, news: &JsValue) {
    let lang = state.lang();
    state.jobs.get_mut(kind).progress = if let Some(done) = news.as_f64() {
        Progress::Running(done as u32)
    } else if let Some(numbers) = news.dyn_ref::<Uint32Array>() {
        Progress::Samples(numbers.to_vec().as_chunks().0.to_vec())
    } else if let Some(texts) = news.dyn_ref::<Array>() {
        Progress::Texts(texts.iter().filter_map(|text| text.as_string()).collect())
    } else {
        Progress::Failed(news.as_string().unwrap_or_else(|| lang.say(&phrase!("error.worker"))))
    };
}

/// Runs in the worker. Calls `progress` with a count now and then, and returns the result or, as a
/// string, the refusal.
#[wasm_bindgen]
pub fn work(job: &str, progress: &Function) -> JsValue {
    let job = Link::parse(job).unwrap_or_default();
    let (started, mut reported) = (real_ms(), real_ms());
    let mut report = |done: u64| {
        let now = real_ms();
        if now - reported > 100.0 {
            reported = now;
            _ = progress.call1(&JsValue::NULL, &(done as f64).into());
        }
        (now - started) / 1_000.0
    };
    let refused = |refusal: Phrase| Lang::read(job.get("lang")).unwrap_or_default().say(&refusal).into();
    perform(&job, &mut report).unwrap_or_else(refused)
}

/// `report` takes the work done, and returns the seconds spent.
fn perform(job: &Link, report: &mut dyn FnMut(u64) -> f64) -> phrase::Result<JsValue> {
    let scenario = job.scenario()?.unwrap_or(Scenario::of(1));
    let texts = match job.read("job", |field| field.name())?.unwrap_or(Kind::Export) {
        Kind::Sweep => {
            let sweep = Sweep::read(job)?;
            let sample = |run| {
                report(run as u64);
                sweep.sample(run)
            };
            let samples: Vec<Sample> = (0..sweep.runs()).map(sample).collect();
            return Ok(Uint32Array::from(samples.as_flattened()).into());
        }
        Kind::Check => {
            let bounds = Bounds::read(job)?;
            vec![to_text(
                &Model::new(&scenario, &bounds)?.check(&mut |states| report(states) < bounds.seconds.into()),
            )]
        }
        Kind::Bank => {
            let bank = Bank::read(job)?;
            vec![bank.write()?, bank.extension().to_owned()]
        }
        Kind::Export => {
            let export = Export::read(job)?;
            let preview = export
                .format
                .is_picture()
                .then(|| Export { format: Format::Svg, ..export.clone() }.write(&scenario));
            [export.write(&scenario)?, export.format.extension().to_owned()]
                .into_iter()
                .chain(preview.transpose()?)
                .collect()
        }
    };
    Ok(texts.iter().map(JsValue::from).collect::<Array>().into())
}
