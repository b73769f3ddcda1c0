//! The order of a ring, and what its messages carry.

use std::sync::Arc;

use super::Rank;

#[derive(Clone, Debug)]
pub struct Ring {
    clockwise: Box<[Rank]>,
    seats: Box<[u16]>,
    successors: Box<[Rank]>,
}

impl Ring {
    pub fn new(clockwise: Vec<Rank>) -> Self {
        let [mut seats, mut successors] = [(); 2].map(|()| vec![0; clockwise.len()]);
        for (seat, &rank) in clockwise.iter().enumerate() {
            seats[usize::from(rank)] = seat as u16;
            successors[usize::from(rank)] = clockwise[(seat + 1) % clockwise.len()];
        }
        Self { clockwise: clockwise.into(), seats: seats.into(), successors: successors.into() }
    }

    #[inline(always)]
    pub fn size(&self) -> u16 {
        self.clockwise.len() as u16
    }

    pub fn clockwise(&self) -> &[Rank] {
        &self.clockwise
    }

    #[inline(always)]
    pub fn next(&self, rank: Rank) -> Rank {
        self.successors[usize::from(rank)]
    }

    fn ahead(&self, rank: Rank, hops: u16) -> Rank {
        let seat = self.seats[usize::from(rank)] + hops;
        self.clockwise[usize::from(if seat >= self.size() { seat - self.size() } else { seat })]
    }

    #[inline(always)]
    pub(super) fn hops(&self, from: Rank, to: Rank) -> u16 {
        let (from, to) = (self.seats[usize::from(from)], self.seats[usize::from(to)]);
        if to >= from { to - from } else { to + self.size() - from }
    }
}

/// The ids in a ring message. A list of ids is kept as a stretch of the ring less its gaps, so that
/// a hop costs the same however long the list is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Token {
    /// The candidate, the highest id collected, or the leader announced.
    pub named: Rank,
    /// Where the lap began.
    pub origin: Rank,
    /// The length of the stretch from `origin`; 0 when there is no list.
    pub stretch: u16,
    /// The places in the stretch that are not on the list, ascending.
    pub gaps: Option<Arc<Vec<u16>>>,
}

impl Token {
    #[inline(always)]
    pub(super) fn naming(named: Rank, origin: Rank) -> Self {
        Self { named, origin, stretch: 0, gaps: None }
    }

    pub(super) fn list_of(origin: Rank) -> Self {
        Self { stretch: 1, ..Self::naming(origin, origin) }
    }

    /// Drops it. A build for size would make a call even when there is nothing to free.
    #[inline(always)]
    pub fn discard(self) {
        if let Self { gaps: Some(gaps), .. } = self { drop(gaps) } else { std::mem::forget(self) }
    }

    pub fn gaps(&self) -> &[u16] {
        self.gaps.as_deref().map_or(&[], Vec::as_slice)
    }

    #[inline(always)]
    fn covers(&self, place: u16) -> bool {
        place < self.stretch && self.gaps().binary_search(&place).is_err()
    }

    /// The list with `rank` added, or `None` if it is there already.
    #[inline(always)]
    pub(super) fn adding(&self, rank: Rank, ring: &Ring) -> Option<Self> {
        let place = ring.hops(self.origin, rank);
        if self.covers(place) {
            return None;
        }
        let gaps = if place == self.stretch { self.gaps.clone() } else { self.gaps_with(place) };
        Some(Self {
            named: self.named.max(rank),
            origin: self.origin,
            stretch: self.stretch.max(place + 1),
            gaps,
        })
    }

    fn gaps_with(&self, place: u16) -> Option<Arc<Vec<u16>>> {
        let kept = self.gaps().iter().copied().filter(|&gap| gap != place);
        let gaps: Vec<u16> = kept.chain(self.stretch..place).collect();
        (!gaps.is_empty()).then(|| Arc::new(gaps))
    }

    /// The ids carried, in ring order.
    pub fn ids(&self, ring: &Ring) -> Vec<Rank> {
        if self.stretch == 0 {
            return vec![self.named];
        }
        (0..self.stretch)
            .filter(|&place| self.covers(place))
            .map(|place| ring.ahead(self.origin, place))
            .collect()
    }
}
