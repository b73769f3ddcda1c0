//! The choices open in each state, and what each leads to. Time and order mean what they do in
//! `sim`, and the processes run the same `Protocol::step`.

use super::world::{Alarm, Belief, Flight, Note, Notes, World};
use super::{Bounds, FaultKind};
use crate::protocol::{Effects, Input, Kind, Rank, Role, Timeout, Token};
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
pub struct Broken(u8);

impl Broken {
    pub fn has(self, property: Property) -> bool {
        self.0 & 1 << property as u8 != 0
    }

    pub fn any(self) -> bool {
        self.0 != 0
    }
}

/// What a transition did, for turning a path into a scenario.
#[derive(Clone, Copy, Debug)]
pub(super) enum Happening {
    Passed(Ms),
    Sent(Kind, Rank, Rank),
    /// The message at this place among those in flight arrived, or was lost by choice.
    Landed(usize, bool),
    Struck(Action, Rank),
}

pub struct Model {
    pub(super) plan: Plan,
    pub(super) bounds: Bounds,
    pub(super) notes: Notes,
    count: usize,
    /// The links after each number of scripted events.
    links: Vec<Links>,
    /// By sender and receiver.
    latencies: Vec<Span>,
    is_fifo: bool,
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
        let mut step = Step { model: self, world: &mut world, me: 0, broken: Broken::default(), log };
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
        let mut step = Step { model: self, world, me: 0, broken: Broken::default(), log };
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
        step.broken
    }

    /// Whether the script leaves every link working. If not, `convergence` promises nothing.
    pub fn ends_whole(&self) -> bool {
        self.links.last().is_some_and(Links::is_whole)
    }

    /// Whether every live process follows the highest live one.
    #[inline]
    pub fn has_converged(&self, world: &World) -> bool {
        let live = || {
            world.words[..self.count].iter().map(|&word| Belief(word)).filter(|it| it.role() != Role::Down)
        };
        let top = world.words[..self.count].iter().rposition(|&word| Belief(word).role() != Role::Down);
        live().all(|belief| belief.leader().map(usize::from) == top)
    }

    #[inline(always)]
    fn has_faults_left(&self, world: &World) -> bool {
        u32::from(world.head.faults) < self.bounds.faults
    }

    #[inline(always)]
    pub(super) fn latency(&self, flight: Flight) -> Span {
        let (from, to) = flight.link();
        let named = if self.is_named(flight) { self.notes.get(flight.note()).latency } else { None };
        named.map_or(self.latencies[usize::from(from) * self.count + usize::from(to)], Span::Fixed)
    }

    #[inline(always)]
    fn is_named(&self, flight: Flight) -> bool {
        flight.note() != 0 && !self.plan.streams.is_empty() && self.notes.get(flight.note()).is_named
    }

    #[inline(always)]
    fn can_reach(&self, world: &World, flight: Flight) -> bool {
        let (from, to) = flight.link();
        Belief(world.words[usize::from(to)]).role() != Role::Down
            && !self.links[usize::from(world.head.script_cursor)].blocks(from, to)
            && !(self.is_named(flight) && self.notes.get(flight.note()).is_dropped)
    }

    #[inline(always)]
    fn may_lose(&self, world: &World, flight: Flight) -> bool {
        self.may[FaultKind::Lose as usize] && self.has_faults_left(world) && self.can_reach(world, flight)
    }

    /// How long until the message is next at an age on the grid; 0 if it is now.
    #[inline(always)]
    fn wait(&self, age: Ms, latency: Span) -> Ms {
        match age.checked_sub(latency.min()) {
            None => latency.min() - age,
            Some(0) => 0,
            Some(over) => (over.next_multiple_of(self.bounds.tick) - over).min(latency.max() - age),
        }
    }
}

/// One transition in progress.
struct Step<'a> {
    model: &'a Model,
    world: &'a mut World,
    me: Rank,
    broken: Broken,
    log: Option<&'a mut Vec<Happening>>,
}

