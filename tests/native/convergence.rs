use bully_lab::scenario::{Action, Event, Scenario};
use bully_lab::sim::{self, Convergence, Ending};
use serde_json::json;

use crate::arbitrary::{ALL_FAULTS, PROCESS_FAULTS, with_faults};
use crate::{for_all, scenario};

fn assert_converges(mut scenario: Scenario) {
    scenario.events.push(Event::new(3_000, Action::Heal));
    let (mut sim, end) = sim::run(&scenario);
    let outcome = (end.unwrap().reason, sim.convergence(), sim.leader());
    assert_eq!(
        outcome,
        (Ending::Settled, Convergence::Reached, sim.highest_live()),
        "{}",
        scenario.to_json()
    );
    let settled_at = sim.settled_at();
    sim.advance(sim.now() + 50_000, u32::MAX, None);
    assert_eq!(sim.settled_at(), settled_at, "it must stay so");
}

#[test]
fn bully_converges_on_the_highest_live_id_after_random_faults() {
    for_all(4_000, with_faults(json!({}), ALL_FAULTS), assert_converges);
}

#[test]
fn the_ring_converges_after_random_crashes_and_recoveries() {
    for_all(4_000, with_faults(json!({ "algorithm": "ring" }), PROCESS_FAULTS), assert_converges);
}

#[test]
fn bully_converges_once_chaos_ends() {
    for seed in 0..100 {
        let events = json!([{ "at": 0, "do": "chaos" }, { "at": 2_900, "do": "calm" }]);
        let chaotic = scenario(json!({ "processes": 6, "seed": seed, "events": events }));
        assert!(sim::run(&chaotic).0.settled_at() > 0, "chaos must break something");
        assert_converges(chaotic);
    }
}
