//! Exercises made from a seed. The engine gives every answer.

mod challenge;
mod setting;
mod tally;

use std::collections::HashSet;

pub use challenge::Challenge;
use serde::{Deserialize, Serialize};
use tally::Tally;

use super::fact::{Fact, NOBODY};
use crate::algorithms::Algorithm;
use crate::names::{Named, named};
use crate::phrase::{Arg, Phrase, phrase};
use crate::protocol::{Kind, Line, Role, Rule};
use crate::random::Random;
use crate::scenario::Scenario;
use crate::scenario::edit::parse_id;
use crate::sim::{Goal, Record, Sim, What};

pub const MOST_EXERCISES: u32 = 10_000;
/// More messages than this cannot be followed on paper.
const MOST_MESSAGES: u32 = 45;

named! {
    pub enum Level {
        One = "1",
        Two = "2",
        Three = "3",
    }
}

/// Which exercises to make. An empty list means all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Syllabus {
    pub levels: Vec<Level>,
    pub algorithms: Vec<Algorithm>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exercise {
    pub scenario: Scenario,
    pub level: Level,
    /// The rules and the counting convention.
    pub rules: Vec<Phrase>,
    /// Who is there and what happens.
    pub setting: Vec<Phrase>,
    pub question: Question,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub ask: String,
    pub text: Phrase,
    /// A number, or one of `choices`.
    pub answer: String,
    /// Values and their labels; empty when the answer is typed.
    pub choices: Vec<(String, Arg)>,
    /// The moment that shows the answer.
    pub moment: Goal,
    /// For a count of messages.
    tally: Option<Tally>,
}

impl Syllabus {
    pub fn exercise(&self, random: &mut Random) -> Exercise {
        fn or_all<T: Named>(given: &[T]) -> &[T] {
            if given.is_empty() { T::all() } else { given }
        }
        let (level, algorithm) = (random.pick(or_all(&self.levels)), random.pick(or_all(&self.algorithms)));
        loop {
            let mut scenario = setting::invent(algorithm, level, random);
            let (mut sim, mut records) = (Sim::new(&scenario), Vec::new());
            sim.approach(Goal::Step(4 * MOST_MESSAGES), u32::MAX, Some(&mut records));
            if !sim.is_settled() || sim.leader().is_none() || !(1..=MOST_MESSAGES).contains(&sim.cost()) {
                continue;
            }
            scenario.until = Some(sim.now());
            if let Some(question) = question(&sim, &records, level, random) {
                let (rules, setting) = setting::describe(sim.plan());
                return Exercise { scenario, level, rules, setting, question };
            }
        }
    }

    /// `count` exercises, no two with the same scenario.
    pub fn bank(&self, count: u32, seed: u32) -> Vec<Exercise> {
        let (mut random, mut seen) = (Random::new(seed.into()), HashSet::new());
        let endless = std::iter::repeat_with(|| self.exercise(&mut random));
        endless.filter(|exercise| seen.insert(exercise.scenario.to_json())).take(count as usize).collect()
    }
}

fn question(sim: &Sim, records: &[Record], level: Level, random: &mut Random) -> Option<Question> {
    let (spec, settled_at) = (sim.plan().spec(), sim.settled_at());
    let about = |fact: Fact, ask: &str, text| {
        Some(Question::typed(ask.into(), text, fact.value(sim)?, Goal::time(settled_at)))
    };
    let kinds: Vec<Kind> = sim.plan().kinds().filter(|kind| kind.is_election()).collect();
    match random.between(u32::from(level != Level::One), if level == Level::One { 3 } else { 5 }) {
        0 => about(Fact::Leader, "leader", phrase!("ask.leader")),
        1 if level == Level::Three => about(Fact::Leader, "leader", phrase!("ask.leader")),
        1 | 2 => {
            let kind = random.pick(&kinds);
            let (ask, text) = (
                format!("sent.{}", spec.kind(kind).name),
                phrase!("ask.sent", spec.kind(kind).phrase("kind")),
            );
            let last_arrival = records.iter().rfind(|record| record.kind() == Some(kind));
            let moment = Goal::time(last_arrival.map_or(settled_at, |record| record.at));
            let question = Question::typed(ask, text, sim.count(kind).sent.to_string(), moment);
            Some(Question { tally: Some(Tally::of(sim, records, kind)), ..question })
        }
        3 => next_action(sim, records, random),
        // If the last change is a crash, the others had settled before it.
        4 if records
            .iter()
            .any(|it| it.at == sim.settled_at() && it.role == Role::Down && it.was != Role::Down) =>
        {
            None
        }
        4 => about(Fact::SettledAt, "settled_at", phrase!("ask.settled")),
        _ => belief(sim, random),
    }
}

