//! Moves a run through time, one event after another.

use super::{Sim, Sink};
use crate::scenario::{Ms, limits};

/// A point in a run: the millisecond `at`, after `nth` of its events.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub at: Ms,
    pub nth: u32,
}

impl Moment {
    pub fn end_of(at: Ms) -> Self {
        Self { at, nth: u32::MAX }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Moment(Moment),
    /// Just after the event with this number.
    Step(u32),
}

impl Goal {
    pub fn time(at: Ms) -> Self {
        Self::Moment(Moment::end_of(at.min(limits::TIME_MS)))
    }

    pub(super) fn is_before(self, sim: &Sim) -> bool {
        match self {
            Self::Moment(moment) => moment < sim.moment(),
            Self::Step(step) => {
                step < sim.steps || (step == sim.steps && sim.now > 0 && sim.moment().nth == 0)
            }
        }
    }

    pub(super) fn is_after(self, sim: &Sim) -> bool {
        match self {
            Self::Moment(moment) => moment > sim.moment(),
            Self::Step(step) => step > sim.steps,
        }
    }
}

impl Sim {
    pub fn moment(&self) -> Moment {
        Moment { at: self.now, nth: self.steps - self.steps_before_now }
    }

    /// The deliveries and timeouts of this millisecond so far.
    pub fn handled_now(&self) -> u32 {
        self.moment().nth - self.faults_now
    }

    /// When the next event happens, if one ever does.
    pub fn next_at(&mut self) -> Option<Ms> {
        let bound = self.network.agenda.next_at().min(self.faults.next_at(&self.plan, self.now));
        Some(self.timers.earliest_before(bound)).filter(|&at| at != Ms::MAX)
    }

    /// Runs every event up to and including the time `until`, but none after number `last_step`.
    /// Returns whether the clock reached `until` with nothing left to do there.
    pub fn advance(&mut self, until: Ms, last_step: u32, mut sink: Sink) -> bool {
        let until = until.min(limits::TIME_MS);
        while let Some(next) = self.next_at().filter(|&next| next <= until) {
            if !self.run_millisecond(next, last_step, &mut sink) {
                return false;
            }
        }
        if self.steps < last_step || self.steps == limits::EVENTS {
            self.move_to(until);
        }
        self.now >= until
    }

    /// Runs forward to `goal`, but not past event `last_step`. Returns whether it can get no nearer.
    pub fn approach(&mut self, goal: Goal, last_step: u32, mut sink: Sink) -> bool {
        let (until, goal_step) = match goal {
            Goal::Step(step) => (Ms::MAX, step),
            Goal::Moment(Moment { at, nth }) => {
                if at > self.now {
                    self.advance(at - 1, last_step, sink.as_deref_mut());
                    if self.next_at().is_none_or(|next| next >= at) {
                        self.move_to(at);
                    }
                }
                (at, if at == self.now { self.steps_before_now.saturating_add(nth) } else { 0 })
            }
        };
        let (until, stop) = (until.min(limits::TIME_MS), goal_step.min(last_step));
        // Not `advance`: without an event to stop at, a step would run the clock to the end of time.
        while self.steps < stop
            && let Some(next) = self.next_at().filter(|&next| next <= until)
            && self.run_millisecond(next, stop, &mut sink)
        {}
        let is_there = match goal {
            Goal::Step(step) => self.steps >= step,
            Goal::Moment(moment) => self.now == moment.at && self.steps >= goal_step,
        };
        is_there || self.steps < last_step
    }

    /// Runs the events of the millisecond `at`, the next that has any. Returns whether they have all run.
    pub(super) fn run_millisecond(&mut self, at: Ms, last_step: u32, sink: &mut Sink) -> bool {
        let last_step = last_step.min(limits::EVENTS);
        while self.steps < last_step && !self.is_flooded() {
            self.move_to(at);
            let before_fault =
                self.faults.handled_before_next(&self.plan, at).saturating_sub(self.handled_now());
            if before_fault > 0 && self.network.agenda.has_due() {
                self.deliver_due(before_fault.min(last_step - self.steps), sink);
            } else if before_fault > 0
                && let Some((rank, timer)) = self.timers.take_due(at)
            {
                self.expire(rank, timer, sink);
            } else if self.faults.next_at(&self.plan, at) == at {
                self.strike(sink);
            } else {
                return true;
            }
        }
        self.next_at() != Some(at)
    }

    pub(super) fn is_flooded(&self) -> bool {
        self.in_flight_count() > limits::IN_FLIGHT
    }

    fn move_to(&mut self, at: Ms) {
        if at > self.now {
            (self.now, self.steps_before_now, self.faults_now) = (at, self.steps, 0);
            self.network.move_to(&self.plan, at);
        }
    }
}
