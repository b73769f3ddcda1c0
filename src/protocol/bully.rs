//! The Bully algorithm. `step` is the table in `docs/model.md`, one arm for each cell.

use super::Role::{Electing, Follower, Leader, Waiting};
use super::detector::{self, Finding};
use super::{AnnounceTo, Effects, Input, Kind, LowerCoordinator, Process, Rank, Rule, Timeout};

#[inline(always)]
pub(super) fn step(p: &mut Process<impl Effects>, input: Input) -> Rule {
    let rules = &p.protocol.rules;
    match (input, p.state.role) {
        (Input::Message { kind: Kind::Election, from }, role) => {
            p.effects.send(Kind::Ok, from);
            if role.is_busy() {
                return Rule::Answer;
            }
            start(p, None);
            Rule::AnswerAndStart
        }

        (Input::Message { kind: Kind::Ok, .. }, Electing) => {
            p.take_role(Waiting, None);
            p.effects.arm(rules.retry.then_some(Timeout::Coordinator));
            Rule::Yield
        }
        (Input::Message { kind: Kind::Ok, .. }, _) => Rule::IgnoreOk,

        (Input::Message { kind: Kind::Coordinator, from }, role) => {
            if from > p.me {
                follow(p, Some(from));
                Rule::Follow
            } else if rules.lower_coordinator == LowerCoordinator::Accept {
                follow(p, Some(from));
                Rule::FollowLower
            } else if role.is_busy() {
                Rule::IgnoreLower
            } else {
                start(p, None);
                Rule::Challenge
            }
        }

        (Input::Timer, Electing) => {
            win(p);
            Rule::Win
        }
        (Input::Timer, Waiting) => {
            start(p, None);
            Rule::Retry
        }

        (Input::Notice, Follower) => {
            start(p, p.state.leader);
            Rule::Notice
        }
        (Input::Notice, Electing | Waiting | Leader) => Rule::IgnoreNotice,

        (Input::Recover, _) => {
            start(p, None);
            Rule::Recover
        }
        (Input::Boot(leader), _) => {
            follow(p, leader);
            Rule::Boot
        }

        _ => match detector::step(p, input) {
            Finding::Nothing(rule) => rule,
            Finding::Suspicion(rule) => {
                start(p, p.state.leader);
                rule
            }
        },
    }
}

/// Asks every stronger process. The strongest waits too, which keeps an election at N² messages.
fn start(p: &mut Process<impl Effects>, suspect: Option<Rank>) {
    let (rules, end) = (p.protocol.rules, p.protocol.ring.size());
    let left_out = suspect.filter(|&suspect| rules.skip_suspect && suspect > p.me).unwrap_or(end);
    let groups = [p.me + 1..left_out, left_out + 1..end];
    if rules.announce_at_once && groups.iter().all(|group| group.is_empty()) {
        return win(p);
    }
    p.take_role(Electing, None);
    for group in groups {
        p.effects.send_to_all(Kind::Election, group);
    }
    p.effects.arm(Some(Timeout::Answer));
}

fn win(p: &mut Process<impl Effects>) {
    p.take_role(Leader, Some(p.me));
    p.effects.send_to_all(Kind::Coordinator, 0..p.me);
    if p.protocol.rules.announce_to == AnnounceTo::All {
        p.effects.send_to_all(Kind::Coordinator, p.me + 1..p.protocol.ring.size());
    }
    detector::watch(p);
}

fn follow(p: &mut Process<impl Effects>, leader: Option<Rank>) {
    p.accept(leader);
    detector::watch(p);
}
