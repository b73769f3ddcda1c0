//! What a sweep measured.

use std::rc::Rc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Case, Cell, Measure, Sweep};
use crate::names::Named;
use crate::phrase::Result;
use crate::protocol::Kind;
use crate::protocol::cost::{Formula, Term};
use crate::sim::{self, Plan};
use crate::study::formula;

/// One run.
pub struct Sample {
    /// By kind.
    sent: Vec<(Kind, u32)>,
    settled_at: u32,
    has_two_leaders: bool,
    is_cut_short: bool,
    is_leaderless: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub sweep: Sweep,
    /// By series, and then by value.
    pub rows: Vec<Row>,
}

/// The runs of one cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub cell: Cell,
    /// The runs that never settled or reached a limit. They are in the figures, as far as they got.
    pub cut_short: u32,
    pub leaderless: u32,
    /// By the name of the measure.
    points: IndexMap<String, Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub mean: f64,
    pub min: u32,
    pub max: u32,
    /// That of the run nearest the mean; for a share, of a run that counts towards it.
    pub typical_seed: u32,
    pub formula: Option<Term>,
}

impl Sample {
    fn sent(&self, is_counted: impl Fn(Kind) -> bool) -> u32 {
        self.sent.iter().filter(|(kind, _)| is_counted(*kind)).map(|(_, sent)| sent).sum()
    }
}

impl Row {
    pub fn point(&self, measure: Measure) -> &Point {
        &self.points[measure.name()]
    }
}

impl Sweep {
    /// On one thread. `progress` is told how many runs are done.
    pub fn run(&self, mut progress: impl FnMut(u64)) -> Result<Results> {
        let mut done = 0;
        let row = |cell| {
            let sample = |seed| {
                progress(done);
                done += 1;
                self.sample(cell, seed)
            };
            self.row(cell, &(1..=self.seeds).map(sample).collect::<Vec<_>>())
        };
        Ok(Results { rows: self.cells()?.into_iter().map(row).collect(), sweep: self.clone() })
    }

    pub fn sample(&self, cell: Cell, seed: u32) -> Sample {
        let (sim, end) = sim::run(&self.scenario(cell, seed));

        Sample {
            sent: sim.plan().kinds().map(|kind| (kind, sim.count(kind).sent)).collect(),
            settled_at: sim.settled_at(),
            has_two_leaders: sim.max_leaders() > 1,
            is_cut_short: end.is_some_and(sim::End::is_cut_short),
            is_leaderless: sim.leader().is_none(),
        }
    }

    /// `samples` are those of every seed, in order.
    pub fn row(&self, cell: Cell, samples: &[Sample]) -> Row {
        let plan = Rc::new(Plan::new(&self.scenario(cell, 1)));
        let is_borne_out = |formula: &Formula| {
            let agrees = |sample: &Sample| {
                formula
                    .terms
                    .iter()
                    .all(|(own, term)| f64::from(sample.sent(|kind| kind == *own)) == term.value)
            };
            formula.is_mean || samples.iter().all(agrees)
        };
        // A chart has no room to say what another letter than N stands for at each point.
        let formula = formula::for_its_case(&plan, cell.series.case == Case::Everyone)
            .filter(|formula| formula.legend.is_none() && is_borne_out(formula));
        let point = |measure: Measure| {
            let own_kind = plan.spec().kind_named(measure.name());
            let values = samples.iter().map(|sample| match measure {
                Measure::Messages => sample.sent(Kind::is_election),
                Measure::Sent(_) => sample.sent(|kind| Some(kind) == own_kind),
                Measure::Time => sample.settled_at,
                Measure::TwoLeaders => 100 * u32::from(sample.has_two_leaders),
            });
            let mean = values.clone().map(f64::from).sum::<f64>() / samples.len() as f64;
            let (min, max) = (values.clone().min().unwrap_or(0), values.clone().max().unwrap_or(0));
            let aim = if measure == Measure::TwoLeaders { max } else { mean as u32 };
            let typical_seed =
                (1..).zip(values).min_by_key(|(_, value)| value.abs_diff(aim)).map_or(1, |(seed, _)| seed);
            let term = formula.as_ref().and_then(|formula| match measure {
                Measure::Messages => Some(formula.sum()),
                _ => formula.term(own_kind?).filter(|term| term.text != "0").cloned(),
            });
            (measure.name().to_owned(), Point { mean, min, max, typical_seed, formula: term })
        };
        let count = |is_counted: fn(&&Sample) -> bool| samples.iter().filter(is_counted).count() as u32;
        Row {
            cell,
            cut_short: count(|sample| sample.is_cut_short),
            leaderless: count(|sample| sample.is_leaderless),
            points: self.measures().into_iter().map(point).collect(),
        }
    }
}

impl Results {
    pub fn by_series(&self) -> impl Iterator<Item = &[Row]> {
        self.rows.chunk_by(|a, b| a.cell.series == b.cell.series && a.cell.value < b.cell.value)
    }
}
