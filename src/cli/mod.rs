//! The `bully` command: files in, text out, and an exit status.

mod arguments;
mod summary;

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use arguments::{Arguments, Document, SweepFormat, SweepOptions, Task};
use clap::Parser;
use indicatif::{ParallelProgressIterator, ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::figure::bank::Bank;
use crate::figure::export::Export;
use crate::figure::{File, chart};
use crate::phrase::{Phrase, Result, phrase};
use crate::scenario::{Scenario, json, limits};
use crate::sim::{self, Report};
use crate::study::check::{Bounds, Model, Verdict};
use crate::study::sweep::{Cell, Results};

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

impl From<File> for Answer {
    fn from(file: File) -> Self {
        Self { text: file.text, status: 0, complaint: file.warning }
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
        // With nowhere to say it, the exit status still does.
        _ = writeln!(io::stderr(), "bully: {complaint}");
    }
    answer.status.into()
}

fn perform(task: Task) -> Result<Answer> {
    match task {
        Task::Run { file, json } => run(&read(&file)?, json),
        Task::Export { file, options } => Export::from(options).write(&read(&file)?).map(Answer::from),
        Task::Check { file, json, options } => check(&read(&file)?, &options.into(), json),
        Task::Sweep { options } => sweep(&options),
        Task::Exercises { options } => Bank::from(options).write().map(Answer::from),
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
    let complaint = end.filter(|end| end.is_inconclusive()).map(sim::End::explain);
    Ok(Answer { text, status: if complaint.is_some() { REFUSAL } else { 0 }, complaint })
}

fn check(scenario: &Scenario, bounds: &Bounds, as_json: bool) -> Result<Answer> {
    let mut model = Model::new(scenario, bounds)?;
    let (started, progress) = (Instant::now(), progress(None, "{spinner} {human_pos} states, {elapsed}"));
    let outcome = model.check(&mut |states| {
        progress.set_position(states);
        started.elapsed().as_secs() < bounds.seconds.into()
    });
    progress.finish_and_clear();
    let text = if as_json { pretty(&outcome) } else { summary::check(&model, &outcome) };
    let is_violated = outcome.properties.values().any(|finding| finding.verdict == Verdict::Violated);
    let complaint = outcome.spent.map(|budget| Phrase::of("error.budget", budget));
    let status = if is_violated { VIOLATION } else { complaint.as_ref().map_or(0, |_| REFUSAL) };
    Ok(Answer { text, status, complaint })
}

/// Drawn only on a terminal.
fn progress(length: Option<u64>, template: &str) -> ProgressBar {
    let bar = length.map_or_else(ProgressBar::new_spinner, ProgressBar::new);
    bar.with_style(ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()))
}

fn sweep(options: &SweepOptions) -> Result<Answer> {
    let (sweep, measure) = options.sweep();
    let cells = sweep.cells()?;
    let runs = cells.len() as u64 * u64::from(sweep.seeds);
    let progress = progress(Some(runs), "{wide_bar} {pos}/{len} runs, {eta} left");
    let row = |cell: Cell| {
        let seeds = (1..sweep.seeds + 1).into_par_iter().progress_with(progress.clone());
        sweep.row(cell, &seeds.map(|seed| sweep.sample(cell, seed)).collect::<Vec<_>>())
    };
    let results = Results { rows: cells.into_par_iter().with_max_len(1).map(row).collect(), sweep };
    progress.finish_and_clear();
    let file = match options.format {
        SweepFormat::Csv => chart::csv(&results),
        SweepFormat::Svg => chart::picture(&results, measure, options.lang.unwrap_or_default()),
    };
    let cut_short: u32 = results.rows.iter().map(|row| row.cut_short).sum();
    let complaint = (cut_short > 0).then(|| phrase!("chart.cut-short", cut_short, runs));
    Ok(Answer { text: file.text, status: if cut_short > 0 { REFUSAL } else { 0 }, complaint })
}
