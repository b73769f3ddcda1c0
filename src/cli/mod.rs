//! The `bully` command: files in, text out, and an exit status.

mod arguments;
mod summary;

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use arguments::{Arguments, Document, Task};
use clap::Parser;
use indicatif::{ParallelProgressIterator, ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::figure::bank::Bank;
use crate::figure::chart::{self, Chart};
use crate::figure::export::Export;
use crate::figure::{Palette, svg};
use crate::phrase::{Phrase, Result, phrase};
use crate::scenario::link::Link;
use crate::scenario::{Scenario, json, limits};
use crate::sim::{self, Report};
use crate::study::check::{Bounds, Model, Verdict};
use crate::study::sweep::{Measure, Sample, Sweep};
use crate::text::Lang;

const VIOLATION: u8 = 1;
const REFUSAL: u8 = 2;

/// What to print, and how it ended.
struct Answer {
    text: String,
    status: u8,
    complaint: Option<Phrase>,
}

impl From<String> for Answer {
    fn from(text: String) -> Self {
        Self { text, status: 0, complaint: None }
    }
}

pub fn main() -> ExitCode {
    let refused = |refusal| Answer { text: String::new(), status: REFUSAL, complaint: Some(refusal) };
    let mut answer = perform(Arguments::parse().task).unwrap_or_else(refused);
    // A reader such as `head` may stop early, which is no error.
    if let Err(error) = io::stdout().write_all(answer.text.as_bytes())
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        answer = refused(phrase!("error.write", error.to_string()));
    }
    if let Some(complaint) = answer.complaint {
        eprintln!("bully: {complaint}");
    }
    answer.status.into()
}

fn perform(task: Task) -> Result<Answer> {
    match task {
        Task::Run { file, json } => run(&read(&file)?, json),
        Task::Export { file, options } => {
            Export::read(&options.link())?.write(&read(&file)?).map(Answer::from)
        }
        Task::Check { file, json, options } => check(&read(&file)?, &options.link(), json),
        Task::Sweep { options } => sweep(&options.link()?),
        Task::Exercises { options } => Bank::read(&options.link())?.write().map(Answer::from),
        Task::Schema { of: Document::Scenario } => Ok(pretty(&schemars::schema_for!(Scenario)).into()),
        Task::Schema { of: Document::Report } => Ok(pretty(&schemars::schema_for!(Report)).into()),
    }
}

fn pretty(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}

fn read(path: &Path) -> Result<Scenario> {
    let mut bytes = Vec::new();
    let source: io::Result<Box<dyn Read>> = if path == Path::new("-") {
        Ok(Box::new(io::stdin()))
    } else {
        std::fs::File::open(path).map(|file| Box::new(file) as _)
    };
    let read = source.and_then(|source| source.take(limits::TEXT_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| phrase!("error.read", path.display().to_string(), error.to_string()))?;
    Scenario::parse(json::decode(&bytes)?)
}

fn run(scenario: &Scenario, as_json: bool) -> Result<Answer> {
    let (sim, end) = sim::run(scenario);
    let text = if as_json { pretty(&Report { end, ..sim.report() }) } else { summary::run(&sim, end) };
    let complaint = end.filter(|end| end.is_cut_short()).map(sim::End::explain);
    Ok(Answer { text, status: if complaint.is_some() { REFUSAL } else { 0 }, complaint })
}

fn check(scenario: &Scenario, options: &Link, as_json: bool) -> Result<Answer> {
    let bounds = Bounds::read(options)?;
    let model = Model::new(scenario, &bounds)?;
    let (started, progress) = (Instant::now(), progress(None, "{spinner} {human_pos} states, {elapsed}"));
    let outcome = model.check(&mut |states| {
        progress.set_position(states);
        started.elapsed().as_secs() < bounds.seconds.into()
    });
    progress.finish_and_clear();
    let text = if as_json { pretty(&outcome) } else { summary::check(&model, &outcome) };
    let is_violated = outcome.properties.iter().any(|finding| finding.verdict == Verdict::Violated);
    let complaint = outcome.spent.map(|budget| Phrase::of("error.budget", budget));
    let status = if is_violated { VIOLATION } else { complaint.as_ref().map_or(0, |_| REFUSAL) };
    Ok(Answer { text, status, complaint })
}

/// Drawn only on a terminal.
fn progress(length: Option<u64>, template: &str) -> ProgressBar {
    let bar = length.map_or_else(ProgressBar::new_spinner, ProgressBar::new);
    bar.with_style(ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()))
}

fn sweep(options: &Link) -> Result<Answer> {
    let sweep = Sweep::read(options)?;
    let measure = options.read("measure", |field| field.name())?.unwrap_or(Measure::Messages);
    let lang = Lang::read(options.get("lang"))?;
    let progress = progress(Some(sweep.runs() as u64), "{wide_bar} {pos}/{len} runs, {eta} left");
    let runs = (0..sweep.runs()).into_par_iter().with_max_len(16).progress_with(progress.clone());
    let samples: Vec<Sample> = runs.map(|run| sweep.sample(run)).collect();
    progress.finish_and_clear();
    Ok(Answer::from(match options.get("format") {
        Some("svg") => {
            let title = lang.say(&Phrase::of("measure", measure));
            svg::file(
                &Chart::new(&sweep, &samples, measure, chart::FILE_WIDTH, lang).drawing,
                &title,
                Palette::Light,
            )
        }
        _ => chart::csv(&sweep, &samples),
    }))
}
