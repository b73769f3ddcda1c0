//! One exercise at a time, marked as it is answered.

use super::Command;
use super::progress::Place;
use super::session::Session;
use super::view::{Page, Panel};
use crate::phrase::{Phrase, phrase};
use crate::random::Random;
use crate::scenario::Scenario;
use crate::sim::Goal;
use crate::study::exercise::{Challenge, Exercise, Level, Syllabus};

use crate::text::describe;

pub enum Task {
    Question(Exercise),
    Challenge(Challenge),
}

pub struct Mark {
    pub is_right: bool,
    pub sentences: Vec<Phrase>,
    /// The run that was judged, if the task asks for an action.
    judged: Option<Scenario>,
}

pub struct Practice {
    pub place: Place,
    pub task: Task,
    pub mark: Option<Mark>,
}

impl Practice {
    pub fn new(place: Place) -> Self {
        let Place { level, algorithm, seed } = place;
        let mut random = Random::new(seed.into());
        let task = if level != Level::One && seed.is_multiple_of(4) && !algorithm.recipe.challenges.is_empty()
        {
            Task::Challenge(Challenge::new(algorithm, &mut random))
        } else {
            Task::Question(
                Syllabus { levels: vec![level], algorithms: vec![algorithm] }.exercise(&mut random),
            )
        };
        Self { place, task, mark: None }
    }

    /// Whether it wants an answer, as opposed to an action.
    pub fn asks(&self) -> bool {
        matches!(self.task, Task::Question(_))
    }

    /// Whether playing the run would give the answer away.
    pub fn is_secret(&self) -> bool {
        self.asks() && self.mark.is_none()
    }

    /// The mark, unless the run has been changed since it was judged.
    pub fn mark_for(&self, on_stage: &Scenario) -> Option<&Mark> {
        self.mark.as_ref().filter(|mark| mark.judged.as_ref().is_none_or(|judged| judged == on_stage))
    }
}

impl Session {
    /// An exercise that was left answered is shown answered.
    pub fn start_practice(&mut self, place: Place) {
        let practice = Practice::new(place);
        let scenario = match &practice.task {
            Task::Question(exercise) => &exercise.scenario,
            Task::Challenge(challenge) => &challenge.scenario,
        };
        self.send(Command::Load(Box::new(scenario.clone())));
        self.send(Command::Compare(None));
        self.player.forget_undo();
        (self.view.page, self.view.panel, self.practice) = (Page::Practice, None, Some(practice));
        if self.progress.exercise.replace(place) != Some(place) {
            self.progress.answer = None;
        }
        if let Some(answer) = self.progress.answer.clone() {
            self.answer(&answer);
        }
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
        let key = if is_right { "practice.right" } else { "practice.wrong" };
        let mut sentences = vec![phrase!(key, question.answer_label(), question.label(typed))];
        if !is_right {
            sentences.extend(question.hints(typed));
        }
        *mark = Some(Mark { is_right, sentences, judged: None });
        let moment = question.moment;
        self.view.panel =
            (!is_right).then_some(if question.ask == "next" { Panel::Rules } else { Panel::Diagram });
        self.notice = None;
        self.score(typed, is_right);
        self.send(Command::Seek(moment));
        self.player.is_stepping = matches!(moment, Goal::Step(_));
    }

    /// Only the first answer to an exercise counts.
    fn score(&mut self, answer: &str, is_right: bool) {
        if self.progress.answer.replace(answer.to_owned()).is_none() {
            self.progress.score.right += u32::from(is_right);
            self.progress.score.answered += 1;
        }
    }

    pub fn judge_challenge(&mut self) {
        if let Some(Practice { task: Task::Challenge(challenge), mark, .. }) = &mut self.practice {
            let attempt = self.player.scenario();
            let (is_right, sentence) = challenge.judge(attempt);
            let is_untried = *attempt == challenge.scenario;
            // A solution that was shown keeps its own sentence, and earns no praise.
            if mark.as_ref().is_none_or(|mark| mark.judged.as_ref() != Some(attempt)) {
                *mark = Some(Mark { is_right, sentences: vec![sentence], judged: Some(attempt.clone()) });
            }
            if !is_untried {
                self.score("", is_right);
            }
            self.send(Command::Play);
        }
    }

    pub fn show_solution(&mut self) {
        if let Some(Practice { task: Task::Challenge(challenge), mark, .. }) = &mut self.practice {
            let (mut solved, fault) = (challenge.solved(), &challenge.solution);
            solved.sort_events();
            let sentences = vec![phrase!("practice.one-solution", describe::event(fault), fault.at)];
            *mark = Some(Mark { is_right: true, sentences, judged: Some(solved.clone()) });
            self.score("", false);
            self.send(Command::Load(Box::new(solved)));
            self.send(Command::Play);
        }
    }
}
