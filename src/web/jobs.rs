//! Work that could hold up the page runs in a worker. A job is a link: its options and its scenario.

use std::rc::Rc;

use js_sys::{Array, Function, Uint32Array};
use wasm_bindgen::prelude::*;

use super::lab::{Lab, State};
use bully_lab::names::Named;
use bully_lab::phrase::{Result, phrase};
use bully_lab::player::view::Page;
use bully_lab::scenario::link::Link;
pub use bully_lab::study::Job as Kind;
use bully_lab::study::sweep::{Experiment, Measure, Sample};

/// The part of a link that holds the form of Experiments or Check.
const FORM_OPTION: &str = "form";

/// The worker refuses a bad option, but never sees `measure`.
pub fn read_form(link: &Link) -> Result<Option<Link>> {
    let Some(text) = link.get(FORM_OPTION) else { return Ok(None) };
    let form = Link::parse(text)?;
    form.read("measure", |field| field.name::<Measure>())?;
    Ok(Some(form))
}

fn kind_on(page: Page) -> Option<Kind> {
    match page {
        Page::Experiments => Some(Kind::Sweep),
        Page::Check => Some(Kind::Check),
        _ => None,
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

fn default_options(kind: Kind) -> Link {
    let options = match kind {
        Kind::Check => "faults=2&tick=50&kinds=crash,recover&script=true&memory=512&seconds=60",
        Kind::Sweep => return Experiment::BestAndWorst.options(),
        Kind::Export => "format=svg&figure=space-time&heartbeats=true",
        Kind::Bank => "count=20&seed=1&format=gift&level=1,2,3&algorithm=bully,ring,chang-roberts",
    };
    Link::parse(options).unwrap_or_default()
}

impl Default for Jobs {
    fn default() -> Self {
        Self(std::array::from_fn(|index| Job {
            options: default_options(Kind::ALL[index]),
            ..Job::default()
        }))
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

    /// What `form` leaves out takes its default.
    pub fn fill_form(&mut self, page: Page, form: &Link) {
        let Some(kind) = kind_on(page) else { return };
        let mut options = default_options(kind);
        form.pairs().iter().for_each(|(name, value)| options.set(name, value));
        if options != self.get(kind).options {
            *self.get_mut(kind) = Job { options, ..Job::default() };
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
    /// The link that reopens what is on screen.
    pub fn link(&self) -> Link {
        self.with_form(self.session.link())
    }

    pub fn with_form(&self, link: Link) -> Link {
        match kind_on(self.session.view.page) {
            Some(kind) => link.with(FORM_OPTION, &self.jobs.get(kind).options.to_string()),
            None => link,
        }
    }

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
        if state.session.view.page == Page::Experiments && sweep.started.pairs().is_empty() {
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
