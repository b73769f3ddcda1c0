//! The order in which a scenario lists its processes.

use super::Rank;

#[derive(Clone, Debug)]
pub struct Ring {
    clockwise: Vec<Rank>,
    /// By rank.
    seats: Vec<u16>,
}

impl Ring {
    pub fn new(clockwise: Vec<Rank>) -> Self {
        let mut seats = vec![0; clockwise.len()];
        for (seat, &rank) in (0..).zip(&clockwise) {
            seats[usize::from(rank)] = seat;
        }
        Self { clockwise, seats }
    }

    pub fn size(&self) -> u16 {
        self.clockwise.len() as u16
    }

    pub fn clockwise(&self) -> &[Rank] {
        &self.clockwise
    }

    pub fn next(&self, rank: Rank) -> Rank {
        self.ahead(rank, 1)
    }

    pub fn ahead(&self, rank: Rank, hops: u16) -> Rank {
        self.clockwise[usize::from((self.seats[usize::from(rank)] + hops) % self.size())]
    }

    pub fn hops(&self, from: Rank, to: Rank) -> u16 {
        (self.seats[usize::from(to)] + self.size() - self.seats[usize::from(from)]) % self.size()
    }
}
