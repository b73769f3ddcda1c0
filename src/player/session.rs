//! Everything that a link can reopen: the run, the moment, the view, and the lesson or exercise.

use std::rc::Rc;

use super::course::Course;
use super::pacing::checked_speed;
use super::practice::Practice;
use super::view::{Page, View};
use super::{Command, Player};
use crate::names::Named;
use crate::phrase::{Phrase, Result};
use crate::protocol::{Algorithm, Rank};
use crate::scenario::json::{Json, to_text};
use crate::scenario::link::{self, Link};
use crate::scenario::{Ms, Scenario, limits};
use crate::sim::history::Goal;
use crate::sim::{MessageId, Moment, Property, Sim};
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
    set_aside: Option<Player>,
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
            self.start_lesson(Rc::new(Lesson::parse(text)?), 0);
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
    fn lend_stage(&mut self) {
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

    /// A refusal changes nothing.
    pub fn open(&mut self, link: &Link) -> Result<()> {
        let (view, scenario) = (View::read(link)?, link.scenario()?);
        let lesson = match (link.get("l1"), link.read("lesson", |field| field.count())?) {
            (Some(packed), _) => Some(Lesson::parse(&link::unpack(packed)?)?),
            (None, number) => number.map(Lesson::built_in).transpose()?,
        };
        let step = link.read("step", |field| field.whole(1..=u32::MAX))?.unwrap_or(1);
        let level = link.read("level", |field| field.name())?.unwrap_or(Level::One);
        let algorithm = link.read("algorithm", |field| field.name())?.unwrap_or_default();
        let exercise =
            link.read("exercise", |field| field.count())?.or((view.page == Page::Practice).then_some(1));
        let at = link.read("t", |field| field.whole(0..=limits::TIME_MS))?;
        let nth = link.read("n", |field| field.count())?.unwrap_or(u32::MAX);
        let (selected, rival) =
            (link.read("select", |field| field.count())?, link.read("compare", |field| field.name())?);
        let speed = link.read("speed", |field| field.number())?.map(checked_speed).transpose()?;

        (self.course, self.notice) = (None, None);
        if lesson.is_some() || exercise.is_some() {
            self.lend_stage();
        } else {
            self.play_freely(scenario.clone());
        }
        speed.into_iter().for_each(|speed| self.send(Command::Speed(speed)));
        self.player.loops = view.loops;
        self.view = view.clone();
        if let Some(lesson) = lesson {
            self.start_lesson(Rc::new(lesson), step as usize - 1);
            return Ok(());
        }
        if let Some(seed) = exercise {
            self.start_practice(Practice::new(level, algorithm, seed));
            self.load_if_different(scenario);
        }
        self.send(Command::Compare(rival));
        at.into_iter().for_each(|at| self.send(Command::Seek(Goal::Moment(Moment { at, nth }))));
        self.selection = selected.and_then(|id| self.player.sim().plan().rank(id)).map(Selection::Process);
        if view.autoplays && self.animates {
            self.send(Command::Play);
        }
        if self.view.page == Page::Lessons {
            self.lend_stage();
        }
        Ok(())
    }

    fn load_if_different(&mut self, scenario: Option<Scenario>) {
        scenario.filter(|it| it != self.player.scenario()).into_iter().for_each(|it| self.load(Ok(it)));
    }

    /// The link that reopens what is on screen.
    pub fn link(&self) -> Link {
        // What was paused opens paused.
        self.link_with(&View {
            autoplays: self.view.autoplays && self.player.is_playing(),
            ..self.view.clone()
        })
    }

    /// The link of the free run, while a lesson or an exercise has the stage.
    pub fn link_set_aside(&self) -> Option<Link> {
        let (mut link, free) = (Link::default(), self.set_aside.as_ref()?);
        link.set_scenario(free.scenario());
        write_moment(&mut link, free.destination());
        Some(link)
    }

    pub fn link_with(&self, view: &View) -> Link {
        // The list of lessons shows no run, so its link holds the free one.
        let free = self.set_aside.as_ref().filter(|_| view.page == Page::Lessons);
        let (mut link, player) = (Link::default(), free.unwrap_or(&self.player));
        if let Some(course) = self.course.as_ref().filter(|_| view.page == Page::Lessons) {
            match course.lesson.number {
                Some(number) => link.set("lesson", &number.to_string()),
                None => link.set("l1", &link::pack(&course.lesson.source)),
            }
            link.set("step", &(course.step + 1).to_string());
            View { page: Page::Simulate, panel: None, ..view.clone() }.write(&mut link);
            return link;
        }
        link.set_scenario(player.scenario());
        if let Some(practice) = self.practice.as_ref().filter(|_| view.page == Page::Practice) {
            link.set("exercise", &practice.seed.to_string());
            link.set("level", practice.level.name());
            link.set("algorithm", practice.algorithm.name());
        }
        if !(view.page == Page::Practice && self.practice.as_ref().is_some_and(Practice::asks)) {
            write_moment(&mut link, player.destination());
        }
        if let Some(Selection::Process(rank)) = self.selection {
            link.set("select", &player.sim().plan().id(rank).to_string());
        }
        player.rival().into_iter().for_each(|(variant, _)| link.set("compare", variant.name()));
        player.chosen_speed().into_iter().for_each(|speed| link.set("speed", &to_text(&Json::Number(speed))));
        view.write(&mut link);
        link
    }
}

fn write_moment(link: &mut Link, moment: Moment) {
    if moment != Moment::default() {
        link.set("t", &moment.at.to_string());
        link.set("n", &moment.nth.to_string());
    }
}
