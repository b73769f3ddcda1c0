//! One state of the search. Times are relative to the present, which makes the number of states finite.

use bytemuck::NoUninit;

use crate::protocol::Rank;
use crate::scenario::Ms;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct World {
    pub(super) head: Head,
    /// The number of each process's state, then the messages sent on each named stream.
    pub(super) words: Vec<u32>,
    /// In the order in which they will go off.
    pub(super) alarms: Vec<Alarm>,
    /// In the order in which they were sent.
    pub(super) flights: Vec<Flight>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Head {
    /// The time, while scripted events remain; then the time past the last tick, while faults remain; then 0.
    pub clock: Ms,
    /// The deliveries and timeouts of this millisecond, while scripted events remain.
    pub handled: u32,
    pub script_cursor: u16,
    pub faults: u8,
    /// The message whose fate is to be chosen. `None` at the start of a millisecond.
    pub deciding: Option<u32>,
    /// Everyone followed the strongest before the last transition, and someone changed during it.
    /// That shows in no other way if they changed back within the millisecond.
    pub has_wavered: bool,
}

/// Alarms and flights are plain bytes, so that a list of them is hashed in one go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, NoUninit)]
#[repr(C)]
pub(super) struct Alarm {
    pub left: Ms,
    pub rank: Rank,
    /// A `TimerId`.
    pub timer: u16,
}

/// A message's latency is not chosen when it is sent: at each age on the grid, it arrives or does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, NoUninit)]
#[repr(C)]
pub(super) struct Flight {
    pub age: Ms,
    /// Its number in `Reactions`.
    pub message: u32,
}

impl Head {
    pub const WORDS: usize = 4;

    pub fn to_words(self) -> [u32; Self::WORDS] {
        let [low, high] = self.script_cursor.to_le_bytes();
        let small = u32::from_le_bytes([low, high, self.faults, self.has_wavered.into()]);
        [self.clock, self.handled, small, self.deciding.map_or(0, |index| index + 1)]
    }

    pub fn from_words([clock, handled, small, deciding]: [u32; Self::WORDS]) -> Self {
        let [low, high, faults, wavered] = small.to_le_bytes();
        let script_cursor = u16::from_le_bytes([low, high]);
        Self {
            clock,
            handled,
            script_cursor,
            faults,
            deciding: deciding.checked_sub(1),
            has_wavered: wavered != 0,
        }
    }
}

impl World {
    /// Unlike a derived `clone_from`, this keeps its memory.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.head = other.head;
        self.words.clone_from(&other.words);
        self.alarms.clone_from(&other.alarms);
        self.flights.clone_from(&other.flights);
    }

    /// Roughly what a transition from here costs, for the `Meter`.
    pub(super) fn effort(&self) -> usize {
        1 + (self.flights.len() + self.words.len()) / 8
    }
}
