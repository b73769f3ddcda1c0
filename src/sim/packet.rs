//! A message in flight. It is two words, because a storm's speed is that of storing and fetching them.

use super::{Loss, MessageId};
use crate::names::Named;
use crate::protocol::{Kind, MOST_AWAITED, Rank};
use crate::scenario::{Ms, limits};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Packet {
    /// From the lowest bit: `to` 11, `from` 11, `kind` 3, `doom` 3, `twin` 8, `cause` 28.
    route: u64,
    /// `sent_at` 30, `cargo` 34.
    load: u64,
}

pub(super) const RANK_BITS: u32 = 11;
const _: () = assert!(limits::PROCESSES <= 1 << RANK_BITS && limits::EVENTS < 1 << 28);
const _: () = assert!(limits::TIME_MS < 1 << 30 && MOST_AWAITED < 1 << 8);

#[inline(always)]
pub(super) fn bits(word: u64, lowest: u32, count: u32) -> u32 {
    (word >> lowest) as u32 & ((1 << count) - 1)
}

impl Packet {
    /// What the messages of one step have in common.
    #[inline(always)]
    pub(super) fn blank(from: Rank, sent_at: Ms, cause: u32) -> Self {
        Self { route: u64::from(from) << 11 | u64::from(cause) << 36, load: sent_at.into() }
    }

    #[inline(always)]
    pub(super) fn addressed(self, kind: Kind, to: Rank) -> Self {
        Self { route: self.route | (kind as u64) << 22 | u64::from(to), ..self }
    }

    #[inline(always)]
    pub(super) fn carrying(self, twin: u8, cargo: u64) -> Self {
        Self { route: self.route | u64::from(twin) << 28, load: self.load | cargo << 30 }
    }

    #[inline(always)]
    pub(super) fn doomed(self, doom: Option<Loss>) -> Self {
        Self { route: self.route | doom.map_or(0, |loss| loss as u64 + 1) << 25, ..self }
    }

    #[inline(always)]
    pub fn to(self) -> Rank {
        bits(self.route, 0, RANK_BITS) as Rank
    }

    #[inline(always)]
    pub fn from(self) -> Rank {
        bits(self.route, 11, RANK_BITS) as Rank
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        match bits(self.route, 22, 3) {
            0 => Kind::Election,
            1 => Kind::Ok,
            2 => Kind::Coordinator,
            3 => Kind::Heartbeat,
            4 => Kind::Ping,
            5 => Kind::Pong,
            _ => Kind::Ack,
        }
    }

    /// Set when it was already lost as it was sent.
    #[inline(always)]
    pub fn doom(self) -> Option<Loss> {
        match bits(self.route, 25, 3) {
            0 => None,
            doom => Some(Loss::ALL[doom as usize - 1]),
        }
    }

    /// Tells apart the ring messages of one step.
    #[inline(always)]
    pub(super) fn twin(self) -> u16 {
        bits(self.route, 28, 8) as u16
    }

    /// The number of the event that sent it.
    pub fn cause(self) -> u32 {
        bits(self.route, 36, 28)
    }

    #[inline(always)]
    pub fn sent_at(self) -> Ms {
        bits(self.load, 0, 30)
    }

    /// A ring message's token, as `Tokens` packs it.
    #[inline(always)]
    pub(super) fn cargo(self) -> u64 {
        self.load >> 30
    }

    pub fn id(self) -> MessageId {
        MessageId { cause: self.cause(), twin: self.twin(), kind: self.kind(), to: self.to() }
    }
}
