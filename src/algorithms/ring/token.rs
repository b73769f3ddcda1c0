//! What a message carries round the ring.

use std::sync::Arc;

use crate::protocol::{Rank, Ring};

/// A list of ids is kept as a stretch of the ring less its gaps, so that a hop costs the same however
/// long the list is.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Token {
    /// The highest id collected, or the leader announced.
    pub named: Rank,
    /// Where the lap began.
    pub origin: Rank,
    /// The length of the stretch from `origin`; 0 when there is no list.
    stretch: u16,
    /// The places in the stretch that are not on the list, ascending.
    gaps: Option<Arc<Vec<u16>>>,
}

impl Token {
    pub fn naming(named: Rank, origin: Rank) -> Self {
        Self { named, origin, stretch: 0, gaps: None }
    }

    pub fn list_of(origin: Rank) -> Self {
        Self { stretch: 1, ..Self::naming(origin, origin) }
    }

    /// What an ACK repeats of the message that it answers.
    pub fn receipt(&self) -> Self {
        Self { gaps: None, ..*self }
    }

    fn gaps(&self) -> &[u16] {
        self.gaps.as_deref().map_or(&[], Vec::as_slice)
    }

    fn covers(&self, place: u16) -> bool {
        place < self.stretch && self.gaps().binary_search(&place).is_err()
    }

    /// The list with `rank` added, or `None` if it is there already.
    pub fn adding(&self, rank: Rank, ring: &Ring) -> Option<Self> {
        let place = ring.hops(self.origin, rank);
        (!self.covers(place)).then(|| Self {
            named: self.named.max(rank),
            origin: self.origin,
            stretch: self.stretch.max(place + 1),
            gaps: if place == self.stretch { self.gaps.clone() } else { self.gaps_with(place) },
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
