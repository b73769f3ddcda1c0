//! The messages in flight, in a bucket for each millisecond, so that send order needs no sorting.

use std::mem::take;

use super::Packet;
use crate::scenario::Ms;
use crate::stack::Stack;

/// Packets in the order of their sending.
pub(super) type Sheaf = Stack<Packet>;

/// A bucket grows by sheaves of up to this size, so no packet is copied, and a storm reuses memory
/// that is still in the processor's cache.
pub(super) const FULL_SHEAF: usize = 256;
const MOST_SPARE: usize = 128;

#[derive(Clone, Default)]
struct Bucket {
    full: Vec<Sheaf>,
    last: Sheaf,
}

#[derive(Clone)]
struct Block {
    earliest: Ms,
    packets: Stack<(Ms, Packet)>,
}

/// A wheel covers this block of time and the next. Later arrivals wait in `far`.
#[derive(Clone)]
pub(super) struct Agenda {
    now: Ms,
    block_ms: Ms,
    /// The end of the time that the wheel covers.
    horizon: Ms,
    wheel: Box<[Bucket]>,
    /// A byte for each bucket of the wheel. A bit would take a load as well as a store to set.
    occupied: Box<[[u8; 8]]>,
    /// By ascending block.
    far: Vec<Block>,
    /// How many full sheaves of the bucket for `now` have been handed out.
    handed_out: usize,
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
            wheel: vec![Bucket::default(); 2 * block_ms as usize].into(),
            occupied: vec![[0; 8]; block_ms as usize / 4].into(),
            far: Vec::new(),
            handed_out: 0,
            spare: Vec::new(),
            len: 0,
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn index(&self, at: Ms) -> usize {
        at as usize & (self.wheel.len() - 1)
    }

    /// `arrival_of` gives each packet's arrival, which must be later than now.
    #[inline(always)]
    pub fn add<T: Copy>(&mut self, mut items: &[T], mut arrival_of: impl FnMut(T) -> (Ms, Packet)) {
        self.len += items.len();
        let (wheel, occupied, horizon) = (&mut *self.wheel, &mut *self.occupied, self.horizon);
        while let &[item, ref later @ ..] = items {
            items = later;
            let (at, packet) = arrival_of(item);
            if at >= horizon {
                put_off(&mut self.far, self.block_ms, at, packet);
                continue;
            }
            let index = at as usize & (wheel.len() - 1);
            occupied[index / 8][index % 8] = 1;
            let bucket = &mut wheel[index];
            if bucket.last.is_full() {
                bucket.start_sheaf(&mut self.spare, packet);
            } else {
                bucket.last.push(packet);
            }
        }
    }

    #[inline(always)]
    pub fn has_due(&self) -> bool {
        !self.wheel[self.index(self.now)].last.is_empty()
    }

    /// Exchanges a sheaf that has been delivered for the next one that is due.
    #[inline(always)]
    pub fn exchange(&mut self, sheaf: &mut Sheaf) {
        sheaf.clear();
        let index = self.index(self.now);
        let bucket = &mut self.wheel[index];
        if bucket.full.is_empty() {
            sheaf.swap_with(&mut bucket.last);
            self.occupied[index / 8][index % 8] = 0;
        } else {
            self.exchange_for_full(index, sheaf);
        }
        self.len -= sheaf.len();
    }

    #[inline(never)]
    fn exchange_for_full(&mut self, index: usize, sheaf: &mut Sheaf) {
        let full = &mut self.wheel[index].full;
        let spent = std::mem::replace(sheaf, take(&mut full[self.handed_out]));
        self.handed_out += 1;
        if self.handed_out == full.len() {
            (*full, self.handed_out) = (Vec::new(), 0);
        }
        if spent.room() == FULL_SHEAF && self.spare.len() < MOST_SPARE {
            self.spare.push(spent);
        }
    }

    /// `Ms::MAX` when it is empty.
    #[inline(always)]
    pub fn next_at(&self) -> Ms {
        let mut at = self.now;
        while self.len > 0 && at < self.horizon {
            let index = self.index(at);
            let ahead = u64::from_le_bytes(self.occupied[index / 8]) >> (8 * (index % 8));
            if ahead != 0 {
                return at + ahead.trailing_zeros() / 8;
            }
            at += 8 - at % 8;
        }
        self.far.first().map_or(Ms::MAX, |block| block.earliest)
    }

    /// `at` must not be later than `next_at`.
    #[inline(always)]
    pub fn move_to(&mut self, at: Ms) {
        self.now = at;
        if at + self.block_ms >= self.horizon {
            self.turn_wheel();
        }
    }

    #[inline(never)]
    fn turn_wheel(&mut self) {
        self.horizon = (self.now & !(self.block_ms - 1)) + 2 * self.block_ms;
        while self.far.first().is_some_and(|block| block.earliest < self.horizon) {
            let packets = self.far.remove(0).packets;
            self.len -= packets.len();
            self.add(&packets, |timed| timed);
        }
    }

    /// Walks through groups of packets that arrive at the same time. `place` counts the wheel's buckets
    /// and then the far blocks, and `nth` the groups in each. Chained iterators would add 2 KB to the download.
    #[inline(never)]
    pub fn next_group(&self, (place, nth): &mut (u32, usize)) -> Option<(Ms, &[Packet])> {
        loop {
            let at = self.now + *place;
            let group = if at < self.horizon {
                let Bucket { full, last } = &self.wheel[self.index(at)];
                (*nth <= full.len() && !last.is_empty()).then(|| (at, &**full.get(*nth).unwrap_or(last)))
            } else {
                let block = self.far.get((at - self.horizon) as usize)?;
                block.packets.get(*nth).map(|(at, packet)| (*at, std::slice::from_ref(packet)))
            };
            (*place, *nth) = if group.is_some() { (*place, *nth + 1) } else { (*place + 1, 0) };
            if group.is_some_and(|(_, packets)| !packets.is_empty()) {
                return group;
            }
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.wheel) + size_of_val(&*self.spare) + self.len * size_of::<(Ms, Packet)>()
    }
}

#[inline(never)]
fn put_off(far: &mut Vec<Block>, block_ms: Ms, at: Ms, packet: Packet) {
    let found = far.binary_search_by_key(&(at / block_ms), |block| block.earliest / block_ms);
    let index = found.unwrap_or_else(|index| {
        far.insert(index, Block { earliest: at, packets: Stack::default() });
        index
    });
    let block = &mut far[index];
    block.earliest = block.earliest.min(at);
    block.packets.push((at, packet));
}

impl Bucket {
    #[inline(never)]
    fn start_sheaf(&mut self, spare: &mut Vec<Sheaf>, first: Packet) {
        let room = (4 * self.last.len()).clamp(16, FULL_SHEAF);
        let full = std::mem::replace(&mut self.last, spare.pop().unwrap_or_else(|| Sheaf::with_room(room)));
        if !full.is_empty() {
            self.full.push(full);
        }
        self.last.push(first);
    }
}
