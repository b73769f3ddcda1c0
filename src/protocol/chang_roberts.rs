//! Chang and Roberts' ring election: only the strongest id survives a whole lap.
//! It has no timer, so it tolerates no failure.

use std::cmp::Ordering;

use super::{Effects, Input, Kind, Process, Rank, Role, Rule, Token};

#[inline(always)]
pub(super) fn step(p: &mut Process<impl Effects>, input: Input) -> Rule {
    let taking_part = p.state.role == Role::Electing;
    match input {
        Input::Token { kind: Kind::Election, token, .. } => match token.named.cmp(&p.me) {
            Ordering::Greater => {
                nominate(p, token.named);
                Rule::Forward
            }
            Ordering::Less if taking_part => Rule::Swallow,
            Ordering::Less => {
                nominate(p, p.me);
                Rule::Replace
            }
            Ordering::Equal => {
                announce(p, p.me);
                Rule::OwnIdBack
            }
        },
        Input::Token { token, .. } if token.named == p.me => Rule::LapDone,
        Input::Token { token, .. } => {
            announce(p, token.named);
            Rule::Relay
        }
        Input::Notice if !taking_part => {
            nominate(p, p.me);
            Rule::Notice
        }
        Input::Recover => {
            nominate(p, p.me);
            Rule::Recover
        }
        Input::Boot(leader) => {
            p.accept(leader);
            Rule::Boot
        }
        Input::Notice | Input::Timer | Input::Message { .. } => Rule::IgnoreNotice,
    }
}

#[inline(always)]
fn nominate(p: &mut Process<impl Effects>, candidate: Rank) {
    p.take_role(Role::Electing, None);
    p.effects.pass(Kind::Election, p.protocol.ring.next(p.me), Token::naming(candidate, candidate));
}

fn announce(p: &mut Process<impl Effects>, leader: Rank) {
    p.accept(Some(leader));
    p.effects.pass(Kind::Coordinator, p.protocol.ring.next(p.me), Token::naming(leader, leader));
}
