//! Every process's timers, ordered by deadline and then by when they were set.

use smallvec::SmallVec;

use crate::protocol::{Rank, TimerId};
use crate::scenario::Ms;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timer {
    pub id: TimerId,
    pub set_at: Ms,
    pub deadline: Ms,
    /// The number of the event that set it; 0 at the start.
    pub cause: u32,
    /// Its place among all the settings of the run.
    number: u32,
}

/// A deadline in the upper half and a timer's number in the lower.
type Key = u64;
const NEVER: Key = Key::MAX;

impl Timer {
    fn key(&self) -> Key {
        Key::from(self.deadline) << 32 | Key::from(self.number)
    }
}

/// A tournament tree of processes. Most timers are put off long before they are due, so a leaf may be
/// too early, and is corrected only when it comes to the top.
#[derive(Clone)]
pub(super) struct Timers {
    /// By rank, each list in the order in which it runs out.
    running: Vec<SmallVec<Timer, 1>>,
    /// The least key under each node, and whose it is.
    tree: Vec<(Key, Rank)>,
    settings: u32,
}

impl Timers {
    pub fn new(count: usize) -> Self {
        Self {
            running: vec![SmallVec::new(); count],
            tree: vec![(NEVER, 0); 2 * count.next_power_of_two()],
            settings: 0,
        }
    }

    pub fn of(&self, rank: Rank) -> &[Timer] {
        &self.running[usize::from(rank)]
    }

    pub fn all(&self) -> impl Iterator<Item = &Timer> {
        self.running.iter().flatten()
    }

    pub fn cancel(&mut self, rank: Rank, id: TimerId) {
        self.running[usize::from(rank)].retain(|timer| timer.id != id);
    }

    pub fn cancel_all(&mut self, rank: Rank) {
        self.running[usize::from(rank)].clear();
    }

    pub fn set(&mut self, rank: Rank, id: TimerId, now: Ms, length: Ms, cause: u32) {
        self.cancel(rank, id);
        self.settings += 1;
        let timer = Timer { id, set_at: now, deadline: now + length, cause, number: self.settings };
        let own = &mut self.running[usize::from(rank)];
        own.insert(own.partition_point(|earlier| earlier.deadline <= timer.deadline), timer);
        let mut node = self.tree.len() / 2 + usize::from(rank);
        while node > 0 && timer.key() < self.tree[node].0 {
            self.tree[node] = (timer.key(), rank);
            node /= 2;
        }
    }

    /// The earliest deadline, or `bound` if that comes first.
    pub fn earliest_before(&mut self, bound: Ms) -> Ms {
        if self.top() >= bound || self.find_due(bound - 1).is_none() { bound } else { self.top() }
    }

    /// Removes the first timer that runs out by `at`.
    pub fn take_due(&mut self, at: Ms) -> Option<(Rank, Timer)> {
        self.find_due(at).map(|rank| (rank, self.running[usize::from(rank)].remove(0)))
    }

    fn top(&self) -> Ms {
        (self.tree[1].0 >> 32) as Ms
    }

    fn find_due(&mut self, at: Ms) -> Option<Rank> {
        while self.top() <= at {
            let (kept, rank) = self.tree[1];
            let actual = self.of(rank).first().map_or(NEVER, Timer::key);
            if actual == kept {
                return Some(rank);
            }
            let (mut node, mut least) = (self.tree.len() / 2 + usize::from(rank), (actual, rank));
            while node > 0 {
                self.tree[node] = least;
                least = std::cmp::min_by_key(least, self.tree[node ^ 1], |&(key, _)| key);
                node /= 2;
            }
        }
        None
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.running) + size_of_val(&*self.tree)
    }
}
