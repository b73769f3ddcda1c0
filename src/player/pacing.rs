//! Simulated time against real time. The host's timer only wakes the player; the engine orders
//! every event, so no pattern of wake-ups can change a run.

use super::{Errand, Player};
use crate::phrase::{Result, phrase};
use crate::scenario::{Ms, limits};
use crate::sim::Goal;
use crate::sim::Moment;

const FASTEST: f64 = 1e6;
/// The host is never asked to sleep longer, which also keeps clear of timers that overflow.
const LONGEST_SLEEP_MS: f64 = 200.0;
/// Of a longer gap between wake-ups only this much counts, so a run never jumps ahead.
const LONGEST_GAP_MS: f64 = 300.0;
/// `PlayTo` takes no longer than this.
const LONGEST_PASSAGE_MS: f64 = 7_000.0;

/// A loop shows its last picture for this long before it starts again.
const LOOP_REST_MS: f64 = 1_500.0;

#[derive(Default)]
pub(super) struct Pace {
    is_playing: bool,
    /// `None`: a hop takes a second.
    speed: Option<f64>,
    /// Where playing stops, and the least speed for getting there.
    passage: Option<(Moment, f64)>,
    /// The simulated time at `woke_at`. It can be ahead of the engine while that catches up.
    clock: f64,
    woke_at: Option<f64>,
    /// The time of the next event: the picture must not run past it.
    next_at: f64,
    is_idle: bool,
    /// The real time for which a loop has stood at its end.
    rested_ms: Option<f64>,
}

impl Pace {
    pub fn pause(&mut self) {
        (self.is_playing, self.passage, self.woke_at, self.rested_ms) = (false, None, None, None);
    }

    pub fn set_clock(&mut self, now: Ms) {
        (self.clock, self.woke_at, self.rested_ms) = (now.into(), None, None);
    }

    pub fn set_speed(&mut self, speed: f64) -> Result<()> {
        self.speed = Some(checked_speed(speed)?);
        Ok(())
    }
}

pub(super) fn checked_speed(speed: f64) -> Result<f64> {
    if speed > 0.0 && speed <= FASTEST { Ok(speed) } else { Err(phrase!("error.speed", FASTEST as u32)) }
}

impl Player {
    pub fn is_playing(&self) -> bool {
        self.pace.is_playing
    }

    /// Whether the picture changes from one frame to the next.
    pub fn is_moving(&self) -> bool {
        self.pace.is_playing && !self.pace.is_idle && self.pace.rested_ms.is_none()
    }

    pub fn usual_speed(&self) -> f64 {
        f64::from(self.sim().plan().hop_ms()) / 1_000.0
    }

    pub fn speed_for(&self, factor: f64) -> f64 {
        (self.usual_speed() * factor).min(FASTEST)
    }

    pub fn chosen_speed(&self) -> Option<f64> {
        self.pace.speed
    }

    pub fn speed(&self) -> f64 {
        self.pace.speed.unwrap_or(self.usual_speed())
    }

    fn rate(&self) -> f64 {
        self.speed().max(self.pace.passage.map_or(0.0, |(_, least)| least))
    }

    pub(super) fn play(&mut self, end: Option<Moment>) {
        let now = self.destination().at;
        self.pace.passage = end.map(|end| (end, f64::from(end.at.saturating_sub(now)) / LONGEST_PASSAGE_MS));
        (self.pace.is_playing, self.pace.is_idle, self.is_stepping) = (true, false, false);
    }

    /// Forgets the last wake-up, so that time spent out of sight does not count.
    pub fn doze(&mut self) {
        self.pace.woke_at = None;
    }

    /// The simulated time to paint at the real time `real_ms`.
    pub fn clock(&self, real_ms: f64) -> f64 {
        let now = f64::from(self.sim().now());
        match self.pace.woke_at.filter(|_| self.is_moving() && !self.is_busy()) {
            Some(then) => (self.pace.clock + (real_ms - then).clamp(0.0, LONGEST_GAP_MS) * self.rate())
                .min(self.pace.next_at)
                .max(now),
            None => now,
        }
    }

    /// Runs what is due at `real_ms`, for as long as `has_time` allows. Returns the real milliseconds
    /// until it should be woken again, or `None` if nothing will happen by itself.
    pub fn wake(&mut self, real_ms: f64, has_time: &mut dyn FnMut() -> bool) -> Option<f64> {
        while !self.work() {
            if !has_time() {
                return Some(0.0);
            }
        }
        if !self.pace.is_playing {
            return None;
        }
        let (now, rate) = (self.sim().now(), self.rate());
        let end = self
            .pace
            .passage
            .map(|(end, _)| end.at)
            .or(self.scenario().until.filter(|&until| until > now || self.loops));
        let gap = self
            .pace
            .woke_at
            .replace(real_ms)
            .map_or(0.0, |then| (real_ms - then).clamp(0.0, LONGEST_GAP_MS));
        if let Some(rested_ms) = &mut self.pace.rested_ms {
            *rested_ms += gap;
            if *rested_ms < LOOP_REST_MS {
                return Some(LONGEST_SLEEP_MS);
            }
            self.start(Errand::Seek(Goal::Step(0)));
            self.finish();
            return Some(0.0);
        }
        // Under overload time slips: the engine is never asked to make up more than one gap.
        let clock = (self.pace.clock + gap * rate).min(f64::from(now + 1) + LONGEST_GAP_MS * rate);
        self.pace.clock = clock.min(end.unwrap_or(Ms::MAX).into()).max(now.into());
        let due = Moment::end_of((self.pace.clock as Ms).min(limits::TIME_MS));
        let goal =
            Goal::Moment(self.pace.passage.map_or(due, |(end, _)| end.min(due).max(self.sim().moment())));
        let mut is_there = false;
        while !is_there {
            is_there = self.history.approach(goal) && self.work();
            if !is_there && !has_time() {
                self.pace.next_at = self.sim().now().into();
                return Some(0.0);
            }
        }
        self.plan_next_wake(end)
    }

    fn plan_next_wake(&mut self, end: Option<Ms>) -> Option<f64> {
        let rival_next = self.rival.as_mut().and_then(|(_, rival)| rival.next_at());
        let next = [self.history.next_at(), rival_next, end].into_iter().flatten().min();
        let sim = self.history.sim();
        let has_rested = sim.now() >= sim.last_activity() + 2 * sim.plan().hop_ms();
        let is_over = end.is_some_and(|end| sim.now() >= end) || sim.limit().is_some();
        let has_played_out = is_over || (end.is_none() && has_rested && sim.is_settled());
        if self.loops && has_played_out && self.pace.passage.is_none() && sim.now() > 0 {
            self.pace.rested_ms = Some(0.0);
            return Some(LONGEST_SLEEP_MS);
        }
        if is_over {
            self.pace.pause();
            return None;
        }
        self.pace.next_at = next.unwrap_or(Ms::MAX).into();
        self.pace.is_idle = next.is_none() && has_rested;
        if self.pace.is_idle {
            self.doze();
            return None;
        }
        Some(((self.pace.next_at - self.pace.clock) / self.rate()).clamp(0.0, LONGEST_SLEEP_MS))
    }
}
