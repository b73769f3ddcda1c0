//! What one election costs, which depends on the order of the ring.

use crate::algorithms::common::{COORDINATOR, ELECTION};
use crate::phrase::phrase;
use crate::protocol::Ring;
use crate::protocol::cost::{Election, Formula};

pub fn of(ring: &Ring, election: &Election) -> Option<Formula> {
    let (n, top) = (f64::from(ring.size()), ring.size() - 1);
    let all_start = election.starters.len() == usize::from(ring.size()) && election.has_fixed_latency;
    let costing = |text, elections| Formula::new([(ELECTION, text, elections), (COORDINATOR, "N", n)]);
    let longest_single = || costing("2N−1", 2.0 * n - 1.0).adding_up_to("3N−1");
    Some(match *election.starters {
        _ if !election.down.is_empty() => return None,
        _ if all_start && election.is_averaged => {
            Formula { is_mean: true, ..costing("N·H(N)", (1..=ring.size()).map(|k| n / f64::from(k)).sum()) }
        }
        [starter] if starter == top => costing("N", n).adding_up_to("2N"),
        [starter] if starter == ring.next(top) => longest_single(),
        [starter] => {
            let hops = u32::from(ring.hops(starter, top));
            costing("N+d", n + f64::from(hops)).with_legend(phrase!("formula.hops", hops))
        }
        _ if all_start && (0..top).all(|rank| ring.next(rank) == rank + 1) => longest_single(),
        _ if all_start && (0..top).all(|rank| ring.next(rank + 1) == rank) => {
            costing("N(N+1)/2", n * (n + 1.0) / 2.0)
        }
        _ => return None,
    })
}
