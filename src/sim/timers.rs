//! Each process's one timer, ordered by deadline and then by when it was armed.

use crate::protocol::{Rank, Timeout};
use crate::scenario::{Ms, limits};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timer {
    pub timeout: Timeout,
    pub armed_at: Ms,
    pub deadline: Ms,
    /// The number of the event that armed it; 0 at the start.
    pub cause: u32,
}

/// A tournament tree. Most timers are put off long before they are due, so a leaf may be too early,
/// and is corrected only when it comes to the top.
#[derive(Clone)]
pub(super) struct Timers {
    armed: Box<[Option<Timer>]>,
    /// The least key under each node, and whose it is.
    tree: Box<[(u64, Rank)]>,
}

const NEVER: u64 = u64::MAX;

/// An event arms at most one timer, so `cause` is the arming order. At the start, ties go to the lower rank.
#[inline(always)]
fn key(timer: Timer, rank: Rank) -> u64 {
    let order = if timer.cause == 0 { rank.into() } else { timer.cause + limits::PROCESSES };
    u64::from(timer.deadline) << 32 | u64::from(order)
}

impl Timers {
    pub fn new(count: usize) -> Self {
        Self { armed: vec![None; count].into(), tree: vec![(NEVER, 0); 2 * count.next_power_of_two()].into() }
    }

    pub fn get(&self, rank: Rank) -> Option<Timer> {
        self.armed[usize::from(rank)]
    }

    pub fn all(&self) -> impl Iterator<Item = &Timer> {
        self.armed.iter().flatten()
    }

    #[inline(always)]
    pub fn clear(&mut self, rank: Rank) -> Option<Timer> {
        self.armed[usize::from(rank)].take()
    }

    #[inline(always)]
    pub fn arm(&mut self, rank: Rank, timer: Timer) {
        self.armed[usize::from(rank)] = Some(timer);
        let (mut node, key) = (self.tree.len() / 2 + usize::from(rank), key(timer, rank));
        while node > 0 && key < self.tree[node].0 {
            self.tree[node] = (key, rank);
            node /= 2;
        }
    }

    /// The earliest deadline, or `bound` if that comes first.
    #[inline(always)]
    pub fn earliest_before(&mut self, bound: Ms) -> Ms {
        if self.top() >= bound || self.due(bound - 1).is_none() { bound } else { self.top() }
    }

    #[inline(always)]
    fn top(&self) -> Ms {
        (self.tree[1].0 >> 32) as Ms
    }

    /// The first process whose timer runs out by `at`.
    #[inline(always)]
    pub fn due(&mut self, at: Ms) -> Option<Rank> {
        if self.top() <= at { self.find_due(at) } else { None }
    }

    #[inline(never)]
    fn find_due(&mut self, at: Ms) -> Option<Rank> {
        while self.top() <= at {
            let (kept, rank) = self.tree[1];
            let actual =
                if let Some(timer) = self.armed[usize::from(rank)] { key(timer, rank) } else { NEVER };
            if actual == kept {
                return Some(rank);
            }
            let (mut node, mut least) = (self.tree.len() / 2 + usize::from(rank), (actual, rank));
            while node > 0 {
                self.tree[node] = least;
                let sibling = self.tree[node ^ 1];
                (least, node) =
                    (std::hint::select_unpredictable(sibling.0 < least.0, sibling, least), node / 2);
            }
        }
        None
    }
}
