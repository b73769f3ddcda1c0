//! One event, as the narration, the log and the figures see it.

use super::{Loss, MessageId, Sim};
use crate::protocol::{Belief, Kind, Rank, Role, Rule, TimerId};
use crate::scenario::{Action, Ms};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum What {
    Delivered(Kind),
    Lost(Kind, Loss),
    Timeout(TimerId),
    Fault(Action),
}

/// What an event brought about for the run as a whole. One byte, as many records are kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct News(u8);

impl News {
    pub const NONE: Self = Self(0);

    /// `unanimity`: every live process has come to name the same leader.
    pub(super) fn new(unanimity: bool, rivals: bool, disagreement: bool) -> Self {
        Self(u8::from(unanimity) | u8::from(rivals) << 1 | u8::from(disagreement) << 2)
    }

    pub fn broke(self) -> Option<super::Property> {
        let rivals = (self.0 & 2 != 0).then_some(super::Property::OneLeader);
        rivals.or((self.0 & 4 != 0).then_some(super::Property::Agreement))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    pub at: Ms,
    pub what: What,
    pub process: Rank,
    /// The sender of a message; whom `process` followed before a timeout or notice; the far end of
    /// a cut; the number of groups in a partition; or the messages that a crash lets out.
    pub other: u16,
    /// When the message was sent or the timer armed.
    pub sent_at: Ms,
    /// The number of the event that sent the message or armed the timer; 0 for none.
    pub cause: u32,
    /// The number of a message.
    pub(super) number: u32,
    /// The process that a message is about.
    pub subject: Option<Rank>,
    pub rule: Option<&'static Rule>,
    pub was: Role,
    pub role: Role,
    /// Whom the process follows afterwards.
    pub leader: Option<Rank>,
    pub news: News,
}

impl Sim {
    /// The event that has just happened, as if it involved no other process.
    pub(super) fn record(&self, what: What, process: Rank, was: Role, news: News) -> Record {
        let (Belief { role, leader }, at) = (self.belief(process), self.now);
        let (other, sent_at, cause, number, subject, rule) = (process, at, 0, 0, None, None);
        Record { at, what, process, other, sent_at, cause, number, subject, rule, was, role, leader, news }
    }
}

impl Record {
    pub fn kind(&self) -> Option<Kind> {
        match self.what {
            What::Delivered(kind) | What::Lost(kind, _) => Some(kind),
            What::Timeout(_) | What::Fault(_) => None,
        }
    }

    pub fn message(&self) -> Option<MessageId> {
        let (number, cause, from, to) = (self.number, self.cause, self.other, self.process);
        self.kind().map(|kind| MessageId { number, cause, kind, from, to })
    }

    pub fn loss(&self) -> Option<Loss> {
        if let What::Lost(_, loss) = self.what { Some(loss) } else { None }
    }

    /// False for faults that are done to the network as a whole.
    pub fn has_process(&self) -> bool {
        !matches!(self.what, What::Fault(Action::Partition | Action::Heal | Action::Chaos | Action::Calm))
    }

    pub fn involves(&self, rank: Rank) -> bool {
        let has_other = self.kind().is_some() || self.what == What::Fault(Action::Cut);
        !self.has_process() || self.process == rank || (has_other && self.other == rank)
    }

    /// Failure detection or an acknowledgement that changed nothing.
    pub fn is_routine(&self) -> bool {
        let unremarkable = match self.what {
            What::Lost(kind, loss) => kind.is_detection() && loss != Loss::Dropped,
            _ => self.rule.is_some_and(|rule| rule.is_routine),
        };
        unremarkable && self.news == News::NONE
    }
}
