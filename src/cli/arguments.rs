//! The command line. Each value is read by the same `Parameter` as in the page's forms, so both accept
//! and refuse the same things.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::algorithms::{Algorithm, Variant};
use crate::figure::bank::{Bank, BankFormat};
use crate::figure::export::{Export, Figure, Format};
use crate::names::{self, Named};
use crate::phrase::Result;
use crate::protocol::Detector;
use crate::scenario::parameter::{Parameter, parse_names};
use crate::scenario::{Ms, Span};
use crate::study::check::{Bounds, FaultKind};
use crate::study::exercise::{Level, Syllabus};
use crate::study::sweep::{Axis, Case, Experiment, Measure, Sweep, Values};
use crate::text::Lang;

/// Simulates leader elections.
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

#[derive(Clone, Copy, ValueEnum)]
pub enum SweepFormat {
    Csv,
    Svg,
}

/// Names that come in one argument. clap would take a bare `Vec` for an option that is repeated.
type List<T> = Vec<T>;

fn value<T: Clone>(parameter: Parameter<T>) -> impl Fn(&str) -> Result<T> + Clone {
    move |text| parameter.parse(text)
}

fn one<T: Named>(option: &'static str) -> impl Fn(&str) -> Result<T> + Clone {
    value(Parameter::named(option))
}

fn several<T: Named>(option: &'static str) -> impl Fn(&str) -> Result<List<T>> + Clone {
    move |text| parse_names(option, text)
}

/// A line of help that lists the names of `T`.
fn choices<T: Named>(lead: &str, default: &str) -> String {
    format!("{lead} {} [default: {default}]", names::join(T::all(), ", "))
}

#[derive(Args)]
pub struct ExportOptions {
    #[arg(long, value_parser = one::<Format>("format"), help = choices::<Format>("One of", "svg"))]
    format: Option<Format>,
    #[arg(long, value_parser = one::<Figure>("figure"), help = choices::<Figure>("For svg and tikz:", "space-time"))]
    figure: Option<Figure>,
    /// The start of the time window
    #[arg(long, value_name = "MS", value_parser = value(Export::FROM))]
    from: Option<Ms>,
    /// The end of the time window, or the moment of a topology
    #[arg(long, visible_alias = "at", value_name = "MS", value_parser = value(Export::TO))]
    to: Option<Ms>,
    /// Stop after this many events of the millisecond --to [default: all]
    #[arg(long, requires = "to", value_parser = value(Parameter::count("nth")))]
    nth: Option<u32>,
    /// Leave out failure detection
    #[arg(long)]
    no_heartbeats: bool,
    /// Use no colour
    #[arg(long, alias = "grayscale")]
    greyscale: bool,
    /// Leave the messages and roles for students to fill in
    #[arg(long)]
    blank: bool,
    #[arg(long, value_parser = Lang::read, help = choices::<Lang>("One of", "en"))]
    lang: Option<Lang>,
}

impl From<ExportOptions> for Export {
    fn from(options: ExportOptions) -> Self {
        Self {
            format: options.format.unwrap_or_default(),
            figure: options.figure.unwrap_or_default(),
            from: options.from.unwrap_or_default(),
            to: options.to,
            nth: options.nth,
            shows_detection: !options.no_heartbeats,
            is_greyscale: options.greyscale,
            is_blank: options.blank,
            lang: options.lang.unwrap_or_default(),
        }
    }
}

#[derive(Args)]
pub struct CheckOptions {
    /// The most faults in one run
    #[arg(long, value_name = "K", value_parser = value(Bounds::FAULTS), default_value_t = Bounds::default().faults)]
    faults: u32,
    /// The step of the grid for latencies and fault times
    #[arg(long, value_name = "MS", value_parser = value(Bounds::TICK), default_value_t = Bounds::default().tick)]
    tick: Ms,
    #[arg(long, value_parser = several::<FaultKind>("kinds"), help = choices::<FaultKind>("Any of", "crash,recover"))]
    kinds: Option<List<FaultKind>>,
    /// Give up at this much memory
    #[arg(long, value_name = "MB", value_parser = value(Bounds::MEMORY), default_value_t = Bounds::default().memory_mb)]
    memory: u32,
    /// Give up after this long
    #[arg(long, value_parser = value(Bounds::SECONDS), default_value_t = Bounds::default().seconds)]
    seconds: u32,
}

impl From<CheckOptions> for Bounds {
    fn from(CheckOptions { faults, tick, kinds, memory, seconds }: CheckOptions) -> Self {
        Self { faults, tick, kinds: kinds.unwrap_or(Self::default().kinds), memory_mb: memory, seconds }
    }
}

