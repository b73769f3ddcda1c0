//! What a run came to.

use serde::Serialize;

use super::{End, Property, Sim, Verdict};
use crate::protocol::{Kind, Role};
use crate::scenario::{Id, Ms, Scenario, format_type};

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
        pub sent: ByKind,
        pub delivered: ByKind,
        /// In ascending id order.
        pub processes: Vec<Belief>,
        pub properties: Findings,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub end: Option<End>,
    }

    /// A kind with a count of zero is left out.
    pub struct ByKind {
        #[serde(default, skip_serializing_if = "is_zero")]
        pub election: u32,
        #[serde(default, skip_serializing_if = "is_zero")]
        pub ok: u32,
        #[serde(default, skip_serializing_if = "is_zero")]
        pub coordinator: u32,
        #[serde(default, skip_serializing_if = "is_zero")]
        pub heartbeat: u32,
        #[serde(default, skip_serializing_if = "is_zero")]
        pub ping: u32,
        #[serde(default, skip_serializing_if = "is_zero")]
        pub pong: u32,
        #[serde(default, skip_serializing_if = "is_zero")]
        pub ack: u32,
    }

    pub struct Belief {
        pub id: Id,
        pub role: Role,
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

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl From<[u32; Kind::COUNT]> for ByKind {
    fn from([election, ok, coordinator, heartbeat, ping, pong, ack]: [u32; Kind::COUNT]) -> Self {
        Self { election, ok, coordinator, heartbeat, ping, pong, ack }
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
        let id = |rank| self.host.plan.id(rank);
        let finding = |property| Finding { verdict: self.verdict(property), at: self.broken_at(property) };
        let beliefs = self.host.plan.ids.iter().zip(self.states());
        Report {
            leader: self.leader().map(id),
            settled_at: self.settled_at(),
            max_leaders: self.max_leaders(),
            sent: self.counts().sent.into(),
            delivered: self.counts().delivered.into(),
            processes: beliefs
                .map(|(&own, state)| Belief { id: own, role: state.role, leader: state.leader.map(id) })
                .collect(),
            properties: Findings {
                one_leader: finding(Property::OneLeader),
                agreement: finding(Property::Agreement),
                convergence: finding(Property::Convergence),
            },
            end: self.limit().filter(|end| end.reason != super::Ending::TimeLimit),
        }
    }
}
