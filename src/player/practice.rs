//! One exercise at a time, marked as it is answered.

use super::Command;
use super::session::Session;
use super::view::{Page, Panel};
use crate::phrase::{Phrase, phrase};
use crate::protocol::Algorithm;
use crate::random::Random;
use crate::sim::history::Goal;
use crate::study::exercise::{Challenge, Exercise, Level, Syllabus};

pub enum Task {
    Question(Exercise),
    Challenge(Challenge),
}

pub struct Practice {
    pub level: Level,
    pub algorithm: Algorithm,
    pub seed: u32,
    pub task: Task,
    /// Whether the answer was right, and a sentence about it.
    pub mark: Option<(bool, Phrase)>,
}

impl Practice {
    pub fn new(level: Level, algorithm: Algorithm, seed: u32) -> Self {
        let mut random = Random::new(seed.into());
        let task = if level != Level::One && seed.is_multiple_of(4) {
            Task::Challenge(Challenge::new(algorithm, &mut random))
        } else {
            Task::Question(
                Syllabus { levels: vec![level], algorithms: vec![algorithm] }.exercise(&mut random),
            )
        };
        Self { level, algorithm, seed, task, mark: None }
    }

    /// Whether it wants an answer, as opposed to an action.
    pub fn asks(&self) -> bool {
        matches!(self.task, Task::Question(_))
    }

    /// Whether playing the run would give the answer away.
    pub fn is_secret(&self) -> bool {
        self.asks() && self.mark.is_none()
    }
}

impl Session {
    pub fn start_practice(&mut self, practice: Practice) {
        let scenario = match &practice.task {
            Task::Question(exercise) => &exercise.scenario,
            Task::Challenge(challenge) => &challenge.scenario,
        };
        self.send(Command::Load(Box::new(scenario.clone())));
        self.send(Command::Compare(None));
        (self.view.page, self.view.panel, self.practice) = (Page::Practice, None, Some(practice));
    }

    /// Marks a typed or chosen answer, and goes to the moment that explains it.
    pub fn answer(&mut self, typed: &str) {
        let Some(Practice { task: Task::Question(exercise), mark: mark @ None, .. }) = &mut self.practice
        else {
            return;
        };
        let question = &exercise.question;
        let Some(is_right) = question.accepts(typed) else {
            self.notice = Some(phrase!("practice.not-a-number"));
            return;
        };
        *mark = Some((
            is_right,
            phrase!(
                if is_right { "practice.right" } else { "practice.wrong" },
                question.answer_label(),
                question.label(typed)
            ),
        ));
        self.score = (self.score.0 + u32::from(is_right), self.score.1 + 1);
        let moment = question.moment;
        self.view.panel =
            (!is_right).then_some(if question.ask == "next" { Panel::Rules } else { Panel::Diagram });
        self.notice = None;
        self.send(Command::Seek(moment));
        self.player.is_stepping = matches!(moment, Goal::Step(_));
    }

    pub fn judge_challenge(&mut self) {
        if let Some(Practice { task: Task::Challenge(challenge), mark, .. }) = &mut self.practice {
            let verdict = challenge.judge(self.player.scenario());
            if mark.is_none() {
                self.score = (self.score.0 + u32::from(verdict.0), self.score.1 + 1);
            }
            *mark = Some(verdict);
            self.send(Command::Play);
        }
    }

    pub fn show_solution(&mut self) {
        if let Some(Practice { task: Task::Challenge(challenge), .. }) = &self.practice {
            self.send(Command::Load(Box::new(challenge.solved())));
            self.send(Command::Play);
        }
    }
}
