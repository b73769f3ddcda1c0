//! A run that someone is watching. Buttons, keys, the element's methods and tests all send the same
//! `Command`; nothing here touches the DOM or reads a clock.

pub mod course;
mod edits;
pub mod embed;
mod exhibit;
pub mod forms;
pub mod links;
mod pacing;
pub mod practice;
pub mod progress;
pub mod session;
mod timeline;
pub mod view;

use std::cell::OnceCell;
use std::rc::Rc;

pub use edits::MessageFate;
use edits::{Draft, Undo};

use crate::algorithms::Variant;
use crate::phrase::{Phrase, Result, phrase};
use crate::protocol::Rank;
use crate::scenario::{Event, Ms, Scenario};
use crate::sim::history::{History, LONG_TRACE, SHORT_TRACE};
use crate::sim::{Goal, MessageId, Moment, Plan, Record, Sim};
use crate::text::{describe, narration};

#[derive(Clone, Debug)]
pub enum Command {
    /// Starts again with another scenario, paused. It can be undone.
    Load(Box<Scenario>),
    /// Like `Load`, but stays at the present time.
    Revise(Box<Scenario>),
    Play,
    /// Plays up to a moment, faster if it is far.
    PlayTo(Moment),
    Pause,
    Step,
    Back,
    NextMoment,
    PreviousMoment,
    Seek(Goal),
    /// Simulated milliseconds for each real one.
    Speed(f64),
    /// Does something now. The event's own time is ignored.
    Act(Event),
    /// Cuts short the announcement that is in flight, or else the next one.
    CrashAnnouncing(Rank),
    Decide(MessageId, MessageFate),
    Undo,
    Redo,
    /// Runs another algorithm or other rules beside this one.
    Compare(Option<Variant>),
}

impl Command {
    pub fn changes_the_run(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Load(_) | Revise(_) | Act(_) | CrashAnnouncing(_) | Decide(..) | Undo | Redo | Compare(_)
        )
    }
}

/// Work that may take more than one slice of real time.
#[derive(Clone, Copy)]
enum Errand {
    Seek(Goal),
    /// Looks for an event that matters, and goes to `otherwise` if there is none before `by`.
    Scout {
        otherwise: Goal,
        by: Ms,
        last_step: u32,
    },
}

pub struct Player {
    draft: Draft,
    undo: Undo,
    history: History,
    rival: Option<(Variant, History)>,
    errand: Option<Errand>,
    pace: pacing::Pace,
    /// Whether the last move was by one event, which is then the one to tell.
    is_stepping: bool,
    /// Changes whenever the scenario does.
    revision: u32,
    /// How many later faults the last one has replaced.
    displaced: usize,
    /// When the last thing that matters will happen.
    foreseen: OnceCell<Ms>,
    pub loops: bool,
}

impl Player {
    pub fn new(scenario: Scenario) -> Self {
        let history = History::new(Rc::new(Plan::new(&scenario)), LONG_TRACE);
        let (draft, undo, pace) = (Draft::new(scenario), Undo::default(), pacing::Pace::default());
        Self {
            draft,
            undo,
            history,
            rival: None,
            errand: None,
            pace,
            is_stepping: false,
            revision: 0,
            displaced: 0,
            foreseen: OnceCell::new(),
            loops: false,
        }
    }

    /// A refusal changes nothing. What is left to do is done by `wake` or `finish`.
    pub fn apply(&mut self, command: Command) -> Result<()> {
        let steps = self.sim().steps();
        match command {
            Command::Load(scenario) => self.load(*scenario, Goal::Step(0)),
            Command::Revise(scenario) => self.load(*scenario, Goal::time(self.destination().at)),
            Command::Play => self.play(None),
            Command::PlayTo(end) => self.play(Some(end)),
            Command::Pause => self.pace.pause(),
            Command::Step => self.step_forward(),
            Command::Back => self.step_back(),
            Command::NextMoment => {
                self.pace.pause();
                let rival = self.rival.as_ref().and_then(|(_, rival)| next_moment_of(rival.sim()));
                let (otherwise, by) = (rival.map_or(self.here(), Goal::time), rival.unwrap_or(Ms::MAX));
                self.start(Errand::Scout { otherwise, by, last_step: steps + 2_000_000 });
            }
            Command::PreviousMoment => {
                self.pace.pause();
                self.start(Errand::Seek(self.previous_moment()));
            }
            Command::Seek(goal) => self.start(Errand::Seek(goal)),
            Command::Speed(speed) => self.pace.set_speed(speed)?,
            Command::Act(event) => self.act(event)?,
            Command::CrashAnnouncing(rank) => self.crash_announcing(rank)?,
            Command::Decide(message, fate) => self.decide(message, fate)?,
            Command::Undo => self.travel(true),
            Command::Redo => self.travel(false),
            Command::Compare(variant) => self.compare(variant),
        }
        Ok(())
    }

    fn here(&self) -> Goal {
        Goal::Moment(self.sim().moment())
    }

    fn start(&mut self, errand: Errand) {
        (self.errand, self.is_stepping) = (Some(errand), false);
    }

    /// A millisecond in which only the rival does something is a step too.
    fn step_forward(&mut self) {
        let own = self.history.next_at().unwrap_or(Ms::MAX);
        let rival = self.rival.as_mut().and_then(|(_, rival)| rival.next_at()).filter(|&at| at < own);
        self.step_to(rival.map_or(Goal::Step(self.sim().steps() + 1), Goal::time));
    }

