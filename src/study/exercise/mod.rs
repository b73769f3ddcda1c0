//! Exercises made from a seed. The engine gives every answer.

mod challenge;
mod setting;

pub use challenge::Challenge;
use hashbrown::HashSet;

use super::fact::{Fact, NOBODY};
use crate::names::{Named, named};
use crate::phrase::{Arg, Phrase, Result, phrase};
use crate::protocol::{Algorithm, Kind, Line, Role, Rule};
use crate::random::Random;
use crate::scenario::Scenario;
use crate::scenario::edit::parse_id;
use crate::scenario::link::Link;
use crate::sim::history::Goal;
use crate::sim::{Record, Sim, What};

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

/// Which exercises to make. What is not given varies.
#[derive(Clone, Debug, PartialEq)]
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
}

impl Syllabus {
    pub fn read(options: &Link) -> Result<Self> {
        fn or_all<T: Named>(given: Option<Vec<T>>) -> Vec<T> {
            given.filter(|given| !given.is_empty()).unwrap_or(T::ALL.to_vec())
        }
        Ok(Self { levels: or_all(options.names("level")?), algorithms: or_all(options.names("algorithm")?) })
    }

    pub fn exercise(&self, random: &mut Random) -> Exercise {
        let (level, algorithm) = (random.pick(&self.levels), random.pick(&self.algorithms));
        loop {
            let mut scenario = setting::invent(algorithm, level, random);
            let (mut sim, mut records) = (Sim::new(&scenario), Vec::new());
            sim.approach(Goal::Step(4 * MOST_MESSAGES), u32::MAX, Some(&mut records));
            if !sim.is_settled()
                || sim.leader().is_none()
                || !(1..=MOST_MESSAGES).contains(&sim.counts().cost())
            {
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
        let (mut random, mut seen) =
            (Random::new(seed.into()), HashSet::with_hasher(foldhash::fast::FixedState::default()));
        let endless = std::iter::repeat_with(|| self.exercise(&mut random));
        endless.filter(|exercise| seen.insert(exercise.scenario.to_json())).take(count as usize).collect()
    }
}

fn question(sim: &Sim, records: &[Record], level: Level, random: &mut Random) -> Option<Question> {
    let about = |fact: Fact, ask: String, text| {
        let last_arrival =
            records.iter().rfind(|record| record.kind().is_some_and(|kind| fact == Fact::Sent(kind)));
        let moment = last_arrival.map_or(sim.settled_at(), |record| record.at);
        Some(Question {
            ask,
            text,
            answer: fact.value(sim)?,
            choices: Vec::new(),
            moment: Goal::time(moment),
        })
    };
    let kinds: Vec<Kind> =
        sim.plan().protocol.kinds().into_iter().filter(|kind| kind.is_election()).collect();
    match random.between(u32::from(level != Level::One), if level == Level::One { 3 } else { 5 }) {
        0 => about(Fact::Leader, "leader".into(), phrase!("ask.leader")),
        1 if level == Level::Three => about(Fact::Leader, "leader".into(), phrase!("ask.leader")),
        1 | 2 => {
            let kind = random.pick(&kinds);
            about(
                Fact::Sent(kind),
                ["sent.", kind.name()].concat(),
                phrase!("ask.sent", Phrase::of("kind", kind)),
            )
        }
        3 => next_action(sim, records, random),
        // If the last change is a crash, the others had settled before it.
        4 if records
            .iter()
            .any(|it| it.at == sim.settled_at() && it.role == Role::Down && it.was != Role::Down) =>
        {
            None
        }
        4 => about(Fact::SettledAt, "settled_at".into(), phrase!("ask.settled")),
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
    (sim.state(plan.rank(id)?).role != Role::Down).then_some(Question {
        ask: format!("follows.{id}@{at}"),
        text: phrase!("ask.follows", id, at),
        answer: fact.value(&sim)?,
        choices: values.map(|value| (value.clone(), fact.label(&value))).collect(),
        moment: Goal::time(at),
    })
}

/// The rules that a question may be about. No two of one algorithm read alike.
const ASKABLE: &[Rule] = {
    use Rule::*;
    &[
        AnswerAndStart,
        Answer,
        Yield,
        IgnoreOk,
        Follow,
        Win,
        Forward,
        Replace,
        Swallow,
        OwnIdBack,
        Relay,
        LapDone,
        Collect,
        ListBack,
        StepOver,
    ]
};

fn next_action(sim: &Sim, records: &[Record], random: &mut Random) -> Option<Question> {
    let plan = sim.plan();
    let step = random.between(1, records.len() as u32);
    let record = &records[step as usize - 1];
    let rule = record.rule.filter(|rule| ASKABLE.contains(rule))?;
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
                Phrase::of("kind", kind),
                plan.id(record.other)
            )
        }
        _ => phrase!("ask.next.timer", record.at, plan.id(record.process)),
    };
    let other = |line| match line {
        Line::Rule(other, _) if other != rule && ASKABLE.contains(&other) => Some(other),
        _ => None,
    };
    let mut rules: Vec<Rule> = plan.protocol.pseudocode().into_iter().filter_map(other).collect();
    random.shuffle(&mut rules);
    rules.truncate(3);
    rules.push(rule);
    random.shuffle(&mut rules);
    let choices =
        rules.into_iter().map(|rule| (rule.name().to_owned(), Phrase::of("does", rule).into())).collect();
    Some(Question {
        ask: "next".into(),
        text,
        answer: rule.name().to_owned(),
        choices,
        moment: Goal::Step(step),
    })
}

impl Question {
    /// `None` if what was typed is no answer of the kind asked for.
    pub fn accepts(&self, typed: &str) -> Option<bool> {
        if !self.choices.is_empty() {
            return Some(typed.trim().eq_ignore_ascii_case(&self.answer));
        }
        let bare: String = typed.split_whitespace().collect();
        let number = parse_id(bare.trim_end_matches(['m', 's', 'M', 'S', 'м', 'с', 'М', 'С', '.']))?;
        Some(number.to_string() == self.answer)
    }

    pub fn answer_label(&self) -> Arg {
        self.label(&self.answer)
    }

    pub fn label(&self, answer: &str) -> Arg {
        let choice = self.choices.iter().find(|(value, _)| value == answer);
        choice.map_or_else(|| answer.trim().into(), |(_, label)| label.clone())
    }
}
