//! A message in flight. A protocol is shown only its kind, its sender and its payload.

use super::{Kind, PayloadId, Rank};
use crate::names::named;
use crate::time::Ms;

named! {
    /// Why a message did not arrive.
    pub enum Loss {
        Down = "down",
        Cut = "cut",
        Random = "random",
        Dropped = "dropped",
    }
}

/// Names one message of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MessageId {
    /// Its place among all the run's messages, in the order of sending.
    pub number: u32,
    /// The number of the event that sent it.
    pub cause: u32,
    pub kind: Kind,
    pub from: Rank,
    pub to: Rank,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Packet {
    pub number: u32,
    pub cause: u32,
    pub sent_at: Ms,
    pub payload: PayloadId,
    pub from: Rank,
    pub to: Rank,
    pub kind: Kind,
    /// Set when it was already lost as it was sent.
    pub doom: Option<Loss>,
}

impl Packet {
    pub fn id(&self) -> MessageId {
        MessageId { number: self.number, cause: self.cause, kind: self.kind, from: self.from, to: self.to }
    }
}
