//! The choices open in each state.

use super::reactions::{Cause, Message, Reactions};
use super::step::{Happening, Step};
use super::world::{Flight, World};
use super::{Bounds, FaultKind};
use crate::protocol::{Belief, Rank};
use crate::scenario::{Action, Ms};
use crate::sim::{Links, Plan, Property, meaning};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// No more faults in this millisecond.
    Proceed,
    Deliver,
    Later,
    Lose,
    Fault(Action, Rank),
}

/// The safety properties that some event of a transition broke.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Broken {
    pub one_leader: bool,
    pub agreement: bool,
}

impl Broken {
    pub fn has(self, property: Property) -> bool {
        match property {
            Property::OneLeader => self.one_leader,
            Property::Agreement => self.agreement,
            Property::Convergence => false,
        }
    }
}

pub struct Model {
    pub(super) plan: Plan,
    pub(super) bounds: Bounds,
    pub(super) reactions: Reactions,
    pub(super) is_fifo: bool,
    /// The links after each number of scripted events.
    links: Vec<Links>,
    /// The faults that may be done to a process.
    actions: Vec<Action>,
    loses: bool,
}

impl Model {
    pub(super) fn of(plan: Plan, bounds: Bounds) -> Self {
        let mut links = vec![Links::default()];
        for fault in &plan.script {
            let mut next = links[links.len() - 1].clone();
            next.apply(fault, plan.ids.len());
            links.push(next);
        }
        let actions = [
            (FaultKind::Crash, Action::Crash),
            (FaultKind::Recover, Action::Recover),
            (FaultKind::Suspect, Action::Notice),
        ];
        Self {
            reactions: Reactions::new(&plan),
            is_fifo: plan.scenario.network.is_fifo(),
            actions: actions
                .into_iter()
                .filter(|(kind, _)| bounds.kinds.contains(kind))
                .map(|it| it.1)
                .collect(),
            loses: bounds.kinds.contains(&FaultKind::Lose),
            links,
            plan,
            bounds,
        }
    }

    pub fn start(&mut self) -> (World, Broken) {
        self.start_with(None)
    }

    pub(super) fn start_with(&mut self, log: Option<&mut Vec<Happening>>) -> (World, Broken) {
        let mut world =
            World { words: vec![0; self.plan.ids.len() + self.plan.streams.len()], ..World::default() };
        let live = self.plan.live_at_start();
        let mut step = Step::new(self, &mut world, log);
        for rank in live {
            step.give(rank, Cause::Boot(rank));
        }
        step.run_script(false);
        let broken = step.broken;
        (world, broken)
    }

    /// The choices that cost no fault. There is always one.
    pub fn free_choices(&self, world: &World) -> &'static [Choice] {
        match world.head.deciding.map(|index| world.flights[index as usize]) {
            None => &[Choice::Proceed],
            Some(flight) if flight.age == self.message(flight).latency.max() => &[Choice::Deliver],
            Some(_) => &[Choice::Deliver, Choice::Later],
        }
    }

    pub fn add_fault_choices(&mut self, world: &World, choices: &mut Vec<Choice>) {
        if let Some(index) = world.head.deciding {
            choices.extend(self.may_lose(world, world.flights[index as usize]).then_some(Choice::Lose));
        } else if self.has_faults_left(world) && world.head.clock.is_multiple_of(self.bounds.tick) {
            // The strongest first, so that the first counterexample found is the one that textbooks tell.
            for rank in self.plan.ranks().rev() {
                let state = world.words[usize::from(rank)];
                for &action in &self.actions {
                    if meaning::stimulus(action, self.reactions.belief(state).role).is_none() {
                        continue;
                    }
                    let reaction = self.reactions.to(&self.plan, state, Cause::Fault(rank, action));
                    let is_ignored = reaction.state == state
                        && reaction.sent.is_empty()
                        && reaction.timer_changes.is_empty();
                    choices.extend((!is_ignored).then_some(Choice::Fault(action, rank)));
                }
            }
        }
    }

    pub fn apply(&mut self, world: &mut World, choice: Choice) -> Broken {
        self.apply_with(world, choice, None)
    }

    pub(super) fn apply_with(
        &mut self,
        world: &mut World,
        choice: Choice,
        log: Option<&mut Vec<Happening>>,
    ) -> Broken {
        let index = world.head.deciding.take().unwrap_or(0) as usize;
        world.head.faults += u8::from(matches!(choice, Choice::Lose | Choice::Fault(..)));
        let may_strike_again = matches!(choice, Choice::Fault(..)) && self.has_faults_left(world);
        let mut step = Step::new(self, world, log);
        match choice {
            Choice::Proceed | Choice::Later => {}
            Choice::Deliver | Choice::Lose => step.land(index, choice == Choice::Lose),
            Choice::Fault(action, rank) => {
                step.note(Happening::Struck(action, rank));
                step.strike(action, rank);
            }
        }
        if !may_strike_again {
            step.finish_millisecond(index + usize::from(choice == Choice::Later));
        }
        let Step { broken, had_converged, .. } = step;
        world.head.has_wavered = had_converged == Some(true) && meaning::has_converged(self.beliefs(world));
        broken
    }

    /// `convergence` promises nothing unless the script leaves every link working.
    pub fn promises(&self, property: Property) -> bool {
        property != Property::Convergence || self.links.last().is_some_and(Links::is_whole)
    }

    pub fn has_converged(&self, world: &World) -> bool {
        !world.head.has_wavered && meaning::has_converged(self.beliefs(world))
    }

    /// By rank.
    pub(super) fn beliefs(
        &self,
        world: &World,
    ) -> impl DoubleEndedIterator<Item = Belief> + ExactSizeIterator {
        world.words[..self.plan.ids.len()].iter().map(|&state| self.reactions.belief(state))
    }

    pub(super) fn has_faults_left(&self, world: &World) -> bool {
        u32::from(world.head.faults) < self.bounds.faults
    }

    pub(super) fn message(&self, flight: Flight) -> &Message {
        self.reactions.message(flight.message)
    }

    pub(super) fn can_reach(&self, world: &World, flight: Flight) -> bool {
        let &Message { from, to, fate, .. } = self.message(flight);
        let receiver = self.reactions.belief(world.words[usize::from(to)]).role;
        let links = &self.links[usize::from(world.head.script_cursor)];
        fate.is_none_or(|fate| fate.drop != Some(true))
            && meaning::arrival(links, from, to, receiver).is_none()
    }

    pub(super) fn may_lose(&self, world: &World, flight: Flight) -> bool {
        self.loses && self.has_faults_left(world) && self.can_reach(world, flight)
    }

    /// How long until the message is next at an age on the grid; 0 if it is now.
    pub(super) fn wait(&self, flight: Flight) -> Ms {
        let (age, latency) = (flight.age, self.message(flight).latency);
        match age.checked_sub(latency.min()) {
            None => latency.min() - age,
            Some(0) => 0,
            Some(over) => (over.next_multiple_of(self.bounds.tick) - over).min(latency.max() - age),
        }
    }
}
