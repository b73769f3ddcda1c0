//! Turns the place where a violation was met into a short scenario that replays it.

use std::collections::VecDeque;

use super::Violation;
use super::meter::{Budget, EFFORT_PER_LOOK, Meter};
use super::model::{Broken, Choice, Model};
use super::replay::Replay;
use super::store::{Key, Seen, Store};
use super::world::World;
use crate::scenario::{Ms, Scenario, limits};
use crate::sim::{Property, Sim};

/// The effort that the very shortest path is worth.
const SHORTEST_PATH_EFFORT: usize = 1 << 17;

/// Where a violation was met.
pub(super) struct Lead {
    pub property: Property,
    /// The state before the last fault, and that fault.
    pub last_fault: Option<(Key, Choice)>,
    /// For `convergence`: a state on the cycle that has not converged.
    pub unconverged: Option<Key>,
}

/// Where a path may go.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// Through states with up to this many faults, all of which the search has finished with.
    EarlierLayers(u8),
    /// Anywhere without a fault. That may have no end, so it gives up after a while.
    Nearby,
    /// Through the states that the search has seen since the last fault.
    Seen,
}

/// Whatever here returns `None` has run out of a budget, and the meter says which.
pub(super) struct Witness<'a, 'watch> {
    pub model: &'a mut Model,
    pub store: &'a mut Store,
    pub seen: &'a Seen,
    pub meter: &'a mut Meter<'watch>,
    /// What the search holds besides the model and the store.
    pub held_bytes: usize,
}

impl Witness<'_, '_> {
    pub fn follow(mut self, Lead { property, last_fault, unconverged }: Lead) -> Option<Violation> {
        let mut replay = Replay::new(self.model);
        if let Some((before, fault)) = last_fault {
            let mut world = World::default();
            self.store.load(before, &mut world);
            if self.store.key(&mut replay.world) != before {
                let path =
                    self.path(&mut replay.world, Reach::EarlierLayers(world.head.faults), &|key, _| {
                        key == before
                    })?;
                self.walk(&mut replay, &path)?;
            }
            self.walk(&mut replay, &[fault])?;
        }
        let faults = replay.world.head.faults.into();
        let Some(unconverged) = unconverged else {
            if !replay.broken.has(property) {
                self.go(&mut replay, &|_, broken| broken.has(property))?;
            }
            let scenario = replay.scenario(self.model);
            let at = self.simulate(&scenario, replay.now)?.broken_at(property).unwrap_or(replay.now);
            let counterexample = Scenario { until: Some(at), ..scenario };
            return Some(Violation { counterexample, faults, at, repeats_every: None });
        };
        if self.store.key(&mut replay.world) != unconverged {
            self.go(&mut replay, &|key, _| key == unconverged)?;
        }
        let lap_start = replay.now;
        let lap = self.go(&mut replay, &|key, _| key == unconverged)?;
        let (lap_ms, lap_end) = (replay.now - lap_start, replay.now);
        let (counterexample, sim) = self.go_round(&mut replay, &lap)?;
        Some(if sim.is_settled() {
            let at = (sim.last_activity() + sim.plan().spec().calm_ms).min(sim.now());
            Violation { counterexample, faults, at, repeats_every: None }
        } else {
            Violation { counterexample, faults, at: lap_end, repeats_every: Some(lap_ms) }
        })
    }

    /// The simulator calls a run stuck or restless only after a while, so this goes round until it does.
    fn go_round(&mut self, replay: &mut Replay, lap: &[Choice]) -> Option<(Scenario, Sim)> {
        let mut until = (replay.now + self.model.plan.spec().calm_ms).min(limits::TIME_MS);
        loop {
            let mut lap_start = None;
            while replay.now < until && replay.has_room() && lap_start != Some(replay.now) {
                lap_start = Some(replay.now);
                self.walk(replay, lap)?;
            }
            let scenario = Scenario { until: Some(until), ..replay.scenario(self.model) };
            let sim = self.simulate(&scenario, until)?;
            if sim.is_broken(Property::Convergence) || !replay.has_room() || until == limits::TIME_MS {
                return Some((scenario, sim));
            }
            until = (2 * until).clamp(1, limits::TIME_MS);
        }
    }

