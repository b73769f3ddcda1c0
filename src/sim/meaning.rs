//! What faults and properties mean. The simulator and the checker both ask here, so they cannot differ.

use super::{Links, Loss};
use crate::names::named;
use crate::protocol::{Belief, Input, Rank, Role, Stimulus};
use crate::scenario::Action;

/// What a fault does to a process in `role`, if anything.
pub fn stimulus(action: Action, role: Role) -> Option<Stimulus> {
    match (action, role) {
        (Action::Recover, Role::Down) => Some(Stimulus::Input(Input::Recover)),
        (_, Role::Down) => None,
        (Action::Notice, _) => Some(Stimulus::Input(Input::Notice)),
        (Action::Crash, _) => Some(Stimulus::Crash),
        _ => None,
    }
}

/// Why a message that arrives now is lost, if it is.
pub fn arrival(links: &Links, from: Rank, to: Rank, receiver: Role) -> Option<Loss> {
    if links.blocks(from, to) { Some(Loss::Cut) } else { (receiver == Role::Down).then_some(Loss::Down) }
}

named! {
    pub enum Property {
        OneLeader = "one_leader",
        Agreement = "agreement",
        Convergence = "convergence",
    }
}

/// What the two safety properties need to know of everyone's beliefs.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub leaders: u16,
    pub busy: u16,
    /// Whether two live processes name different leaders.
    pub is_divided: bool,
}

impl Standing {
    pub fn of(beliefs: impl Iterator<Item = Belief>) -> Self {
        let (mut standing, mut named) = (Self::default(), None);
        for Belief { role, leader } in beliefs {
            standing.leaders += u16::from(role == Role::Leader);
            standing.busy += u16::from(role.is_busy());
            named = named.or(leader);
            standing.is_divided |= leader.is_some() && leader != named;
        }
        standing
    }

    pub fn breaks_one_leader(self) -> bool {
        self.leaders > 1
    }

    /// `is_quiet`: whether no message of an election is in flight.
    pub fn breaks_agreement(self, is_quiet: impl FnOnce() -> bool) -> bool {
        self.busy == 0 && self.is_divided && is_quiet()
    }
}

/// Whether every live process follows the strongest live one. `beliefs` are by rank.
pub fn has_converged(beliefs: impl DoubleEndedIterator<Item = Belief> + ExactSizeIterator) -> bool {
    let mut strongest = None;
    let mut live = beliefs.enumerate().rev().filter(|(_, belief)| belief.role != Role::Down);
    live.all(|(rank, belief)| belief.leader == Some(*strongest.get_or_insert(rank as Rank)))
}
