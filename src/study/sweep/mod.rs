//! Experiments: one setting is varied over many seeds, for several algorithms or rules.

mod options;
mod results;

pub use options::{Axis, Case, Experiment, Measure, Sweep, Values};
pub use results::{Point, Results, Row, Sample};
use serde::{Deserialize, Serialize};

use crate::algorithms::{Variant, timeouts};
use crate::phrase::{Phrase, Result, phrase};
use crate::random::Random;
use crate::scenario::edit::Order;
use crate::scenario::{Action, Event, Scenario, Span, limits};
use crate::sim::Plan;

pub const MOST_RUNS: usize = 1_000_000;
const MOST_SERIES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub variant: Variant,
    pub case: Case,
}

/// One series at one value. It is run once for each seed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub series: Series,
    pub value: u32,
}

impl Series {
    pub fn name(self) -> Phrase {
        phrase!("series", self.variant.phrase(), Phrase::of("case", self.case))
    }
}

impl Sweep {
    /// By series, and then by value. Refuses options that do not go together.
    pub fn cells(&self) -> Result<Vec<Cell>> {
        let values = self.values.stepped(self.step)?;
        let (min, max) = match self.axis {
            Axis::Processes => (2, limits::PROCESSES),
            Axis::Starter => (1, self.processes - 1),
            Axis::Loss => (0, 100),
            Axis::Spread => (0, (self.middle_latency() - 1).min(limits::DURATION_MS - self.middle_latency())),
            Axis::Timeout(_) => (1, limits::DURATION_MS),
        };
        if let Some(&value) = values.iter().find(|value| !(min..=max).contains(value)) {
            return Err(phrase!("error.value", "values", value, phrase!("allowed.whole", min, max)));
        }
        let series_count = self.variants.len() * self.cases.len();
        let runs = (series_count * values.len()).saturating_mul(self.seeds as usize);
        if series_count > MOST_SERIES || !(1..=MOST_RUNS).contains(&runs) {
            return Err(phrase!("error.sweep-size", MOST_SERIES, MOST_RUNS));
        }
        let series = self
            .variants
            .iter()
            .flat_map(|&variant| self.cases.iter().map(move |&case| Series { variant, case }));
        if let Axis::Timeout(name) = self.axis {
            let uses_it = |series| {
                let plan = Plan::new(&self.scenario(Cell { series, value: min }, 1));
                plan.spec().timers.iter().any(|timer| timer.label.name == name)
            };
            if !series.clone().any(uses_it) {
                return Err(phrase!("error.sweep-idle", Phrase::in_group("timeout", name)));
            }
        }
        Ok(series.flat_map(|series| values.iter().map(move |&value| Cell { series, value })).collect())
    }

    fn middle_latency(&self) -> u32 {
        self.latency.min().midpoint(self.latency.max())
    }

    /// Seeds run from 1.
    pub fn scenario(&self, Cell { series, value }: Cell, seed: u32) -> Scenario {
        let count = if self.axis == Axis::Processes { value } else { self.processes };
        let mut scenario =
            Scenario { seed: Some(seed), detector: Some(self.detector), ..Scenario::of(count) };
        scenario.network.latency = Some(self.latency);
        scenario.timing.extend(self.answer.map(|ms| (timeouts::ANSWER_SETTING.name, Span::Fixed(ms))));
        let mut starters = match series.case {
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
            Axis::Timeout(name) => _ = scenario.timing.insert(name, Span::Fixed(value)),
        }
        scenario.events = starters.map(|id| Event::on(0, Action::Notice, id)).collect();
        match series.case {
            Case::Worst | Case::Best => scenario.down = vec![count],
            Case::AllUp => {}
            Case::Everyone => {
                scenario = scenario.with_order(Order::Shuffled, &mut Random::new(seed.into()));
                scenario.leader = Some(None);
            }
        }
        scenario.with_variant(series.variant)
    }
}
