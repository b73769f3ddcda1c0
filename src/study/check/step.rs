//! One transition of the search. Time and order mean what they do in `sim`.

use super::model::{Broken, Model};
use super::reactions::Cause;
use super::world::{Alarm, Flight, World};
use crate::protocol::{Kind, Rank, Role, TimerChange, TimerId};
use crate::scenario::{Action, Ms, Span};
use crate::sim::meaning::{self, Standing};

/// What a transition did, for turning a path into a scenario.
#[derive(Clone, Copy, Debug)]
pub(super) enum Happening {
    Passed(Ms),
    Sent(Kind, Rank, Rank),
    /// The message at this place among those in flight arrived, or was lost by choice.
    Landed(usize, bool),
    Struck(Action, Rank),
}

/// One transition in progress.
pub(super) struct Step<'a> {
    model: &'a mut Model,
    world: &'a mut World,
    pub broken: Broken,
    /// How things stood before a live process first changed its role or its leader.
    pub had_converged: Option<bool>,
    log: Option<&'a mut Vec<Happening>>,
}

impl<'a> Step<'a> {
    pub fn new(model: &'a mut Model, world: &'a mut World, log: Option<&'a mut Vec<Happening>>) -> Self {
        Self { model, world, broken: Broken::default(), had_converged: None, log }
    }

    /// Runs on from the message at `index` to the next choice.
    pub fn finish_millisecond(&mut self, mut index: usize) {
        while let Some(&flight) = self.world.flights.get(index) {
            let may_be_later = flight.age < self.model.message(flight).latency.max();
            if self.model.wait(flight) > 0 || (may_be_later && self.is_held_back(index)) {
                index += 1;
            } else if may_be_later || self.model.may_lose(self.world, flight) {
                self.world.head.deciding = Some(index as u32);
                return;
            } else {
                self.land(index, false);
            }
        }
        while let Some(&Alarm { left: 0, rank, timer }) = self.world.alarms.first() {
            self.world.alarms.remove(0);
            self.give(rank, Cause::Timer(rank, TimerId(timer as u8)));
            self.count_handled();
        }
        self.run_script(true);
        self.pass_time();
    }

    fn is_held_back(&self, index: usize) -> bool {
        let queue = |&flight: &Flight| {
            let message = self.model.message(flight);
            message.fate.is_none().then_some((message.from, message.to))
        };
        let own = queue(&self.world.flights[index]);
        self.model.is_fifo
            && own.is_some()
            && self.world.flights[..index].iter().any(|ahead| queue(ahead) == own)
    }

    fn next_scripted_at(&self) -> Option<Ms> {
        self.model.plan.scenario.events.get(usize::from(self.world.head.script_cursor)).map(|event| event.at)
    }

    fn pass_time(&mut self) {
        let (scripted, model) = (self.next_scripted_at(), &*self.model);
        let (world, tick) = (&mut *self.world, model.bounds.tick);
        let mut gap = world.alarms.first().map_or(Ms::MAX, |alarm| alarm.left);
        for &flight in &world.flights {
            gap = gap.min(1 + model.wait(Flight { age: flight.age + 1, ..flight }));
        }
        gap = gap.min(scripted.map_or(Ms::MAX, |at| at - world.head.clock));
        let has_faults_left = model.has_faults_left(world);
        if has_faults_left {
            gap = gap.min(tick - world.head.clock % tick);
        }
        // When nothing can ever happen, the state is its own successor.
        let gap = if gap == Ms::MAX { 0 } else { gap };
        world.flights.iter_mut().for_each(|flight| flight.age += gap);
        world.alarms.iter_mut().for_each(|alarm| alarm.left -= gap);
        (world.head.clock, world.head.handled) = (world.head.clock + gap, 0);
        self.note(Happening::Passed(gap));
        self.run_script(false);
        if self.next_scripted_at().is_none() {
            self.world.head.clock = if has_faults_left { self.world.head.clock % tick } else { 0 };
        }
    }

