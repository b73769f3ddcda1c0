//! One state of the search, packed into words so that it can be copied, hashed and compared as it is.
//! Times are relative to the present, which is what makes the number of states finite.

use std::sync::Mutex;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use crate::names::Named;
use crate::protocol::{Hops, Kind, Rank, Role, State, Token};
use crate::scenario::Ms;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct World {
    pub(super) head: Head,
    /// A `Belief` for each process, then the messages sent on each named stream.
    pub(super) words: Vec<u32>,
    /// `Alarm`s, in the order in which they will go off.
    pub(super) timers: Vec<u64>,
    /// `Flight`s, in the order in which they were sent.
    pub(super) flights: Vec<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Head {
    /// The time, while scripted events remain; then the time past the last tick, while faults remain; then 0.
    pub clock: Ms,
    /// The deliveries and timeouts of this millisecond, while scripted events remain.
    pub handled: u32,
    pub script_cursor: u16,
    pub faults: u16,
    /// The message whose fate is to be chosen. `None` at the start of a millisecond.
    pub deciding: Option<u32>,
    /// Everyone followed the strongest before the last transition, and someone changed during it.
    /// That shows in no other way if they changed back within the millisecond.
    pub has_wavered: bool,
}

impl Head {
    pub const WORDS: usize = 4;

    pub fn pack(self) -> [u32; Self::WORDS] {
        let counts =
            u32::from(self.script_cursor) << 16 | u32::from(self.has_wavered) << 15 | u32::from(self.faults);
        [self.clock, self.handled, counts, self.deciding.map_or(0, |index| index + 1)]
    }

    pub fn unpack(words: &[u32]) -> Self {
        let (script_cursor, faults) = ((words[2] >> 16) as u16, words[2] as u16 & 0x7fff);
        let has_wavered = words[2] >> 15 & 1 != 0;
        Self {
            clock: words[0],
            handled: words[1],
            script_cursor,
            faults,
            deciding: words[3].checked_sub(1),
            has_wavered,
        }
    }
}

impl World {
    #[inline]
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.head = other.head;
        self.words.clone_from(&other.words);
        self.timers.clone_from(&other.timers);
        self.flights.clone_from(&other.flights);
    }
}

/// A process's `State`: role (3 bits), awaits PONG (1), leader + 1 (7), note (21).
#[derive(Clone, Copy)]
pub(super) struct Belief(pub u32);

impl Belief {
    #[inline(always)]
    pub fn role(self) -> Role {
        Role::ALL[self.0 as usize & 7]
    }

    #[inline(always)]
    pub fn leader(self) -> Option<Rank> {
        ((self.0 >> 4) as Rank & 127).checked_sub(1)
    }

    #[inline(always)]
    pub fn pack(state: State, notes: &Notes) -> Self {
        let leader = state.leader.map_or(0, |rank| u32::from(rank) + 1);
        let bits = state.role as u32 | u32::from(state.awaits_pong) << 3 | leader << 4;
        let hops = state.unacknowledged;
        Self(if hops.is_empty() { bits } else { bits | notes.number(Note { hops, ..Note::default() }) << 11 })
    }

    #[inline(always)]
    pub fn unpack(self, notes: &Notes) -> State {
        let unacknowledged = if self.0 >> 11 == 0 { Hops::default() } else { notes.get(self.0 >> 11).hops };
        State { role: self.role(), leader: self.leader(), awaits_pong: self.0 & 8 != 0, unacknowledged }
    }
}

/// A timer: the time left (32 bits), then its process.
#[derive(Clone, Copy)]
pub(super) struct Alarm(pub u64);

impl Alarm {
    #[inline(always)]
    pub fn new(rank: Rank, left: Ms) -> Self {
        Self(u64::from(rank) << 32 | u64::from(left))
    }

    #[inline(always)]
    pub fn left(self) -> Ms {
        self.0 as Ms
    }

    #[inline(always)]
    pub fn rank(self) -> Rank {
        (self.0 >> 32) as Rank
    }
}

/// A message: its age (24 bits), kind (4), sender (6), receiver (6), note (24). Its latency is not
/// chosen when it is sent: at each age on the grid, it either arrives or does not.
#[derive(Clone, Copy)]
pub(super) struct Flight(pub u64);

impl Flight {
    #[inline(always)]
    pub fn new(kind: Kind, from: Rank, to: Rank, note: u32) -> Self {
        Self((kind as u64) << 24 | u64::from(from) << 28 | u64::from(to) << 34 | u64::from(note) << 40)
    }

    #[inline(always)]
    pub fn age(self) -> Ms {
        self.0 as Ms & 0xff_ffff
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        Kind::ALL[(self.0 >> 24) as usize & 15]
    }

    #[inline(always)]
    pub fn link(self) -> (Rank, Rank) {
        ((self.0 >> 28) as Rank & 63, (self.0 >> 34) as Rank & 63)
    }

    #[inline(always)]
    pub fn note(self) -> u32 {
        (self.0 >> 40) as u32
    }
}

/// What does not fit in a word. Bully without named messages never needs one.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Note {
    pub hops: Hops,
    pub token: Option<Token>,
    pub is_named: bool,
    pub is_dropped: bool,
    pub latency: Option<Ms>,
}

/// Numbers each distinct note from 1, so that equal states have equal words.
#[derive(Default)]
pub(super) struct Notes(Mutex<(Vec<Note>, HashMap<Note, u32, FixedState>)>);

impl Notes {
    pub const MOST: usize = 1 << 20;

    #[inline(never)]
    pub fn number(&self, note: Note) -> u32 {
        let Ok(mut tables) = self.0.lock() else { return 0 };
        let (list, numbers) = &mut *tables;
        *numbers.entry(note).or_insert_with_key(|note| {
            list.push(note.clone());
            list.len() as u32
        })
    }

    #[inline(never)]
    pub fn get(&self, number: u32) -> Note {
        self.0.lock().map(|tables| tables.0[number as usize - 1].clone()).unwrap_or_default()
    }

    pub fn len(&self) -> usize {
        self.0.lock().map_or(0, |tables| tables.0.len())
    }
}
