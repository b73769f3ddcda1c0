//! A session as a link, and back.

use std::rc::Rc;

use super::pacing::checked_speed;
use super::practice::Practice;
use super::session::{Selection, Session};
use super::view::{Page, View};
use super::{Command, Player};
use crate::names::Named;
use crate::phrase::Result;
use crate::scenario::json::{Json, to_text};
use crate::scenario::link::{self, Link};
use crate::scenario::{Scenario, limits};
use crate::sim::Moment;
use crate::sim::history::Goal;
use crate::study::exercise::Level;
use crate::text::lesson::Lesson;

impl Session {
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
        if lends_stage && self.view.page == Page::Lessons {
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

    /// The link of the free run while a lesson or an exercise has the stage; otherwise empty.
    pub fn link_set_aside(&self) -> Link {
        let mut link = Link::default();
        self.set_aside.iter().for_each(|free| write_run(&mut link, free, true));
        link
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
        if let Some(course) = self.course.as_ref().filter(|_| view.page == Page::Lessons) {
            match course.lesson.number {
                Some(number) => link.set("lesson", &number.to_string()),
                None => link.set("l1", &link::pack(&course.lesson.source)),
            }
            link.set("step", &(course.step + 1).to_string());
            View { page: Page::Simulate, panel: None, ..view.clone() }.write(&mut link);
            return link;
        }
        let practice = self.practice.as_ref().filter(|_| view.page == Page::Practice);
        // The list of lessons shows no run.
        if view.page != Page::Lessons {
            write_run(&mut link, player, !practice.is_some_and(Practice::asks));
        }
        if let Some(practice) = practice {
            link.set("exercise", &practice.seed.to_string());
            link.set("level", practice.level.name());
            link.set("algorithm", practice.algorithm.name());
        }
        if let Some(Selection::Process(rank)) = self.selection {
            link.set("select", &player.sim().plan().id(rank).to_string());
        }
        view.write(&mut link);
        link
    }
}

fn write_run(link: &mut Link, player: &Player, has_moment: bool) {
    link.set_scenario(player.scenario());
    let moment = player.destination();
    if has_moment && moment != Moment::default() {
        link.set("t", &moment.at.to_string());
        link.set("n", &moment.nth.to_string());
    }
    player.rival().into_iter().for_each(|(variant, _)| link.set("compare", variant.name()));
    player.chosen_speed().into_iter().for_each(|speed| link.set("speed", &to_text(&Json::Number(speed))));
}
