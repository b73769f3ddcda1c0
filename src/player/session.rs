//! Everything that is on screen: the run, the moment, the view, and the lesson or exercise.

use std::rc::Rc;

use super::course::Course;
use super::exhibit::Exhibit;
use super::forms::{CheckForm, ExperimentForm};
use super::links::run_link;
use super::practice::Practice;
use super::progress::Progress;
use super::view::{Page, Panel, View};
use super::{Command, Player};
use crate::phrase::{Phrase, Result, phrase};
use crate::protocol::Rank;
use crate::scenario::Scenario;
use crate::scenario::json::Json;
use crate::scenario::link::Link;
use crate::sim::{Goal, MessageId};
use crate::text::lesson::Lesson;

/// The processes of a first visit.
const FIRST_COUNT: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Process(Rank),
    Message(MessageId),
}

pub struct Session {
    pub player: Player,
    pub view: View,
    pub selection: Option<Selection>,
    pub course: Option<Course>,
    pub practice: Option<Practice>,
    pub progress: Progress,
    pub experiment: ExperimentForm,
    pub check: CheckForm,
    /// The last refusal, until it is dismissed.
    pub notice: Option<Phrase>,
    /// False if the user prefers reduced motion.
    pub animates: bool,
    /// The page whose result is on the stage.
    pub came_from: Option<Page>,
    pub(super) exhibit: Option<Exhibit>,
    /// The number of the message that a link selects, until the run has got to it.
    pub(super) wanted_message: Option<u32>,
    /// The link of the user's run, while one that a page has found is on the stage, unchanged.
    pub(super) own_run: Option<Link>,
    /// The free run, while a lesson or an exercise has the stage.
    pub(super) set_aside: Option<Player>,
}

impl Default for Session {
    fn default() -> Self {
        Self {
            player: Player::new(Scenario::of(FIRST_COUNT)),
            view: View::default(),
            selection: None,
            course: None,
            practice: None,
            progress: Progress::default(),
            experiment: ExperimentForm::default(),
            check: CheckForm::default(),
            notice: None,
            animates: true,
            came_from: None,
            exhibit: None,
            wanted_message: None,
            own_run: None,
            set_aside: None,
        }
    }
}

impl Session {
    /// Applies a command, and keeps a refusal for the user to read.
    pub fn send(&mut self, command: Command) {
        if let Err(refusal) = self.try_send(command) {
            self.notice = Some(refusal);
        }
    }

    pub fn try_send(&mut self, command: Command) -> Result<()> {
        let starts_anew =
            matches!(command, Command::Load(_) | Command::Revise(_) | Command::Undo | Command::Redo);
        let changes_messages = matches!(command, Command::Act(_) | Command::CrashAnnouncing(_));
        let revision = self.player.revision();
        self.player.apply(command)?;
        if starts_anew {
            (self.selection, self.notice) = (None, None);
        } else if changes_messages {
            self.selection.take_if(|it| matches!(it, Selection::Message(_)));
        }
        if self.player.revision() != revision {
            (self.exhibit, self.wanted_message, self.own_run) = (None, None, None);
        }
        if let displaced @ 1.. = std::mem::take(&mut self.player.displaced) {
            self.notice = Some(phrase!("act.displaced", displaced));
        }
        Ok(())
    }

    pub fn pause_at(&mut self, goal: Goal) {
        self.send(Command::Pause);
        self.send(Command::Seek(goal));
    }

    /// Starts again with a count of processes or a list of ids, and says if anything went with a removed one.
    pub fn set_processes(&mut self, text: &str) -> Result<()> {
        let old = self.player.scenario();
        let new = old.with_processes(text)?;
        let is_pruned = new != Scenario { processes: new.processes.clone(), ..old.clone() };
        self.try_send(Command::Load(Box::new(new)))?;
        self.notice = is_pruned.then(|| phrase!("setup.pruned"));
        Ok(())
    }

    /// `send`, for a reader's own doing, which a lock may forbid.
    pub fn request(&mut self, command: Command) {
        if self.view.is_locked && command.changes_the_run() {
            self.notice = Some(phrase!("panel.locked"));
        } else {
            self.send(command);
        }
    }

