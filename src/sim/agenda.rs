//! The messages in flight, in a bucket for each millisecond, so that send order needs no sorting.

use std::collections::{BTreeMap, VecDeque};

use super::Packet;
use crate::scenario::Ms;

/// Packets in the order of their sending. A bucket grows by whole sheaves, so no packet is copied,
/// and a storm reuses memory that is still in the processor's cache.
type Sheaf = Vec<Packet>;

pub(super) const FULL_SHEAF: usize = 256;
const MOST_SPARE: usize = 256;

#[derive(Clone, Default)]
struct Bucket {
    full: VecDeque<Sheaf>,
    last: Sheaf,
}

#[derive(Clone)]
struct Block {
    earliest: Ms,
    /// One for each of `packets`.
    arrivals: Vec<Ms>,
    packets: Sheaf,
}

/// A wheel covers this block of time and the next. Later arrivals wait in `far`.
#[derive(Clone)]
pub(super) struct Agenda {
    now: Ms,
    block_ms: Ms,
    /// The end of the time that the wheel covers.
    horizon: Ms,
    wheel: Vec<Bucket>,
    /// A bit for each bucket of the wheel.
    occupied: Vec<u64>,
    /// By the number of the block.
    far: BTreeMap<u32, Block>,
    /// The sheaf that is arriving now, and how many of its packets have.
    arriving: Sheaf,
    arrived: usize,
    spare: Vec<Sheaf>,
    len: usize,
}

impl Agenda {
    pub fn new(usual_latency: Ms) -> Self {
        let block_ms = usual_latency.next_power_of_two().clamp(32, 1_024);
        Self {
            now: 0,
            block_ms,
            horizon: 2 * block_ms,
            wheel: vec![Bucket::default(); 2 * block_ms as usize],
            occupied: vec![0; block_ms as usize / 32],
            far: BTreeMap::new(),
            arriving: Sheaf::new(),
            arrived: 0,
            spare: Vec::new(),
            len: 0,
        }
    }

    pub fn now(&self) -> Ms {
        self.now
    }

    pub fn len(&self) -> usize {
        self.len
    }

    fn index(&self, at: Ms) -> usize {
        at as usize & (self.wheel.len() - 1)
    }

    /// Adds a packet that arrives at `at`, which must be later than now. It must then be counted in.
    #[inline(always)]
    pub fn push(&mut self, at: Ms, packet: Packet) {
        let index = self.index(at);
        let last = &mut self.wheel[index].last;
        if at < self.horizon && last.len() < last.capacity() {
            last.push(packet);
        } else {
            self.make_room(at).push(packet);
        }
    }

    #[cold]
    fn make_room(&mut self, at: Ms) -> &mut Sheaf {
        if at >= self.horizon {
            let empty = Block { earliest: at, arrivals: Vec::new(), packets: Vec::new() };
            let block = self.far.entry(at / self.block_ms).or_insert(empty);
            block.earliest = block.earliest.min(at);
            block.arrivals.push(at);
            return &mut block.packets;
        }
        let index = self.index(at);
        self.occupied[index / 64] |= 1 << (index % 64);
        let bucket = &mut self.wheel[index];
        let full = std::mem::replace(&mut bucket.last, self.spare.pop().unwrap_or_default());
        bucket.last.reserve_exact((4 * full.len()).clamp(8, FULL_SHEAF));
        if !full.is_empty() {
            bucket.full.push_back(full);
        }
        &mut bucket.last
    }

    pub fn count_in(&mut self, added: usize) {
        self.len += added;
    }

    pub fn has_due(&self) -> bool {
        self.arrived < self.arriving.len() || !self.wheel[self.index(self.now)].last.is_empty()
    }

    /// The first of the packets that are due. There must be one.
    pub fn open_due(&mut self) -> Packet {
        if self.arrived == self.arriving.len() {
            self.open_next_sheaf();
        }
        self.arriving[self.arrived]
    }

    /// Up to `most` packets, from the one that `open_due` gave.
    pub fn due(&self, most: usize) -> &[Packet] {
        let rest = &self.arriving[self.arrived..];
        &rest[..most.min(rest.len())]
    }

    pub fn remove_due(&mut self, count: usize) {
        self.arrived += count;
        self.len -= count;
    }

    fn open_next_sheaf(&mut self) {
        let index = self.index(self.now);
        let bucket = &mut self.wheel[index];
        let sheaf = bucket.full.pop_front().unwrap_or_else(|| {
            self.occupied[index / 64] &= !(1 << (index % 64));
            std::mem::take(&mut bucket.last)
        });
        let mut spent = std::mem::replace(&mut self.arriving, sheaf);
        self.arrived = 0;
        if self.spare.len() < MOST_SPARE {
            spent.clear();
            self.spare.push(spent);
        }
    }

    /// `Ms::MAX` when it is empty.
    pub fn next_at(&self) -> Ms {
        let mut at = self.now;
        if self.arrived < self.arriving.len() {
            return at;
        }
        while self.len > 0 && at < self.horizon {
            let index = self.index(at);
            let ahead = self.occupied[index / 64] >> (index % 64);
            if ahead != 0 {
                return at + ahead.trailing_zeros();
            }
            at += 64 - at % 64;
        }
        self.far.values().next().map_or(Ms::MAX, |block| block.earliest)
    }

    /// `at` must not be later than `next_at`.
    pub fn move_to(&mut self, at: Ms) {
        self.now = at;
        self.horizon = (at & !(self.block_ms - 1)) + 2 * self.block_ms;
        while let Some(entry) = self.far.first_entry().filter(|entry| entry.get().earliest < self.horizon) {
            entry.remove().iter().for_each(|(at, packet)| self.push(at, *packet));
        }
    }

    /// The next to arrive. Of several in a far block, that is the first one sent for its earliest time.
    pub fn peek(&self) -> Option<(Ms, &Packet)> {
        let at = self.next_at();
        let Bucket { full, last } = &self.wheel[self.index(at)];
        let packet = match self.far.values().next() {
            Some(block) if at >= self.horizon => block.iter().find(|it| it.0 == at).map(|it| it.1),
            _ => self.arriving.get(self.arrived).or(full.front().unwrap_or(last).first()),
        };
        packet.map(|packet| (at, packet))
    }

    /// In the order of arrival as far as the wheel reaches, and then in the order of sending.
    pub fn iter(&self) -> impl Iterator<Item = (Ms, &Packet)> {
        let arriving = self.arriving[self.arrived..].iter().map(|packet| (self.now, packet));
        let near = (self.now..self.horizon).flat_map(|at| {
            let Bucket { full, last } = &self.wheel[self.index(at)];
            full.iter().chain([last]).flatten().map(move |packet| (at, packet))
        });
        let far = self.far.values().flat_map(Block::iter);
        arriving.chain(near).chain(far)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.wheel) + size_of_val(&*self.spare) + self.len * size_of::<(Ms, Packet)>()
    }
}

impl Block {
    fn iter(&self) -> impl Iterator<Item = (Ms, &Packet)> {
        self.arrivals.iter().copied().zip(&self.packets)
    }
}
