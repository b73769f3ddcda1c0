//! Sentences about how things stand, as opposed to what just happened.

use crate::phrase::{Arg, Phrase, phrase};
use crate::protocol::{Rank, Role, Timeout};
use crate::scenario::Ms;
use crate::scenario::edit::list_ids;
use crate::sim::{Convergence, Links, Plan, Property, Sim};

fn list(plan: &Plan, ranks: impl IntoIterator<Item = Rank>) -> String {
    list_ids(&plan.ids_of(ranks), 6)
}

/// A few words on who leads.
pub fn status(sim: &Sim) -> Phrase {
    let plan = sim.plan();
    match (sim.leader(), sim.in_role(Role::Leader).as_slice()) {
        (Some(leader), _) => phrase!("status.leader", plan.id(leader)),
        _ if sim.highest_live().is_none() => phrase!("status.all-down"),
        (_, rivals @ [_, _, ..]) => {
            phrase!("status.rivals", rivals.len(), list(plan, rivals.iter().copied()))
        }
        _ if sim.is_settled() => phrase!("status.stuck"),
        (_, &[leader]) => phrase!("status.partly", plan.id(leader)),
        _ if sim.is_electing() => phrase!("status.electing"),
        _ => phrase!("status.no-leader"),
    }
}

/// What to say when nothing has happened lately, if there is anything to say.
pub fn situation(sim: &Sim) -> Option<Phrase> {
    let (plan, protocol) = (sim.plan(), &sim.plan().protocol);
    let is_stalled = sim.is_electing() && sim.is_settled();
    if is_stalled && !protocol.algorithm.tolerates_crashes() {
        return Some(phrase!("now.ring-stalled"));
    }
    if sim.is_alarming(Property::Convergence) {
        return Some(property(sim, Property::Convergence));
    }
    if sim.is_electing() || sim.counts().election_in_flight() > 0 {
        return None;
    }
    if let Some(leader) = sim.leader() {
        let is_alone = sim.in_role(Role::Follower).is_empty();
        let sentence =
            if is_alone { phrase!("now.alone") } else { Phrase::of("now.leads", protocol.detector) };
        return Some(sentence.with(plan.id(leader)));
    }
    let mut beliefs = sim.states().iter().filter(|state| state.role != Role::Down).map(|state| state.leader);
    let first = beliefs.next()?;
    match first {
        _ if beliefs.any(|other| other != first) => {
            sim.is_broken(Property::Agreement).then(|| disagreement(sim))
        }
        Some(gone) => Some(Phrase::of("now.unnoticed", protocol.detector).with(plan.id(gone))),
        None => Some(phrase!("now.nobody")),
    }
}

/// A process's role, with whom it follows.
pub fn belief(sim: &Sim, rank: Rank) -> Phrase {
    let state = sim.state(rank);
    match (state.role, state.leader) {
        (Role::Follower, Some(leader)) => phrase!("belief.follows", sim.plan().id(leader)),
        (Role::Follower, None) => phrase!("belief.nobody"),
        (role, _) => Phrase::of("role", role),
    }
}

/// Why a process's belief is wrong, if it is.
pub fn mistake(sim: &Sim, rank: Rank) -> Option<Phrase> {
    let leader = sim.state(rank).leader.filter(|_| sim.is_mistaken(rank))?;
    let key = match sim.state(leader).role {
        Role::Down => "mistake.down",
        Role::Leader => "mistake.outranked",
        _ => "mistake.not-leading",
    };
    Some(phrase!(key, sim.plan().id(leader)))
}

/// Everything about one process, for its accessible name.
pub fn process(sim: &Sim, rank: Rank) -> Phrase {
    let mut state = Phrase::of("role", sim.state(rank).role);
    if sim.state(rank).role == Role::Follower {
        state = phrase!("list", state, belief(sim, rank));
    }
    if let Some(mistake) = mistake(sim, rank) {
        state = phrase!("list", state, mistake);
    }
    phrase!("process.state", sim.plan().id(rank), state)
}

/// Whom a process can send an ELECTION to.
pub fn knowledge(plan: &Plan, rank: Rank) -> Phrase {
    match rank + 1..plan.ranks().end {
        _ if plan.protocol.algorithm.uses_ring() => {
            phrase!("knows.next", plan.id(plan.protocol.ring.next(rank)))
        }
        stronger if stronger.is_empty() => phrase!("knows.none"),
        stronger => phrase!("knows.stronger", list(plan, stronger)),
    }
}

/// How one property stands at this moment.
pub fn property(sim: &Sim, property: Property) -> Phrase {
    let plan = sim.plan();
    match (property, sim.is_broken(property), sim.broken_at(property)) {
        (Property::Convergence, ..) => {
            let top = sim.highest_live().map_or(phrase!("nobody").into(), |rank| Arg::from(plan.id(rank)));
            let standing = sim.convergence();
            let is_empty = standing == Convergence::Reached && sim.highest_live().is_none();
            if is_empty { phrase!("status.all-down") } else { Phrase::of("convergence", standing).with(top) }
        }
        (Property::OneLeader, true, _) => phrase!("broken.one_leader", list(plan, sim.in_role(Role::Leader))),
        (Property::Agreement, true, _) => disagreement(sim),
        (_, false, Some(at)) => phrase!("broken.earlier", at),
        (_, false, None) => phrase!("broken.never"),
    }
}

fn disagreement(sim: &Sim) -> Phrase {
    let plan = sim.plan();
    let mut beliefs = plan.ranks().filter_map(|rank| Some([plan.id(rank), plan.id(sim.state(rank).leader?)]));
    let [one, its_leader] = beliefs.next().unwrap_or_default();
    let [other, another_leader] = beliefs.find(|[_, leader]| *leader != its_leader).unwrap_or_default();
    phrase!("broken.agreement", one, its_leader, other, another_leader)
}

/// A partition as `1, 2 | 3, 4`.
pub fn groups(plan: &Plan, links: &Links) -> String {
    let group = |number| list(plan, plan.ranks().filter(|&rank| links.group(rank) == Some(number)));
    let shown: Vec<String> = (0..links.group_count().min(8)).map(group).collect();
    shown.join(" | ") + if links.group_count() > 8 { " | …" } else { "" }
}

/// The timeouts that are too short, each with the condition that it breaks.
pub fn warnings(plan: &Plan) -> Vec<Phrase> {
    let warn = |(timeout, bound): (Timeout, Ms)| {
        Phrase::of("short", timeout).with(plan.durations.length(timeout).to_string()).with(bound)
    };
    plan.short_timeouts().into_iter().map(warn).collect()
}