    /// Takes a short path, without a fault, to a transition that satisfies `is_goal`, and returns it.
    fn go(&mut self, replay: &mut Replay, is_goal: &dyn Fn(Key, Broken) -> bool) -> Option<Vec<Choice>> {
        let shortest = self.path(&mut replay.world, Reach::Nearby, is_goal);
        let path = shortest.or_else(|| self.path(&mut replay.world, Reach::Seen, is_goal))?;
        self.walk(replay, &path)?;
        Some(path)
    }

    fn walk(&mut self, replay: &mut Replay, path: &[Choice]) -> Option<()> {
        path.iter().try_for_each(|&choice| {
            replay.take(self.model, choice);
            self.spend(replay.world.effort(), || replay.bytes())
        })
    }

    /// Breadth first.
    fn path(
        &mut self,
        from: &mut World,
        reach: Reach,
        is_goal: &dyn Fn(Key, Broken) -> bool,
    ) -> Option<Vec<Choice>> {
        // Each entry: the entry that it came from, and by which choice.
        let mut tree = vec![(0, Choice::Proceed)];
        let mut queue = VecDeque::from([(self.store.key(from), 0u32)]);
        let (mut visited, mut world, mut next) = (Seen::new(), World::default(), World::default());
        let (mut choices, mut effort) = (Vec::new(), 0);
        while reach != Reach::Nearby || effort < SHORTEST_PATH_EFFORT {
            let (key, entry) = queue.pop_front()?;
            self.store.load(key, &mut world);
            choices.extend(self.model.free_choices(&world));
            if matches!(reach, Reach::EarlierLayers(most) if world.head.faults < most) {
                self.model.add_fault_choices(&world, &mut choices);
            }
            for choice in choices.drain(..) {
                next.copy_from(&world);
                let broken = self.model.apply(&mut next, choice);
                let key = self.store.key(&mut next);
                if is_goal(key, broken) {
                    let back = std::iter::successors(Some((entry, choice)), |&(from, _)| {
                        (from > 0).then(|| tree[from as usize])
                    });
                    let mut path: Vec<Choice> = back.map(|(_, choice)| choice).collect();
                    path.reverse();
                    return Some(path);
                }
                if (reach != Reach::Seen || self.seen.contains(key)) && visited.insert(key) {
                    queue.push_back((key, tree.len() as u32));
                    tree.push((entry, choice));
                }
                effort += next.effort();
                self.spend(next.effort(), || {
                    visited.bytes()
                        + size_of::<(u32, Choice)>() * tree.capacity()
                        + size_of::<(Key, u32)>() * queue.capacity()
                })?;
            }
        }
        None
    }

    fn simulate(&mut self, scenario: &Scenario, until: Ms) -> Option<Sim> {
        if scenario.messages.len().max(scenario.events.len()) > limits::LIST_ENTRIES {
            self.meter.spent = Some(Budget::Size);
            return None;
        }
        let mut sim = Sim::new(scenario);
        while !sim.advance(until, sim.steps() + EFFORT_PER_LOOK as u32, None) && sim.limit().is_none() {
            self.spend(EFFORT_PER_LOOK, || sim.bytes())?;
        }
        Some(sim)
    }

    fn spend(&mut self, effort: usize, own_bytes: impl FnOnce() -> usize) -> Option<()> {
        if self.meter.add(effort) {
            let bytes = own_bytes() + self.held_bytes + self.store.bytes() + self.model.reactions.bytes();
            self.meter.look(bytes, self.store.is_full());
        }
        self.meter.spent.is_none().then_some(())
    }
}
