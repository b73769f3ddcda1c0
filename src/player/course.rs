//! A learner's way through a lesson.

use std::rc::Rc;

use super::Command;
use super::session::{Selection, Session};
use super::view::Page;
use crate::phrase::{Phrase, phrase};
use crate::sim::Moment;
use crate::sim::history::Goal;
use crate::text::lesson::{Lesson, Step};

pub struct Course {
    pub lesson: Rc<Lesson>,
    /// Counted from 0.
    pub step: usize,
    /// What was predicted at the step before.
    guess: Option<String>,
}

impl Course {
    pub fn current(&self) -> &Step {
        &self.lesson.steps[self.step]
    }

    pub fn is_last(&self) -> bool {
        self.step + 1 == self.lesson.steps.len()
    }

    /// Whether the prediction was right, and a sentence that says so.
    pub fn feedback(&self) -> Option<(bool, Phrase)> {
        let (guess, ask) = (self.guess.as_ref()?, self.lesson.steps[self.step.checked_sub(1)?].ask.as_ref()?);
        let is_right = *guess == ask.answer;
        let key = if is_right { "lesson.right" } else { "lesson.wrong" };
        Some((is_right, phrase!(key, ask.fact.label(guess), ask.fact.label(&ask.answer))))
    }
}

impl Session {
    pub fn start_lesson(&mut self, lesson: Rc<Lesson>, step: usize) {
        self.course = Some(Course { step: step.min(lesson.steps.len() - 1), lesson, guess: None });
        self.view.page = Page::Lessons;
        self.show_step(false);
    }

    /// Goes one step on, with the learner's prediction if the step asked for one.
    pub fn next_step(&mut self, guess: Option<String>) {
        if let Some(course) = self.course.as_mut().filter(|course| !course.is_last()) {
            (course.step, course.guess) = (course.step + 1, guess);
            self.show_step(self.animates);
        }
    }

    pub fn previous_step(&mut self) {
        if let Some(course) = self.course.as_mut().filter(|course| course.step > 0) {
            (course.step, course.guess) = (course.step - 1, None);
            self.show_step(false);
        }
    }

    /// Skips the rest of the step's animation.
    pub fn finish_step(&mut self) {
        self.show_step(false);
    }

    pub fn show_step(&mut self, animates: bool) {
        let Some(course) = &self.course else { return };
        let (lesson, index) = (Rc::clone(&course.lesson), course.step);
        let step = &lesson.steps[index];
        let mut scenario = lesson.scenarios[step.scenario].clone();
        scenario.sort_events();
        if *self.player.scenario() != scenario {
            self.send(Command::Load(Box::new(scenario)));
        }
        let previous = lesson.steps[..index].last().filter(|previous| previous.scenario == step.scenario);
        let start = previous.and_then(|previous| previous.at);
        let goal = |at: Option<_>| at.map_or(Goal::Step(0), Goal::time);
        self.send(Command::Compare(None));
        self.send(Command::Pause);
        match step.at.filter(|&end| animates && Some(end) > start) {
            Some(end) => [Command::Seek(goal(start)), Command::PlayTo(Moment::end_of(end))]
                .into_iter()
                .for_each(|it| self.send(it)),
            None => self.send(Command::Seek(goal(step.at))),
        }
        self.view.panel = step.panel;
        self.selection = step.select.and_then(|id| self.player.sim().plan().rank(id)).map(Selection::Process);
    }
}
