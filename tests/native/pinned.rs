//! Runs that courses may have linked to. A failure here means that saved links would change their
//! meaning: fix the code, never the file. The browser tests check the same file in wasm.

use bully_lab::figure::export::Export;
use serde_json::Value;

use crate::{options, report, scenario};

/// FNV-1a, 32 bits.
fn digest(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

#[test]
fn pinned_scenarios_and_links_give_the_same_traces() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../cases/pinned.json")).unwrap();
    assert!(cases.len() >= 12);
    for case in cases {
        let scenario = scenario(case["scenario"].clone());
        assert_eq!(options(case["link"].as_str().unwrap()).scenario(), Ok(Some(scenario.clone())));
        let trace = Export::read(&options("format=csv")).unwrap().write(&scenario).unwrap();
        assert_eq!(digest(&trace), case["trace"], "{}", scenario.title);
        assert_eq!(report(&scenario)["sent"], case["sent"], "{}", scenario.title);
    }
}
