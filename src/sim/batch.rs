//! A whole run at once, and why it ended.

use super::Sim;
use crate::names::{format_type, named};
use crate::phrase::Phrase;
use crate::scenario::{Ms, Scenario, limits};

named! {
    pub enum Ending {
        /// Nothing but failure detection can happen any more.
        Settled = "settled",
        /// Settled for now; loss or a short timeout could still cause a false suspicion.
        Lull = "lull",
        /// The beliefs are final, but copies of a message go round for ever.
        Circulating = "circulating",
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

    /// Whether it was stopped before anyone could say who leads in the end.
    pub fn is_inconclusive(self) -> bool {
        self.is_cut_short() && self.reason != Ending::Circulating
    }

    pub fn explain(self) -> Phrase {
        Phrase::of("end", self.reason).with(self.at)
    }
}

impl Sim {
    /// The limit that keeps this run from going on.
    pub fn limit(&self) -> Option<End> {
        let reason = if self.is_flooded() {
            Ending::InFlightLimit
        } else if self.steps >= limits::EVENTS {
            Ending::EventLimit
        } else if self.now >= limits::TIME_MS {
            Ending::TimeLimit
        } else {
            return None;
        };
        Some(End { reason, at: self.now })
    }

    /// `limit`, unless it is only that time has run out, which leaves nothing undone before it.
    pub fn overload(&self) -> Option<End> {
        self.limit().filter(|end| end.reason != Ending::TimeLimit)
    }

    /// Runs on until it settles, or until it is clear that it will not. `None` if `last_step` comes first.
    fn settle(&mut self, last_step: u32) -> Option<End> {
        let reason = loop {
            if self.is_settled() {
                break if self.may_wake() { Ending::Lull } else { Ending::Settled };
            }
            if let Some(limit) = self.limit() {
                break limit.reason;
            }
            if self.is_out_of_patience() {
                break if self.has_stayed_converged() { Ending::Circulating } else { Ending::NeverSettled };
            }
            if self.steps >= last_step {
                return None;
            }
            match self.next_at() {
                Some(next) if next <= limits::TIME_MS => self.run_millisecond(next, last_step, &mut None),
                _ => self.advance(limits::TIME_MS, last_step, None),
            };
        };
        Some(End { reason, at: self.now })
    }
}

pub fn run(scenario: &Scenario) -> (Sim, Option<End>) {
    run_within(scenario, u32::MAX).expect("a run ends at the limit on events")
}

/// `run`, or `None` if that takes more than `most_events`.
pub fn run_within(scenario: &Scenario, most_events: u32) -> Option<(Sim, Option<End>)> {
    let mut sim = Sim::new(scenario);
    let end = match scenario.until {
        Some(until) if sim.advance(until, most_events, None) && !sim.is_flooded() => None,
        Some(_) => Some(sim.limit()?),
        None => Some(sim.settle(most_events)?),
    };
    Some((sim, end))
}
