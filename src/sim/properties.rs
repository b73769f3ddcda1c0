//! The three properties of `docs/model.md`, as they stand at one point of one run.

use super::Sim;
use crate::names::named;
use crate::protocol::{Detector, Kind, Rank, Role, Timeout};
use crate::scenario::Ms;

named! {
    pub enum Property {
        OneLeader = "one_leader",
        Agreement = "agreement",
        Convergence = "convergence",
    }
}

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
        self.host.census.unanimous().filter(|&rank| self.state(rank).role != Role::Down)
    }

    pub fn highest_live(&self) -> Option<Rank> {
        self.states.iter().rposition(|state| state.role != Role::Down).map(|rank| rank as Rank)
    }

    pub fn in_role(&self, role: Role) -> Vec<Rank> {
        self.host.plan.ranks().filter(|&rank| self.state(rank).role == role).collect()
    }

    /// Whether any process is electing or waiting.
    pub fn is_electing(&self) -> bool {
        self.host.census.busy > 0
    }

    /// Whether `rank` names a leader that is down or does not lead, or one that a stronger leader has replaced.
    pub fn is_mistaken(&self, rank: Rank) -> bool {
        let stronger_leads = |leader: Rank| self.in_role(Role::Leader).last() > Some(&leader);
        self.state(rank).leader.is_some_and(|leader| {
            self.state(leader).role != Role::Leader || (self.host.census.has_rivals && stronger_leads(leader))
        })
    }

    /// Whether `rank` names a process that is still electing. On a ring, most hear of the winner before it does.
    pub fn is_ahead_of_leader(&self, rank: Rank) -> bool {
        self.plan().protocol.algorithm.uses_ring()
            && self.state(rank).leader.is_some_and(|leader| self.state(leader).role == Role::Electing)
            && !self.is_settled()
    }

    /// The last change of any process's role or leader.
    pub fn settled_at(&self) -> Ms {
        self.host.census.changed_at
    }

    pub fn max_leaders(&self) -> u32 {
        self.host.census.most_leaders as u32
    }

    fn last_fault_at(&self) -> Ms {
        self.host.faults.last_at.max(self.host.network.routes.disturbed_until)
    }

    /// The last time that anything but failure detection happened.
    pub fn last_activity(&self) -> Ms {
        self.host.last_activity.max(self.settled_at()).max(self.last_fault_at())
    }

    /// Whether nothing but failure detection can happen any more, short of `may_wake`.
    pub fn is_settled(&self) -> bool {
        if self.has_faults_ahead()
            || self.counts().election_in_flight() + self.counts().in_flight(Kind::Ack) > 0
        {
            return false;
        }
        if self.host.now >= self.last_activity() + self.host.plan.calm_ms() {
            return self
                .host
                .timers
                .all()
                .all(|timer| !matches!(timer.timeout, Timeout::Coordinator | Timeout::Lap));
        }
        self.in_flight_count() == 0 && self.host.timers.all().next().is_none()
    }

    /// Whether chance alone could make a settled run's detector suspect a live leader.
    pub fn may_wake(&self) -> bool {
        let plan = &self.host.plan;
        let varies =
            !plan.durations.latency.is_fixed() || !plan.durations.length(Timeout::Silence).is_fixed();
        plan.protocol.detector != Detector::Manual
            && (plan.loss > 0 || (varies && !plan.short_timeouts().is_empty()))
    }

    pub(super) fn is_out_of_patience(&self) -> bool {
        !self.has_faults_ahead() && self.host.now >= self.last_fault_at() + self.host.plan.patience_ms
    }

    pub fn convergence(&self) -> Convergence {
        let reached = self.leader() == self.highest_live();
        // Copies of a ring message can go round for ever without changing anyone's mind.
        let has_stayed = || reached && self.host.now >= self.settled_at() + self.host.plan.patience_ms / 2;
        if self.has_faults_ahead() {
            Convergence::FaultsAhead
        } else if !self.links().is_whole() || (self.host.plan.loss > 0 && !reached) {
            Convergence::LinksFail
        } else if self.is_settled() {
            if reached { Convergence::Reached } else { Convergence::Stuck }
        } else if self.host.plan.loss == 0 && self.is_out_of_patience() && !has_stayed() {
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
            Property::OneLeader => self.host.census.first_rivals_at,
            Property::Agreement => self.host.census.first_disagreement_at,
            Property::Convergence => self.is_broken(property).then(|| self.settled_at()),
        }
    }

    /// Whether it is broken at this moment.
    pub fn is_broken(&self, property: Property) -> bool {
        match property {
            Property::OneLeader => self.host.census.has_rivals,
            Property::Agreement => self.host.census.disagrees,
            Property::Convergence => matches!(self.convergence(), Convergence::Stuck | Convergence::Restless),
        }
    }

    /// `is_broken`, unless it is only that everyone follows a crashed leader and the user has yet to tell them.
    pub fn is_alarming(&self, property: Property) -> bool {
        let awaits_notice = self.host.plan.protocol.detector == Detector::Manual
            && self.host.census.unanimous().is_some_and(|leader| self.state(leader).role == Role::Down);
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
