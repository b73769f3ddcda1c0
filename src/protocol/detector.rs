//! How a process comes to suspect its leader.

use super::Role::{Follower, Leader};
use super::{Detector, Effects, Input, Kind, Process, Rule, Timeout};

pub(super) enum Finding {
    Nothing(Rule),
    /// The algorithm should start an election.
    Suspicion(Rule),
}

pub(super) fn watch(p: &mut Process<impl Effects>) {
    p.state.awaits_pong = false;
    p.effects.arm(match (p.protocol.detector, p.state.role) {
        (Detector::Heartbeat, Leader) | (Detector::Ping, Follower) => Some(Timeout::Period),
        (Detector::Heartbeat, Follower) => Some(Timeout::Silence),
        _ => None,
    });
}

/// Handles HEARTBEAT, PING, PONG, and the timer of a follower or leader.
pub(super) fn step(p: &mut Process<impl Effects>, input: Input) -> Finding {
    let rule = match (input, p.state.role, p.state.leader) {
        (Input::Timer, Leader, _) => {
            p.effects.send_to_all(Kind::Heartbeat, 0..p.me);
            watch(p);
            Rule::Beat
        }
        (Input::Timer, _, None) => return Finding::Suspicion(Rule::NoLeader),
        (Input::Timer, ..) if p.protocol.detector == Detector::Heartbeat => {
            return Finding::Suspicion(Rule::Silence);
        }
        (Input::Timer, ..) if p.state.awaits_pong => return Finding::Suspicion(Rule::NoPong),
        (Input::Timer, _, Some(leader)) => {
            p.effects.send(Kind::Ping, leader);
            p.effects.arm(Some(Timeout::Answer));
            p.state.awaits_pong = true;
            Rule::Ping
        }

        (Input::Message { kind: Kind::Heartbeat, from }, Follower | Leader, leader)
            if Some(from) >= leader =>
        {
            p.accept(Some(from));
            watch(p);
            if Some(from) == leader { Rule::HearLeader } else { Rule::HearStronger }
        }
        (Input::Message { kind: Kind::Ping, from }, ..) => {
            p.effects.send(Kind::Pong, from);
            Rule::Pong
        }
        (Input::Message { kind: Kind::Pong, from }, _, leader)
            if p.state.awaits_pong && Some(from) == leader =>
        {
            watch(p);
            Rule::HearPong
        }
        _ => Rule::IgnoreDetection,
    };
    Finding::Nothing(rule)
}
