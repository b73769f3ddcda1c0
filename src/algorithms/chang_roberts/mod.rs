//! Chang and Roberts' ring election: only the strongest id survives a whole lap.
//! It has no timer, so it tolerates no failure.

mod formula;
mod step;

use std::sync::Arc;

use super::common::{COORDINATOR_SPEC, ELECTING_LABEL, ELECTION_SPEC, FAULT_RULES, LAP_DONE, RELAY};
use super::timeouts::timed_spec;
use crate::phrase::phrase;
use crate::protocol::cost::{Election, Formula};
use crate::protocol::{Aim, Audience, Caveats, Challenge, Definition, Detector, Input, Kind, Label, Line};
use crate::protocol::{Process, Protocol, Rank, Recipe, Ring, Rule, Setup, Spec, Topology, Twist, Value};

const FORWARD: &Rule = &Rule::new("forward").askable();
const REPLACE: &Rule = &Rule::new("replace").askable();
const SWALLOW: &Rule = &Rule::new("swallow").askable();
const OWN_ID_BACK: &Rule = &Rule::new("own-id-back").askable();

pub static DEFINITION: Definition = Definition {
    label: Label::translated("chang-roberts"),
    topology: Topology::Ring,
    detectors: &[Detector::Manual],
    kinds: &[ELECTION_SPEC, COORDINATOR_SPEC],
    busy_roles: &[ELECTING_LABEL],
    timeouts: &[],
    switches: &[],
    presets: &[],
    variants: &[],
    recipe: Recipe {
        begins_with_crash: false,
        presets: &[],
        twists: [&[Twist::SecondStarter], &[Twist::SecondStarter, Twist::LateStarter]],
        challenges: &[Challenge::to(Aim::Stall)],
    },
    build: |setup| Arc::new(ChangRoberts { spec: spec(&setup), ring: setup.ring }),
};

struct ChangRoberts {
    spec: Spec,
    ring: Ring,
}

fn spec(setup: &Setup) -> Spec {
    let rules = [FORWARD, REPLACE, SWALLOW, OWN_ID_BACK, RELAY, LAP_DONE].into_iter().chain(FAULT_RULES);
    Spec {
        kinds: DEFINITION.kinds.to_vec(),
        busy_roles: DEFINITION.busy_roles.to_vec(),
        pseudocode: [Line::Start(phrase!("code.start.chang-roberts"))]
            .into_iter()
            .chain(rules.map(Line::of))
            .collect(),
        summary: vec![phrase!("exercise.rules.chang-roberts")],
        audience: Audience::Neighbour,
        caveats: Caveats { when_stalled: Some(phrase!("now.ring-stalled")), ..Caveats::default() },
        ..timed_spec(setup, &[])
    }
}

impl Protocol for ChangRoberts {
    type State = ();
    /// The candidate, or the leader announced.
    type Payload = Option<Rank>;

    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn step(&self, p: &mut Process<(), Option<Rank>>, input: Input<&Option<Rank>>) -> &'static Rule {
        self.apply_rules(p, input)
    }

    fn shown(&self, _: Kind, named: &Option<Rank>) -> Vec<Value> {
        vec![Value::Processes(named.iter().copied().collect())]
    }

    fn subject(&self, named: &Option<Rank>) -> Option<Rank> {
        *named
    }

    fn formula(&self, election: &Election) -> Option<Formula> {
        formula::of(&self.ring, election)
    }
}
