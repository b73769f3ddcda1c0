//! One process during one step: what it is told, and all that it can do.

use std::ops::Range;

use super::{Belief, Kind, Rank, Role, TimerId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input<Payload> {
    /// Time 0. The process already follows the scenario's leader, or is that leader.
    Boot,
    /// It is back after a crash, as a follower of nobody.
    Recover,
    Notice,
    Timer(TimerId),
    Message {
        kind: Kind,
        from: Rank,
        payload: Payload,
    },
}

impl<Payload> Input<Payload> {
    pub(super) fn map<T>(self, convert: impl FnOnce(Payload) -> T) -> Input<T> {
        match self {
            Self::Boot => Input::Boot,
            Self::Recover => Input::Recover,
            Self::Notice => Input::Notice,
            Self::Timer(timer) => Input::Timer(timer),
            Self::Message { kind, from, payload } => Input::Message { kind, from, payload: convert(payload) },
        }
    }
}

/// Stands for a payload wherever its type is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PayloadId(pub u32);

impl PayloadId {
    pub const NOTHING: Self = Self(0);
}

/// One message to each of `to`, in ascending order.
#[derive(Clone, Debug, PartialEq)]
pub struct Sending {
    pub kind: Kind,
    pub from: Rank,
    pub to: Range<Rank>,
    pub payload: PayloadId,
    /// Which step of a batch sent it.
    pub step: u16,
    /// Tells apart the messages of one step that carry something, as they may share a link.
    pub twin: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimerChange {
    Set(TimerId),
    Cancel(TimerId),
    CancelAll,
}

/// What a step did to the world, each list in order.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    pub sendings: Vec<Sending>,
    pub timers: Vec<TimerChange>,
    /// What the process believed before, if it has changed its role or its leader.
    pub earlier_belief: Option<Belief>,
}

pub struct Process<'a, State, Payload> {
    pub me: Rank,
    pub state: &'a mut State,
    pub(super) belief: &'a mut Belief,
    pub(super) step: u16,
    pub(super) effects: &'a mut Effects,
    /// What is being sent, each with the index of its sending.
    pub(super) payloads: &'a mut Vec<(usize, Payload)>,
}

impl<State, Payload: Default + PartialEq> Process<'_, State, Payload> {
    pub fn role(&self) -> Role {
        self.belief.role
    }

    pub fn leader(&self) -> Option<Rank> {
        self.belief.leader
    }

    pub fn believe(&mut self, belief: Belief) {
        if *self.belief != belief {
            self.effects.earlier_belief.get_or_insert(std::mem::replace(self.belief, belief));
        }
    }

    /// Follows `leader`, or leads if that is this process.
    pub fn accept(&mut self, leader: Option<Rank>) {
        self.believe(Belief {
            role: if leader == Some(self.me) { Role::Leader } else { Role::Follower },
            leader,
        });
    }

    /// Takes part in an election, and forgets the leader.
    pub fn take_part(&mut self, role: Role) {
        self.believe(Belief { role, leader: None });
    }

    #[inline(always)]
    pub fn send(&mut self, kind: Kind, to: Rank) {
        self.send_to_all(kind, to..to + 1);
    }

    #[inline(always)]
    pub fn send_to_all(&mut self, kind: Kind, to: Range<Rank>) {
        let (from, step) = (self.me, self.step);
        self.effects.sendings.push(Sending { kind, from, to, payload: PayloadId::NOTHING, step, twin: 0 });
    }

    pub fn send_with(&mut self, kind: Kind, to: Rank, payload: Payload) {
        if payload != Payload::default() {
            self.payloads.push((self.effects.sendings.len(), payload));
        }
        self.send(kind, to);
    }

    /// Starts this timer, or starts it again. Its length is in the `Spec`.
    pub fn set_timer(&mut self, timer: TimerId) {
        self.effects.timers.push(TimerChange::Set(timer));
    }

    pub fn cancel_timer(&mut self, timer: TimerId) {
        self.effects.timers.push(TimerChange::Cancel(timer));
    }

    /// Cancels every timer, and then sets `timer`.
    pub fn wait_only_for(&mut self, timer: Option<TimerId>) {
        self.effects.timers.push(TimerChange::CancelAll);
        self.effects.timers.extend(timer.map(TimerChange::Set));
    }
}
