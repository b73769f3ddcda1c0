//! Single facts about a run, by name. Lessons and exercises take every answer from here.

use crate::names::Named;
use crate::phrase::{Arg, Phrase, phrase};
use crate::protocol::{Kind, Role};
use crate::scenario::Id;
use crate::sim::{Property, Sim, Verdict};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    Leader,
    Leaders,
    MaxLeaders,
    SettledAt,
    Sent(Kind),
    /// ELECTIONs, OKs and COORDINATORs together.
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
            ("sent", kind) => Self::Sent(Kind::parse(kind)?),
            ("follows", id) => Self::Follows(id.parse().ok()?),
            ("role", id) => Self::Role(id.parse().ok()?),
            _ => Self::Verdict(Property::parse(&name)?),
        })
    }

    /// A number, a name, or `nobody`. `None` if it is about a process that the run lacks.
    pub fn value(self, sim: &Sim) -> Option<String> {
        let plan = sim.plan();
        let process = |rank: Option<_>| rank.map_or(NOBODY.to_owned(), |rank| plan.id(rank).to_string());
        let sent = |kind: Kind| sim.counts().sent[kind.index()];
        Some(match self {
            Self::Leader => process(sim.leader()),
            Self::Leaders => sim.in_role(Role::Leader).len().to_string(),
            Self::MaxLeaders => sim.max_leaders().to_string(),
            Self::SettledAt => sim.settled_at().to_string(),
            Self::Sent(kind) => sent(kind).to_string(),
            Self::Messages => (sent(Kind::Election) + sent(Kind::Ok) + sent(Kind::Coordinator)).to_string(),
            Self::Follows(id) => process(sim.state(plan.rank(id)?).leader),
            Self::Role(id) => sim.state(plan.rank(id)?).role.name().to_owned(),
            Self::Verdict(property) => sim.verdict(property).name().to_owned(),
        })
    }

    pub fn can_be(self, value: &str) -> bool {
        match self {
            Self::Role(_) => Role::NAMES.contains(&value),
            Self::Verdict(_) => Verdict::NAMES.contains(&value),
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
