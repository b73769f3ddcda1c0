//! Random scenarios for property tests.

use bully_lab::scenario::Scenario;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

pub const PROCESS_FAULTS: &[&str] = &["crash", "crash", "recover", "notice", "crash-announcing"];
pub const ALL_FAULTS: &[&str] =
    &["crash", "crash", "recover", "recover", "notice", "crash-announcing", "partition", "cut", "heal"];

fn event(count: u32, actions: &'static [&'static str]) -> impl Strategy<Value = Value> {
    (0..60u32, 0..3u32, select(actions), 1..=count, 1..count).prop_map(
        move |(tick, after, action, process, offset)| {
            let mut event = match action {
                "partition" => json!({ "groups": [(1..=offset).collect::<Vec<_>>()] }),
                "cut" => json!({ "from": process, "to": (process - 1 + offset) % count + 1 }),
                "heal" => json!({}),
                _ => json!({ "process": process }),
            };
            (event["at"], event["after"], event["do"]) = ((50 * tick).into(), after.into(), action.into());
            event
        },
    )
}

/// `base` with 2 to 7 processes in any order, uneven latency, and up to 8 of `actions` in the first 3 s.
pub fn with_faults(base: Value, actions: &'static [&'static str]) -> impl Strategy<Value = Scenario> {
    (2..8u32).prop_flat_map(move |count| {
        let (base, ids) = (base.clone(), Just((1..=count).collect::<Vec<_>>()).prop_shuffle());
        let latency = select(vec![[100, 100], [70, 130], [10, 190]]);
        (ids, vec(event(count, actions), 0..8), latency, any::<bool>(), any::<u32>()).prop_map(
            move |(ids, events, latency, fifo, seed)| {
                let mut json = base.clone();
                (json["processes"], json["events"], json["seed"]) = (ids.into(), events.into(), seed.into());
                (json["network"]["latency"], json["network"]["fifo"]) =
                    (latency.to_vec().into(), fifo.into());
                crate::scenario(json)
            },
        )
    })
}

pub fn any_scenario() -> impl Strategy<Value = Scenario> {
    let bases = vec![
        json!({}),
        json!({ "detector": "ping", "rules": "wikipedia" }),
        json!({ "detector": "manual", "rules": "classroom", "leader": null }),
        json!({ "network": { "loss": 0.1 }, "timing": { "silence": [700, 1200] } }),
        json!({ "timing": { "answer": 120 } }),
        json!({ "leader": null }),
        json!({ "algorithm": "ring" }),
        json!({ "algorithm": "ring", "timing": { "answer": 190 } }),
        json!({ "algorithm": "chang-roberts" }),
    ];
    select(bases).prop_flat_map(|base| with_faults(base, ALL_FAULTS))
}
