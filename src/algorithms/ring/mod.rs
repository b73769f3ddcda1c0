//! The ring election that collects ids, and steps over processes that do not acknowledge.

mod hops;
mod spec;
mod step;
mod token;

use std::sync::Arc;

use hops::Hops;
use token::Token;

use super::common::{COORDINATOR, COORDINATOR_SPEC, ELECTING_LABEL, ELECTION, ELECTION_SPEC};
use super::detector::{PING_SPEC, PONG_SPEC, Watch};
use super::timeouts;
use crate::protocol::cost::{Election, Formula};
use crate::protocol::{Aim, Challenge, Definition, Detector, Input, Kind, Label, Process, Protocol};
use crate::protocol::{Rank, Recipe, Ring, Rule, Spec, Topology, Twist, Value};

pub static DEFINITION: Definition = Definition {
    label: Label::translated("ring"),
    topology: Topology::Ring,
    detectors: &[Detector::Ping, Detector::Manual],
    kinds: &[ELECTION_SPEC, COORDINATOR_SPEC, spec::ACK_SPEC, PING_SPEC, PONG_SPEC],
    busy_roles: &[ELECTING_LABEL],
    timeouts: timeouts::SETTINGS,
    switches: &[],
    presets: &[],
    variants: &[],
    recipe: Recipe {
        begins_with_crash: true,
        presets: &[],
        twists: [&[], &[Twist::EarlyCrash]],
        challenges: &[
            // With a leader, the side that keeps it would never hear of the election.
            Challenge { begins_leaderless: true, ..Challenge::to(Aim::TwoLeaders) },
            Challenge::to(Aim::Crown),
        ],
    },
    build: |setup| {
        Arc::new(RingElection { spec: spec::of(&setup), detector: setup.detector, ring: setup.ring })
    },
};

struct RingElection {
    spec: Spec,
    detector: Detector,
    ring: Ring,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    watch: Watch,
    unacknowledged: Hops,
}

impl AsMut<Watch> for State {
    fn as_mut(&mut self) -> &mut Watch {
        &mut self.watch
    }
}

impl Protocol for RingElection {
    type State = State;
    type Payload = Option<Token>;

    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn step(&self, p: &mut Process<State, Option<Token>>, input: Input<&Option<Token>>) -> &'static Rule {
        self.apply_rules(p, input)
    }

    fn shown(&self, kind: Kind, token: &Option<Token>) -> Vec<Value> {
        let carried = token.iter().filter(|_| kind != spec::ACK);
        carried.map(|token| Value::Processes(token.ids(&self.ring))).collect()
    }

    fn subject(&self, token: &Option<Token>) -> Option<Rank> {
        token.as_ref().map(|token| token.named)
    }

    /// Each starter's ELECTION makes a lap, and so does its COORDINATOR.
    fn formula(&self, election: &Election) -> Option<Formula> {
        let n = f64::from(self.ring.size());
        let (laps, total, sent) = match election.starters.len() {
            1 => ("N", "2N", n),
            all if all == usize::from(self.ring.size()) => ("N²", "2N²", n * n),
            _ => return None,
        };
        Some(Formula::new([(ELECTION, laps, sent), (COORDINATOR, laps, sent)]).adding_up_to(total))
    }
}
