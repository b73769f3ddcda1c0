//! The ring election that collects ids and steps over processes that do not acknowledge.

use super::detector::{self, Finding};
use super::{Effects, Input, Kind, Process, Rank, Role, Rule, Timeout, Token};

/// A process awaits no more ACKs than this at once. Each new try is another copy, so with a short
/// timeout and no bound, the copies would multiply for ever.
const MOST_AWAITED: usize = 64;

/// A message that was passed on and is not acknowledged yet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hop {
    pub kind: Kind,
    pub to: Rank,
    pub token: Token,
    /// Whether the running timer was armed for it. A process has one timer, so a later hop waits
    /// for the next arming, and none is given up before a whole `answer` has passed.
    pub timed: bool,
}

#[inline(always)]
pub(super) fn step(p: &mut Process<impl Effects>, input: Input) -> Rule {
    let rule = match input {
        Input::Token { kind: Kind::Ack, from, token } => return acknowledged(p, from, token),
        Input::Token { kind, from, token } => {
            p.effects.pass(Kind::Ack, from, receipt(token));
            if kind == Kind::Election { collect(p, token) } else { learn(p, token) }
        }
        Input::Timer if !p.state.unacknowledged.is_empty() => return step_over(p),
        Input::Timer if p.state.role == Role::Electing => start(p, Rule::Retry),
        Input::Notice if p.state.role == Role::Electing => return Rule::IgnoreNotice,
        Input::Notice => start(p, Rule::Notice),
        Input::Recover => start(p, Rule::Recover),
        Input::Boot(leader) => {
            p.accept(leader);
            detector::watch(p);
            return Rule::Boot;
        }
        Input::Timer | Input::Message { .. } => match detector::step(p, input) {
            Finding::Nothing(rule) => return rule,
            Finding::Suspicion(rule) => start(p, rule),
        },
    };
    if rule != Rule::LapDone {
        rearm(p);
    }
    rule
}

fn start(p: &mut Process<impl Effects>, rule: Rule) -> Rule {
    p.take_role(Role::Electing, None);
    pass_on(p, Kind::Election, Token::list_of(p.me));
    rule
}

#[inline(always)]
fn collect(p: &mut Process<impl Effects>, list: &Token) -> Rule {
    if let Some(longer) = list.adding(p.me, &p.protocol.ring) {
        p.take_role(Role::Electing, None);
        pass_on(p, Kind::Election, longer);
        return Rule::Collect;
    }
    p.accept(Some(list.named));
    pass_on(p, Kind::Coordinator, Token::naming(list.named, p.me));
    Rule::ListBack
}

#[inline(always)]
fn learn(p: &mut Process<impl Effects>, news: &Token) -> Rule {
    if news.origin == p.me {
        return Rule::LapDone;
    }
    // A list made before a stronger process came back must not outlive the newer one.
    if news.named < p.me || Some(news.named) < p.state.leader {
        return start(p, Rule::Dispute);
    }
    p.accept(Some(news.named));
    pass_on(p, Kind::Coordinator, news.clone());
    Rule::Relay
}

#[inline(always)]
fn pass_on(p: &mut Process<impl Effects>, kind: Kind, token: Token) {
    let to = p.protocol.ring.next(p.me);
    p.effects.pass(kind, to, token.clone());
    if p.state.unacknowledged.len() < MOST_AWAITED {
        p.state.unacknowledged.push(Hop { kind, to, token, timed: false });
    }
}

/// What an ACK repeats of the message that it answers.
#[inline(always)]
fn receipt(token: &Token) -> Token {
    Token { stretch: token.stretch, ..Token::naming(token.named, token.origin) }
}

#[inline(always)]
fn acknowledged(p: &mut Process<impl Effects>, from: Rank, ack: &Token) -> Rule {
    let hops = &mut p.state.unacknowledged;
    let Some(index) = hops.iter().position(|hop| hop.to == from && receipt(&hop.token) == *ack) else {
        return Rule::IgnoreAck;
    };
    hops.remove(index);
    rearm(p);
    Rule::Acknowledged
}

fn step_over(p: &mut Process<impl Effects>) -> Rule {
    let mut rule = Rule::EndLap;
    p.state.unacknowledged.retain_mut(|hop| {
        if !std::mem::take(&mut hop.timed) {
            return true;
        }
        if hop.kind == Kind::Coordinator && hop.to == hop.token.origin {
            return false;
        }
        hop.to = p.protocol.ring.next(hop.to);
        p.effects.pass(hop.kind, hop.to, hop.token.clone());
        rule = Rule::StepOver;
        true
    });
    rearm(p);
    rule
}

/// Gives the one timer to the most urgent wait: an ACK, then the result, then the detector.
#[inline(always)]
fn rearm(p: &mut Process<impl Effects>) {
    match p.state.unacknowledged.first() {
        Some(oldest) if oldest.timed => {}
        Some(_) => {
            p.state.unacknowledged.iter_mut().for_each(|hop| hop.timed = true);
            p.effects.arm(Some(Timeout::Answer));
        }
        None if p.state.role == Role::Electing => p.effects.arm(Some(Timeout::Lap)),
        None => detector::watch(p),
    }
}
