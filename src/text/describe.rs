//! Sentences about how things stand, as opposed to what just happened.

use crate::phrase::{Arg, Phrase, phrase};
use crate::protocol::{Kind, Rank, Role, TimerSpec, Value};
use crate::scenario::edit::list_ids;
use crate::scenario::{Action, Event, NamedMessage};
use crate::sim::{Convergence, Links, MessageId, Packet, Plan, Property, Record, Sim};
use crate::text::narration::narrate;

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
    let (plan, detector) = (sim.plan(), sim.plan().scenario.detector());
    if let Some(caveat) = caveat(sim) {
        return Some(caveat);
    }
    if sim.is_alarming(Property::Convergence) {
        return Some(property(sim, Property::Convergence));
    }
    if sim.is_electing() || sim.total(Kind::is_election).in_flight() > 0 {
        return None;
    }
    if let Some(leader) = sim.leader() {
        let is_alone = sim.in_role(Role::Follower).is_empty();
        let sentence = if is_alone { phrase!("now.alone") } else { Phrase::of("now.leads", detector) };
        return Some(sentence.with(plan.id(leader)));
    }
    let mut beliefs = sim.beliefs().iter().filter(|state| state.role != Role::Down).map(|state| state.leader);
    let first = beliefs.next()?;
    match first {
        _ if beliefs.any(|other| other != first) => {
            sim.is_broken(Property::Agreement).then(|| disagreement(sim))
        }
        Some(gone) => Some(Phrase::of("now.unnoticed", detector).with(plan.id(gone))),
        None => Some(phrase!("now.nobody")),
    }
}

/// Why a run has come to rest where it has, if that is the algorithm's doing.
pub fn caveat(sim: &Sim) -> Option<Phrase> {
    let caveats = &sim.plan().spec().caveats;
    if !sim.is_settled() {
        None
    } else if sim.is_electing() {
        caveats.when_stalled.clone()
    } else {
        let is_divided = sim.has_healed() && sim.links().is_whole() && sim.is_broken(Property::Agreement);
        caveats.when_divided.clone().filter(|_| is_divided)
    }
}

/// A message's kind, and what it carries.
pub fn message(sim: &Sim, packet: &Packet) -> Phrase {
    let add = |name: Phrase, value: Value| match value {
        Value::Processes(ranks) => phrase!("message.carrying", name, list_ids(&sim.plan().ids_of(ranks), 8)),
        Value::Text(text) => phrase!("message.carrying", name, text),
    };
    sim.carried(packet).into_iter().fold(sim.plan().spec().kind(packet.kind).phrase("kind"), add)
}

/// An event of the script, without its time.
pub fn event(event: &Event) -> Phrase {
    let name = Phrase::of("event", event.action);
    match event.action {
        Action::Cut => name.with(event.from.unwrap_or_default()).with(event.to.unwrap_or_default()),
        Action::Partition => {
            let mut groups: Vec<_> =
                event.groups.iter().flatten().take(8).map(|ids| list_ids(ids, 6)).collect();
            // A lone group is split from all the rest.
            groups.extend((groups.len() == 1).then(|| "…".into()));
            name.with(groups.join(" | "))
        }
        _ => name.with(event.process.unwrap_or_default()),
    }
}

/// A message with its two ends. Once it has arrived, only its kind is known.
pub fn message_title(sim: &Sim, id: MessageId) -> Phrase {
    let plan = sim.plan();
    let name = sim
        .find(id)
        .map_or_else(|| plan.spec().kind(id.kind).phrase("kind"), |(_, packet)| message(sim, packet));
    phrase!("message.title", name, plan.id(id.from), plan.id(id.to))
}

/// A fault that has happened, without what came of it.
pub fn fault(plan: &Plan, record: &Record, action: Action) -> Phrase {
    match action {
        Action::Partition => narrate(plan, record),
        Action::Cut => Phrase::of("event", action).with(plan.id(record.process)).with(plan.id(record.other)),
        _ => Phrase::of("event", action).with(plan.id(record.process)),
    }
}

/// What the scenario does to one message.
pub fn fate(plan: &Plan, message: &NamedMessage) -> Phrase {
    let known = plan.spec().kind_named(&message.kind).map(|kind| plan.spec().kind(kind).phrase("kind"));
    let kind = known.unwrap_or_else(|| Phrase::in_group("kind", &message.kind));
    let name = phrase!("fate.message", kind, message.nth(), message.from, message.to);
    match (message.drop, message.latency) {
        (Some(true), _) => phrase!("fate.dropped", name),
        (_, Some(latency)) => phrase!("fate.timed", name, latency),
        _ => phrase!("fate.spared", name),
    }
}

/// A process's role, with whom it follows.
pub fn belief(sim: &Sim, rank: Rank) -> Phrase {
    let state = sim.belief(rank);
    match (state.role, state.leader) {
        (Role::Follower, Some(leader)) => phrase!("belief.follows", sim.plan().id(leader)),
        (Role::Follower, None) => phrase!("belief.nobody"),
        (role, _) => sim.plan().spec().role(role).phrase("role"),
    }
}

/// Why a process's belief is wrong, if it is.
pub fn mistake(sim: &Sim, rank: Rank) -> Option<Phrase> {
    let leader = sim.belief(rank).leader.filter(|_| sim.is_mistaken(rank))?;
    let key = match sim.belief(leader).role {
        Role::Down => "mistake.down",
        Role::Leader => "mistake.outranked",
        _ => "mistake.not-leading",
    };
    Some(phrase!(key, sim.plan().id(leader)))
}

/// Everything about one process, for its accessible name.
pub fn process(sim: &Sim, rank: Rank) -> Phrase {
    let mut state = sim.plan().spec().role(sim.belief(rank).role).phrase("role");
    if sim.belief(rank).role == Role::Follower {
        state = phrase!("list", state, belief(sim, rank));
    }
    if let Some(mistake) = mistake(sim, rank) {
        state = phrase!("list", state, mistake);
    }
    phrase!("process.state", sim.plan().id(rank), state)
}

/// Whom a process turns to in an election.
pub fn knowledge(plan: &Plan, rank: Rank) -> Phrase {
    match rank + 1..plan.ranks().end {
        _ if plan.is_ring() => {
            phrase!("knows.next", plan.id(plan.ring.next(rank)))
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
    let mut beliefs =
        plan.ranks().filter_map(|rank| Some([plan.id(rank), plan.id(sim.belief(rank).leader?)]));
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
pub fn short_timeouts(plan: &Plan) -> Vec<Phrase> {
    let warn = |timer: &TimerSpec| {
        timer.label.phrase("short").with(timer.length.to_string()).with(timer.must_exceed)
    };
    plan.short_timers().map(warn).collect()
}

/// What in the set-up will make the algorithm misbehave.
pub fn warnings(plan: &Plan) -> Vec<Phrase> {
    let lossy = plan.spec().caveats.when_lossy.clone().filter(|_| plan.scenario.network.loss > 0.0);
    short_timeouts(plan).into_iter().chain(lossy).collect()
}
