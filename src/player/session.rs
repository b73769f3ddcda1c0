//! Everything that is on screen: the run, the moment, the view, and the lesson or exercise.

use std::rc::Rc;

use super::course::Course;
use super::practice::Practice;
use super::view::{Page, View};
use super::{Command, Player};
use crate::phrase::{Phrase, Result};
use crate::protocol::{Algorithm, Rank};
use crate::scenario::json::Json;
use crate::scenario::{Ms, Scenario};
use crate::sim::history::Goal;
use crate::sim::{MessageId, Property, Sim};
use crate::study::exercise::Level;
use crate::text::lesson::Lesson;

/// The processes of a first visit.
const FIRST_COUNT: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Process(Rank),
    /// With its sender.
    Message(Rank, MessageId),
}

pub struct Session {
    pub player: Player,
    pub view: View,
    pub selection: Option<Selection>,
    pub course: Option<Course>,
    pub practice: Option<Practice>,
    /// The exercises answered rightly, and all that were answered.
    pub score: (u32, u32),
    /// The last refusal, until it is dismissed.
    pub notice: Option<Phrase>,
    /// False if the user prefers reduced motion.
    pub animates: bool,
    /// The free run, while a lesson or an exercise has the stage.
    pub(super) set_aside: Option<Player>,
    /// The counterexample that was last put on the stage.
    watched: Option<Scenario>,
}

impl Default for Session {
    fn default() -> Self {
        Self {
            player: Player::new(Scenario::of(FIRST_COUNT)),
            view: View::default(),
            selection: None,
            course: None,
            practice: None,
            score: (0, 0),
            notice: None,
            animates: true,
            set_aside: None,
            watched: None,
        }
    }
}

impl Session {
    /// Applies a command, and keeps a refusal for the user to read.
    pub fn send(&mut self, command: Command) {
        let starts_anew = matches!(command, Command::Load(_) | Command::Undo | Command::Redo);
        let changes_messages = matches!(command, Command::Act(_) | Command::CrashAnnouncing(_));
        match self.player.apply(command) {
            Err(refusal) => self.notice = Some(refusal),
            Ok(()) if starts_anew => (self.selection, self.notice) = (None, None),
            Ok(()) if changes_messages => {
                self.selection = self.selection.filter(|it| matches!(it, Selection::Process(_)))
            }
            Ok(()) => {}
        }
    }

    /// A click can reach a control that was drawn for the run before this one.
    pub fn drop_stale_selection(&mut self) {
        let ranks = self.player.sim().plan().ranks();
        self.selection = self.selection.filter(|selection| match selection {
            Selection::Process(rank) => ranks.contains(rank),
            Selection::Message(from, id) => ranks.contains(from) && ranks.contains(&id.to),
        });
    }

    /// Whether nothing has been opened or done yet.
    pub fn is_fresh(&self) -> bool {
        self.set_aside.is_none() && self.player.revision() == 0 && self.player.sim().steps() == 0
    }

    /// Takes the result of reading or editing a scenario.
    pub fn load(&mut self, scenario: Result<Scenario>) {
        match scenario {
            Ok(scenario) => self.send(Command::Load(Box::new(scenario))),
            Err(refusal) => self.notice = Some(refusal),
        }
    }

    /// Opens the text of a scenario or of a lesson. A refusal changes nothing.
    pub fn open_text(&mut self, text: &str) -> Result<()> {
        let json = Json::parse(text)?;
        if json.root().given("steps").is_some() {
            let lesson = Lesson::parse(text)?;
            if !self.view.is_embedded {
                self.lend_stage();
            }
            self.start_lesson(Rc::new(lesson), 0);
        } else {
            self.play_freely(Some(Scenario::read(&json.root())?));
        }
        Ok(())
    }

    /// Leaves any lesson or exercise for the simulator, with `scenario` or with the run on the stage.
    pub fn play_freely(&mut self, scenario: Option<Scenario>) {
        self.view.page = Page::Simulate;
        match (scenario, self.set_aside.take()) {
            (Some(scenario), free) => {
                free.into_iter().for_each(|free| self.player = free);
                self.load(Ok(scenario));
            }
            (None, Some(free)) if *free.scenario() != Scenario::of(FIRST_COUNT) => {
                self.player.remember(&free)
            }
            (None, _) => {}
        }
    }

    /// Plays a counterexample, and stops at the event that breaks `property` or at the time `at`.
    pub fn watch(&mut self, counterexample: Scenario, property: Property, at: Ms) {
        let mut sim = Sim::new(&counterexample);
        while !sim.approach(Goal::time(at), sim.steps() + 1, None) && !sim.is_broken(property) {}
        self.play_freely(Some(counterexample));
        self.watched = Some(self.player.scenario().clone());
        self.send(Command::Compare(None));
        self.send(if self.animates {
            Command::PlayTo(sim.moment())
        } else {
            Command::Seek(Goal::Moment(sim.moment()))
        });
    }

    /// Sets the free run aside, unless it is already.
    pub(super) fn lend_stage(&mut self) {
        if self.set_aside.is_none() {
            let borrower = Player::new(self.player.scenario().clone());
            let mut free = std::mem::replace(&mut self.player, borrower);
            free.pace.pause();
            free.shed_history();
            self.set_aside = Some(free);
        }
    }

    pub fn go_to(&mut self, page: Page) {
        self.send(Command::Pause);
        if matches!(page, Page::Lessons | Page::Practice) {
            self.lend_stage();
        } else if let Some(free) = self.set_aside.take() {
            self.player = free;
        }
        (self.view.page, self.view.panel, self.selection, self.course) = (page, None, None, None);
        // Back to the set-up that was checked, so that its verdicts still stand.
        if page == Page::Check && self.watched.take().as_ref() == Some(self.player.scenario()) {
            self.send(Command::Undo);
        }
        if page == Page::Practice {
            let (level, algorithm, seed) =
                self.practice.as_ref().map_or((Level::One, Algorithm::Bully, 1), |it| {
                    (it.level, it.algorithm, it.seed.wrapping_add(it.mark.is_some().into()))
                });
            self.start_practice(Practice::new(level, algorithm, seed));
        }
    }
}
