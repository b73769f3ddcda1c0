//! The textbook's message counts, each with the conditions under which it is true.

use super::{Algorithm, Kind, Preset, Protocol, Rank};

/// One undisturbed election: reliable links, timeouts long enough, and no fault once it has begun.
pub struct Election<'a> {
    pub down: &'a [Rank],
    /// The live processes that start together, ascending.
    pub starters: &'a [Rank],
    pub leader: Option<Rank>,
    pub fixed_latency: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    pub kind: Kind,
    pub formula: &'static str,
    pub sent: u64,
}

/// Empty when no formula covers this election.
pub fn predict(protocol: &Protocol, election: &Election) -> Vec<Cost> {
    let n = u64::from(protocol.ring.size());
    let counts = match protocol.algorithm {
        Algorithm::Bully => bully(protocol, election, n),
        Algorithm::Ring => ring(election, n),
        Algorithm::ChangRoberts => chang_roberts(protocol, election, n),
    };
    let costs = [Kind::Election, Kind::Ok, Kind::Coordinator].into_iter().zip(counts.into_iter().flatten());
    let costs = costs.map(|(kind, (formula, sent))| Cost { kind, formula, sent });
    costs.filter(|cost| protocol.kinds().contains(&cost.kind)).collect()
}

/// The mean number of ELECTIONs over all orders of the ring when everyone starts, where order matters.
pub fn mean_over_rings(protocol: &Protocol) -> Option<(&'static str, f64)> {
    let n = protocol.ring.size();
    let mean = (1..=n).map(|k| f64::from(n) / f64::from(k)).sum();
    (protocol.algorithm == Algorithm::ChangRoberts).then_some(("N·H(N)", mean))
}

/// The formula for several kinds together, as a textbook would write it.
pub fn sum(formulas: &[&str]) -> String {
    let terms = formulas.join(" + ");
    let simplified = match terms.as_str() {
        "N(N−1)/2 + (N−1)(N−2)/2 + N−1" => "N(N−1)",
        "N(N−1)/2 + N(N−1)/2 + N−1" => "N²−1",
        "1 + N−1" => "N",
        "N + N" => "2N",
        "N² + N²" => "2N²",
        "2N−1 + N" => "3N−1",
        _ => return terms,
    };
    simplified.to_owned()
}

/// ELECTION, OK and COORDINATOR.
type Counts = Option<[(&'static str, u64); 3]>;
const NONE: (&str, u64) = ("0", 0);

fn bully(protocol: &Protocol, election: &Election, n: u64) -> Counts {
    let top = protocol.ring.size() - 1;
    if n < 3 {
        return None;
    }
    let (pairs, others) = (("N(N−1)/2", n * (n - 1) / 2), ("N−1", n - 1));
    let top_down = election.down == [top];
    let second_alone = top_down && election.starters == [top - 1];
    if protocol.rules == Preset::Classroom.rules() {
        return (second_alone && election.leader == Some(top)).then_some([NONE, NONE, ("N−2", n - 2)]);
    }
    match election.starters.first() {
        _ if protocol.rules != Preset::Standard.rules() => None,
        Some(0) if top_down => Some([pairs, ("(N−1)(N−2)/2", (n - 1) * (n - 2) / 2), others]),
        Some(0) if election.down.is_empty() => Some([pairs, pairs, others]),
        _ => second_alone.then_some([("1", 1), NONE, others]),
    }
}

fn ring(election: &Election, n: u64) -> Counts {
    let lap = match election.starters.len() as u64 {
        1 => ("N", n),
        all if all == n => ("N²", n * n),
        _ => return None,
    };
    Some([lap, NONE, lap])
}

fn chang_roberts(protocol: &Protocol, election: &Election, n: u64) -> Counts {
    let (ring, top) = (&protocol.ring, protocol.ring.size() - 1);
    let all_start = election.starters.len() as u64 == n && election.fixed_latency;
    let elections = match *election.starters {
        _ if !election.down.is_empty() => return None,
        [starter] if starter == top => ("N", n),
        [starter] if starter == ring.next(top) => ("2N−1", 2 * n - 1),
        [starter] => ("N+d", n + u64::from(ring.hops(starter, top))),
        _ if all_start && (0..top).all(|rank| ring.next(rank) == rank + 1) => ("2N−1", 2 * n - 1),
        _ if all_start && (0..top).all(|rank| ring.next(rank + 1) == rank) => ("N(N+1)/2", n * (n + 1) / 2),
        _ => return None,
    };
    Some([elections, NONE, ("N", n)])
}
