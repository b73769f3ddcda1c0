//! Runs that courses may have linked to. A failure here means that saved links would change their
//! meaning: fix the code, never the values. The browser tests check `pinned.json` in wasm too.

use bully_lab::player::practice::{Practice, Task};
use bully_lab::player::progress::Place;
use bully_lab::study::exercise::Level;
use serde_json::{Value, json};

use crate::{export, named, options, report, scenario};

/// FNV-1a, 32 bits.
pub fn digest(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

#[test]
fn pinned_scenarios_and_links_give_the_same_traces() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../cases/pinned.json")).unwrap();
    assert!(cases.len() >= 12);
    for case in cases {
        let scenario = scenario(case["scenario"].clone());
        assert_eq!(options(case["link"].as_str().unwrap()).scenario(), Ok(Some(scenario.clone())));
        let trace = export(&scenario, json!({ "format": "csv" })).unwrap();
        assert_eq!(digest(&trace), case["trace"], "{}", scenario.title);
        assert_eq!(report(&scenario)["sent"], case["sent"], "{}", scenario.title);
    }
}

/// A link holds only an exercise's number, so the question must be drawn the same way for ever.
#[test]
fn exercise_links_ask_the_same_questions() {
    let asked = |level, algorithm, seed| match Practice::new(Place { level, algorithm, seed }).task {
        Task::Question(it) => [it.scenario.to_json(), it.question.ask, it.question.answer].concat(),
        Task::Challenge(it) => it.solved().to_json(),
    };
    let digests = ["bully", "ring", "chang-roberts"].map(named).map(|algorithm| {
        [Level::One, Level::Two, Level::Three]
            .map(|level| digest(&(1..=40).map(|number| asked(level, algorithm, number)).collect::<String>()))
    });
    let pinned = [
        [1352931604, 2174586858, 3434790159],
        [3596984857, 3287052864, 1913395890],
        [3397789296, 169556688, 111316757],
    ];
    assert_eq!(digests, pinned);
}
