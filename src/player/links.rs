//! A session as a link, and back.

use std::rc::Rc;

use super::exhibit::Exhibit;
use super::forms::{CheckForm, ExperimentForm};
use super::pacing::checked_speed;
use super::practice::Practice;
use super::progress::Place;
use super::session::{Selection, Session};
use super::view::{Page, View};
use super::{Command, Player};
use crate::names::Named;
use crate::phrase::Result;
use crate::scenario::link::{self, Link};
use crate::scenario::parameter::Parameter;
use crate::sim::{Goal, Moment};
use crate::text::lesson::Lesson;

pub const SPEED: Parameter<f64> = Parameter::new("speed", |field| checked_speed(field.number()?));
/// The multiples of the usual speed that are on offer, with their labels.
pub const SPEED_FACTORS: [(f64, &str); 8] = [
    (0.25, "¼×"),
    (0.5, "½×"),
    (1.0, "1×"),
    (2.0, "2×"),
    (4.0, "4×"),
    (10.0, "10×"),
    (100.0, "100×"),
    (1_000.0, "1000×"),
];
/// Present if the narration is of the very last event, and not of the last that mattered.
const STEPPED: &str = "stepped";

impl Session {
    /// A refusal changes nothing.
    pub fn open(&mut self, link: &Link) -> Result<()> {
        let (view, scenario) = (View::read(link)?, link.scenario()?);
        let lesson = match (link.get("l1"), link.read(Parameter::count("lesson"))?) {
            (Some(packed), _) => Some(Lesson::parse(&link::unpack(packed)?)?),
            (None, number) => number.map(Lesson::built_in).transpose()?,
        };
        let step = link.read(Parameter::new("step", |field| field.whole(1..=u32::MAX)))?;
        let (level, algorithm, seed) =
            (link.name("level")?, link.name("algorithm")?, link.read(Parameter::count("exercise"))?);
        let is_left_open = seed.is_none() && level.is_none() && algorithm.is_none();
        let usual = self.progress.exercise.filter(|_| is_left_open).unwrap_or_default();
        let exercise = (seed.is_some() || view.page == Page::Practice).then(|| Place {
            level: level.unwrap_or(usual.level),
            algorithm: algorithm.unwrap_or(usual.algorithm),
            seed: seed.unwrap_or(usual.seed),
        });
        let (at, nth) =
            (link.read(Parameter::time("t"))?, link.read(Parameter::count("n"))?.unwrap_or(u32::MAX));
        let (selected, message) =
            (link.read(Parameter::count("select"))?, link.read(Parameter::count("message"))?);
        let (rival, speed, exhibit) = (link.name("compare")?, link.read(SPEED)?, Exhibit::read(link)?);
        match (view.page, link.get("form").map(Link::parse).transpose()?) {
            (Page::Experiments, Some(form)) => self.experiment = ExperimentForm::read(&form)?,
            (Page::Check, Some(form)) => self.check = CheckForm::read(&form)?,
            _ => {}
        }

        (self.course, self.notice) = (None, None);
        // An embed has no way back to a free run.
        let lends_stage = !(view.is_embedded || self.view.is_embedded);
        if lends_stage && (lesson.is_some() || exercise.is_some()) {
            self.lend_stage();
        } else {
            self.play_freely(scenario.clone());
        }
        speed.into_iter().for_each(|speed| self.send(Command::Speed(speed)));
        self.player.loops = view.loops;
        self.view = view.clone();
        if let Some(lesson) = lesson {
            match step {
                Some(step) => self.start_lesson(Rc::new(lesson), step as usize - 1),
                None => self.resume_lesson(Rc::new(lesson)),
            }
            return Ok(());
        }
        if let Some(place) = exercise {
            self.start_practice(place);
            self.view.panel = view.panel.or(self.view.panel);
            if let Some(attempt) = scenario.filter(|attempt| attempt != self.player.scenario()) {
                self.send(Command::Load(Box::new(attempt)));
            }
        }
        self.send(Command::Compare(rival));
        at.into_iter().for_each(|at| self.send(Command::Seek(Goal::Moment(Moment { at, nth }))));
        self.selection = selected.and_then(|id| self.player.sim().plan().rank(id)).map(Selection::Process);
        self.player.is_stepping |= link.get(STEPPED).is_some();
        (self.exhibit, self.wanted_message) = (exhibit, message);
        if view.autoplays && self.animates {
            self.send(Command::Play);
        }
        if lends_stage && self.view.page == Page::Lessons {
            self.lend_stage();
        }
        Ok(())
    }

    /// The link that reopens what is on screen.
    pub fn link(&self) -> Link {
        // What was paused opens paused.
        self.link_with(&View {
            autoplays: self.view.autoplays && self.player.is_playing(),
            ..self.view.clone()
        })
    }

    /// The link of the user's run while another has the stage; otherwise empty.
    pub fn link_set_aside(&self) -> Link {
        self.set_aside.as_ref().map(run_link).or(self.own_run.clone()).unwrap_or_default()
    }

    /// The page, or the step of a lesson, without the free run.
    pub fn place(&self) -> Link {
        match self.view.page {
            Page::Lessons => self.link(),
            page => Link::default().with("page", page.name()),
        }
    }

    /// Goes to a `place`, and leaves the free run, the language and the theme as they are.
    pub fn return_to(&mut self, place: &Link) -> Result<()> {
        let View { lang, theme, .. } = self.view;
        if place.get("step").is_some() {
            self.open(place)?;
        } else {
            self.go_to(View::read(place)?.page);
        }
        (self.view.lang, self.view.theme) = (lang, theme);
        Ok(())
    }

    pub fn link_with(&self, view: &View) -> Link {
        let (mut link, player) = (Link::default(), &self.player);
        if let Some(course) = self.open_course() {
            match course.lesson.number {
                Some(number) => link.set("lesson", number),
                None => link.set("l1", link::pack(&course.lesson.source)),
            }
            link.set("step", course.step + 1);
            View { page: Page::Simulate, panel: None, ..view.clone() }.write(&mut link);
            return link;
        }
        let practice = self.open_practice();
        // The list of lessons shows no run.
        if view.page != Page::Lessons {
            write_run(&mut link, player, !practice.is_some_and(Practice::asks));
        }
        if let Some(&Practice { place, .. }) = practice {
            link.set("exercise", place.seed);
            link.set("level", place.level.name());
            link.set("algorithm", place.algorithm.name());
        }
        match self.selection {
            Some(Selection::Process(rank)) => link.set("select", player.sim().plan().id(rank)),
            Some(Selection::Message(id)) => link.set("message", id.number),
            None => self.wanted_message.into_iter().for_each(|number| link.set("message", number)),
        }
        self.exhibit.into_iter().for_each(|exhibit| exhibit.write(&mut link));
        view.write(&mut link);
        match view.page {
            Page::Experiments => link.with("form", self.experiment.to_link()),
            Page::Check => link.with("form", self.check.to_link()),
            _ => link,
        }
    }
}

pub(super) fn run_link(player: &Player) -> Link {
    let mut link = Link::default();
    write_run(&mut link, player, true);
    link
}

fn write_run(link: &mut Link, player: &Player, has_moment: bool) {
    link.set_scenario(player.scenario());
    let moment = player.destination();
    if has_moment && moment != Moment::default() {
        link.set("t", moment.at);
        link.set("n", moment.nth);
        if player.is_stepping {
            link.set(STEPPED, true);
        }
    }
    player.rival().into_iter().for_each(|(variant, _)| link.set("compare", variant.name()));
    player.chosen_speed().into_iter().for_each(|speed| link.set(SPEED.name, speed));
}
