use std::collections::BTreeSet;

use bully_lab::algorithms::Algorithm;
use bully_lab::figure::bank::Bank;
use bully_lab::names::Named;
use bully_lab::player::practice::{Practice, Task};
use bully_lab::player::progress::Place;
use bully_lab::player::session::Session;
use bully_lab::random::Random;
use bully_lab::scenario::{Action, Scenario};
use bully_lab::sim::{Plan, What};
use bully_lab::study::exercise::{Challenge, Level, Syllabus};
use bully_lab::text::Lang;
use serde_json::{Value, json};

use crate::{named, records, report, scenario};

fn bank(options: Value) -> String {
    serde_json::from_value::<Bank>(options).unwrap().write().unwrap().text
}

/// The rule that fires at the one event that `text` asks about.
fn rule_asked_about(run: &Scenario, text: &str) -> Value {
    let plan = Plan::new(run);
    let is_asked_about = |record: &&bully_lab::sim::Record| {
        let (at, me, other) = (record.at, plan.id(record.process), plan.id(record.other));
        text.contains(&match record.what {
            What::Delivered(kind) => {
                format!("At {at} ms, {me} gets {} from {other}.", plan.spec().kind(kind).phrase("kind"))
            }
            What::Timeout(_) => format!("At {at} ms, the timer of {me} runs out."),
            _ => return false,
        })
    };
    let rules: Vec<_> = records(run, run.until.unwrap())
        .iter()
        .filter(is_asked_about)
        .map(|it| it.rule.unwrap().name)
        .collect();
    assert_eq!(rules.len(), 1, "{text}");
    rules[0].into()
}

#[test]
fn moodle_can_read_an_answer_of_zero() {
    let gift = bank(json!({ "count": 600 }));
    assert!(gift.contains("{#0:0}"));
    assert!(gift.split("{#").skip(1).all(|answer| answer.split('}').next().unwrap().ends_with(":0")));
}

#[test]
fn a_process_that_is_said_to_start_an_election_does() {
    let mut ignored = 0;
    for exercise in Syllabus::default().bank(600, 1) {
        let (plan, setting) = (Plan::new(&exercise.scenario), Lang::default().say_all(&exercise.setting));
        for notice in
            records(&exercise.scenario, 1_000).iter().filter(|it| it.what == What::Fault(Action::Notice))
        {
            let claim =
                format!("At {} ms, {} notices and starts an election.", notice.at, plan.id(notice.process));
            let starts = notice.rule.is_some_and(|rule| rule.starts);
            assert!(starts || !setting.contains(&claim), "{setting}");
            ignored += u32::from(!starts);
        }
    }
    assert!(ignored > 5);
}

#[test]
fn a_wrong_count_is_told_who_sent_how_many_and_the_usual_mistake() {
    let asks_for_elections = |place: &Place| matches!(Practice::new(*place).task, Task::Question(it) if it.question.ask == "sent.election");
    let place = (1..).map(|seed| Place { seed, ..Place::default() }).find(asks_for_elections).unwrap();
    let told = |pointer: &str| {
        let mut session = Session::default();
        session.start_practice(place);
        session
            .answer(&report(session.player.scenario()).pointer(pointer).map_or("0".into(), Value::to_string));
        Lang::default().say_all(&session.practice.unwrap().mark.unwrap().sentences)
    };
    assert!(told("/delivered/election").contains("counts as sent even if its receiver is down"));
    assert!(told("/settled_at").contains("Who sent how many: ") && !told("/settled_at").contains("receiver"));
    assert!(told("/sent/election").starts_with("Right") && !told("/sent/election").contains("Who"));
}

#[test]
fn a_bank_has_distinct_questions_whose_answers_the_engine_confirms() {
    let exercises: Vec<Value> =
        serde_json::from_str(&bank(json!({ "count": 600, "seed": 7, "format": "json" }))).unwrap();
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
                rule_asked_about(&run, question["text"].as_str().unwrap())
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
    let json = |seed| bank(json!({ "seed": seed, "format": "json" }));
    assert_eq!(json(3), json(3));
    assert_ne!(json(3), json(4));
}

#[test]
fn the_narrowest_syllabus_can_fill_the_largest_bank() {
    assert_eq!(
        Syllabus { levels: vec![Level::One], algorithms: vec![named("bully")] }.bank(10_000, 1).len(),
        10_000
    );
}

#[test]
fn typed_answers_are_marked_kindly_and_lead_to_the_moment() {
    let practice = || (1..).map(|seed| Practice::new(Place { seed, ..Place::default() }));
    let asks_for_leader =
        |it: &Practice| matches!(&it.task, Task::Question(exercise) if exercise.question.ask == "leader");
    let mark = |typed: &dyn Fn(&str) -> String| {
        let (mut session, practice) = (Session::default(), practice().find(asks_for_leader).unwrap());
        let Task::Question(exercise) = &practice.task else { unreachable!() };
        let answer = exercise.question.answer.clone();
        session.start_practice(practice.place);
        session.answer(&typed(&answer));
        session.player.finish();
        let shown = session.player.sim().report().leader.is_some_and(|leader| leader.to_string() == answer);
        (session.practice.unwrap().mark.map(|mark| mark.is_right), shown)
    };
    assert_eq!(mark(&|answer| format!("  p {answer} ")), (Some(true), true));
    assert_eq!(mark(&|answer| format!("P{answer}")), (Some(true), true));
    assert_eq!(mark(&|_| "999".into()), (Some(false), true));
    assert_eq!(mark(&|_| "no idea".into()), (None, false));
}

#[test]
fn every_challenge_can_be_won_but_not_by_doing_nothing_or_too_much() {
    for (seed, &algorithm) in (0..90).zip(Algorithm::all().iter().cycle()) {
        let challenge = Challenge::new(algorithm, &mut Random::new(seed));
        let (mut twice, mut idle) = (challenge.solved(), challenge.solved());
        twice.events.push(challenge.solution.clone());
        idle.events[1] = bully_lab::scenario::Event::new(50, bully_lab::scenario::Action::Heal);
        let verdicts = [&challenge.solved(), &challenge.scenario, &twice, &idle]
            .map(|attempt| challenge.judge(attempt).0);
        assert_eq!(verdicts, [true, false, false, false], "{}", challenge.solved().to_json());
    }
}
