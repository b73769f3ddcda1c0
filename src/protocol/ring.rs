//! The ring election that collects ids and steps over processes that do not acknowledge.

use super::detector::{self, Finding};
use super::{Effects, Input, Kind, Process, Rank, Role, Rule, Timeout, Token};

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
    p.state.unacknowledged.add(kind, to, token);
}

/// What an ACK repeats of the message that it answers.
#[inline(always)]
fn receipt(token: &Token) -> Token {
    Token { named: token.named, origin: token.origin, stretch: token.stretch, gaps: None }
}

#[inline(always)]
fn acknowledged(p: &mut Process<impl Effects>, from: Rank, ack: &Token) -> Rule {
    if !p.state.unacknowledged.acknowledge(from, ack) {
        return Rule::IgnoreAck;
    }
    rearm(p);
    Rule::Acknowledged
}

fn step_over(p: &mut Process<impl Effects>) -> Rule {
    let mut rule = Rule::EndLap;
    p.state.unacknowledged.time_out(|hop| {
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
    if !p.state.unacknowledged.is_empty() {
        if p.state.unacknowledged.start_timing() {
            p.effects.arm(Some(Timeout::Answer));
        }
    } else if p.state.role == Role::Electing {
        p.effects.arm(Some(Timeout::Lap));
    } else {
        detector::watch(p);
    }
}
