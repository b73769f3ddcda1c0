//! Hundreds of seeded scenarios, each with digests of what format version 1 made of it. A failure
//! means that saved work would change its meaning: fix the code, never `replays.txt`.

use bully_lab::player::practice::{Practice, Task};
use bully_lab::player::session::Session;
use bully_lab::random::Random;
use bully_lab::scenario::Scenario;
use bully_lab::sim::Plan;
use bully_lab::text::Lang;
use bully_lab::text::narration::narrate;
use serde_json::{Value, json};

use crate::pinned::digest;
use crate::{export, options, records, report, scenario};

const SCENARIOS: u64 = 600;
const UNTIL: u32 = 5_000;

fn pick(random: &mut Random, choices: Value) -> Value {
    random.pick(&choices.as_array().unwrap().iter().collect::<Vec<_>>()).clone()
}

fn two_ids(random: &mut Random, ids: &[u32]) -> (u32, u32) {
    let mut ids = ids.to_vec();
    random.shuffle(&mut ids);
    (ids[0], ids[1])
}

fn event(random: &mut Random, ids: &[u32]) -> Value {
    let (one, other) = two_ids(random, ids);
    let mut event = pick(
        random,
        json!([
            { "do": "notice", "process": one }, { "do": "notice", "process": one },
            { "do": "crash", "process": one }, { "do": "crash", "process": ids.iter().max() },
            { "do": "recover", "process": one }, { "do": "recover", "process": ids.iter().max() },
            { "do": "crash-announcing", "process": one }, { "do": "crash-announcing", "process": one, "sends": 1 },
            { "do": "partition", "groups": [[one, other]] }, { "do": "cut", "from": one, "to": other },
            { "do": "heal" }, { "do": "chaos" }, { "do": "calm" },
        ]),
    );
    event["at"] = (50 * random.between(0, 50)).into();
    event["after"] = pick(random, json!([0, 0, 1, 3]));
    event
}

fn seeded(seed: u64) -> Scenario {
    let random = &mut Random::new(seed);
    let mut ids: Vec<u32> = (0..30).collect();
    random.shuffle(&mut ids);
    ids.truncate(random.between(2, 9) as usize);
    let (algorithm, detectors) = random.pick(&[
        ("bully", &["heartbeat", "ping", "manual"][..]),
        ("bully", &["heartbeat", "ping", "manual"]),
        ("ring", &["ping", "manual"]),
        ("chang-roberts", &["manual"]),
    ]);
    let (from, to) = two_ids(random, &ids);
    let kind = random.pick(&["election", "ok", "coordinator", "heartbeat", "ping", "pong", "ack"]);
    let switches = json!({
        "retry": random.one_in(2), "skip_suspect": random.one_in(2), "announce_at_once": random.one_in(2),
        "announce_to": random.pick(&["all", "lower"]), "lower_coordinator": random.pick(&["challenge", "accept"]),
    });
    let events: Vec<Value> = (0..random.between(1, 8)).map(|_| event(random, &ids)).collect();
    let mut json = json!({
        "algorithm": algorithm, "detector": random.pick(detectors), "processes": ids, "seed": seed,
        "down": pick(random, json!([[], [ids.iter().max()], [from]])),
        "rules": pick(random, json!([null, "standard", "wikipedia", "classroom", switches, switches, {}])),
        "timing": pick(random, json!([
            null, null, null, { "answer": 190 }, { "silence": [700, 1200] }, { "period": 150, "coordinator": 310 },
        ])),
        "network": {
            "latency": pick(random, json!([null, [70, 130], [10, 190]])),
            "loss": pick(random, json!([0, 0, 0, 0.1])),
            "fifo": pick(random, json!([null, false])),
            "links": pick(random, json!([[], [], [{ "from": to, "to": from, "latency": [20, 240] }]])),
        },
        "messages": pick(random, json!([
            [], [{ "kind": kind, "from": from, "to": to, "drop": true }],
            [{ "kind": kind, "from": from, "to": to, "nth": 2, "latency": 777 }],
        ])),
        "events": events, "until": UNTIL,
    });
    if random.one_in(4) {
        json["leader"] = pick(random, json!([null, from]));
    }
    scenario(json)
}

/// The CSV has every event with its rule.
fn run_digests(scenario: &Scenario) -> [u32; 5] {
    let plan = Plan::new(scenario);
    let csv = export(scenario, json!({ "format": "csv" })).unwrap();
    let narration = records(scenario, UNTIL).iter().map(|it| narrate(&plan, it).to_string()).collect();
    let pseudocode = plan.spec().pseudocode.iter().map(|line| line.text().to_string()).collect();
    let mut session = Session::default();
    let link = options("t=1250&n=1&panel=log&compare=ring").with("scenario", scenario.to_json());
    session.open(&link).unwrap();
    [csv, narration, pseudocode, report(scenario).to_string(), session.link().to_string()]
        .map(|text| digest(&text))
}

fn exercise_digest(algorithm: &str, level: u32, number: u32) -> u32 {
    let mut session = Session::default();
    session.open(&options(&format!("exercise={number}&level={level}&algorithm={algorithm}"))).unwrap();
    let link = session.link().to_string();
    let Practice { task, .. } = session.practice.unwrap();
    let asked = match task {
        Task::Challenge(it) => format!("{} {}", it.text(), it.solved().to_json()),
        Task::Question(it) => {
            let choices: Vec<&str> = it.question.choices.iter().map(|(value, _)| value.as_str()).collect();
            let rules = Lang::default().say_all(&it.rules);
            format!("{rules} {} {} {choices:?}", it.question.text, it.question.answer)
        }
    };
    digest(&(link + &asked))
}

#[test]
fn runs_links_and_exercises_are_those_of_version_1() {
    let runs = (0..SCENARIOS).map(|seed| format!("run {seed}: {:08x?}", run_digests(&seeded(seed))));
    let exercises = ["bully", "ring", "chang-roberts"].into_iter().flat_map(|algorithm| {
        (1..=3).map(move |level| {
            let digests: Vec<u32> =
                (1..=100).map(|number| exercise_digest(algorithm, level, number)).collect();
            format!("exercises {algorithm} {level}: {:08x}", digest(&format!("{digests:?}")))
        })
    });
    let found: Vec<String> = runs.chain(exercises).collect();
    let pinned: Vec<&str> = include_str!("../cases/replays.txt").lines().collect();
    assert_eq!(found.len(), pinned.len());
    for (seed, (found, pinned)) in (0..).zip(found.iter().zip(pinned)) {
        assert_eq!(found, pinned, "{}", seeded(seed).to_json());
    }
}
