//! Walks a path of the search again, and writes down the faults and latencies that it chooses.

use std::collections::{HashMap, HashSet};

use super::model::{Broken, Choice, Model};
use super::step::Happening;
use super::world::World;
use crate::protocol::{Kind, Rank};
use crate::scenario::{Event, Ms, NamedMessage, Scenario, limits};
use crate::sim::Plan;

#[derive(Clone, Copy)]
struct Sent {
    kind: Kind,
    from: Rank,
    to: Rank,
    nth: u32,
    at: Ms,
}

pub(super) struct Replay {
    pub world: World,
    /// By the last transition.
    pub broken: Broken,
    pub now: Ms,
    events: Vec<Event>,
    messages: Vec<NamedMessage>,
    /// One for each of the world's flights.
    flying: Vec<Sent>,
    counts: HashMap<(Kind, Rank, Rank), u32>,
}

impl Replay {
    pub fn new(model: &mut Model) -> Self {
        let mut log = Vec::new();
        let (world, broken) = model.start_with(Some(&mut log));
        let (events, messages, flying, counts) = Default::default();
        let mut replay = Self { world, broken, now: 0, events, messages, flying, counts };
        log.into_iter().for_each(|happening| replay.write(&model.plan, happening));
        replay
    }

    pub fn take(&mut self, model: &mut Model, choice: Choice) {
        let mut log = Vec::new();
        self.broken = model.apply_with(&mut self.world, choice, Some(&mut log));
        log.into_iter().for_each(|happening| self.write(&model.plan, happening));
    }

    fn write(&mut self, plan: &Plan, happening: Happening) {
        match happening {
            Happening::Passed(gap) => self.now = (self.now + gap).min(limits::TIME_MS),
            Happening::Struck(action, rank) => self.events.push(Event::on(self.now, action, plan.id(rank))),
            Happening::Sent(kind, from, to) => {
                let count = self.counts.entry((kind, from, to)).or_default();
                *count += 1;
                self.flying.push(Sent { kind, from, to, nth: *count, at: self.now });
            }
            Happening::Landed(index, is_lost) => {
                let sent = self.flying.remove(index);
                self.messages.extend(entry(plan, sent, self.now - sent.at, is_lost));
            }
        }
    }

    pub fn has_room(&self) -> bool {
        self.messages.len() < limits::LIST_ENTRIES / 2
    }

    pub fn bytes(&self) -> usize {
        // The scenario, and the simulator's plan, are copies.
        4 * size_of_val(&*self.messages)
    }

    pub fn scenario(&self, model: &Model) -> Scenario {
        let mut scenario = model.plan.scenario.clone();
        scenario.events.extend_from_slice(&self.events);
        scenario.sort_events();
        let mut messages = self.messages.clone();
        for (&sent, &flight) in self.flying.iter().zip(&self.world.flights) {
            messages.extend(entry(&model.plan, sent, model.message(flight).latency.max(), false));
        }
        let decided: HashSet<_> = messages.iter().map(NamedMessage::key).collect();
        scenario.messages.retain(|given| !decided.contains(&given.key()));
        scenario.messages.extend(messages);
        scenario
    }
}

/// The entry for `messages`, if the simulator would not do this by itself.
fn entry(
    plan: &Plan,
    Sent { kind, from, to, nth, .. }: Sent,
    latency: Ms,
    is_lost: bool,
) -> Option<NamedMessage> {
    let given = plan.stream(kind, from, to).and_then(|index| plan.streams[index].fate(nth));
    (is_lost || given.is_some() || !plan.latency(from, to).is_fixed()).then(|| NamedMessage {
        kind: plan.spec().kind(kind).name.to_string(),
        from: plan.id(from),
        to: plan.id(to),
        nth: (nth > 1).then_some(nth),
        drop: if is_lost { Some(true) } else { given.and_then(|given| given.drop) },
        latency: Some(latency),
    })
}
