//! A run that can go backwards. The scenario is the truth; checkpoints, trace and marks are caches
//! of it, each under a budget.

use std::rc::Rc;

use super::{Goal, MessageId, Moment, News, Plan, Record, Sim, Trace, What};
use crate::scenario::Ms;

const CHECKPOINT_BYTES: usize = 10 << 20;
const MOST_MARKS: usize = 512;
/// The events in one call of `approach`: a fraction of a millisecond's work.
const SLICE: u32 = 2_048;
/// A trace of 32 MB.
pub const LONG_TRACE: usize = (32 << 20) / size_of::<Record>();
pub const SHORT_TRACE: usize = 1 << 14;

pub struct History {
    sim: Sim,
    /// Ascending, each taken just after an event. The first is the start of the run.
    checkpoints: Vec<(Sim, usize)>,
    /// The events that must pass for each KB of a checkpoint, so that large worlds are seldom copied.
    events_per_kb: usize,
    /// No checkpoint is due before this event.
    next_checkpoint: u32,
    trace: Trace,
    trace_len: usize,
    /// Faults, new leaders and violations, with their event numbers.
    marks: Vec<(u32, Record)>,
    /// The furthest event and time that have been seen.
    frontier: (u32, Ms),
    fresh: Vec<Record>,
}

impl History {
    pub fn new(plan: Rc<Plan>, trace_len: usize) -> Self {
        let sim = Sim::of(plan);
        let checkpoints = vec![(sim.clone(), 0)];
        let (trace, marks, fresh) = Default::default();
        Self {
            sim,
            checkpoints,
            events_per_kb: 32,
            next_checkpoint: SLICE,
            trace,
            trace_len,
            marks,
            frontier: (0, 0),
            fresh,
        }
    }

    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    pub fn next_at(&mut self) -> Option<Ms> {
        self.sim.next_at()
    }

    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    pub fn marks(&self) -> &[(u32, Record)] {
        &self.marks
    }

    pub fn furthest_time(&self) -> Ms {
        self.frontier.1
    }

    pub fn bytes(&self) -> usize {
        self.checkpoint_bytes() + self.trace.bytes() + size_of_val(self.marks.as_slice())
    }

    fn checkpoint_bytes(&self) -> usize {
        self.checkpoints.iter().map(|(_, bytes)| bytes).sum()
    }

    /// The last checkpoint from which at least one event leads to `goal`.
    fn checkpoint_for(&self, goal: Goal) -> &Sim {
        let before = self.checkpoints.partition_point(|(sim, _)| goal.is_after(sim));
        &self.checkpoints[before.saturating_sub(1)].0
    }

    /// A copy of the run just before the events of millisecond `at`.
    pub fn fork(&self, at: Ms) -> Sim {
        let goal = Goal::Moment(Moment { at, nth: 0 });
        let mut sim = self.checkpoint_for(goal).clone();
        sim.approach(goal, u32::MAX, None);
        sim
    }

    pub fn seek(&mut self, goal: Goal) {
        while !self.approach(goal) {}
    }

    /// Does a small, bounded part of the way. Returns whether it is there, or can get no nearer.
    pub fn approach(&mut self, goal: Goal) -> bool {
        let checkpoint = self.checkpoint_for(goal);
        if goal.is_before(&self.sim) || checkpoint.steps() > self.sim.steps() + SLICE {
            self.sim = checkpoint.clone();
        }
        let from = self.sim.steps();
        if !(self.trace.start()..=self.trace.end()).contains(&from) {
            self.trace.restart(from);
        }
        let done = if from < self.trace.end() {
            self.sim.approach(goal, self.trace.end().min(from + 4 * SLICE), None)
        } else {
            self.fresh.clear();
            let done = self.sim.approach(goal, from + SLICE, Some(&mut self.fresh));
            self.trace.extend(&self.fresh, self.trace_len);
            self.mark(from);
            done
        };
        self.frontier = (self.frontier.0.max(self.sim.steps()), self.frontier.1.max(self.sim.now()));
        self.keep_checkpoint();
        done
    }

    fn mark(&mut self, from: u32) {
        for (step, record) in (from + 1..).zip(&self.fresh) {
            if (record.news != News::NONE || matches!(record.what, What::Fault(_))) && step > self.frontier.0
            {
                if self.marks.len() == MOST_MARKS {
                    thin(&mut self.marks);
                }
                self.marks.push((step, *record));
            }
        }
    }

    fn keep_checkpoint(&mut self) {
        let steps = self.sim.steps();
        if steps < self.next_checkpoint || self.sim.moment().nth == 0 {
            return;
        }
        self.next_checkpoint = steps + SLICE;
        let (since, bytes) =
            (steps - self.checkpoints.last().map_or(0, |(sim, _)| sim.steps()), self.sim.bytes());
        if bytes <= CHECKPOINT_BYTES / 2 && since as usize / self.events_per_kb >= bytes / 1_024 {
            while self.checkpoint_bytes() + bytes > CHECKPOINT_BYTES {
                thin(&mut self.checkpoints);
                self.events_per_kb *= 2;
            }
            self.checkpoints.push((self.sim.clone(), bytes));
        }
    }

    /// Goes on under a plan that differs only in events that have not happened yet.
    pub fn change_future(&mut self, plan: &Rc<Plan>) {
        let steps = self.sim.steps();
        self.checkpoints.retain(|(sim, _)| sim.steps() <= steps);
        self.checkpoints.iter_mut().for_each(|(sim, _)| sim.plan = Rc::clone(plan));
        self.sim.plan = Rc::clone(plan);
        self.trace.truncate(steps);
        self.marks.retain(|&(step, _)| step <= steps);
        self.frontier = (steps, self.sim.now());
        self.next_checkpoint = self.next_checkpoint.min(steps + SLICE);
    }

    /// The `nth` by which a scenario names this message.
    pub fn nth(&self, message: MessageId) -> u32 {
        let is_not_later = |id: &MessageId| {
            (id.kind, id.from, id.to) == (message.kind, message.from, message.to)
                && id.number <= message.number
        };
        let (mut sim, mut records, mut count) = (self.checkpoints[0].0.clone(), Vec::new(), 0);
        let mut done = false;
        while !done {
            done = sim.approach(Goal::Step(message.cause), sim.steps() + SLICE, Some(&mut records));
            count += records.drain(..).filter_map(|record| record.message()).filter(is_not_later).count();
        }
        (count + sim.in_flight().map(|(_, packet)| packet.id()).filter(is_not_later).count()) as u32
    }
}

/// Keeps the first and every second one after it.
fn thin<T>(items: &mut Vec<T>) {
    let mut keep = false;
    items.retain(|_| {
        keep = !keep;
        keep
    });
}
