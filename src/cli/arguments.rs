//! The command line. Values stay text here: the readers that the page uses give them meaning, so
//! both accept and refuse the same things.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::phrase::Result;
use crate::scenario::link::Link;
use crate::study::sweep::Experiment;

/// Simulates leader elections: Bully, ring and Chang-Roberts.
#[derive(Parser)]
#[command(
    name = "bully",
    version,
    after_help = "Exit status: 0 done, 1 `check` found a violation, 2 bad input or a limit reached."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub task: Task,
}

#[derive(Subcommand)]
pub enum Task {
    /// Run a scenario
    Run {
        /// A scenario file, or - for standard input
        file: PathBuf,
        /// Print the report as JSON
        #[arg(long)]
        json: bool,
    },
    /// Write a figure or a log of a scenario to standard output
    Export {
        /// A scenario file, or - for standard input
        file: PathBuf,
        #[command(flatten)]
        options: ExportOptions,
    },
    /// Search every run within the bounds for one that breaks a property
    Check {
        /// A scenario file, or - for standard input
        file: PathBuf,
        /// Print the verdicts and counterexamples as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        options: CheckOptions,
    },
    /// Vary one setting over many seeds, on all cores
    Sweep {
        #[command(flatten)]
        options: Box<SweepOptions>,
    },
    /// Write a bank of distinct questions with their answers
    Exercises {
        #[command(flatten)]
        options: ExerciseOptions,
    },
    /// Print a JSON Schema
    Schema {
        #[arg(default_value = "scenario")]
        of: Document,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Document {
    Scenario,
    Report,
}

/// Copies the options that were given into a link, each under its own name.
macro_rules! given {
    ($link:expr, $options:expr, $($name:ident),+) => {{
        let mut link = $link;
        $($options.$name.iter().for_each(|value| link.set(stringify!($name), value));)+
        link
    }};
}

#[derive(Args)]
pub struct ExportOptions {
    /// svg, tikz, mermaid, shiviz or csv [default: svg]
    #[arg(long)]
    format: Option<String>,
    /// For svg and tikz: space-time, topology or phases [default: space-time]
    #[arg(long)]
    figure: Option<String>,
    /// The start of the time window
    #[arg(long, value_name = "MS")]
    from: Option<String>,
    /// The end of the time window, or the moment of a topology
    #[arg(long, visible_alias = "at", value_name = "MS")]
    to: Option<String>,
    /// Leave out heartbeats, pings and pongs
    #[arg(long)]
    no_heartbeats: bool,
    /// Use no colour
    #[arg(long, alias = "grayscale")]
    greyscale: bool,
    /// Leave the messages and roles for students to fill in
    #[arg(long)]
    blank: bool,
    /// en, pt-BR or ru [default: en]
    #[arg(long)]
    lang: Option<String>,
}

impl ExportOptions {
    pub fn link(&self) -> Link {
        let flags =
            [("heartbeats", !self.no_heartbeats), ("greyscale", self.greyscale), ("blank", self.blank)];
        let link =
            flags.iter().fold(Link::default(), |link, (name, is_on)| link.with(name, &is_on.to_string()));
        given!(link, self, format, figure, from, to, lang)
    }
}

#[derive(Args)]
pub struct CheckOptions {
    /// The most faults in one run [default: 2]
    #[arg(long, value_name = "K")]
    faults: Option<String>,
    /// The step of the grid for latencies and fault times [default: 50]
    #[arg(long, value_name = "MS")]
    tick: Option<String>,
    /// Any of crash, recover, suspect and lose [default: crash,recover]
    #[arg(long)]
    kinds: Option<String>,
    /// Give up at this much memory [default: 1024]
    #[arg(long, value_name = "MB")]
    memory: Option<String>,
    /// Give up after this long [default: 120]
    #[arg(long)]
    seconds: Option<String>,
}

impl CheckOptions {
    pub fn link(&self) -> Link {
        given!(Link::default(), self, faults, tick, kinds, memory, seconds)
    }
}

#[derive(Args)]
pub struct SweepOptions {
    /// Start from a ready-made one: best-and-worst, rings, storm, short-timeouts or loss
    experiment: Option<String>,
    /// processes, starter, loss (per cent), spread, answer, coordinator, period or silence [default: processes]
    #[arg(long)]
    vary: Option<String>,
    /// Such as 2-128 or 4,8,16 [default: 2-32]
    #[arg(long)]
    values: Option<String>,
    /// Take every so many of the values [default: 1]
    #[arg(long)]
    step: Option<String>,
    /// Any of standard, wikipedia, classroom, announce-at-once, no-retry, ring and chang-roberts [default: standard]
    #[arg(long)]
    variants: Option<String>,
    /// Any of worst, best, all-up and everyone [default: worst]
    #[arg(long)]
    cases: Option<String>,
    /// The runs for each point [default: 20]
    #[arg(long)]
    seeds: Option<String>,
    /// When it is not varied [default: 8]
    #[arg(long)]
    processes: Option<String>,
    /// Such as 100 or 10-190 [default: 100]
    #[arg(long, value_name = "MS")]
    latency: Option<String>,
    /// The answer timeout [default: three times the largest latency]
    #[arg(long, value_name = "MS")]
    answer: Option<String>,
    /// heartbeat, ping or manual [default: manual]
    #[arg(long)]
    detector: Option<String>,
    #[arg(long, value_parser = ["csv", "svg"], default_value = "csv")]
    format: Option<String>,
    /// For svg: messages, election, ok, coordinator, ack, settled_at or two_leaders [default: messages]
    #[arg(long)]
    measure: Option<String>,
    /// For svg: en, pt-BR or ru [default: en]
    #[arg(long)]
    lang: Option<String>,
}

impl SweepOptions {
    pub fn link(&self) -> Result<Link> {
        let experiment =
            given!(Link::default(), self, experiment).read("experiment", |field| field.name())?;
        let base = experiment.map(Experiment::options).unwrap_or_default();
        Ok(given!(
            base, self, vary, values, step, variants, cases, seeds, processes, latency, answer, detector,
            format, measure, lang
        ))
    }
}

#[derive(Args)]
pub struct ExerciseOptions {
    /// How many questions [default: 20]
    #[arg(long, value_name = "K")]
    count: Option<String>,
    /// The same seed gives the same bank [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    /// gift, latex (the sheet, then the key), latex-sheet, latex-key or json [default: gift]
    #[arg(long)]
    format: Option<String>,
    /// Any of 1, 2 and 3 [default: all]
    #[arg(long)]
    level: Option<String>,
    /// Any of bully, ring and chang-roberts [default: all]
    #[arg(long)]
    algorithm: Option<String>,
    /// en, pt-BR or ru [default: en]
    #[arg(long)]
    lang: Option<String>,
}

impl ExerciseOptions {
    pub fn link(&self) -> Link {
        given!(Link::default(), self, count, seed, format, level, algorithm, lang)
    }
}
