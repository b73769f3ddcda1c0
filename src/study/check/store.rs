//! Exact states in eight bytes each. A state has three parts, and each part recurs in a great many
//! states, so every distinct part is stored once and a state is the three parts' numbers.

use std::hash::{BuildHasher, Hasher};

use bytemuck::{NoUninit, cast_slice};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::world::{Alarm, Flight, Head, World};

pub(super) type Key = u64;

const BELIEF_BITS: u32 = 21;
const TIMER_BITS: u32 = 20;
const FLIGHT_BITS: u32 = 23;

fn hash(key: Key) -> u64 {
    FixedState::default().hash_one(key)
}

struct Parts<T> {
    words: Vec<T>,
    ends: Vec<u32>,
    numbers: HashTable<u32>,
}

impl<T> Default for Parts<T> {
    fn default() -> Self {
        Self { words: Vec::new(), ends: Vec::new(), numbers: HashTable::new() }
    }
}

fn part<'a, T>(words: &'a [T], ends: &[u32], number: u32) -> &'a [T] {
    let start = number.checked_sub(1).map_or(0, |before| ends[before as usize]);
    &words[start as usize..ends[number as usize] as usize]
}

fn hash_part<T: NoUninit>(part: &[T]) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    hasher.write(cast_slice(part));
    hasher.finish()
}

impl<T: NoUninit + Eq> Parts<T> {
    fn get(&self, number: u64) -> &[T] {
        part(&self.words, &self.ends, number as u32)
    }

    fn number(&mut self, wanted: &[T]) -> u64 {
        let Self { words, ends, numbers } = self;
        let (bits, is_wanted) = (hash_part(wanted), |&number: &u32| part(words, ends, number) == wanted);
        if let Some(&number) = numbers.find(bits, is_wanted) {
            return number.into();
        }
        words.extend_from_slice(wanted);
        ends.push(words.len() as u32);
        let number = ends.len() as u32 - 1;
        numbers.insert_unique(bits, number, |&number| hash_part(part(words, ends, number)));
        number.into()
    }

    fn bytes(&self) -> usize {
        self.words.capacity() * size_of::<T>() + 4 * self.ends.capacity() + 2 * self.numbers.allocation_size()
    }

    /// Leaves room for the parts that arrive before the search next asks.
    fn is_full(&self, bits: u32) -> bool {
        self.ends.len() > (1 << bits) - (1 << 16) || self.words.len() > 1 << 31
    }
}

#[derive(Default)]
pub(super) struct Store {
    beliefs: Parts<u32>,
    timers: Parts<Alarm>,
    flights: Parts<Flight>,
}

impl Store {
    pub fn key(&mut self, world: &mut World) -> Key {
        world.words.extend_from_slice(&world.head.to_words());
        let beliefs = self.beliefs.number(&world.words);
        world.words.truncate(world.words.len() - Head::WORDS);
        (beliefs << TIMER_BITS | self.timers.number(&world.alarms)) << FLIGHT_BITS
            | self.flights.number(&world.flights)
    }

    pub fn load(&self, key: Key, world: &mut World) {
        fn fill<T: Copy>(target: &mut Vec<T>, words: &[T]) {
            target.clear();
            target.extend_from_slice(words);
        }
        let beliefs = self.beliefs.get(key >> (TIMER_BITS + FLIGHT_BITS));
        let (words, head) = beliefs.split_last_chunk().expect("`key` puts the head last");
        world.head = Head::from_words(*head);
        fill(&mut world.words, words);
        fill(&mut world.alarms, self.timers.get(key >> FLIGHT_BITS & ((1 << TIMER_BITS) - 1)));
        fill(&mut world.flights, self.flights.get(key & ((1 << FLIGHT_BITS) - 1)));
    }

    pub fn bytes(&self) -> usize {
        self.beliefs.bytes() + self.timers.bytes() + self.flights.bytes()
    }

    pub fn is_full(&self) -> bool {
        self.beliefs.is_full(BELIEF_BITS)
            || self.timers.is_full(TIMER_BITS)
            || self.flights.is_full(FLIGHT_BITS)
    }
}

/// A set of states, in shards so that growing never needs much more memory than it has.
pub(super) struct Seen(Vec<HashTable<Key>>);

impl Seen {
    const SHARDS: usize = 64;

    pub fn new() -> Self {
        Self(vec![HashTable::new(); Self::SHARDS])
    }

    fn shard(bits: u64) -> usize {
        (bits >> 40) as usize % Self::SHARDS
    }

    pub fn contains(&self, key: Key) -> bool {
        self.0[Self::shard(hash(key))].find(hash(key), |&seen| seen == key).is_some()
    }

    /// Returns whether it is new.
    pub fn insert(&mut self, key: Key) -> bool {
        let bits = hash(key);
        match self.0[Self::shard(bits)].entry(bits, |&seen| seen == key, |&seen| hash(seen)) {
            Entry::Occupied(_) => false,
            Entry::Vacant(entry) => {
                entry.insert(key);
                true
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(HashTable::allocation_size).sum()
    }
}
