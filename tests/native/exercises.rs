use std::collections::BTreeSet;

use bully_lab::figure::bank::Bank;
use bully_lab::names::Named;
use bully_lab::player::practice::{Practice, Task};
use bully_lab::player::session::Session;
use bully_lab::protocol::Algorithm;
use bully_lab::random::Random;
use bully_lab::study::exercise::{Challenge, Level};
use serde_json::{Value, json};

use crate::{options, report, scenario};

fn bank(text: &str) -> String {
    Bank::read(&options(text)).unwrap().write().unwrap()
}

#[test]
fn a_bank_has_distinct_questions_whose_answers_the_engine_confirms() {
    let exercises: Vec<Value> = serde_json::from_str(&bank("count=600&seed=7&format=json")).unwrap();
    let texts: BTreeSet<_> =
        exercises.iter().map(|exercise| exercise["questions"][0]["text"].as_str()).collect();
    assert_eq!(texts.len(), 600);
    let mut kinds = BTreeSet::new();
    for exercise in &exercises {
        let (question, mut run) = (&exercise["questions"][0], scenario(exercise["scenario"].clone()));
        let ask = question["ask"].as_str().unwrap();
        let truth = match ask.strip_prefix("follows.").and_then(|rest| rest.split_once('@')) {
            Some((id, at)) => {
                run.until = at.parse().ok();
                let is_asked_about = |process: &&Value| process["id"] == id.parse::<u32>().unwrap();
                report(&run)["processes"].as_array().unwrap().iter().find(is_asked_about).unwrap()["leader"]
                    .clone()
            }
            None if ask == "next" => {
                let is_right = |choice: &&Value| choice["value"] == question["answer"];
                assert_eq!(question["choices"].as_array().unwrap().iter().filter(is_right).count(), 1);
                question["answer"].clone()
            }
            None => report(&run).pointer(&format!("/{}", ask.replace('.', "/"))).cloned().unwrap_or(json!(0)),
        };
        assert_eq!(question["answer"], truth, "{question}");
        kinds.insert(ask.split('.').next().unwrap());
    }
    assert!(kinds.into_iter().eq(["follows", "leader", "next", "sent", "settled_at"]));
}

#[test]
fn the_seed_decides_the_bank() {
    assert_eq!(bank("seed=3"), bank("seed=3"));
    assert_ne!(bank("seed=3&format=json"), bank("seed=4&format=json"));
}

#[test]
fn the_narrowest_syllabus_can_fill_the_largest_bank() {
    assert_eq!(Bank::read(&options("count=10000&level=1&algorithm=bully")).unwrap().exercises.len(), 10_000);
}

#[test]
fn typed_answers_are_marked_kindly_and_lead_to_the_moment() {
    let practice = || (1..).map(|seed| Practice::new(Level::One, Algorithm::Bully, seed));
    let asks_for_leader =
        |it: &Practice| matches!(&it.task, Task::Question(exercise) if exercise.question.ask == "leader");
    let mark = |typed: &dyn Fn(&str) -> String| {
        let (mut session, practice) = (Session::default(), practice().find(asks_for_leader).unwrap());
        let Task::Question(exercise) = &practice.task else { unreachable!() };
        let answer = exercise.question.answer.clone();
        session.start_practice(practice);
        session.answer(&typed(&answer));
        session.player.finish();
        let shown = session.player.sim().report().leader.is_some_and(|leader| leader.to_string() == answer);
        (session.practice.unwrap().mark.map(|mark| mark.0), shown)
    };
    assert_eq!(mark(&|answer| format!("  p {answer} ")), (Some(true), true));
    assert_eq!(mark(&|answer| format!("P{answer}")), (Some(true), true));
    assert_eq!(mark(&|_| "999".into()), (Some(false), true));
    assert_eq!(mark(&|_| "no idea".into()), (None, false));
}

#[test]
fn every_challenge_can_be_won_but_not_by_doing_nothing_or_too_much() {
    for (seed, &algorithm) in (0..90).zip(Algorithm::ALL.iter().cycle()) {
        let challenge = Challenge::new(algorithm, &mut Random::new(seed));
        let (mut twice, mut idle) = (challenge.solved(), challenge.solved());
        twice.events.push(challenge.solution.clone());
        idle.events[1] = bully_lab::scenario::Event::new(50, bully_lab::scenario::Action::Heal);
        let verdicts = [&challenge.solved(), &challenge.scenario, &twice, &idle]
            .map(|attempt| challenge.judge(attempt).0);
        assert_eq!(verdicts, [true, false, false, false], "{}", challenge.solved().to_json());
    }
}
