//! What a learner has done. The page keeps it between visits.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::algorithms::Algorithm;
use crate::study::exercise::Level;
use crate::text::Lang;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// By `Lesson::key`.
    pub lessons: BTreeMap<String, LessonProgress>,
    pub score: Score,
    pub exercise: Option<Place>,
    /// The answer given to that exercise. For one that asks for an action, it is empty.
    pub answer: Option<String>,
    /// The one last chosen by hand.
    pub lang: Option<Lang>,
}

impl Progress {
    /// With what has changed from `before` to `after`, which are another tab's.
    pub fn with_changes(mut self, before: &Self, after: &Self) -> Self {
        let changed = after.lessons.iter().filter(|&(key, lesson)| before.lessons.get(key) != Some(lesson));
        self.lessons.extend(changed.map(|(key, lesson)| (key.clone(), lesson.clone())));
        self.score.right += after.score.right - before.score.right;
        self.score.answered += after.score.answered - before.score.answered;
        if (before.exercise, &before.answer) != (after.exercise, &after.answer) {
            (self.exercise, self.answer) = (after.exercise, after.answer.clone());
        }
        if before.lang != after.lang {
            self.lang = after.lang;
        }
        self
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LessonProgress {
    /// The one last shown, counted from 0.
    pub step: usize,
    /// By the step that asked.
    pub predictions: BTreeMap<usize, String>,
    pub is_finished: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub right: u32,
    pub answered: u32,
}

/// Names one exercise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub level: Level,
    pub algorithm: Algorithm,
    pub seed: u32,
}

impl Default for Place {
    fn default() -> Self {
        Self { level: Level::One, algorithm: Algorithm::default(), seed: 1 }
    }
}

impl Place {
    pub fn next(self) -> Self {
        Self { seed: self.seed.wrapping_add(1), ..self }
    }
}