    fn step_back(&mut self) {
        let (now, steps) = (self.sim().now(), self.sim().steps());
        let own = self.history.trace().get(steps).map_or(0, |record| record.at);
        let rival = self.rival().filter(|_| own < now).map(|(_, rival)| {
            let earlier = rival
                .trace()
                .back_from(rival.sim().steps())
                .map(|(_, record)| record.at)
                .find(|&at| at < now);
            earlier.filter(|&at| at > own).map_or(Goal::Step(steps), Goal::time)
        });
        self.step_to(rival.unwrap_or(Goal::Step(steps.saturating_sub(1))));
    }

    fn step_to(&mut self, goal: Goal) {
        self.pace.pause();
        self.start(Errand::Seek(goal));
        self.is_stepping = matches!(goal, Goal::Step(_));
    }

    fn previous_moment(&self) -> Goal {
        let latest = |history: &History| {
            let marks = history.marks().iter().rev().map(|(_, record)| record);
            let mut earlier =
                history.trace().back_from(history.sim().steps()).map(|(_, record)| record).chain(marks);
            earlier
                .find(|record| record.at < self.sim().now() && !record.is_routine())
                .map(|record| record.at)
        };
        let of_rival = self.rival.as_ref().and_then(|(_, rival)| latest(rival));
        latest(&self.history).max(of_rival).map_or(Goal::Step(0), Goal::time)
    }

    fn compare(&mut self, variant: Option<Variant>) {
        let rival = |variant| {
            let plan = Plan::new(&self.scenario().with_variant(variant));
            (variant, History::new(Rc::new(plan), SHORT_TRACE))
        };
        (self.rival, self.foreseen) = (variant.map(rival), OnceCell::new());
    }

    /// Does one bounded slice of what is left to do. Returns whether nothing is left.
    fn work(&mut self) -> bool {
        match self.errand {
            Some(Errand::Seek(goal)) if self.history.approach(goal) => {
                self.errand = None;
                self.pace.set_clock(self.sim().now());
            }
            Some(Errand::Seek(_)) => {}
            Some(Errand::Scout { otherwise, by, last_step }) => self.scout(otherwise, by, last_step),
            None => {
                let goal = self.rival_goal();
                return self.rival.as_mut().is_none_or(|(_, rival)| rival.approach(goal));
            }
        }
        self.errand.is_none() && self.rival.is_none()
    }

    /// Two runs share the clock but not their events, so the rival is shown at the end of the millisecond.
    fn rival_goal(&self) -> Goal {
        if self.sim().steps() == 0 && self.sim().now() == 0 {
            Goal::Step(0)
        } else {
            Goal::time(self.sim().now())
        }
    }

    fn scout(&mut self, otherwise: Goal, by: Ms, last_step: u32) {
        for _ in 0..256 {
            let step = self.sim().steps() + 1;
            self.history.seek(Goal::Step(step));
            let sim = self.history.sim();
            let is_hopeless = sim.steps() < step
                || step > last_step
                || sim.now() > by
                || (sim.is_settled() && !sim.may_wake());
            match self.history.trace().get(step) {
                Some(record) if !record.is_routine() => {
                    self.errand = Some(Errand::Seek(Goal::time(record.at.min(by))))
                }
                _ if is_hopeless => self.errand = Some(Errand::Seek(otherwise)),
                _ => continue,
            }
            return;
        }
    }

    /// Does all that is left to do, however long it takes.
    pub fn finish(&mut self) {
        while !self.work() {}
    }

    pub fn is_busy(&self) -> bool {
        self.errand.is_some()
    }

    /// With everything that the user has done in it.
    pub fn scenario(&self) -> &Scenario {
        &self.sim().plan().scenario
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn sim(&self) -> &Sim {
        self.history.sim()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn rival(&self) -> Option<(Variant, &History)> {
        self.rival.as_ref().map(|(variant, history)| (*variant, history))
    }

    /// Where the run is, or will be once its errand is done.
    pub fn destination(&self) -> Moment {
        match self.errand {
            Some(Errand::Seek(Goal::Moment(moment))) => moment,
            _ => self.sim().moment(),
        }
    }

    /// The event that the narration and the pseudocode are about, with its number.
    pub fn told(&self) -> Option<(u32, &Record)> {
        let (trace, steps) = (self.history.trace(), self.sim().steps());
        if self.is_stepping { trace.back_from(steps).next() } else { narration::highlight(trace, steps) }
    }

    pub fn narration(&self) -> Phrase {
        let sim = self.sim();
        if let Some(limit) = sim.limit() {
            return limit.explain();
        }
        let told = self.told().map(|(_, record)| record);
        let is_fresh =
            told.is_some_and(|record| self.is_stepping || sim.now() < record.at + 2 * sim.plan().hop_ms());
        // A stalled run has no later moment at which to say so.
        let is_stalled =
            !self.is_stepping && sim.is_settled() && (sim.is_electing() || describe::caveat(sim).is_some());
        let situation = || describe::situation(sim).filter(|_| !is_fresh || is_stalled);
        let opening =
            sim.steps() == 0 && sim.plan().scenario.events.first().is_some_and(|event| event.at == 0);
        let event = || told.map(|record| narration::narrate(sim.plan(), record));
        opening
            .then(|| phrase!("now.ready"))
            .or_else(situation)
            .or_else(event)
            .unwrap_or_else(|| describe::status(sim))
    }
}

/// When something that matters next happens in a rival run, as far as a quick look can tell.
fn next_moment_of(sim: &Sim) -> Option<Ms> {
    let mut records = Vec::new();
    sim.clone().approach(Goal::Step(sim.steps() + 20_000), u32::MAX, Some(&mut records));
    records.iter().find(|record| record.at > sim.now() && !record.is_routine()).map(|record| record.at)
}
