//! Turns the place where a violation was met into a short scenario that replays it.

use std::collections::VecDeque;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::model::{Broken, Choice, Model};
use super::search::Lead;
use super::step::Happening;
use super::store::{Key, Store};
use super::world::{Flight, World};
use crate::protocol::{Kind, Rank};
use crate::scenario::{Event, Ms, NamedMessage, Scenario, limits};
use crate::sim::{Property, Sim};

/// The scenario, and the time at which to stop and look.
pub(super) fn counterexample(
    model: &Model,
    store: &mut Store,
    property: Property,
    lead: Lead,
) -> (Scenario, Ms) {
    let mut replay = Replay::new(model);
    if let Some((before, fault)) = lead.last_fault {
        store.load(before, &mut replay.scratch);
        let faults = replay.scratch.head.faults;
        replay.go_to(store, faults, before);
        replay.take(fault);
    }
    let Some(unconverged) = lead.unconverged else {
        if !replay.broken.has(property) {
            replay.follow(store, 0, &|_, broken| broken.has(property));
        }
        let mut scenario = replay.scenario();
        let at = crate::sim::run(&scenario).0.broken_at(property).unwrap_or(replay.now);
        scenario.until = Some(at);
        return (scenario, at);
    };
    replay.go_to(store, 0, unconverged);
    let lap = replay.follow(store, 0, &|key, _| key == unconverged);
    let first_lap_end = replay.now;
    // The simulator calls a run stuck or restless only after a while, so go round until it does.
    let mut until = first_lap_end + model.plan.calm_ms();
    loop {
        while replay.now < until && replay.has_room() {
            let lap_start = replay.now;
            lap.iter().for_each(|&choice| replay.take(choice));
            if replay.now == lap_start {
                break;
            }
        }
        let scenario = Scenario { until: Some(until.min(limits::TIME_MS)), ..replay.scenario() };
        let sim: Sim = crate::sim::run(&scenario).0;
        if sim.is_broken(property) || !replay.has_room() || until >= limits::TIME_MS {
            let at =
                if sim.is_settled() { sim.last_activity() + model.plan.calm_ms() } else { first_lap_end };
            return (scenario, at.min(until));
        }
        until = until.saturating_mul(2);
    }
}

/// Walks a path again, writing down the faults and latencies that it chooses.
struct Replay<'a> {
    model: &'a Model,
    world: World,
    scratch: World,
    broken: Broken,
    now: Ms,
    events: Vec<Event>,
    messages: Vec<NamedMessage>,
    /// For each message in flight, its name and when it was sent.
    flying: Vec<(NamedMessage, Ms)>,
    sent: HashMap<Key, u32, FixedState>,
}

impl<'a> Replay<'a> {
    fn new(model: &'a Model) -> Self {
        let mut log = Vec::new();
        let (world, broken) = model.start_with(Some(&mut log));
        let (scratch, events, messages, flying, sent) = Default::default();
        let mut replay = Self { model, world, scratch, broken, now: 0, events, messages, flying, sent };
        log.into_iter().for_each(|happening| replay.write(happening));
        replay
    }

    fn go_to(&mut self, store: &mut Store, most_faults: u16, goal: Key) {
        if store.key(&mut self.world) != goal {
            self.follow(store, most_faults, &|key, _| key == goal);
        }
    }

    /// Takes the shortest path to a transition that satisfies `is_goal`, and returns it.
    fn follow(
        &mut self,
        store: &mut Store,
        most_faults: u16,
        is_goal: &dyn Fn(Key, Broken) -> bool,
    ) -> Vec<Choice> {
        // Each entry: the entry that it came from, and by which choice.
        let mut tree = vec![(0, Choice::Proceed)];
        let mut queue = VecDeque::from([(store.key(&mut self.world), 0u32)]);
        let (mut seen, mut next, mut choices) = (super::store::Seen::new(), World::default(), Vec::new());
        'search: while let Some((key, entry)) = queue.pop_front() {
            store.load(key, &mut self.scratch);
            choices.extend(self.model.free_choices(&self.scratch));
            if self.scratch.head.faults < most_faults {
                self.model.add_fault_choices(&self.scratch, &mut choices);
            }
            for choice in choices.drain(..) {
                next.copy_from(&self.scratch);
                let broken = self.model.apply(&mut next, choice);
                let key = store.key(&mut next);
                if is_goal(key, broken) {
                    tree.push((entry, choice));
                    break 'search;
                } else if seen.insert(key) {
                    queue.push_back((key, tree.len() as u32));
                    tree.push((entry, choice));
                }
            }
        }
        let back = std::iter::successors(tree.last(), |(from, _)| (*from > 0).then(|| &tree[*from as usize]));
        let mut path: Vec<Choice> = back.map(|&(_, choice)| choice).collect();
        path.reverse();
        path.iter().for_each(|&choice| self.take(choice));
        path
    }

    fn take(&mut self, choice: Choice) {
        let mut log = Vec::new();
        self.broken = self.model.apply_with(&mut self.world, choice, Some(&mut log));
        log.into_iter().for_each(|happening| self.write(happening));
    }

    fn write(&mut self, happening: Happening) {
        let plan = &self.model.plan;
        match happening {
            Happening::Passed(gap) => self.now += gap,
            Happening::Struck(action, rank) => self.events.push(Event::on(self.now, action, plan.id(rank))),
            Happening::Sent(kind, from, to) => {
                let nth = Some(self.count(kind, from, to)).filter(|&nth| nth > 1);
                let (from, to) = (plan.id(from), plan.id(to));
                self.flying.push((NamedMessage { kind, from, to, nth, drop: None, latency: None }, self.now));
            }
            Happening::Landed(index, is_lost) => {
                let (message, sent_at) = self.flying.remove(index);
                self.messages.extend(self.fate(message, self.now - sent_at, is_lost));
            }
        }
    }

    fn count(&mut self, kind: Kind, from: Rank, to: Rank) -> u32 {
        let sent = self.sent.entry(Flight::new(kind, from, to, 0).0).or_default();
        *sent += 1;
        *sent
    }

    /// The entry for `messages`, if the simulator would not do this by itself.
    fn fate(&self, message: NamedMessage, latency: Ms, is_lost: bool) -> Option<NamedMessage> {
        let plan = &self.model.plan;
        let given = plan.scenario.messages.iter().find(|given| given.key() == message.key());
        let varies = !plan.latency(plan.rank(message.from)?, plan.rank(message.to)?).is_fixed();
        let drop = if is_lost { Some(true) } else { given.and_then(|given| given.drop) };
        (varies || is_lost || given.is_some()).then_some(NamedMessage {
            drop,
            latency: Some(latency),
            ..message
        })
    }

    fn has_room(&self) -> bool {
        self.messages.len() < limits::LIST_ENTRIES / 2
    }

    fn scenario(&self) -> Scenario {
        let mut scenario = Scenario { until: Some(self.now), ..self.model.plan.scenario.clone() };
        scenario.events.extend_from_slice(&self.events);
        scenario.sort_events();
        let mut messages = self.messages.clone();
        for ((message, _), &flight) in self.flying.iter().zip(&self.world.flights) {
            messages.extend(self.fate(message.clone(), self.model.latency(Flight(flight)).max(), false));
        }
        scenario.messages.retain(|given| messages.iter().all(|message| message.key() != given.key()));
        scenario.messages.extend(messages);
        scenario
    }
}
