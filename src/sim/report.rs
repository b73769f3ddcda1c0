//! What a run came to.

use indexmap::IndexMap;

use super::{Count, End, Property, Sim, Verdict};
use crate::names::format_type;
use crate::scenario::{Id, Ms, Scenario};

format_type! {
    /// The state of a run at one moment.
    pub struct Report {
        /// The live process that every live process names.
        #[cfg_attr(not(target_arch = "wasm32"), schemars(required, extend("type" = ["integer", "null"])))]
        pub leader: Option<Id>,
        /// The last change of any process's role or leader.
        pub settled_at: Ms,
        /// The most processes in the role `leader` after any event.
        pub max_leaders: u32,
        /// By kind. A kind with a count of zero is left out.
        pub sent: IndexMap<String, u32>,
        pub delivered: IndexMap<String, u32>,
        /// In ascending id order.
        pub processes: Vec<Belief>,
        pub properties: Findings,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub end: Option<End>,
    }

    pub struct Belief {
        pub id: Id,
        /// `down`, `follower`, `leader`, or a role of the algorithm's own during an election.
        pub role: String,
        #[cfg_attr(not(target_arch = "wasm32"), schemars(required, extend("type" = ["integer", "null"])))]
        pub leader: Option<Id>,
    }

    pub struct Findings {
        pub one_leader: Finding,
        pub agreement: Finding,
        pub convergence: Finding,
    }

    /// About this run only.
    pub struct Finding {
        pub verdict: Verdict,
        /// When it was first violated.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub at: Option<Ms>,
    }
}

impl Report {
    pub fn of_run(scenario: &Scenario) -> Self {
        let (sim, end) = super::run(scenario);
        Self { end, ..sim.report() }
    }
}

impl Sim {
    pub fn report(&self) -> Report {
        let id = |rank| self.plan.id(rank);
        let finding = |property| Finding { verdict: self.verdict(property), at: self.broken_at(property) };
        let spec = self.plan.spec();
        let by_kind = |part: fn(Count) -> u32| {
            let mut kinds: Vec<_> = spec.kinds.iter().filter(|it| part(self.count(it.kind)) > 0).collect();
            kinds.sort_by_key(|it| it.kind.number);
            kinds.into_iter().map(|it| (it.label.name.to_string(), part(self.count(it.kind)))).collect()
        };
        let belief = |rank| {
            let belief = self.belief(rank);
            Belief {
                id: id(rank),
                role: spec.role(belief.role).name.to_string(),
                leader: belief.leader.map(id),
            }
        };
        Report {
            leader: self.leader().map(id),
            settled_at: self.settled_at(),
            max_leaders: self.max_leaders(),
            sent: by_kind(|count| count.sent),
            delivered: by_kind(|count| count.delivered),
            processes: self.plan.ranks().map(belief).collect(),
            properties: Findings {
                one_leader: finding(Property::OneLeader),
                agreement: finding(Property::Agreement),
                convergence: finding(Property::Convergence),
            },
            end: self.overload(),
        }
    }
}
