//! What a sweep varies, what it keeps, and what it measures.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::algorithms::{Algorithm, Variant};
use crate::names::{self, Named, named, serde_by_name};
use crate::phrase::{Phrase, Result, phrase};
use crate::protocol::{Detector, KindSpec};
use crate::scenario::edit::parse_ranges;
use crate::scenario::link::Link;
use crate::scenario::parameter::Parameter;
use crate::scenario::{Ms, Span, limits};

const MOST_VALUES: usize = 2_048;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    Processes,
    Starter,
    /// In per cent.
    Loss,
    /// How far a latency may be from the middle of its range.
    Spread,
    /// A field of `timing`.
    Timeout(&'static str),
}

impl Named for Axis {
    fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Axis>> = LazyLock::new(|| {
            let timeouts = Algorithm::gather(Algorithm::all(), |definition| definition.timeouts);
            let own = [Axis::Processes, Axis::Starter, Axis::Loss, Axis::Spread];
            own.into_iter().chain(timeouts.iter().map(|setting| Axis::Timeout(setting.name))).collect()
        });
        &ALL
    }

    fn name(self) -> &'static str {
        match self {
            Self::Processes => "processes",
            Self::Starter => "starter",
            Self::Loss => "loss",
            Self::Spread => "spread",
            Self::Timeout(name) => name,
        }
    }
}
serde_by_name!(Axis);

named! {
    /// Who is down and who starts.
    pub enum Case {
        Worst = "worst",
        Best = "best",
        AllUp = "all-up",
        Everyone = "everyone",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    /// Of the kinds that textbooks count.
    Messages,
    Sent(&'static KindSpec),
    Time,
    TwoLeaders,
}

impl Measure {
    fn of_kinds(kinds: Vec<&'static KindSpec>) -> Vec<Self> {
        let sent = kinds.into_iter().filter(|spec| !spec.kind.is_detection()).map(Self::Sent);
        [Self::Messages].into_iter().chain(sent).chain([Self::Time, Self::TwoLeaders]).collect()
    }
}

impl Named for Measure {
    fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Measure>> = LazyLock::new(|| Measure::of_kinds(Algorithm::all_kinds()));
        &ALL
    }

    fn name(self) -> &'static str {
        match self {
            Self::Messages => "messages",
            Self::Sent(spec) => &spec.label.name,
            Self::Time => "settled_at",
            Self::TwoLeaders => "two_leaders",
        }
    }
}
serde_by_name!(Measure);

/// Numbers and ranges of them, as they were typed. A lone number is a range of one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Values(Vec<(u32, u32)>);

impl Values {
    pub fn parse(text: &str) -> Result<Self> {
        parse_ranges(text).map(Self)
    }

    /// Ascending. Each range is walked from its lower end.
    pub(super) fn stepped(&self, step: u32) -> Result<Vec<u32>> {
        let walks = self
            .0
            .iter()
            .flat_map(|&(first, last)| (first.min(last)..=first.max(last)).step_by(step as usize));
        let mut values: Vec<u32> = walks.take(MOST_VALUES + 1).collect();
        if values.len() > MOST_VALUES {
            return Err(phrase!("error.sweep-values", MOST_VALUES));
        }
        values.sort_unstable();
        values.dedup();
        Ok(values)
    }
}

impl std::fmt::Display for Values {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let range = |&(first, last): &(u32, u32)| {
            if first == last { first.to_string() } else { format!("{first}-{last}") }
        };
        out.write_str(&self.0.iter().map(range).collect::<Vec<_>>().join(","))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    pub axis: Axis,
    pub values: Values,
    pub step: u32,
    pub variants: Vec<Variant>,
    pub cases: Vec<Case>,
    pub seeds: u32,
    pub processes: u32,
    pub latency: Span,
    pub answer: Option<Ms>,
    pub detector: Detector,
}

impl Default for Sweep {
    fn default() -> Self {
        Self {
            axis: Axis::Processes,
            values: Values(vec![(2, 32)]),
            step: 1,
            variants: vec![Variant::default()],
            cases: vec![Case::Worst],
            seeds: 20,
            processes: 8,
            latency: Span::Fixed(100),
            answer: None,
            detector: Detector::Manual,
        }
    }
}

