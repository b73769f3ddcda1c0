//! A learner's way through a lesson.

use std::rc::Rc;

use super::Command;
use super::session::{Selection, Session};
use super::view::Page;
use crate::phrase::{Phrase, phrase};
use crate::sim::Goal;
use crate::sim::Moment;
use crate::text::lesson::{Lesson, Step};

pub struct Course {
    pub lesson: Rc<Lesson>,
    /// Counted from 0.
    pub step: usize,
    key: String,
}

impl Course {
    pub fn current(&self) -> &Step {
        &self.lesson.steps[self.step]
    }

    pub fn is_last(&self) -> bool {
        self.step + 1 == self.lesson.steps.len()
    }
}

impl Session {
    /// Whether the prediction that this step answers was right, and a sentence that says so.
    pub fn feedback(&self) -> Option<(bool, Phrase)> {
        let course = self.course.as_ref()?;
        let asked_at = course.step.checked_sub(1)?;
        let ask = course.lesson.steps[asked_at].ask.as_ref()?;
        let guess = self
            .progress
            .lessons
            .get(&course.key)?
            .predictions
            .get(&asked_at)
            .filter(|it| ask.choices.contains(it))?;
        let is_right = *guess == ask.answer;
        let key = if is_right { "lesson.right" } else { "lesson.wrong" };
        Some((is_right, phrase!(key, ask.fact.label(guess), ask.fact.label(&ask.answer))))
    }

    pub fn start_lesson(&mut self, lesson: Rc<Lesson>, step: usize) {
        self.course = Some(Course { step: step.min(lesson.steps.len() - 1), key: lesson.key(), lesson });
        (self.view.page, self.came_from) = (Page::Lessons, None);
        self.show_step(false);
    }

    /// Goes to where the learner left it, or to its start if that was the end.
    pub fn resume_lesson(&mut self, lesson: Rc<Lesson>) {
        let step = self.progress.lessons.get(&lesson.key()).map(|progress| progress.step);
        let step = step.filter(|&step| step + 1 < lesson.steps.len()).unwrap_or(0);
        self.start_lesson(lesson, step);
    }

    /// Goes one step on, with the learner's prediction if the step asked for one.
    pub fn next_step(&mut self, guess: Option<String>) {
        if let Some(course) = self.course.as_mut().filter(|course| !course.is_last()) {
            let predictions = &mut self.progress.lessons.entry(course.key.clone()).or_default().predictions;
            predictions.extend(guess.map(|guess| (course.step, guess)));
            course.step += 1;
            self.show_step(self.animates);
        }
    }

    pub fn previous_step(&mut self) {
        if let Some(course) = self.course.as_mut().filter(|course| course.step > 0) {
            course.step -= 1;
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
        let progress = self.progress.lessons.entry(course.key.clone()).or_default();
        (progress.step, progress.is_finished) = (index, progress.is_finished || course.is_last());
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
