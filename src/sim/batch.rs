//! A whole run at once, and why it ended.

use std::rc::Rc;

use serde::Serialize;

use super::Sim;
use crate::names::named;
use crate::phrase::Phrase;
use crate::scenario::{Ms, Scenario, format_type, limits};

named! {
    pub enum Ending {
        /// Nothing but failure detection can happen any more.
        Settled = "settled",
        /// Settled for now; loss or a short timeout could still cause a false suspicion.
        Lull = "lull",
        NeverSettled = "never-settled",
        TimeLimit = "time-limit",
        EventLimit = "event-limit",
        InFlightLimit = "in-flight-limit",
    }
}

format_type! {
    /// Why a run ended, unless it simply reached `until`.
    #[derive(Copy)]
    pub struct End {
        pub reason: Ending,
        pub at: Ms,
    }
}

impl End {
    /// Whether the run was stopped before it had finished.
    pub fn is_cut_short(self) -> bool {
        !matches!(self.reason, Ending::Settled | Ending::Lull)
    }

    pub fn explain(self) -> Phrase {
        Phrase::of("end", self.reason).with(self.at)
    }
}

impl Sim {
    /// The limit that keeps this run from going on.
    #[inline(always)]
    pub fn limit(&self) -> Option<End> {
        let reason = if self.is_flooded() {
            Ending::InFlightLimit
        } else if self.host.steps >= limits::EVENTS {
            Ending::EventLimit
        } else if self.host.now >= limits::TIME_MS {
            Ending::TimeLimit
        } else {
            return None;
        };
        Some(End { reason, at: self.host.now })
    }

    /// Runs on until it settles, or until it is clear that it will not.
    fn settle(&mut self, last_step: u32) -> End {
        let plan = Rc::clone(&self.host.plan);
        let reason = loop {
            if self.is_settled() {
                break if self.may_wake() { Ending::Lull } else { Ending::Settled };
            }
            if let Some(limit) = self.limit() {
                break limit.reason;
            }
            if self.is_out_of_patience() || self.host.steps >= last_step {
                break Ending::NeverSettled;
            }
            match self.next_at() {
                Some(next) if next <= limits::TIME_MS => {
                    self.run_millisecond(&plan, next, last_step, &mut None)
                }
                _ => self.advance(limits::TIME_MS, last_step, None),
            };
        };
        End { reason, at: self.host.now }
    }
}

pub fn run(scenario: &Scenario) -> (Sim, Option<End>) {
    run_for(scenario, u32::MAX)
}

/// `run`, giving up after `most_events`.
pub fn run_for(scenario: &Scenario, most_events: u32) -> (Sim, Option<End>) {
    let mut sim = Sim::new(scenario);
    let end = match scenario.until {
        Some(until) if sim.advance(until, most_events, None) && !sim.is_flooded() => None,
        Some(_) => sim.limit(),
        None => Some(sim.settle(most_events)),
    };
    (sim, end)
}
