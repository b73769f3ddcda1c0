//! The three properties of `docs/model.md`, as they stand at one point of one run.

use super::meaning::has_converged;
use super::{Property, Sim};
use crate::names::named;
use crate::protocol::{Rank, Role};
use crate::scenario::Ms;

named! {
    pub enum Verdict {
        Holds = "holds",
        Violated = "violated",
        /// `convergence` makes no promise yet.
        Pending = "pending",
    }
}

named! {
    pub enum Convergence {
        Reached = "reached",
        UnderWay = "under-way",
        FaultsAhead = "faults-ahead",
        LinksFail = "links-fail",
        /// Nothing more will happen, and not everyone follows the highest live id.
        Stuck = "stuck",
        /// Elections still go on long after the last fault.
        Restless = "restless",
    }
}

impl Sim {
    /// The live process that every live process names.
    pub fn leader(&self) -> Option<Rank> {
        self.census.unanimous().filter(|&rank| self.belief(rank).role != Role::Down)
    }

    pub fn highest_live(&self) -> Option<Rank> {
        self.beliefs.iter().rposition(|belief| belief.role != Role::Down).map(|rank| rank as Rank)
    }

    pub fn in_role(&self, role: Role) -> Vec<Rank> {
        self.plan.ranks().filter(|&rank| self.belief(rank).role == role).collect()
    }

    /// Whether any process is taking part in an election.
    pub fn is_electing(&self) -> bool {
        self.census.standing.busy > 0
    }

    /// Whether `rank` names a leader that is down or does not lead, or one that a stronger leader has replaced.
    pub fn is_mistaken(&self, rank: Rank) -> bool {
        let stronger_leads = |leader: Rank| self.in_role(Role::Leader).last() > Some(&leader);
        self.belief(rank).leader.is_some_and(|leader| {
            self.belief(leader).role != Role::Leader || (self.census.has_rivals && stronger_leads(leader))
        })
    }

    /// `is_mistaken`, where nothing on the stage explains it: no election is under way, and the
    /// process that it names is up.
    pub fn is_misled(&self, rank: Rank) -> bool {
        let names_live =
            self.belief(rank).leader.is_some_and(|leader| self.belief(leader).role != Role::Down);
        names_live && (!self.is_electing() || self.is_settled()) && self.is_mistaken(rank)
    }

    /// The last change of any process's role or leader.
    pub fn settled_at(&self) -> Ms {
        self.census.changed_at
    }

    pub fn max_leaders(&self) -> u32 {
        self.census.most_leaders.into()
    }

    fn last_fault_at(&self) -> Ms {
        self.faults.last_at.max(self.network.routes.disturbed_until)
    }

    /// The last time that anything but failure detection happened.
    pub fn last_activity(&self) -> Ms {
        self.last_arrival.max(self.settled_at()).max(self.last_fault_at())
    }

    /// Whether nothing but failure detection can happen any more, short of `may_wake`.
    pub fn is_settled(&self) -> bool {
        if self.has_faults_ahead() || self.total(|kind| !kind.is_detection()).in_flight() > 0 {
            return false;
        }
        let spec = self.plan.spec();
        if self.now >= self.last_activity() + spec.calm_ms {
            return self.timers.all().all(|timer| !spec.timer(timer.id).awaits_result);
        }
        self.in_flight_count() == 0 && self.timers.all().next().is_none()
    }

    /// Whether chance alone could make a settled run's detector suspect a live leader.
    pub fn may_wake(&self) -> bool {
        let plan = &self.plan;
        let varies =
            !plan.latencies.is_fixed() || plan.spec().timers.iter().any(|timer| !timer.length.is_fixed());
        plan.has_detector() && (plan.loss > 0 || (varies && plan.short_timers().next().is_some()))
    }

    /// Whether a partition or a cut has been healed.
    pub fn has_healed(&self) -> bool {
        self.faults.has_healed
    }

    /// Copies of a message can go round for ever without changing anyone's mind.
    pub(super) fn has_stayed_converged(&self) -> bool {
        has_converged(self.beliefs.iter().copied())
            && self.now >= self.settled_at() + self.plan.patience_ms() / 2
    }

    pub(super) fn is_out_of_patience(&self) -> bool {
        !self.has_faults_ahead() && self.now >= self.last_fault_at() + self.plan.patience_ms()
    }

    pub fn convergence(&self) -> Convergence {
        let reached = has_converged(self.beliefs.iter().copied());
        let is_restless = || self.is_out_of_patience() && !self.is_settled() && !self.has_stayed_converged();
        if self.has_faults_ahead() {
            Convergence::FaultsAhead
        } else if !self.links().is_whole() || (self.plan.loss > 0 && (!reached || is_restless())) {
            Convergence::LinksFail
        } else if self.is_settled() {
            if reached { Convergence::Reached } else { Convergence::Stuck }
        } else if is_restless() {
            Convergence::Restless
        } else if reached {
            Convergence::Reached
        } else {
            Convergence::UnderWay
        }
    }

    /// When the property was first broken in this run.
    pub fn broken_at(&self, property: Property) -> Option<Ms> {
        match property {
            Property::OneLeader => self.census.first_rivals_at,
            Property::Agreement => self.census.first_disagreement_at,
            Property::Convergence => self.is_broken(property).then(|| self.settled_at()),
        }
    }

    /// Whether it is broken at this moment.
    pub fn is_broken(&self, property: Property) -> bool {
        match property {
            Property::OneLeader => self.census.has_rivals,
            Property::Agreement => self.census.disagrees,
            Property::Convergence => matches!(self.convergence(), Convergence::Stuck | Convergence::Restless),
        }
    }

    /// `is_broken`, unless it is only that everyone follows a crashed leader and the user has yet to tell them.
    pub fn is_alarming(&self, property: Property) -> bool {
        let awaits_notice = !self.plan.has_detector()
            && self.census.unanimous().is_some_and(|leader| self.belief(leader).role == Role::Down);
        self.is_broken(property) && !(property == Property::Convergence && awaits_notice)
    }

    pub fn verdict(&self, property: Property) -> Verdict {
        match self.broken_at(property) {
            Some(_) => Verdict::Violated,
            None if property != Property::Convergence || self.convergence() == Convergence::Reached => {
                Verdict::Holds
            }
            None => Verdict::Pending,
        }
    }
}
