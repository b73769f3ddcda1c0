//! Each limit on both sides, through the command, whose memory and time are capped.

use bully_lab::scenario::link::pack;
use serde_json::{Value, json};

use crate::command::bully;
use crate::options;

fn assert_limit(scenario: impl Fn(u64) -> Value, last_allowed: u64, first_refused: u64, named: &str) {
    let within = bully("bully run -", &scenario(last_allowed).to_string());
    assert_eq!((within.status, within.err.as_str()), (0, ""), "{named}");
    let beyond = bully("bully run -", &scenario(first_refused).to_string());
    assert!(beyond.status == 2 && beyond.err.contains(named), "{named}: {}", beyond.err);
}

#[test]
fn processes_and_ids() {
    assert_limit(|n| json!({ "processes": n, "down": [2_048] }), 2_048, 2_049, "2048");
    assert_limit(|n| json!({ "processes": (0..n).collect::<Vec<_>>() }), 2_048, 2_049, "2048");
    assert_limit(|n| json!({ "processes": n }), 1, 0, "from 1");
    assert_limit(|id| json!({ "processes": [0, id] }), 999_999, 1_000_000, "999999");
}

#[test]
fn text_and_lists() {
    let frame = json!({ "processes": 1, "title": "" }).to_string().len() as u64;
    assert_limit(
        |bytes| json!({ "processes": 1, "title": "x".repeat((bytes - frame) as usize) }),
        4 << 20,
        (4 << 20) + 1,
        "4 MB",
    );
    let list = |count: u64, entry: &dyn Fn(u64) -> Value| (0..count).map(entry).collect::<Vec<_>>();
    let event = |i| json!({ "at": 10 * i, "do": "notice", "process": 1 });
    let message = |i| json!({ "kind": "heartbeat", "from": 3, "to": 1, "nth": i + 1, "latency": 101 });
    let link = |i| json!({ "from": i / 100 + 1, "to": i % 100 + 300, "latency": 50 });
    assert_limit(|n| json!({ "processes": 3, "events": list(n, &event) }), 20_000, 20_001, "20000");
    assert_limit(|n| json!({ "processes": 3, "messages": list(n, &message) }), 20_000, 20_001, "20000");
    assert_limit(
        |n| json!({ "processes": 400, "network": { "links": list(n, &link) } }),
        20_000,
        20_001,
        "20000",
    );
}

#[test]
fn durations_and_time() {
    for (last_allowed, first_refused) in [(1, 0), (3_600_000, 3_600_001)] {
        assert_limit(
            |ms| json!({ "processes": 3, "down": [3], "network": { "latency": ms } }),
            last_allowed,
            first_refused,
            "1 hour",
        );
        assert_limit(
            |ms| json!({ "processes": 3, "timing": { "answer": ms } }),
            last_allowed,
            first_refused,
            "1 hour",
        );
    }
    assert_limit(|ms| json!({ "processes": 2, "until": ms }), 604_800_000, 604_800_001, "7 days");
    let late_crash = |ms| json!({ "processes": 2, "events": [{ "at": ms, "do": "crash", "process": 2 }] });
    assert_limit(late_crash, 604_700_000, 604_799_999, "7 days");
}

#[test]
fn messages_in_flight() {
    let heartbeats = |until| json!({ "processes": 2_001, "network": { "latency": 9_000 }, "timing": { "period": 1 }, "until": until });
    assert_limit(heartbeats, 4_000, 4_001, "8 million");
}

#[test]
fn events_in_one_run() {
    let heartbeats = |until| json!({ "processes": 2_000, "down": (1..2_000).collect::<Vec<_>>(), "network": { "latency": 1 }, "timing": { "period": 1 }, "until": until });
    assert_limit(heartbeats, 100_000, 100_001, "200 million");
}

#[test]
fn a_storm_and_a_run_that_never_settles_stop_say_why_and_keep_what_they_have() {
    let notice = json!([{ "at": 0, "do": "notice", "process": 1 }]);
    let storm = json!({ "processes": 400, "rules": "wikipedia", "network": { "latency": [10, 190], "fifo": false }, "events": notice });
    for (scenario, reason) in [
        (storm, "in-flight-limit"),
        (json!({ "processes": 5, "timing": { "silence": 50 } }), "never-settled"),
        (json!({ "algorithm": "ring", "processes": 7, "timing": { "answer": 190 } }), "never-settled"),
    ] {
        let ran = bully("bully run - --json", &scenario.to_string());
        let report: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!((ran.status, report["end"]["reason"].as_str()), (2, Some(reason)));
        assert!(report["sent"]["election"].as_u64() > Some(100) && !ran.err.is_empty());
    }
}

#[test]
fn a_link_that_unpacks_to_gigabytes_is_refused() {
    let padded = |bytes: usize| {
        options(&format!("v1={}", pack(&format!("{{\"processes\":1}}{}", " ".repeat(bytes - 15))))).scenario()
    };
    assert!(padded(4 << 20).is_ok());
    assert!(padded((4 << 20) + 1).unwrap_err().to_string().contains("4 MB"));
    let bomb = options(&format!("v1={}", bomb()));
    assert!(bomb.scenario().unwrap_err().to_string().contains("4 MB"));
}

/// A zlib stream of 2 GB: one flushed block of a million spaces, over and over.
fn bomb() -> String {
    use base64::Engine;
    use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress};
    let mut block = vec![0; 1 << 16];
    let (_, _, length) =
        compress(&mut CompressorOxide::new(128), &vec![b' '; 1 << 20], &mut block, TDEFLFlush::Full);
    base64::engine::general_purpose::URL_SAFE_NO_PAD
        .encode([vec![0x78, 0x9c], block[..length].repeat(2_048)].concat())
}
