//! Keeps every phase of a check within its budgets.

use crate::names::named;

named! {
    pub enum Budget {
        Memory = "memory",
        Time = "time",
        /// The parts of states that can be numbered, or the entries that a counterexample can hold.
        Size = "size",
    }
}

/// Told the number of states now and then; returns false when the time is up.
pub type Watch<'a> = &'a mut dyn FnMut(u64) -> bool;

/// The small steps between two looks: under a millisecond, and under a megabyte.
pub(super) const EFFORT_PER_LOOK: usize = 1 << 12;

pub(super) struct Meter<'a> {
    watch: Watch<'a>,
    memory_mb: u32,
    effort: usize,
    pub states: u64,
    pub spent: Option<Budget>,
}

impl<'a> Meter<'a> {
    pub fn new(memory_mb: u32, watch: Watch<'a>) -> Self {
        Self { watch, memory_mb, effort: 0, states: 0, spent: None }
    }

    /// Counts `effort`, and returns whether it is time to `look`.
    pub fn add(&mut self, effort: usize) -> bool {
        self.effort += effort;
        self.effort > EFFORT_PER_LOOK
    }

    pub fn look(&mut self, bytes: usize, is_full: bool) {
        self.effort = 0;
        if bytes >> 20 >= self.memory_mb as usize {
            self.spent = Some(Budget::Memory);
        } else if is_full {
            self.spent = Some(Budget::Size);
        } else if !(self.watch)(self.states) {
            self.spent = Some(Budget::Time);
        }
    }
}
