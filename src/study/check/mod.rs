//! Searches every run that the simulator could make within stated bounds.

mod model;
mod search;
mod step;
mod store;
mod witness;
mod world;

pub use model::{Broken, Choice, Model};
use serde::Serialize;
pub use world::World;

use crate::names::{Named, named};
use crate::phrase::{Arg, Phrase, Result, phrase};
use crate::protocol::Timeout;
use crate::scenario::link::Link;
use crate::scenario::{Action, Ms, Scenario};
use crate::sim::{Plan, Property};

pub const MOST_PROCESSES: usize = 64;

named! {
    pub enum FaultKind {
        Crash = "crash",
        Recover = "recover",
        Suspect = "suspect",
        Lose = "lose",
    }
}

named! {
    pub enum Verdict {
        Holds = "holds",
        Violated = "violated",
        Incomplete = "incomplete",
    }
}

named! {
    pub enum Budget {
        Memory = "memory",
        Time = "time",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Bounds {
    pub faults: u32,
    pub tick: Ms,
    pub kinds: Vec<FaultKind>,
    pub memory_mb: u32,
    pub seconds: u32,
}

impl Bounds {
    pub fn read(options: &Link) -> Result<Self> {
        Ok(Self {
            faults: options.read("faults", |field| field.whole(0..=16))?.unwrap_or(2),
            tick: options.read("tick", |field| field.duration())?.unwrap_or(50),
            kinds: options.names("kinds")?.unwrap_or(vec![FaultKind::Crash, FaultKind::Recover]),
            memory_mb: options.read("memory", |field| field.whole(1..=1 << 20))?.unwrap_or(1_024),
            seconds: options.read("seconds", |field| field.whole(1..=1 << 20))?.unwrap_or(120),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Outcome {
    pub states: u64,
    pub bounds: Bounds,
    /// The budget that ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spent: Option<Budget>,
    #[serde(serialize_with = "by_property")]
    pub properties: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Scenario>,
    /// The faults that the counterexample adds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faults: Option<u32>,
    /// When the counterexample shows the violation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Ms>,
}

fn by_property<S: serde::Serializer>(findings: &[Finding], out: S) -> std::result::Result<S::Ok, S::Error> {
    out.collect_map(Property::NAMES.iter().zip(findings))
}

/// Told the number of states now and then; returns false when the time is up.
pub type Watch<'a> = &'a mut dyn FnMut(u64) -> bool;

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
        } else if plan.protocol.timeouts().contains(&Timeout::Silence)
            && !plan.durations.length(Timeout::Silence).is_fixed()
        {
            Err(phrase!("error.check-silence"))
        } else {
            Ok(Self::of(plan, bounds))
        }
    }

    /// What a verdict of "holds" covers, in sentences.
    pub fn scope(&self) -> Vec<Phrase> {
        let (plan, bounds) = (&self.plan, &self.bounds);
        let kinds = bounds.kinds.iter().map(|&kind| Arg::from(Phrase::of("fault", kind)));
        let kinds = kinds.reduce(|list, kind| phrase!("list", list, kind).into()).unwrap_or("–".into());
        let latency = plan.durations.latency.to_string();
        let mut scope =
            vec![phrase!("check.scope", plan.ids.len(), latency, bounds.tick, bounds.faults, kinds)];
        let scripted = plan.script.len() + plan.scenario.messages.len();
        scope.extend((scripted > 0).then(|| phrase!("check.scope.script", scripted)));
        scope.extend((!self.ends_whole()).then(|| phrase!("check.scope.broken-links")));
        scope
    }

    pub fn check(&self, watch: Watch) -> Outcome {
        let search::Search { mut store, states, leads, spent, .. } = search::Search::run(self, watch);
        let finding = |(&property, lead): (&Property, Option<search::Lead>)| {
            let Some(lead) = lead else {
                let verdict = if spent.is_some() { Verdict::Incomplete } else { Verdict::Holds };
                return Finding { verdict, counterexample: None, faults: None, at: None };
            };
            let mut before = World::default();
            let faults = lead.last_fault.map_or(0, |(key, _)| {
                store.load(key, &mut before);
                u32::from(before.head.faults) + 1
            });
            let (scenario, at) = witness::counterexample(self, &mut store, property, lead);
            Finding {
                verdict: Verdict::Violated,
                counterexample: Some(scenario),
                faults: Some(faults),
                at: Some(at),
            }
        };
        let properties = Property::ALL.iter().zip(leads).map(finding).collect();
        Outcome { states, bounds: self.bounds.clone(), spent, properties }
    }
}

impl Outcome {
    pub fn finding(&self, property: Property) -> &Finding {
        &self.properties[property.index()]
    }

    pub fn explain(&self, property: Property) -> Phrase {
        match (self.finding(property).faults, self.spent) {
            (Some(faults), _) => phrase!("check.violated", faults),
            (None, Some(Budget::Memory)) => {
                phrase!("check.out-of-memory", self.states, self.bounds.memory_mb)
            }
            (None, Some(Budget::Time)) => phrase!("check.out-of-time", self.states, self.bounds.seconds),
            (None, None) => phrase!("check.holds", self.states),
        }
    }
}
