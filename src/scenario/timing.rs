//! Timeouts: the ones given, the ones derived from the latency, and when they are long enough.

use serde::Serialize;

use super::{Ms, Scenario, format_type, limits};
use crate::protocol::Timeout;

format_type! {
    /// A number, or an inclusive `[min, max]` drawn uniformly.
    #[derive(Copy)]
    #[serde(untagged)]
    pub enum Span {
        Fixed(Ms),
        Range([Ms; 2]),
    }

    /// An omitted timeout is derived from the largest latency, and is always long enough.
    #[derive(Copy, Default)]
    pub struct Timing {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub answer: Option<Ms>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub coordinator: Option<Ms>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub period: Option<Ms>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub silence: Option<Span>,
    }
}

impl Span {
    pub fn new(min: Ms, max: Ms) -> Self {
        if min == max { Self::Fixed(min) } else { Self::Range([min, max]) }
    }

    #[inline(always)]
    pub fn min(self) -> Ms {
        let (Self::Fixed(min) | Self::Range([min, _])) = self;
        min
    }

    #[inline(always)]
    pub fn max(self) -> Ms {
        let (Self::Fixed(max) | Self::Range([_, max])) = self;
        max
    }

    #[inline(always)]
    pub fn is_fixed(self) -> bool {
        self.min() == self.max()
    }
}

impl std::fmt::Display for Span {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.is_fixed() {
            write!(out, "{}", self.min())
        } else {
            write!(out, "{}–{}", self.min(), self.max())
        }
    }
}

/// Every timeout of a scenario, given or derived.
#[derive(Clone, Copy, Debug)]
pub struct Durations {
    lengths: [Span; 5],
    /// From the smallest to the largest latency of any link.
    pub latency: Span,
}

impl Durations {
    pub fn of(scenario: &Scenario) -> Self {
        let (timing, latency) = (scenario.timing, scenario.network.extremes());
        let answer = timing.answer.unwrap_or(3 * latency.max());
        let coordinator = timing.coordinator.unwrap_or(answer + 3 * latency.max());
        let period = timing.period.unwrap_or(4 * latency.max());
        let silence = timing.silence.unwrap_or(Span::Fixed(period + answer + latency.max()));
        let lap = coordinator.saturating_mul(scenario.ids().len() as u32).min(limits::TIME_MS + 1);
        let [answer, coordinator, period, lap] = [answer, coordinator, period, lap].map(Span::Fixed);
        Self { lengths: [answer, coordinator, period, silence, lap], latency }
    }

    #[inline(always)]
    pub fn length(&self, timeout: Timeout) -> Span {
        self.lengths[timeout as usize]
    }

    /// The length that `timeout` must exceed, if it does not.
    pub fn shortfall(&self, timeout: Timeout) -> Option<Ms> {
        let spread = self.latency.max() - self.latency.min();
        let answer = self.length(Timeout::Answer).max();
        let bound = match timeout {
            Timeout::Answer => 2 * self.latency.max(),
            Timeout::Coordinator => answer + 2 * spread,
            Timeout::Silence => self.length(Timeout::Period).max() + answer + spread,
            Timeout::Period | Timeout::Lap => 0,
        };
        (self.length(timeout).min() <= bound).then_some(bound)
    }
}
