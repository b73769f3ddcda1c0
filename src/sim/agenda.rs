//! The messages in flight, in a bucket for each millisecond, so that send order needs no sorting.

use super::stack::Stack;
use super::{Loss, MessageId};
use crate::protocol::{Kind, Rank};
use crate::scenario::Ms;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Packet {
    pub from: Rank,
    pub to: Rank,
    pub kind: Kind,
    /// Set when it was already lost as it was sent.
    pub doom: Option<Loss>,
    /// Tells apart the ring messages of one step.
    pub twin: u16,
    pub sent_at: Ms,
    /// The number of the event that sent it.
    pub cause: u32,
    /// One more than the slot of its token; 0 without one.
    pub(super) token: u32,
}

impl Packet {
    pub fn id(&self) -> MessageId {
        MessageId { cause: self.cause, twin: self.twin, kind: self.kind, to: self.to }
    }
}

/// A wheel covers this block of time and the next. Later arrivals wait in `far`.
#[derive(Clone)]
pub(super) struct Agenda {
    now: Ms,
    block_ms: Ms,
    /// The end of the time that the wheel covers.
    horizon: Ms,
    wheel: Box<[Stack<Packet>]>,
    /// A bit for each bucket of the wheel.
    occupied: Box<[u64]>,
    /// By ascending block.
    far: Vec<Block>,
    due: Stack<Packet>,
    /// The last large bucket that was emptied, for the next one that starts to fill.
    spare: Stack<Packet>,
    taken: usize,
    len: usize,
}

#[derive(Clone)]
struct Block {
    earliest: Ms,
    packets: Stack<(Ms, Packet)>,
}

/// Larger buckets leave the wheel once empty, or a storm would leave all of them large.
const KEPT_CAPACITY: usize = 256;

impl Agenda {
    pub fn new(usual_latency: Ms) -> Self {
        let block_ms = usual_latency.next_power_of_two().clamp(32, 1024);
        let buckets = 2 * block_ms as usize;
        let (wheel, occupied) = (vec![Stack::default(); buckets].into(), vec![0; buckets / 64].into());
        Self {
            now: 0,
            spare: Stack::default(),
            block_ms,
            horizon: 2 * block_ms,
            wheel,
            occupied,
            far: vec![],
            due: Stack::default(),
            taken: 0,
            len: 0,
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn bucket(&self, at: Ms) -> usize {
        at as usize & (self.wheel.len() - 1)
    }

    /// The place for a new packet that arrives at `at`, which must be later than now.
    #[inline(always)]
    pub fn push(&mut self, at: Ms) -> &mut Packet {
        self.len += 1;
        if at < self.horizon { self.push_near(at) } else { self.push_far(at) }
    }

    #[inline(always)]
    fn push_near(&mut self, at: Ms) -> &mut Packet {
        let bucket = self.bucket(at);
        let packets = &mut self.wheel[bucket];
        if packets.len() == 0 {
            self.occupied[bucket / 64] |= 1 << (bucket % 64);
            if self.spare.capacity() > KEPT_CAPACITY {
                std::mem::swap(packets, &mut self.spare);
            }
        }
        packets.push()
    }

    #[inline(never)]
    fn push_far(&mut self, at: Ms) -> &mut Packet {
        let found =
            self.far.binary_search_by_key(&(at / self.block_ms), |block| block.earliest / self.block_ms);
        let index = found.unwrap_or_else(|index| {
            self.far.insert(index, Block { earliest: at, packets: Stack::default() });
            index
        });
        let block = &mut self.far[index];
        block.earliest = block.earliest.min(at);
        let (arrival, packet) = block.packets.push();
        *arrival = at;
        packet
    }

    #[inline(always)]
    pub fn has_due(&self) -> bool {
        self.taken < self.due.len()
    }

    /// One must be due.
    #[inline(always)]
    pub fn pop(&mut self) -> Packet {
        let packet = *self.due.at(self.taken);
        self.taken += 1;
        self.len -= 1;
        packet
    }

    /// `Ms::MAX` when nothing is in flight.
    pub fn next_at(&self) -> Ms {
        if self.has_due() {
            return self.now;
        }
        let mut at = self.now + 1;
        while self.len > 0 && at < self.horizon {
            let bucket = self.bucket(at);
            let ahead = self.occupied[bucket / 64] >> (bucket % 64);
            if ahead != 0 {
                return at + ahead.trailing_zeros();
            }
            at += 64 - at % 64;
        }
        self.far.first().map_or(Ms::MAX, |block| block.earliest)
    }

    /// `at` must not be later than `next_at`.
    pub fn move_to(&mut self, at: Ms) {
        self.now = at;
        self.horizon = (at & !(self.block_ms - 1)) + 2 * self.block_ms;
        while self.far.first().is_some_and(|block| block.earliest < self.horizon) {
            for &(at, packet) in self.far.remove(0).packets.as_slice() {
                *self.push_near(at) = packet;
            }
        }
        let bucket = self.bucket(at);
        if self.due.capacity() > KEPT_CAPACITY {
            let spent = std::mem::take(&mut self.due);
            self.spare = if spent.capacity() <= 4 * spent.len() { spent } else { Stack::default() };
            self.spare.clear();
        }
        self.due.clear();
        self.taken = 0;
        std::mem::swap(&mut self.due, &mut self.wheel[bucket]);
        self.occupied[bucket / 64] &= !(1 << (bucket % 64));
    }

    pub fn groups(&self) -> impl Iterator<Item = (Ms, &[Packet])> {
        let near = (self.now + 1..self.horizon).map(|at| (at, self.wheel[self.bucket(at)].as_slice()));
        let far = self.far.iter().flat_map(|block| block.packets.as_slice());
        let all = [(self.now, &self.due.as_slice()[self.taken..])].into_iter().chain(near);
        all.filter(|(_, packets)| !packets.is_empty())
            .chain(far.map(|(at, one)| (*at, std::slice::from_ref(one))))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.wheel) + (self.len + self.taken) * size_of::<(Ms, Packet)>()
    }
}
