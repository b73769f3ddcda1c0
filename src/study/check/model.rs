//! The choices open in each state.

use super::step::{Happening, Step};
use super::world::{Belief, Flight, Notes, World};
use super::{Bounds, FaultKind};
use crate::protocol::{Input, Rank, Role};
use crate::scenario::{Action, Ms, Span};
use crate::sim::{Links, Plan, Property};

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
pub struct Broken(pub(super) u8);

impl Broken {
    pub fn has(self, property: Property) -> bool {
        self.0 & 1 << property as u8 != 0
    }

    pub fn any(self) -> bool {
        self.0 != 0
    }
}

pub struct Model {
    pub(super) plan: Plan,
    pub(super) bounds: Bounds,
    pub(super) notes: Notes,
    pub(super) count: usize,
    /// The links after each number of scripted events.
    links: Vec<Links>,
    /// By sender and receiver.
    latencies: Vec<Span>,
    pub(super) is_fifo: bool,
    may: [bool; 4],
}

impl Model {
    pub(super) fn of(plan: Plan, bounds: Bounds) -> Self {
        let count = plan.ids.len();
        let mut links = vec![Links::default()];
        for fault in &plan.script {
            let mut next = links[links.len() - 1].clone();
            next.apply(fault, count);
            links.push(next);
        }
        let latencies =
            (0..count * count).map(|link| plan.latency((link / count) as Rank, (link % count) as Rank));
        Self {
            latencies: latencies.collect(),
            is_fifo: plan.scenario.network.is_fifo(),
            may: [FaultKind::Crash, FaultKind::Recover, FaultKind::Suspect, FaultKind::Lose]
                .map(|kind| bounds.kinds.contains(&kind)),
            notes: Notes::default(),
            count,
            links,
            plan,
            bounds,
        }
    }

    pub fn start(&self) -> (World, Broken) {
        self.start_with(None)
    }

    pub(super) fn start_with(&self, log: Option<&mut Vec<Happening>>) -> (World, Broken) {
        let mut world = World { words: vec![0; self.count + self.plan.streams.len()], ..World::default() };
        let mut step = Step::new(self, &mut world, log);
        for rank in self.plan.live_at_start() {
            step.give(rank, Input::Boot(self.plan.leader));
        }
        step.run_script(false);
        let broken = step.broken;
        (world, broken)
    }

    /// The choices that cost no fault. There is always one.
    #[inline]
    pub fn free_choices(&self, world: &World) -> &'static [Choice] {
        match world.head.deciding.map(|index| Flight(world.flights[index as usize])) {
            None => &[Choice::Proceed],
            Some(flight) if flight.age() == self.latency(flight).max() => &[Choice::Deliver],
            Some(_) => &[Choice::Deliver, Choice::Later],
        }
    }

    pub fn add_fault_choices(&self, world: &World, choices: &mut Vec<Choice>) {
        if let Some(index) = world.head.deciding {
            choices
                .extend(self.may_lose(world, Flight(world.flights[index as usize])).then_some(Choice::Lose));
        } else if self.has_faults_left(world) && world.head.clock.is_multiple_of(self.bounds.tick) {
            let [crash, recover, suspect, _] = self.may;
            // The strongest first, so that the first counterexample found is the one that textbooks tell.
            for rank in self.plan.ranks().rev() {
                let role = Belief(world.words[usize::from(rank)]).role();
                let mut offer =
                    |is_open: bool, action| choices.extend(is_open.then_some(Choice::Fault(action, rank)));
                offer(crash && role != Role::Down, Action::Crash);
                offer(recover && role == Role::Down, Action::Recover);
                offer(suspect && role == Role::Follower, Action::Notice);
            }
        }
    }

    #[inline]
    pub fn apply(&self, world: &mut World, choice: Choice) -> Broken {
        self.apply_with(world, choice, None)
    }

    pub(super) fn apply_with(
        &self,
        world: &mut World,
        choice: Choice,
        log: Option<&mut Vec<Happening>>,
    ) -> Broken {
        let index = world.head.deciding.take().unwrap_or(0) as usize;
        world.head.faults += u16::from(matches!(choice, Choice::Lose | Choice::Fault(..)));
        let mut step = Step::new(self, world, log);
        match choice {
            Choice::Proceed | Choice::Later => {}
            Choice::Deliver | Choice::Lose => step.land(index, choice == Choice::Lose),
            Choice::Fault(action, rank) => {
                step.note(Happening::Struck(action, rank));
                step.strike(action, rank);
            }
        }
        if !matches!(choice, Choice::Fault(..)) || !self.has_faults_left(step.world) {
            step.finish_millisecond(index + usize::from(choice == Choice::Later));
        }
        step.world.head.has_wavered = step.had_converged == Some(true) && self.follows_strongest(step.world);
        step.broken
    }

    /// Whether the script leaves every link working. If not, `convergence` promises nothing.
    pub fn ends_whole(&self) -> bool {
        self.links.last().is_some_and(Links::is_whole)
    }

    #[inline]
    pub fn has_converged(&self, world: &World) -> bool {
        !world.head.has_wavered && self.follows_strongest(world)
    }

    /// Whether every live process follows the highest live one.
    #[inline]
    pub(super) fn follows_strongest(&self, world: &World) -> bool {
        let live = || {
            world.words[..self.count].iter().map(|&word| Belief(word)).filter(|it| it.role() != Role::Down)
        };
        let top = world.words[..self.count].iter().rposition(|&word| Belief(word).role() != Role::Down);
        live().all(|belief| belief.leader().map(usize::from) == top)
    }

    #[inline(always)]
    pub(super) fn has_faults_left(&self, world: &World) -> bool {
        u32::from(world.head.faults) < self.bounds.faults
    }

    #[inline(always)]
    pub(super) fn latency(&self, flight: Flight) -> Span {
        let (from, to) = flight.link();
        let named = if self.is_named(flight) { self.notes.get(flight.note()).latency } else { None };
        named.map_or(self.latencies[usize::from(from) * self.count + usize::from(to)], Span::Fixed)
    }

    #[inline(always)]
    pub(super) fn is_named(&self, flight: Flight) -> bool {
        flight.note() != 0 && !self.plan.streams.is_empty() && self.notes.get(flight.note()).is_named
    }

    #[inline(always)]
    pub(super) fn can_reach(&self, world: &World, flight: Flight) -> bool {
        let (from, to) = flight.link();
        Belief(world.words[usize::from(to)]).role() != Role::Down
            && !self.links[usize::from(world.head.script_cursor)].blocks(from, to)
            && !(self.is_named(flight) && self.notes.get(flight.note()).is_dropped)
    }

    #[inline(always)]
    pub(super) fn may_lose(&self, world: &World, flight: Flight) -> bool {
        self.may[FaultKind::Lose as usize] && self.has_faults_left(world) && self.can_reach(world, flight)
    }

    /// How long until the message is next at an age on the grid; 0 if it is now.
    #[inline(always)]
    pub(super) fn wait(&self, age: Ms, latency: Span) -> Ms {
        match age.checked_sub(latency.min()) {
            None => latency.min() - age,
            Some(0) => 0,
            Some(over) => (over.next_multiple_of(self.bounds.tick) - over).min(latency.max() - age),
        }
    }
}