    /// Brings the selection into line with the run, which may have moved or been replaced.
    pub fn tidy(&mut self) {
        if self.player.is_busy() {
            return;
        }
        let (sim, trace) = (self.player.sim(), self.player.history().trace());
        if let Some(number) = self.wanted_message.take() {
            let ended = trace.back_from(sim.steps()).filter_map(|(_, record)| record.message());
            let mut sent = sim.in_flight().map(|(_, packet)| packet.id()).chain(ended);
            self.selection = sent.find(|id| id.number == number).map(Selection::Message);
        }
        let ranks = sim.plan().ranks();
        self.selection = self.selection.filter(|selection| match selection {
            Selection::Process(rank) => ranks.contains(rank),
            Selection::Message(id) => {
                let is_known = sim.plan().kinds().any(|kind| kind == id.kind);
                is_known && id.cause <= sim.steps() && ranks.contains(&id.from.max(id.to))
            }
        });
    }

    /// Whether nothing has been opened or done yet.
    pub fn is_fresh(&self) -> bool {
        self.set_aside.is_none() && self.player.revision() == 0 && self.player.sim().steps() == 0
    }

    pub fn shows_stage(&self) -> bool {
        match self.view.page {
            Page::Simulate | Page::Practice => true,
            Page::Lessons => self.course.is_some(),
            Page::Experiments | Page::Check => false,
        }
    }

    /// The lesson, if it is on screen.
    pub fn open_course(&self) -> Option<&Course> {
        self.course.as_ref().filter(|_| self.view.page == Page::Lessons)
    }

    /// The exercise, if it is on screen.
    pub fn open_practice(&self) -> Option<&Practice> {
        self.practice.as_ref().filter(|_| self.view.page == Page::Practice)
    }

    /// Whether the run may be moved through time by hand.
    pub fn has_transport(&self) -> bool {
        self.view.page == Page::Simulate || self.open_practice().is_some_and(|practice| !practice.is_secret())
    }

    /// The panel that is open, unless it could only change a run that must not be changed.
    pub fn open_panel(&self) -> Option<Panel> {
        self.view.panel.filter(|panel| self.can_act() || !panel.changes_the_run())
    }

    /// Whether faults may be added to the run.
    pub fn can_act(&self) -> bool {
        self.has_transport() && !self.open_practice().is_some_and(Practice::asks) && !self.view.is_locked
    }

    /// Opens the text of a scenario or of a lesson. A refusal changes nothing.
    pub fn open_text(&mut self, text: &str) -> Result<()> {
        let json = Json::parse(text)?;
        if json.root().given("steps").is_some() {
            let lesson = Lesson::parse(text)?;
            if !self.view.is_embedded {
                self.lend_stage();
            }
            self.resume_lesson(Rc::new(lesson));
        } else {
            self.play_freely(Some(Scenario::read(&json.root())?));
        }
        Ok(())
    }

    /// Leaves any lesson or exercise for the simulator, with `scenario` or with the run on the stage.
    pub fn play_freely(&mut self, scenario: Option<Scenario>) {
        (self.view.page, self.came_from) = (Page::Simulate, None);
        match (scenario, self.set_aside.take()) {
            (Some(scenario), free) => {
                if let Some(free) = free {
                    self.player = free;
                }
                self.send(Command::Load(Box::new(scenario)));
            }
            (None, Some(free)) if *free.scenario() != Scenario::of(FIRST_COUNT) => {
                self.player.remember(&free)
            }
            (None, _) => {}
        }
    }

    /// Goes on from the lesson's run by hand. An embed has no header, so it is given a way back.
    pub fn leave_lesson(&mut self) {
        self.play_freely(None);
        self.came_from = self.view.is_embedded.then_some(Page::Lessons);
    }

    /// Returns to the page that `came_from` names.
    pub fn go_back(&mut self) {
        match (self.came_from, self.course.take()) {
            (Some(Page::Lessons), Some(course)) => self.start_lesson(course.lesson, course.step),
            (page, _) => self.go_to(page.unwrap_or_default()),
        }
    }

    /// Puts a run that `page` has found on the stage, with a way back.
    pub fn open_run_of(&mut self, page: Page, scenario: Scenario) {
        let own_run = run_link(&self.player);
        self.play_freely(Some(scenario));
        self.send(Command::Compare(None));
        (self.came_from, self.own_run) = (Some(page), Some(own_run));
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
        if page == self.view.page && page != Page::Lessons {
            return;
        }
        self.came_from = None;
        if self.own_run.is_some() {
            self.send(Command::Undo);
        }
        if matches!(page, Page::Lessons | Page::Practice) {
            self.lend_stage();
        } else if let Some(free) = self.set_aside.take() {
            self.player = free;
        }
        (self.view.page, self.view.panel, self.selection, self.course, self.exhibit) =
            (page, None, None, None, None);
        if page == Page::Practice {
            self.start_practice(self.progress.exercise.unwrap_or_default());
        }
    }
}
