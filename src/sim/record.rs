//! One event, as the narration, the log and the figures see it.

use crate::names::named;
use crate::protocol::{Kind, Rank, Role, Rule, State, Timeout};
use crate::scenario::{Action, Ms};

named! {
    /// Why a message did not arrive.
    pub enum Loss {
        Down = "down",
        Cut = "cut",
        Random = "random",
        Dropped = "dropped",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum What {
    Delivered(Kind),
    Lost(Kind, Loss),
    Timeout(Timeout),
    Fault(Action),
}

/// What an event brought about for the run as a whole. One byte, as a million records are kept.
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

/// Names one message of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MessageId {
    pub cause: u32,
    pub twin: u16,
    pub kind: Kind,
    pub to: Rank,
}

impl MessageId {
    /// Ascends in the order of sending.
    pub fn order(self) -> u64 {
        let place = u64::from(self.twin) << 16 | u64::from(!self.kind.is_reply()) << 15 | u64::from(self.to);
        u64::from(self.cause) << 32 | place
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    pub at: Ms,
    pub what: What,
    pub process: Rank,
    /// The sender of a message; whom `process` followed before a timeout or notice; the far end of
    /// a cut; the number of groups in a partition; or the COORDINATORs that a crash lets out.
    pub other: u16,
    /// When the message was sent or the timer armed.
    pub sent_at: Ms,
    /// The number of the event that sent the message or armed the timer; 0 for none.
    pub cause: u32,
    pub(super) twin: u16,
    /// The id in a ring message.
    pub named: Option<Rank>,
    pub rule: Option<Rule>,
    pub was: Role,
    pub role: Role,
    pub(super) leader: Rank,
    pub news: News,
}

impl Record {
    /// An event that involves no other process, and left `process` in `state`.
    pub(super) fn new(at: Ms, what: What, process: Rank, was: Role, state: &State, news: News) -> Self {
        let (role, leader, other) = (state.role, state.leader.unwrap_or(Rank::MAX), process);
        Self {
            at,
            what,
            process,
            other,
            sent_at: at,
            cause: 0,
            twin: 0,
            named: None,
            rule: None,
            was,
            role,
            leader,
            news,
        }
    }

    /// Whom the process follows afterwards.
    pub fn leader(&self) -> Option<Rank> {
        (self.leader != Rank::MAX).then_some(self.leader)
    }

    pub fn kind(&self) -> Option<Kind> {
        match self.what {
            What::Delivered(kind) | What::Lost(kind, _) => Some(kind),
            What::Timeout(_) | What::Fault(_) => None,
        }
    }

    pub fn message(&self) -> Option<MessageId> {
        self.kind().map(|kind| MessageId { cause: self.cause, twin: self.twin, kind, to: self.process })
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
            _ => self.rule.is_some_and(Rule::is_routine),
        };
        unremarkable && self.news == News::NONE
    }
}
