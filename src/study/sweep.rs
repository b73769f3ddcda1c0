//! Experiments: one setting is varied over many seeds, for several algorithms or rules.

use super::formula;
use crate::names::{Named, named};
use crate::phrase::{Phrase, Result, phrase};
use crate::protocol::{Detector, Kind, cost};
use crate::random::Random;
use crate::scenario::edit::{Order, Variant, parse_ids};
use crate::scenario::link::Link;
use crate::scenario::{Action, Event, Scenario, Span, limits};
use crate::sim::{self, Plan};

pub const MOST_RUNS: usize = 1_000_000;
const MOST_SERIES: usize = 6;

named! {
    pub enum Axis {
        Processes = "processes",
        Starter = "starter",
        /// In per cent.
        Loss = "loss",
        /// How far a latency may be from the middle of its range.
        Spread = "spread",
        Answer = "answer",
        Coordinator = "coordinator",
        Period = "period",
        Silence = "silence",
    }
}

named! {
    /// Who is down and who starts.
    pub enum Case {
        Worst = "worst",
        Best = "best",
        AllUp = "all-up",
        Everyone = "everyone",
    }
}

named! {
    pub enum Measure {
        Messages = "messages",
        Election = "election",
        Ok = "ok",
        Coordinator = "coordinator",
        Ack = "ack",
        Time = "settled_at",
        TwoLeaders = "two_leaders",
    }
}

named! {
    pub enum Experiment {
        BestAndWorst = "best-and-worst",
        Rings = "rings",
        Storm = "storm",
        ShortTimeouts = "short-timeouts",
        Loss = "loss",
    }
}

impl Experiment {
    pub fn options(self) -> Link {
        let options = match self {
            Self::BestAndWorst => "values=2-32&cases=worst,best&seeds=1",
            Self::Rings => "values=2-32&variants=standard,ring,chang-roberts&cases=all-up",
            Self::Storm => {
                "values=2-24&variants=standard,announce-at-once&cases=all-up&latency=10-190&answer=400"
            }
            Self::ShortTimeouts => {
                "vary=answer&values=100-320&step=20&latency=50-150&seeds=200&measure=two_leaders"
            }
            Self::Loss => "vary=loss&values=0-30&step=5&detector=heartbeat&seeds=200&measure=settled_at",
        };
        let defaults = "vary=processes&step=1&processes=8&variants=standard&cases=worst&latency=100\
                        &detector=manual&seeds=20&measure=messages";
        Link::parse(&[defaults, "&", options].concat()).unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub axis: Axis,
    pub values: Vec<u32>,
    pub series: Vec<(Variant, Case)>,
    pub seeds: u32,
    /// What is not varied.
    base: Scenario,
}

/// One run: a number for each `Measure`, then whether it was cut short, then whether it ended without
/// a leader. Flat, so that it crosses from a worker as it is.
pub type Sample = [u32; 9];

/// The runs of one series at one value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub mean: f64,
    pub min: u32,
    pub max: u32,
    /// The run nearest the mean; for a share, a run that counts towards it.
    pub typical_run: usize,
    /// The runs that never settled or reached a limit. They are in the figures, as far as they got.
    pub cut_short: u32,
    pub leaderless: u32,
}

impl Sweep {
    pub fn read(options: &Link) -> Result<Self> {
        let mut base =
            Scenario::of(options.read("processes", |field| field.whole(2..=limits::PROCESSES))?.unwrap_or(8));
        base.network.latency = options.read("latency", |field| field.span())?;
        base.timing.answer = options.read("answer", |field| field.duration())?;
        base.detector = Some(options.read("detector", |field| field.name())?.unwrap_or(Detector::Manual));
        let variants = options.names("variants")?.unwrap_or(vec![Variant::Standard]);
        let cases = options.names("cases")?.unwrap_or(vec![Case::Worst]);
        let step = options.read("step", |field| field.duration())?.unwrap_or(1);
        let mut values = parse_ids(options.get("values").unwrap_or("2-32"))?;
        crate::order::sort_by_key(&mut values, |&it| it.into());
        values.dedup();
        let sweep = Self {
            axis: options.read("vary", |field| field.name())?.unwrap_or(Axis::Processes),
            values: values.into_iter().step_by(step as usize).collect(),
            series: variants
                .iter()
                .flat_map(|&variant| cases.iter().map(move |&case| (variant, case)))
                .collect(),
            seeds: options.read("seeds", |field| field.whole(1..=100_000))?.unwrap_or(20),
            base,
        };
        sweep.validate().map(|()| sweep)
    }

    fn validate(&self) -> Result<()> {
        let (min, max) = match self.axis {
            Axis::Processes => (2, limits::PROCESSES),
            Axis::Starter => (1, self.base.ids().len() as u32 - 1),
            Axis::Loss => (0, 100),
            Axis::Spread => (0, (self.middle_latency() - 1).min(limits::DURATION_MS - self.middle_latency())),
            Axis::Answer | Axis::Coordinator | Axis::Period | Axis::Silence => (1, limits::DURATION_MS),
        };
        if let Some(&value) = self.values.iter().find(|value| !(min..=max).contains(value)) {
            return Err(phrase!("error.value", "values", value, phrase!("allowed.whole", min, max)));
        }
        if self.series.len() > MOST_SERIES || !(1..=MOST_RUNS).contains(&self.runs()) {
            return Err(phrase!("error.sweep-size", MOST_SERIES, MOST_RUNS));
        }
        Ok(())
    }