#[derive(Args)]
pub struct SweepOptions {
    #[arg(value_parser = one::<Experiment>("experiment"), help = choices::<Experiment>("Start from one of", "none"))]
    experiment: Option<Experiment>,
    #[arg(long, value_parser = one::<Axis>("vary"), help = choices::<Axis>("One of", "processes"))]
    vary: Option<Axis>,
    /// Such as 2-128 or 4,8,16; loss is in per cent [default: 2-32]
    #[arg(long, value_parser = Values::parse)]
    values: Option<Values>,
    /// The distance between the values of a range [default: 1]
    #[arg(long, value_parser = value(Sweep::STEP))]
    step: Option<u32>,
    #[arg(long, value_parser = several::<Variant>("variants"), help = choices::<Variant>("Any of", Variant::default().name()))]
    variants: Option<List<Variant>>,
    #[arg(long, value_parser = several::<Case>("cases"), help = choices::<Case>("Any of", "worst"))]
    cases: Option<List<Case>>,
    /// The runs for each point [default: 20]
    #[arg(long, value_parser = value(Sweep::SEEDS))]
    seeds: Option<u32>,
    /// When it is not varied [default: 8]
    #[arg(long, value_parser = value(Sweep::PROCESSES))]
    processes: Option<u32>,
    /// Such as 100 or 10-190 [default: 100]
    #[arg(long, value_name = "MS", value_parser = value(Sweep::LATENCY))]
    latency: Option<Span>,
    /// The answer timeout [default: three times the largest latency]
    #[arg(long, value_name = "MS", value_parser = value(Sweep::ANSWER))]
    answer: Option<Ms>,
    #[arg(long, value_parser = one::<Detector>("detector"), help = choices::<Detector>("One of", "manual"))]
    detector: Option<Detector>,
    #[arg(long, default_value = "csv")]
    pub format: SweepFormat,
    #[arg(long, value_parser = one::<Measure>("measure"), help = choices::<Measure>("For svg:", "messages"))]
    measure: Option<Measure>,
    #[arg(long, value_parser = Lang::read, help = choices::<Lang>("For svg:", "en"))]
    pub lang: Option<Lang>,
}

impl SweepOptions {
    pub fn sweep(&self) -> (Sweep, Measure) {
        let (base, measure) =
            self.experiment.map_or((Sweep::default(), Measure::Messages), Experiment::options);
        let sweep = Sweep {
            axis: self.vary.unwrap_or(base.axis),
            values: self.values.clone().unwrap_or(base.values),
            step: self.step.unwrap_or(base.step),
            variants: self.variants.clone().unwrap_or(base.variants),
            cases: self.cases.clone().unwrap_or(base.cases),
            seeds: self.seeds.unwrap_or(base.seeds),
            processes: self.processes.unwrap_or(base.processes),
            latency: self.latency.unwrap_or(base.latency),
            answer: self.answer.or(base.answer),
            detector: self.detector.unwrap_or(base.detector),
        };
        (sweep, self.measure.unwrap_or(measure))
    }
}

#[derive(Args)]
pub struct ExerciseOptions {
    /// How many questions
    #[arg(long, value_name = "K", value_parser = value(Bank::COUNT), default_value_t = Bank::default().count)]
    count: u32,
    /// The same seed gives the same bank
    #[arg(long, value_name = "S", value_parser = value(Bank::SEED), default_value_t = Bank::default().seed)]
    seed: u32,
    /// gift, latex (the sheet, then the key), latex-sheet, latex-key or json
    #[arg(long, value_parser = one::<BankFormat>("format"), default_value = "gift")]
    format: BankFormat,
    #[arg(long, value_parser = several::<Level>("level"), help = choices::<Level>("Any of", "all"))]
    level: Option<List<Level>>,
    #[arg(long, value_parser = several::<Algorithm>("algorithm"), help = choices::<Algorithm>("Any of", "all"))]
    algorithm: Option<List<Algorithm>>,
    #[arg(long, value_parser = Lang::read, help = choices::<Lang>("One of", "en"))]
    lang: Option<Lang>,
}

impl From<ExerciseOptions> for Bank {
    fn from(ExerciseOptions { count, seed, format, level, algorithm, lang }: ExerciseOptions) -> Self {
        let syllabus =
            Syllabus { levels: level.unwrap_or_default(), algorithms: algorithm.unwrap_or_default() };
        Self { format, count, seed, syllabus, lang: lang.unwrap_or_default() }
    }
}
