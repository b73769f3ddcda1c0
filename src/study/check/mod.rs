//! Searches every run that the simulator could make within stated bounds.

mod bounds;
mod meter;
mod model;
mod reactions;
mod replay;
mod search;
mod step;
mod store;
mod witness;
mod world;

pub use bounds::{Bounds, FaultKind};
use indexmap::IndexMap;
pub use meter::{Budget, Watch};
pub use model::{Broken, Choice, Model};
use serde::{Deserialize, Serialize};
pub use world::World;

use crate::names::{Named, named};
use crate::phrase::{Phrase, Result, phrase};
use crate::scenario::{Action, Ms, Scenario};
use crate::sim::{Plan, Property};

pub const MOST_PROCESSES: usize = 64;

named! {
    pub enum Verdict {
        Holds = "holds",
        Violated = "violated",
        Incomplete = "incomplete",
        /// The property's condition is never met, so there is nothing to search for.
        NotPromised = "not-promised",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub states: u64,
    pub bounds: Bounds,
    /// The budget that ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spent: Option<Budget>,
    pub properties: IndexMap<Property, Finding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub verdict: Verdict,
    #[serde(flatten)]
    pub violation: Option<Violation>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Violation {
    pub counterexample: Scenario,
    /// The faults that the counterexample adds.
    pub faults: u32,
    /// When the counterexample shows the violation.
    pub at: Ms,
    /// The length of the endless cycle whose first lap ends at `at`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeats_every: Option<Ms>,
}

impl Model {
    pub fn new(scenario: &Scenario, bounds: &Bounds) -> Result<Self> {
        let (mut scenario, mut bounds) = (scenario.clone(), bounds.clone());
        // A search cannot weigh chances, so a lossy network means that any message may be lost.
        if std::mem::take(&mut scenario.network.loss) > 0.0 && !bounds.kinds.contains(&FaultKind::Lose) {
            bounds.kinds.push(FaultKind::Lose);
        }
        let plan = Plan::new(&scenario);
        let is_random = |action| matches!(action, Action::Chaos | Action::CrashAnnouncing);
        if plan.ids.len() > MOST_PROCESSES {
            Err(phrase!("error.check-size", plan.ids.len(), MOST_PROCESSES))
        } else if let Some(fault) = plan.script.iter().find(|fault| is_random(fault.action)) {
            Err(phrase!("error.check-event", fault.action.name()))
        } else if let Some(timer) = plan.spec().timers.iter().find(|timer| !timer.length.is_fixed()) {
            Err(phrase!("error.check-range", &*timer.label.name))
        } else {
            Ok(Self::of(plan, bounds))
        }
    }

    /// What a verdict of "holds" covers, in sentences.
    pub fn scope(&self) -> Vec<Phrase> {
        let (plan, bounds) = (&self.plan, &self.bounds);
        let kinds = Phrase::list(bounds.kinds.iter().map(|&kind| Phrase::of("fault", kind)));
        let latency = plan.latencies.to_string();
        let mut scope =
            vec![phrase!("check.scope", plan.ids.len(), latency, bounds.tick, bounds.faults, kinds)];
        let scripted = plan.script.len() + plan.scenario.messages.len();
        scope.extend((scripted > 0).then(|| phrase!("check.scope.script", scripted)));
        scope
    }

    pub fn check(&mut self, watch: Watch) -> Outcome {
        let search::Findings { states, spent, mut violations } = search::run(self, watch);
        let finding = |&property: &Property| {
            let violation = violations.swap_remove(&property);
            let verdict = match violation {
                Some(_) => Verdict::Violated,
                None if !self.promises(property) => Verdict::NotPromised,
                None if spent.is_some() => Verdict::Incomplete,
                None => Verdict::Holds,
            };
            (property, Finding { verdict, violation })
        };
        Outcome {
            properties: Property::all().iter().map(finding).collect(),
            states,
            bounds: self.bounds.clone(),
            spent,
        }
    }
}

impl Outcome {
    pub fn finding(&self, property: Property) -> &Finding {
        &self.properties[&property]
    }

    pub fn explain(&self, property: Property) -> Phrase {
        let Finding { verdict, violation } = self.finding(property);
        match (violation, self.spent) {
            (Some(violation), _) => phrase!("check.violated", violation.faults),
            _ if *verdict == Verdict::NotPromised => phrase!("check.not-promised"),
            (None, Some(Budget::Memory)) => {
                phrase!("check.out-of-memory", self.states, self.bounds.memory_mb)
            }
            (None, Some(Budget::Time)) => phrase!("check.out-of-time", self.states, self.bounds.seconds),
            (None, Some(Budget::Size)) => phrase!("check.out-of-numbers", self.states),
            (None, None) => phrase!("check.holds", self.states),
        }
    }
}
