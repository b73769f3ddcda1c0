//! The ring messages that a process has passed on, and that are not acknowledged yet.

use super::{Kind, Rank, Token};
use crate::stack::Stack;

/// A process awaits no more ACKs than this at once. Each new try is another copy, so with a short
/// timeout and no bound, the copies would multiply for ever.
pub const MOST_AWAITED: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Hop {
    pub kind: Kind,
    pub to: Rank,
    pub token: Token,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hops {
    /// Oldest first.
    list: Stack<Hop>,
    /// How many of them the running timer was armed for. A process has one timer, so a later hop
    /// waits for the next arming, and none is given up before a whole `answer` has passed.
    timed: usize,
}

impl Hops {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.list)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, kind: Kind, to: Rank, token: Token) {
        if self.list.len() < MOST_AWAITED {
            self.list.push(Hop { kind, to, token });
        } else {
            token.discard();
        }
    }

    /// Forgets the hop that `ack` answers. Returns whether there was one.
    #[inline(always)]
    pub(super) fn acknowledge(&mut self, from: Rank, ack: &Token) -> bool {
        let mut index = 0;
        while index < self.list.len() {
            let Hop { to, token, .. } = self.list.at(index);
            if *to == from
                && token.origin == ack.origin
                && token.named == ack.named
                && token.stretch == ack.stretch
            {
                self.list.remove(index).token.discard();
                self.timed -= usize::from(index < self.timed);
                return true;
            }
            index += 1;
        }
        false
    }

    /// Whether the timer must be armed, which then covers them all.
    #[inline(always)]
    pub(super) fn start_timing(&mut self) -> bool {
        let is_untimed = self.timed == 0;
        self.timed = if is_untimed { self.list.len() } else { self.timed };
        is_untimed
    }

    /// The timer has run out. Keeps the hops that it covered only if `retry` says so.
    pub(super) fn time_out(&mut self, mut retry: impl FnMut(&mut Hop) -> bool) {
        let Self { list, timed } = std::mem::take(self);
        for (index, mut hop) in list.iter().cloned().enumerate() {
            if index >= timed || retry(&mut hop) {
                self.list.push(hop);
            }
        }
    }
}