impl Sweep {
    pub const STEP: Parameter<u32> = Parameter::new("step", |field| field.whole(1..=limits::DURATION_MS));
    pub const SEEDS: Parameter<u32> = Parameter::new("seeds", |field| field.whole(1..=100_000));
    pub const PROCESSES: Parameter<u32> =
        Parameter::new("processes", |field| field.whole(2..=limits::PROCESSES));
    pub const LATENCY: Parameter<Span> = Parameter::new("latency", |field| field.span());
    pub const ANSWER: Parameter<Ms> = Parameter::new("answer", |field| field.duration());

    /// With what `link` gives in place of its own.
    pub fn overlaid(self, link: &Link) -> Result<Self> {
        Ok(Self {
            axis: link.name("vary")?.unwrap_or(self.axis),
            values: link.get("values").map_or(Ok(self.values), Values::parse)?,
            step: link.read(Self::STEP)?.unwrap_or(self.step),
            variants: link.names("variants")?.unwrap_or(self.variants),
            cases: link.names("cases")?.unwrap_or(self.cases),
            seeds: link.read(Self::SEEDS)?.unwrap_or(self.seeds),
            processes: link.read(Self::PROCESSES)?.unwrap_or(self.processes),
            latency: link.read(Self::LATENCY)?.unwrap_or(self.latency),
            answer: link.read(Self::ANSWER)?.or(self.answer),
            detector: link.name("detector")?.unwrap_or(self.detector),
        })
    }

    pub fn to_link(&self) -> Link {
        let link = Link::default()
            .with("vary", self.axis.name())
            .with("values", &self.values)
            .with(Self::STEP.name, self.step)
            .with("variants", names::join(&self.variants, ","))
            .with("cases", names::join(&self.cases, ","))
            .with(Self::SEEDS.name, self.seeds)
            .with(Self::PROCESSES.name, self.processes)
            .with(Self::LATENCY.name, self.latency)
            .with("detector", self.detector.name());
        self.answer.into_iter().fold(link, |link, ms| link.with(Self::ANSWER.name, ms))
    }

    fn algorithms(&self) -> Vec<Algorithm> {
        self.variants.iter().map(|variant| variant.algorithm).collect()
    }

    /// Those of the built-in algorithms too, so that every CSV has the same columns.
    pub fn measures(&self) -> Vec<Measure> {
        let mut kinds = Algorithm::all_kinds();
        let own = Algorithm::gather(&self.algorithms(), |definition| definition.kinds);
        kinds.extend(own.into_iter().filter(|kind| !Algorithm::all_kinds().contains(kind)));
        Measure::of_kinds(kinds)
    }

    pub fn measure_name(&self, measure: Measure) -> Phrase {
        let kinds = match measure {
            Measure::Messages => Algorithm::gather(&self.algorithms(), |definition| definition.kinds),
            Measure::Sent(spec) => return phrase!("measure.sent", spec.label.phrase("kind")),
            Measure::Time | Measure::TwoLeaders => return Phrase::of("measure", measure),
        };
        let counted = kinds.into_iter().filter(|spec| spec.kind.is_election());
        phrase!("measure.sent", Phrase::list(counted.map(|spec| spec.label.phrase("kind"))))
    }
}

named! {
    /// The ready-made sweeps of `static/experiments.txt`.
    pub enum Experiment {
        BestAndWorst = "best-and-worst",
        Rings = "rings",
        Storm = "storm",
        ShortTimeouts = "short-timeouts",
        Loss = "loss",
    }
}

impl Experiment {
    /// Its sweep, and the measure that makes its point.
    pub fn options(self) -> (Sweep, Measure) {
        let mut lines = include_str!("../../../static/experiments.txt").lines();
        let read = |options: &str| {
            let link = Link::parse(options)?;
            Ok::<_, Phrase>((
                Sweep::default().overlaid(&link)?,
                link.name("measure")?.unwrap_or(Measure::Messages),
            ))
        };
        let options = lines.find_map(|line| read(line.strip_prefix(self.name())?.strip_prefix(" = ")?).ok());
        options.expect("every experiment has a valid line")
    }
}
