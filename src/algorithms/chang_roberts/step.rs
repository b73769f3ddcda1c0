//! The rules of `docs/model.md`.

use std::cmp::Ordering;

use super::{ChangRoberts, FORWARD, OWN_ID_BACK, REPLACE, SWALLOW};
use crate::algorithms::common::*;
use crate::protocol::{self, Input, Rank, Rule};

type Process<'a> = protocol::Process<'a, (), Option<Rank>>;

impl ChangRoberts {
    pub(super) fn apply_rules(&self, p: &mut Process, input: Input<&Option<Rank>>) -> &'static Rule {
        let is_taking_part = p.role() == ELECTING;
        match input {
            Input::Message { kind: ELECTION, payload: &Some(candidate), .. } => match candidate.cmp(&p.me) {
                Ordering::Greater => {
                    self.nominate(p, candidate);
                    FORWARD
                }
                Ordering::Less if is_taking_part => SWALLOW,
                Ordering::Less => {
                    self.nominate(p, p.me);
                    REPLACE
                }
                Ordering::Equal => {
                    self.announce(p, Some(p.me));
                    OWN_ID_BACK
                }
            },
            Input::Message { payload: &leader, .. } if leader == Some(p.me) => LAP_DONE,
            Input::Message { payload: &leader, .. } => {
                self.announce(p, leader);
                RELAY
            }
            Input::Notice if !is_taking_part => {
                self.nominate(p, p.me);
                NOTICE
            }
            Input::Recover => {
                self.nominate(p, p.me);
                RECOVER
            }
            Input::Boot => BOOT,
            Input::Notice | Input::Timer(_) => IGNORE_NOTICE,
        }
    }

    fn nominate(&self, p: &mut Process, candidate: Rank) {
        p.take_part(ELECTING);
        p.send_with(ELECTION, self.ring.next(p.me), Some(candidate));
    }

    fn announce(&self, p: &mut Process, leader: Option<Rank>) {
        p.accept(leader);
        p.send_with(COORDINATOR, self.ring.next(p.me), leader);
    }
}