/// Whom one process follows at a time when nothing happens, so that no tie has to be broken.
fn belief(whole_run: &Sim, random: &mut Random) -> Option<Question> {
    let plan = whole_run.plan();
    let (id, at) = (random.pick(&plan.ids), random.between(0, whole_run.settled_at() / 100) * 100 + 20);
    let mut sim = Sim::of(plan.clone());
    sim.advance(at, u32::MAX, None);
    let fact = Fact::Follows(id);
    let values = plan.ids.iter().map(u32::to_string).chain([NOBODY.to_owned()]);
    let choices = values.map(|value| (value.clone(), fact.label(&value))).collect();
    let (ask, text) = (format!("follows.{id}@{at}"), phrase!("ask.follows", id, at));
    let question = Question { choices, ..Question::typed(ask, text, fact.value(&sim)?, Goal::time(at)) };
    (sim.belief(plan.rank(id)?).role != Role::Down).then_some(question)
}

fn next_action(sim: &Sim, records: &[Record], random: &mut Random) -> Option<Question> {
    let plan = sim.plan();
    let step = random.between(1, records.len() as u32);
    let record = &records[step as usize - 1];
    let rule = record.rule.filter(|rule| rule.is_askable)?;
    let identity = |it: &Record| (it.at, it.what, it.process, it.other);
    if records.iter().filter(|other| identity(other) == identity(record)).count() > 1 {
        return None;
    }
    let text = match record.what {
        What::Delivered(kind) => {
            phrase!(
                "ask.next.message",
                record.at,
                plan.id(record.process),
                plan.spec().kind(kind).phrase("kind"),
                plan.id(record.other)
            )
        }
        _ => phrase!("ask.next.timer", record.at, plan.id(record.process)),
    };
    let listed = plan.spec().pseudocode.iter().filter_map(Line::rule);
    let mut rules: Vec<&Rule> = listed.filter(|&other| other != rule && other.is_askable).collect();
    random.shuffle(&mut rules);
    rules.truncate(3);
    rules.push(rule);
    random.shuffle(&mut rules);
    let choices = rules.into_iter().map(|rule| (rule.name.to_owned(), rule.phrase("does").into())).collect();
    Some(Question { choices, ..Question::typed("next".into(), text, rule.name.to_owned(), Goal::Step(step)) })
}

fn typed_number(typed: &str) -> Option<u32> {
    let bare: String = typed.split_whitespace().collect();
    parse_id(bare.trim_end_matches(['m', 's', 'M', 'S', 'м', 'с', 'М', 'С', '.']))
}

impl Question {
    fn typed(ask: String, text: Phrase, answer: String, moment: Goal) -> Self {
        Self { ask, text, answer, choices: Vec::new(), moment, tally: None }
    }

    /// What helps someone who gave this wrong answer.
    pub fn hints(&self, typed: &str) -> Vec<Phrase> {
        self.tally
            .as_ref()
            .zip(typed_number(typed))
            .map(|(tally, count)| tally.explain(count))
            .unwrap_or_default()
    }
    /// `None` if what was typed is no answer of the kind asked for.
    pub fn accepts(&self, typed: &str) -> Option<bool> {
        if !self.choices.is_empty() {
            return Some(typed.trim().eq_ignore_ascii_case(&self.answer));
        }
        Some(typed_number(typed)?.to_string() == self.answer)
    }

    pub fn answer_label(&self) -> Arg {
        self.label(&self.answer)
    }

    pub fn label(&self, answer: &str) -> Arg {
        let choice = self.choices.iter().find(|(value, _)| value == answer);
        choice.map_or_else(|| answer.trim().into(), |(_, label)| label.clone())
    }
}