impl Step<'_> {
    /// Runs on from the message at `index` to the next choice.
    fn finish_millisecond(&mut self, mut index: usize) {
        let model = self.model;
        while let Some(flight) = self.world.flights.get(index).map(|&word| Flight(word)) {
            let latency = model.latency(flight);
            if model.wait(flight.age(), latency) > 0
                || (flight.age() < latency.max() && self.is_held_back(index))
            {
                index += 1;
            } else if flight.age() < latency.max() || model.may_lose(self.world, flight) {
                self.world.head.deciding = Some(index as u32);
                return;
            } else {
                self.land(index, false);
            }
        }
        while let Some(alarm) =
            self.world.timers.first().map(|&word| Alarm(word)).filter(|alarm| alarm.left() == 0)
        {
            self.world.timers.remove(0);
            self.give(alarm.rank(), Input::Timer);
            self.count_handled();
        }
        if self.next_scripted_at().is_some() {
            self.run_script(true);
        }
        self.pass_time();
    }

    fn is_held_back(&self, index: usize) -> bool {
        let (model, flight) = (self.model, Flight(self.world.flights[index]));
        let is_ahead = |&word: &u64| Flight(word).link() == flight.link() && !model.is_named(Flight(word));
        model.is_fifo && !model.is_named(flight) && self.world.flights[..index].iter().any(is_ahead)
    }

    #[inline(always)]
    fn next_scripted_at(&self) -> Option<Ms> {
        self.model.plan.scenario.events.get(usize::from(self.world.head.script_cursor)).map(|event| event.at)
    }

    fn pass_time(&mut self) {
        let (model, scripted) = (self.model, self.next_scripted_at());
        let (world, tick) = (&mut *self.world, model.bounds.tick);
        let mut gap = world.timers.first().map_or(Ms::MAX, |&word| Alarm(word).left());
        for flight in world.flights.iter().map(|&word| Flight(word)) {
            gap = gap.min(1 + model.wait(flight.age() + 1, model.latency(flight)));
        }
        gap = gap.min(scripted.map_or(Ms::MAX, |at| at - world.head.clock));
        let has_faults_left = model.has_faults_left(world);
        if has_faults_left {
            gap = gap.min(tick - world.head.clock % tick);
        }
        // When nothing can ever happen, the state is its own successor.
        let gap = if gap == Ms::MAX { 0 } else { gap };
        world.flights.iter_mut().for_each(|word| *word += u64::from(gap));
        world.timers.iter_mut().for_each(|word| *word -= u64::from(gap));
        (world.head.clock, world.head.handled) = (world.head.clock + gap, 0);
        self.note(Happening::Passed(gap));
        if scripted.is_some() {
            self.run_script(false);
        }
        if self.next_scripted_at().is_none() {
            self.world.head.clock = if has_faults_left { self.world.head.clock % tick } else { 0 };
        }
    }

    /// Runs the scripted events that are due; at the end of a millisecond, all of that millisecond's.
    fn run_script(&mut self, is_last_chance: bool) {
        let plan = &self.model.plan;
        let first = usize::from(self.world.head.script_cursor);
        for (event, fault) in plan.scenario.events[first..].iter().zip(&plan.script[first..]) {
            if event.at != self.world.head.clock || (event.after > self.world.head.handled && !is_last_chance)
            {
                break;
            }
            self.world.head.script_cursor += 1;
            self.strike(fault.action, fault.process);
        }
    }

    #[inline(always)]
    fn count_handled(&mut self) {
        if self.next_scripted_at().is_some() {
            self.world.head.handled += 1;
            self.run_script(false);
        }
    }

    fn strike(&mut self, action: Action, rank: Rank) {
        match (action, Belief(self.world.words[usize::from(rank)]).role()) {
            (Action::Recover, Role::Down) => self.give(rank, Input::Recover),
            (_, Role::Down) => {}
            (Action::Notice, _) => self.give(rank, Input::Notice),
            (Action::Crash, _) => {
                self.world.words[usize::from(rank)] = 0;
                self.me = rank;
                self.arm(None);
                self.judge();
            }
            _ => {}
        }
    }

    fn land(&mut self, index: usize, is_lost: bool) {
        let flight = Flight(self.world.flights.remove(index));
        let (kind, (from, to)) = (flight.kind(), flight.link());
        self.note(Happening::Landed(index, is_lost));
        if !is_lost && self.model.can_reach(self.world, flight) {
            let token = if flight.note() == 0 { None } else { self.model.notes.get(flight.note()).token };
            let input = token.as_ref().map_or(Input::Message { kind, from }, |token| Input::Token {
                kind,
                from,
                token,
            });
            self.give(to, input);
        }
        if kind.is_election() {
            self.judge();
        }
        self.count_handled();
    }

    fn give(&mut self, rank: Rank, input: Input) {
        let (model, before) = (self.model, self.world.words[usize::from(rank)]);
        let mut state = Belief(before).unpack(&model.notes);
        self.me = rank;
        model.plan.protocol.step(rank, &mut state, input, self);
        let after = Belief::pack(state, &model.notes).0;
        self.world.words[usize::from(rank)] = after;
        if after != before {
            self.judge();
        }
    }

    fn judge(&mut self) {
        let (mut leaders, mut is_busy, mut named) = (0, false, 0u64);
        for belief in self.world.words[..self.model.count].iter().map(|&word| Belief(word)) {
            leaders += u32::from(belief.role() == Role::Leader);
            is_busy |= belief.role().is_busy();
            named |= belief.leader().map_or(0, |leader| 1 << leader);
        }
        let is_quiet = || !self.world.flights.iter().any(|&word| Flight(word).kind().is_election());
        let disagrees = !is_busy && named & named.wrapping_sub(1) != 0 && is_quiet();
        self.broken.0 |= u8::from(leaders > 1) << Property::OneLeader as u8;
        self.broken.0 |= u8::from(disagrees) << Property::Agreement as u8;
    }

    #[inline(always)]
    fn note(&mut self, happening: Happening) {
        if let Some(log) = &mut self.log {
            log.push(happening);
        }
    }

    #[inline(never)]
    fn send_with_note(&mut self, kind: Kind, to: Rank, token: Option<Token>) {
        let (plan, mut note) = (&self.model.plan, Note { token, ..Note::default() });
        if let Some(index) = plan.stream(kind, self.me, to) {
            let (stream, sent) = (&plan.streams[index], &mut self.world.words[self.model.count + index]);
            // Counting past the last named message would make the states endless.
            if stream.fates.last().is_some_and(|last| *sent < last.nth) {
                *sent += 1;
                if let Some(fate) = stream.find(*sent).map(|index| stream.fates[index]) {
                    (note.is_named, note.is_dropped, note.latency) =
                        (true, fate.drop == Some(true), fate.latency);
                }
            }
        }
        let number = if note == Note::default() { 0 } else { self.model.notes.number(note) };
        self.launch(kind, to, number);
    }

    #[inline(always)]
    fn launch(&mut self, kind: Kind, to: Rank, note: u32) {
        self.note(Happening::Sent(kind, self.me, to));
        self.world.flights.push(Flight::new(kind, self.me, to, note).0);
    }
}

impl Effects for Step<'_> {
    fn send(&mut self, kind: Kind, to: Rank) {
        if self.model.plan.streams.is_empty() {
            self.launch(kind, to, 0)
        } else {
            self.send_with_note(kind, to, None)
        }
    }

    fn pass(&mut self, kind: Kind, to: Rank, token: Token) {
        self.send_with_note(kind, to, Some(token));
    }

    fn arm(&mut self, timeout: Option<Timeout>) {
        let timers = &mut self.world.timers;
        timers.retain(|&word| Alarm(word).rank() != self.me);
        if let Some(timeout) = timeout {
            let left = self.model.plan.durations.length(timeout).min();
            let place =
                timers.iter().rposition(|&word| Alarm(word).left() <= left).map_or(0, |index| index + 1);
            timers.insert(place, Alarm::new(self.me, left).0);
        }
    }
}
