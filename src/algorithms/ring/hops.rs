//! The messages that a process has passed on, and that are not acknowledged yet.

use super::Token;
use crate::protocol::{Kind, Rank};

/// A process awaits no more ACKs than this at once. Each new try is another copy, so with a short
/// timeout and no bound, the copies would multiply for ever.
const MOST_AWAITED: usize = 64;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Hop {
    pub kind: Kind,
    pub to: Rank,
    pub token: Token,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Hops {
    /// Oldest first.
    list: Vec<Hop>,
    /// How many of them the running timer was set for. A later hop waits for the next setting, so
    /// none is given up before a whole `answer` has passed.
    timed: usize,
}

impl Hops {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn add(&mut self, kind: Kind, to: Rank, token: Token) {
        if self.list.len() < MOST_AWAITED {
            self.list.push(Hop { kind, to, token });
        }
    }

    /// Forgets the hop that `receipt` answers. Returns whether there was one.
    pub fn acknowledge(&mut self, from: Rank, receipt: &Token) -> bool {
        let Some(index) = self.list.iter().position(|hop| hop.to == from && hop.token.receipt() == *receipt)
        else {
            return false;
        };
        self.list.remove(index);
        self.timed -= usize::from(index < self.timed);
        true
    }

    /// Whether the timer must be set, which then covers them all.
    pub fn start_timing(&mut self) -> bool {
        let is_untimed = self.timed == 0;
        if is_untimed {
            self.timed = self.list.len();
        }
        is_untimed
    }

    /// The timer has run out. Keeps the hops that it covered only if `retry` says so.
    pub fn time_out(&mut self, mut retry: impl FnMut(&mut Hop) -> bool) {
        let mut later = self.list.split_off(std::mem::take(&mut self.timed));
        self.list.retain_mut(|hop| retry(hop));
        self.list.append(&mut later);
    }
}