    /// Runs the scripted events that are due; at the end of a millisecond, all of that millisecond's.
    pub fn run_script(&mut self, is_last_chance: bool) {
        while self.next_scripted_at() == Some(self.world.head.clock) {
            let (plan, cursor) = (&self.model.plan, usize::from(self.world.head.script_cursor));
            if plan.scenario.events[cursor].after > self.world.head.handled && !is_last_chance {
                return;
            }
            self.world.head.script_cursor += 1;
            self.strike(plan.script[cursor].action, plan.script[cursor].process);
        }
    }

    fn count_handled(&mut self) {
        if self.next_scripted_at().is_some() {
            self.world.head.handled += 1;
            self.run_script(false);
        }
    }

    pub fn strike(&mut self, action: Action, rank: Rank) {
        let role = self.model.reactions.belief(self.world.words[usize::from(rank)]).role;
        if meaning::stimulus(action, role).is_some() {
            self.give(rank, Cause::Fault(rank, action));
        }
    }

    pub fn land(&mut self, index: usize, is_lost: bool) {
        let flight = self.world.flights.remove(index);
        let message = *self.model.message(flight);
        self.note(Happening::Landed(index, is_lost));
        let has_judged = !is_lost
            && self.model.can_reach(self.world, flight)
            && self.give(message.to, Cause::Arrival(flight.message));
        if message.kind.is_election() && !has_judged {
            self.judge();
        }
        self.count_handled();
    }

    /// Returns whether a belief changed, and so the properties were judged.
    pub fn give(&mut self, rank: Rank, cause: Cause) -> bool {
        let before = self.world.words[usize::from(rank)];
        let reaction = self.model.reactions.to(&self.model.plan, before, cause);
        for index in reaction.sent {
            self.launch(self.model.reactions.sent[index as usize]);
        }
        for index in reaction.timer_changes {
            self.change_timer(rank, self.model.reactions.timer_changes[index as usize]);
        }
        let belief = self.model.reactions.belief(reaction.state);
        let has_changed = self.model.reactions.belief(before) != belief;
        if has_changed && belief.role != Role::Down && self.had_converged.is_none() {
            self.had_converged = Some(meaning::has_converged(self.model.beliefs(self.world)));
        }
        self.world.words[usize::from(rank)] = reaction.state;
        if has_changed {
            self.judge();
        }
        has_changed
    }

    fn judge(&mut self) {
        let standing = Standing::of(self.model.beliefs(self.world));
        let is_quiet =
            || !self.world.flights.iter().any(|&flight| self.model.message(flight).kind.is_election());
        self.broken.one_leader |= standing.breaks_one_leader();
        self.broken.agreement |= standing.breaks_agreement(is_quiet);
    }

    pub fn note(&mut self, happening: Happening) {
        if let Some(log) = &mut self.log {
            log.push(happening);
        }
    }

    fn launch(&mut self, mut number: u32) {
        let (plan, mut message) = (&self.model.plan, *self.model.reactions.message(number));
        if let Some(index) = plan.stream(message.kind, message.from, message.to) {
            let (stream, sent) = (&plan.streams[index], &mut self.world.words[plan.ids.len() + index]);
            // Counting past the last named message would make the states endless.
            if *sent < stream.last() {
                *sent += 1;
                message.fate = stream.fate(*sent);
                message.latency =
                    message.fate.and_then(|fate| fate.latency).map_or(message.latency, Span::Fixed);
                number = self.model.reactions.number(message);
            }
        }
        self.note(Happening::Sent(message.kind, message.from, message.to));
        self.world.flights.push(Flight { age: 0, message: number });
    }

    fn change_timer(&mut self, rank: Rank, change: TimerChange) {
        let alarms = &mut self.world.alarms;
        match change {
            TimerChange::CancelAll => alarms.retain(|alarm| alarm.rank != rank),
            TimerChange::Cancel(timer) | TimerChange::Set(timer) => {
                alarms.retain(|alarm| (alarm.rank, alarm.timer) != (rank, timer.0.into()));
            }
        }
        if let TimerChange::Set(timer) = change {
            let left = self.model.plan.spec().timer(timer).length.min();
            alarms.insert(
                alarms.partition_point(|alarm| alarm.left <= left),
                Alarm { left, rank, timer: timer.0.into() },
            );
        }
    }
}
