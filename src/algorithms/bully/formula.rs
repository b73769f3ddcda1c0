//! What one election costs. Every live process from the weakest starter up asks every stronger one, once.

use super::Bully;
use super::spec::OK;
use crate::algorithms::common::{COORDINATOR, ELECTION};
use crate::phrase::phrase;
use crate::protocol::cost::{Election, Formula};

pub fn of(bully: &Bully, election: &Election) -> Option<Formula> {
    let (top, weakest) = (bully.count - 1, *election.starters.first()?);
    let is_top_down = election.down == [top];
    if bully.count < 3 || !(is_top_down || election.down.is_empty()) {
        return None;
    }
    let (n, k) = (f64::from(bully.count), f64::from(top - weakest));
    let asked = if weakest == 0 { "N(N−1)/2" } else { "k(k+1)/2" };
    let (pairs, live_pairs) = (k * (k + 1.0) / 2.0, k * (k - 1.0) / 2.0);
    let told = match is_top_down && bully.announces_only_to_lower {
        true => (COORDINATOR, "N−2", n - 2.0),
        false => (COORDINATOR, "N−1", n - 1.0),
    };
    let answered = (OK, if weakest == 0 { "(N−1)(N−2)/2" } else { "k(k−1)/2" }, live_pairs);
    let skips_top = bully.skips_suspect && election.leader == Some(top);
    let is_best_case = is_top_down && weakest == top - 1;

    let formula = match (is_top_down, skips_top) {
        (true, true) if is_best_case => {
            return Some(Formula::new([(ELECTION, "0", 0.0), (OK, "0", 0.0), told]));
        }
        (true, false) if is_best_case => {
            let formula = Formula::new([(ELECTION, "1", 1.0), (OK, "0", 0.0), told]);
            return Some(formula.adding_up_to(if bully.announces_only_to_lower { "N−1" } else { "N" }));
        }
        (true, true) if election.starters.len() == 1 => {
            Formula::new([(ELECTION, &format!("{asked} − 1"), pairs - 1.0), answered, told])
        }
        (true, false) => Formula::new([(ELECTION, asked, pairs), answered, told]),
        // A winner that does not wait is asked again by every late ELECTION.
        (false, false) if !bully.announces_at_once => {
            Formula::new([(ELECTION, asked, pairs), (OK, asked, pairs), told])
        }
        _ => return None,
    };
    Some(match (weakest, is_top_down) {
        (0, false) => formula.adding_up_to("N²−1"),
        (0, true) if !skips_top && !bully.announces_only_to_lower => formula.adding_up_to("N(N−1)"),
        (0, true) => formula,
        _ => formula.with_legend(phrase!("formula.stronger", u32::from(top - weakest))),
    })
}
