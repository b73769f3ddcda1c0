//! One transition of the search. Time and order mean what they do in `sim`, and the processes run the
//! same `Protocol::step`.

use super::model::{Broken, Model};
use super::world::{Alarm, Belief, Flight, Note, World};
use crate::protocol::{Effects, Input, Kind, Rank, Role, Timeout, Token};
use crate::scenario::{Action, Ms};
use crate::sim::Property;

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
    model: &'a Model,
    pub world: &'a mut World,
    me: Rank,
    pub broken: Broken,
    /// How things stood before the first change of a role or a leader.
    pub had_converged: Option<bool>,
    log: Option<&'a mut Vec<Happening>>,
}

impl<'a> Step<'a> {
    #[inline(always)]
    pub fn new(model: &'a Model, world: &'a mut World, log: Option<&'a mut Vec<Happening>>) -> Self {
        Self { model, world, me: 0, broken: Broken::default(), had_converged: None, log }
    }

    /// Runs on from the message at `index` to the next choice.
    pub fn finish_millisecond(&mut self, mut index: usize) {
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
    pub fn run_script(&mut self, is_last_chance: bool) {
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

    pub fn strike(&mut self, action: Action, rank: Rank) {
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

    pub fn land(&mut self, index: usize, is_lost: bool) {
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

    pub fn give(&mut self, rank: Rank, input: Input) {
        let (model, before) = (self.model, Belief(self.world.words[usize::from(rank)]));
        let mut state = before.unpack(&model.notes);
        self.me = rank;
        model.plan.protocol.step(rank, &mut state, input, self);
        let after = Belief::pack(state, &model.notes);
        let has_changed = after.role() != before.role() || after.leader() != before.leader();
        if has_changed && self.had_converged.is_none() {
            self.had_converged = Some(model.follows_strongest(self.world));
        }
        self.world.words[usize::from(rank)] = after.0;
        if has_changed {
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
    pub fn note(&mut self, happening: Happening) {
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
