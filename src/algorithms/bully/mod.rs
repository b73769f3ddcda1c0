//! The Bully algorithm, with a switch for each choice that published descriptions leave open.

mod formula;
mod spec;
mod step;

use std::sync::Arc;

use super::common::{COORDINATOR_SPEC, ELECTING_LABEL, ELECTION_SPEC};
use super::detector::{HEARTBEAT_SPEC, PING_SPEC, PONG_SPEC, Watch};
use super::timeouts;
use crate::protocol::cost::{Election, Formula};
use crate::protocol::{Aim, Challenge, Definition, Detector, Input, Label, Preset, Process, Protocol};
use crate::protocol::{Rank, Recipe, Rule, Setup, Spec, Switch, Topology, Twist};

const SKIP_SUSPECT: Switch = Switch { name: "skip_suspect", words: None, is_on_by_default: false };
const AT_ONCE: Switch = Switch { name: "announce_at_once", words: None, is_on_by_default: false };
const ONLY_LOWER: Switch =
    Switch { name: "announce_to", words: Some(["all", "lower"]), is_on_by_default: false };
const ACCEPT_LOWER: Switch =
    Switch { name: "lower_coordinator", words: Some(["challenge", "accept"]), is_on_by_default: false };
const RETRIES: Switch = Switch { name: "retry", words: None, is_on_by_default: true };

const STANDARD: Preset = Preset { name: "standard", flipped: &[] };
const WIKIPEDIA: Preset = Preset { name: "wikipedia", flipped: &[&AT_ONCE, &ACCEPT_LOWER] };
const CLASSROOM: Preset = Preset { name: "classroom", flipped: &[&SKIP_SUSPECT, &AT_ONCE, &ONLY_LOWER] };
const HASTY: Preset = Preset { name: "announce-at-once", flipped: &[&AT_ONCE] };
const NO_RETRY: Preset = Preset { name: "no-retry", flipped: &[&RETRIES] };

pub static DEFINITION: Definition = Definition {
    label: Label::translated("bully"),
    topology: Topology::Complete,
    detectors: &[Detector::Heartbeat, Detector::Ping, Detector::Manual],
    kinds: &[ELECTION_SPEC, spec::OK_SPEC, COORDINATOR_SPEC, HEARTBEAT_SPEC, PING_SPEC, PONG_SPEC],
    busy_roles: &[ELECTING_LABEL, Label::translated("waiting")],
    timeouts: timeouts::SETTINGS,
    switches: &[SKIP_SUSPECT, AT_ONCE, ONLY_LOWER, ACCEPT_LOWER, RETRIES],
    presets: &[STANDARD, WIKIPEDIA, CLASSROOM],
    variants: &[STANDARD, WIKIPEDIA, CLASSROOM, HASTY, NO_RETRY],
    recipe: Recipe {
        begins_with_crash: true,
        presets: &[&STANDARD, &STANDARD, &CLASSROOM],
        twists: [&[Twist::SecondStarter], &[Twist::CrashOrRecovery]],
        challenges: &[
            Challenge::to(Aim::TwoLeaders),
            Challenge::to(Aim::Crown),
            Challenge { rules: Some(&NO_RETRY), ..Challenge::to(Aim::Stall) },
        ],
    },
    build: |setup| Arc::new(Bully::new(&setup)),
};

struct Bully {
    spec: Spec,
    count: Rank,
    detector: Detector,
    skips_suspect: bool,
    announces_at_once: bool,
    announces_only_to_lower: bool,
    accepts_lower: bool,
    retries: bool,
}

impl Bully {
    fn new(setup: &Setup) -> Self {
        Self {
            spec: spec::of(setup),
            count: setup.ring.size(),
            detector: setup.detector,
            skips_suspect: setup.rules.is_on(&SKIP_SUSPECT),
            announces_at_once: setup.rules.is_on(&AT_ONCE),
            announces_only_to_lower: setup.rules.is_on(&ONLY_LOWER),
            accepts_lower: setup.rules.is_on(&ACCEPT_LOWER),
            retries: setup.rules.is_on(&RETRIES),
        }
    }
}

impl Protocol for Bully {
    type State = Watch;
    type Payload = ();

    fn spec(&self) -> &Spec {
        &self.spec
    }

    #[inline(always)]
    fn step(&self, p: &mut Process<Watch, ()>, input: Input<&()>) -> &'static Rule {
        self.apply_rules(p, input)
    }

    fn formula(&self, election: &Election) -> Option<Formula> {
        formula::of(self, election)
    }
}