    fn middle_latency(&self) -> u32 {
        self.base.network.latency().min().midpoint(self.base.network.latency().max())
    }

    pub fn runs(&self) -> usize {
        self.series.len() * self.values.len() * self.seeds as usize
    }

    fn first_run(&self, series: usize, value: usize) -> usize {
        (series * self.values.len() + value) * self.seeds as usize
    }

    /// Runs are numbered by series, then value, then seed.
    pub fn scenario(&self, run: usize) -> Scenario {
        let (point, seed) = (run / self.seeds as usize, run as u32 % self.seeds + 1);
        let ((variant, case), value) =
            (self.series[point / self.values.len()], self.values[point % self.values.len()]);
        let count = if self.axis == Axis::Processes { value } else { self.base.ids().len() as u32 };
        let mut scenario =
            Scenario { processes: Scenario::of(count).processes, seed: Some(seed), ..self.base.clone() };
        let mut starters = match case {
            Case::Worst | Case::AllUp => 1..=1,
            Case::Best => count - 1..=count - 1,
            Case::Everyone => 1..=count,
        };
        match self.axis {
            Axis::Processes => {}
            Axis::Starter => starters = value..=value,
            Axis::Loss => scenario.network.loss = f64::from(value) / 100.0,
            Axis::Spread => {
                scenario.network.latency =
                    Some(Span::new(self.middle_latency() - value, self.middle_latency() + value));
            }
            Axis::Answer => scenario.timing.answer = Some(value),
            Axis::Coordinator => scenario.timing.coordinator = Some(value),
            Axis::Period => scenario.timing.period = Some(value),
            Axis::Silence => scenario.timing.silence = Some(Span::Fixed(value)),
        }
        scenario.events = starters.map(|id| Event::on(0, Action::Notice, id)).collect();
        match case {
            Case::Worst | Case::Best => scenario.down = vec![count],
            Case::AllUp => {}
            Case::Everyone => {
                scenario = scenario.with_order(Order::Shuffled, &mut Random::new(seed.into()));
                scenario.leader = Some(None);
            }
        }
        scenario.with_variant(variant)
    }

    pub fn sample(&self, run: usize) -> Sample {
        let (sim, end) = sim::run(&self.scenario(run));
        let [election, ok, coordinator, .., ack] = sim.counts().sent;
        let flags =
            [sim.max_leaders() > 1, end.is_some_and(|end| end.is_cut_short()), sim.leader().is_none()];
        let [two_leaders, cut_short, leaderless] = flags.map(u32::from);
        let messages = election + ok + coordinator;
        [messages, election, ok, coordinator, ack, sim.settled_at(), 100 * two_leaders, cut_short, leaderless]
    }

    /// `samples` are those of every run, in order.
    pub fn point(&self, samples: &[Sample], series: usize, value: usize, measure: Measure) -> Point {
        let first = self.first_run(series, value);
        let samples = &samples[first..first + self.seeds as usize];
        let column = |index: usize| samples.iter().map(move |sample| sample[index]);
        let values = column(measure.index());
        let mean = values.clone().map(u64::from).sum::<u64>() as f64 / f64::from(self.seeds);
        let (min, max) = (values.clone().min().unwrap_or(0), values.clone().max().unwrap_or(0));
        let aim = if measure == Measure::TwoLeaders { max } else { mean as u32 };
        let typical =
            values.enumerate().min_by_key(|(_, value)| value.abs_diff(aim)).map_or(0, |(index, _)| index);
        let flags = Measure::ALL.len();
        Point {
            mean,
            min,
            max,
            typical_run: first + typical,
            cut_short: column(flags).sum(),
            leaderless: column(flags + 1).sum(),
        }
    }

    /// The formula for this point and its value, if one applies.
    pub fn formula(&self, series: usize, value: usize, measure: Measure) -> Option<(String, f64)> {
        let plan = Plan::new(&self.scenario(self.first_run(series, value)));
        let mut terms: Vec<_> =
            formula::costs(&plan).iter().map(|it| (it.kind, it.formula, it.sent as f64)).collect();
        if self.series[series].1 == Case::Everyone
            && let Some((formula, mean)) = cost::mean_over_rings(&plan.protocol)
        {
            let applies =
                plan.script.len() > 1 && plan.durations.latency.is_fixed() && self.axis != Axis::Loss;
            let all = vec![(Kind::Election, formula, mean), (Kind::Coordinator, "N", plan.ids.len() as f64)];
            terms = if applies { all } else { Vec::new() };
        }
        terms.retain(|&(kind, formula, _)| {
            formula != "0" && (measure == Measure::Messages || kind.name() == measure.name())
        });
        let formulas: Vec<&str> = terms.iter().map(|term| term.1).collect();
        (!terms.is_empty()).then(|| (cost::sum(&formulas), terms.iter().map(|term| term.2).sum()))
    }

    pub fn series_name(&self, series: usize) -> Phrase {
        let (variant, case) = self.series[series];
        phrase!("series", Phrase::of("variant", variant), Phrase::of("case", case))
    }
}
