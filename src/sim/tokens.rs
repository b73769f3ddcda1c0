//! The tokens in flight. One without gaps fits in its packet; the others wait here.

use super::packet::{RANK_BITS, bits};
use crate::protocol::{Rank, Token};
use crate::scenario::limits;

/// No ring is so long, so cargo from here up is a slot.
const FIRST_SLOT: u64 = 3 << 32;
const _: () = assert!((limits::PROCESSES as u64 + 1) << (2 * RANK_BITS) <= FIRST_SLOT);

#[derive(Clone, Default)]
pub(super) struct Tokens {
    slots: Vec<Token>,
    free: Vec<u32>,
}

#[inline(always)]
fn unpack(cargo: u64) -> Token {
    let (named, origin) = (bits(cargo, 0, RANK_BITS) as Rank, bits(cargo, RANK_BITS, RANK_BITS) as Rank);
    Token { named, origin, stretch: (cargo >> (2 * RANK_BITS)) as u16, gaps: None }
}

impl Tokens {
    /// Returns the cargo of its packet.
    #[inline(always)]
    pub fn store(&mut self, token: Token) -> u64 {
        if token.gaps.is_some() {
            return self.store_in_slot(token);
        }
        let Token { named, origin, stretch, .. } = token;
        token.discard();
        u64::from(named) | u64::from(origin) << RANK_BITS | u64::from(stretch) << (2 * RANK_BITS)
    }

    #[inline(never)]
    fn store_in_slot(&mut self, token: Token) -> u64 {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Token::default());
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize] = token;
        FIRST_SLOT + u64::from(slot)
    }

    #[inline(always)]
    pub fn take(&mut self, cargo: u64) -> Token {
        if cargo < FIRST_SLOT { unpack(cargo) } else { self.take_from_slot(cargo as u32) }
    }

    #[inline(never)]
    fn take_from_slot(&mut self, slot: u32) -> Token {
        self.free.push(slot);
        std::mem::take(&mut self.slots[slot as usize])
    }

    pub fn get(&self, cargo: u64) -> Token {
        if cargo < FIRST_SLOT { unpack(cargo) } else { self.slots[cargo as u32 as usize].clone() }
    }

    pub fn bytes(&self) -> usize {
        self.slots.iter().map(|token| size_of::<(Token, u32)>() + size_of_val(token.gaps())).sum()
    }
}
