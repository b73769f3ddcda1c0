//! Single facts about a run, by name. Lessons and exercises take every answer from here.

use crate::algorithms::Algorithm;
use crate::names::Named;
use crate::phrase::{Arg, Phrase, phrase};
use crate::protocol::{Kind, Role, Spec};
use crate::scenario::Id;
use crate::sim::{Property, Sim, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    Leader,
    Leaders,
    MaxLeaders,
    SettledAt,
    /// Of the kind with this name.
    Sent(&'static str),
    /// Of the kinds that textbooks count.
    Messages,
    Follows(Id),
    Role(Id),
    Verdict(Property),
}

pub const NAMES: &str = "leader, leaders, max_leaders, settled_at, sent, sent.KIND, follows.ID, role.ID, one_leader, agreement, convergence";
pub const NOBODY: &str = "nobody";

impl Fact {
    pub fn parse(name: &str) -> Option<Self> {
        let name = name.trim().to_ascii_lowercase();
        Some(match name.split_once('.').unwrap_or((&name, "")) {
            ("leader", "") => Self::Leader,
            ("leaders", "") => Self::Leaders,
            ("max_leaders", "") => Self::MaxLeaders,
            ("settled_at", "") => Self::SettledAt,
            ("sent", "") => Self::Messages,
            ("sent", kind) => Self::Sent(
                &Algorithm::all_kinds().into_iter().find(|it| it.label.name == kind.trim())?.label.name,
            ),
            ("follows", id) => Self::Follows(id.parse().ok()?),
            ("role", id) => Self::Role(id.parse().ok()?),
            _ => Self::Verdict(Property::parse(&name)?),
        })
    }

    /// A number, a name, or `nobody`. `None` if it is about a process that the run lacks.
    pub fn value(self, sim: &Sim) -> Option<String> {
        let plan = sim.plan();
        let process = |rank: Option<_>| rank.map_or(NOBODY.to_owned(), |rank| plan.id(rank).to_string());
        Some(match self {
            Self::Leader => process(sim.leader()),
            Self::Leaders => sim.in_role(Role::Leader).len().to_string(),
            Self::MaxLeaders => sim.max_leaders().to_string(),
            Self::SettledAt => sim.settled_at().to_string(),
            Self::Sent(name) => {
                plan.spec().kind_named(name).map_or(0, |kind| sim.count(kind).sent).to_string()
            }
            Self::Messages => sim.total(Kind::is_election).sent.to_string(),
            Self::Follows(id) => process(sim.belief(plan.rank(id)?).leader),
            Self::Role(id) => plan.spec().role(sim.belief(plan.rank(id)?).role).name.to_string(),
            Self::Verdict(property) => sim.verdict(property).name().to_owned(),
        })
    }

    pub fn can_be(self, value: &str) -> bool {
        match self {
            Self::Role(_) => {
                let busy_roles = Algorithm::gather(Algorithm::all(), |definition| definition.busy_roles);
                let spec = Spec { busy_roles: busy_roles.into_iter().cloned().collect(), ..Spec::default() };
                spec.roles().any(|role| spec.role(role).name == value)
            }
            Self::Verdict(_) => Verdict::parse(value).is_some(),
            _ => value == NOBODY || value.parse::<u32>().is_ok(),
        }
    }

    /// One of its values, for a reader.
    pub fn label(self, value: &str) -> Arg {
        match self {
            Self::Role(_) => Phrase::in_group("role", value).into(),
            Self::Verdict(_) => Phrase::in_group("verdict", value).into(),
            _ if value == NOBODY => phrase!("nobody").into(),
            _ => value.into(),
        }
    }
}
