//! Damages good scenarios, links and lessons, and runs whatever is still accepted.
//! `BULLY_FUZZ_CASES` makes the search longer.

use bully_lab::player::Command;
use bully_lab::player::session::Session;
use bully_lab::random::Random;
use bully_lab::scenario::Scenario;
use bully_lab::scenario::link::pack;
use bully_lab::sim;
use bully_lab::text::Lang;
use serde_json::{Value, json};

use crate::export;

fn seeds() -> Vec<Value> {
    let pinned: Vec<Value> = serde_json::from_str(include_str!("../cases/pinned.json")).unwrap();
    let lessons = (1..=8).map(|number| {
        serde_json::from_slice(&std::fs::read(format!("static/lessons/{number}.json")).unwrap()).unwrap()
    });
    pinned.into_iter().map(|case| case["scenario"].clone()).chain(lessons).collect()
}

fn damage(value: &mut Value, random: &mut Random) {
    let odd_values = json!([
        0,
        1,
        2,
        3,
        7,
        -1,
        0.5,
        64,
        3_600_000,
        604_800_000,
        4_294_967_295u32,
        1e300,
        null,
        true,
        "",
        "ring",
        "chang-roberts",
        "manual",
        "chaos",
        "crash",
        "ok",
        "{leader|",
        "}{",
        "\u{0}",
        [],
        {},
        [1],
        [1, 3_600_000],
        [[]],
        [[1], []]
    ]);
    let is_number = value.is_number();
    let children: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    let last = children.len().saturating_sub(1) as u32;
    match children.into_iter().nth(random.between(0, last) as usize).filter(|_| !random.one_in(12)) {
        Some(child) => damage(child, random),
        None if random.one_in(2) && is_number => *value = random.between(0, 8).into(),
        None => *value = random.pick(&odd_values.as_array().unwrap().iter().collect::<Vec<_>>()).clone(),
    }
}

fn damage_text(text: &str, random: &mut Random) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    let place = random.between(0, characters.len() as u32 - 1) as usize;
    characters[place] = random.pick(&['"', '\\', '{', ']', ',', '%', '&', '=', '9', '“', '\n', 'A']);
    characters.into_iter().collect()
}

/// Returns whether it was accepted.
fn exercise(fragment: &str) -> bool {
    let mut session = Session::default();
    if let Err(refusal) =
        bully_lab::scenario::link::Link::parse(fragment).and_then(|link| session.open(&link))
    {
        assert!(!refusal.to_string().is_empty());
        return false;
    }
    let scenario: Scenario = session.player.scenario().clone();
    assert_eq!(scenario.validated().as_ref(), Ok(&scenario));
    sim::run_within(&scenario, 3_000).map(|(sim, _)| sim.report());
    assert!(!export(&scenario, json!({ "to": 2_000 })).is_ok_and(|svg| svg.contains("NaN")));
    for command in [Command::Step, Command::Step, Command::Back, Command::Play] {
        session.send(command);
        session.player.wake(0.0, &mut || false);
        assert!(!session.player.narration().to_string().is_empty() && session.player.span() > 0);
    }
    for _ in 0..9 {
        session.course.iter().for_each(|course| _ = course.lesson.caption(course.step, Lang::default()));
        session.next_step(Some("1".into()));
    }
    true
}

#[test]
fn nothing_that_a_reader_accepts_or_refuses_panics() {
    let cases = std::env::var("BULLY_FUZZ_CASES").map_or(3_000, |cases| cases.parse().unwrap());
    let (seeds, mut accepted) = (seeds(), 0);
    for case in 0..cases {
        let mut random = Random::new(case);
        let mut document = seeds[case as usize % seeds.len()].clone();
        let name = if document["steps"].is_array() { "l1" } else { "v1" };
        (0..random.between(1, 3)).for_each(|_| damage(&mut document, &mut random));
        let text = if random.one_in(6) {
            damage_text(&document.to_string(), &mut random)
        } else {
            document.to_string()
        };
        let fragment = format!("{name}={}&t=300&n=2&select=2&compare=ring&step=2", pack(&text));
        let fragment = if random.one_in(8) { damage_text(&fragment, &mut random) } else { fragment };
        let outcome = std::panic::catch_unwind(|| exercise(&fragment));
        accepted += u64::from(outcome.unwrap_or_else(|_| panic!("case {case}: {text}")));
    }
    assert!(accepted > cases / 20, "only {accepted} were accepted");
}
