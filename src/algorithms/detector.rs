//! How a process comes to suspect its leader.

use super::timeouts::{ANSWER, PERIOD, SILENCE};
use crate::protocol::Role::{Follower, Leader};
use crate::protocol::{Class, Detector, Input, Kind, KindSpec, Process, Rule, TimerId};

const HEARTBEAT: Kind = Kind::new(3, Class::Pulse);
const PING: Kind = Kind::new(4, Class::Probe);
const PONG: Kind = Kind::new(5, Class::Echo);
pub const HEARTBEAT_SPEC: KindSpec = KindSpec::translated(HEARTBEAT, "heartbeat");
pub const PING_SPEC: KindSpec = KindSpec::translated(PING, "ping");
pub const PONG_SPEC: KindSpec = KindSpec::translated(PONG, "pong");

const BEAT: &Rule = &Rule::new("beat").routine();
const HEAR_LEADER: &Rule = &Rule::new("hear-leader").routine();
const HEAR_STRONGER: &Rule = &Rule::new("hear-stronger");
const TOO_SILENT: &Rule = &Rule::new("silence").starting();
const NO_LEADER: &Rule = &Rule::new("no-leader").starting();
const SEND_PING: &Rule = &Rule::new("ping").routine();
const SEND_PONG: &Rule = &Rule::new("pong").routine();
const HEAR_PONG: &Rule = &Rule::new("hear-pong").routine();
const NO_PONG: &Rule = &Rule::new("no-pong").starting();
const IGNORE: &Rule = &Rule::new("ignore-detection").routine();

/// A detector's part of a process's state.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Watch {
    awaits_pong: bool,
}

impl AsMut<Self> for Watch {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

/// What a detector adds to an algorithm's spec.
pub struct Parts {
    pub kinds: &'static [KindSpec],
    pub timers: &'static [TimerId],
    pub rules: &'static [&'static Rule],
}

pub fn parts(detector: Detector) -> Parts {
    match detector {
        Detector::Heartbeat => Parts {
            kinds: const { &[HEARTBEAT_SPEC] },
            timers: &[PERIOD, SILENCE],
            rules: &[BEAT, HEAR_LEADER, HEAR_STRONGER, TOO_SILENT, NO_LEADER, IGNORE],
        },
        Detector::Ping => Parts {
            kinds: const { &[PING_SPEC, PONG_SPEC] },
            timers: &[PERIOD],
            rules: &[SEND_PING, SEND_PONG, HEAR_PONG, NO_PONG, NO_LEADER, IGNORE],
        },
        Detector::Manual => Parts { kinds: &[], timers: &[], rules: &[] },
    }
}

/// Begins a round of detection.
pub fn watch(detector: Detector, p: &mut Process<impl AsMut<Watch>, impl Default + PartialEq>) {
    *p.state.as_mut() = Watch::default();
    p.wait_only_for(match (detector, p.role()) {
        (Detector::Heartbeat, Leader) | (Detector::Ping, Follower) => Some(PERIOD),
        (Detector::Heartbeat, Follower) => Some(SILENCE),
        _ => None,
    });
}

/// Handles HEARTBEAT, PING, PONG, and the timer of a follower or leader. If the rule `starts`, the
/// algorithm must start an election.
pub fn step<Payload: Default + PartialEq>(
    detector: Detector,
    p: &mut Process<impl AsMut<Watch>, Payload>,
    input: Input<&Payload>,
) -> &'static Rule {
    let awaits_pong = p.state.as_mut().awaits_pong;
    match (input, p.role(), p.leader()) {
        (Input::Timer(_), Leader, _) => {
            p.send_to_all(HEARTBEAT, 0..p.me);
            watch(detector, p);
            BEAT
        }
        (Input::Timer(_), _, None) => NO_LEADER,
        (Input::Timer(SILENCE), ..) => TOO_SILENT,
        (Input::Timer(_), ..) if awaits_pong => NO_PONG,
        (Input::Timer(_), _, Some(leader)) => {
            p.send(PING, leader);
            p.wait_only_for(Some(ANSWER));
            p.state.as_mut().awaits_pong = true;
            SEND_PING
        }

        (Input::Message { kind: HEARTBEAT, from, .. }, Follower | Leader, leader) if Some(from) >= leader => {
            p.accept(Some(from));
            watch(detector, p);
            if Some(from) == leader { HEAR_LEADER } else { HEAR_STRONGER }
        }
        (Input::Message { kind: PING, from, .. }, ..) => {
            p.send(PONG, from);
            SEND_PONG
        }
        (Input::Message { kind: PONG, from, .. }, _, leader) if awaits_pong && Some(from) == leader => {
            watch(detector, p);
            HEAR_PONG
        }
        _ => IGNORE,
    }
}
