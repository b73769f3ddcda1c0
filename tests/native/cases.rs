use std::cell::RefCell;
use std::collections::BTreeSet;

use bully_lab::protocol::Line;
use bully_lab::sim::Plan;
use bully_lab::text::narration::narrate;
use serde_json::{Value, json};

use crate::{arbitrary, for_all, records, report, scenario};

fn cases(text: &str) -> Vec<Value> {
    serde_json::from_str(text).unwrap()
}

#[test]
fn every_bully_case_gives_its_result() {
    for case in cases(include_str!("../cases/bully.json")) {
        let report = report(&scenario(case["scenario"].clone()));
        for (field, expected) in case["expect"].as_object().unwrap() {
            assert_eq!(&report[field], expected, "{field} of {}", case["scenario"]["title"]);
        }
    }
}

#[test]
fn every_ring_case_gives_its_result() {
    for case in cases(include_str!("../cases/ring.json")) {
        let report = report(&scenario(case["scenario"].clone()));
        for field in ["/leader", "/delivered/election", "/delivered/coordinator"] {
            assert_eq!(
                report.pointer(field),
                case["expect"].pointer(field),
                "{field} of {}",
                case["scenario"]["title"]
            );
        }
    }
}

#[test]
fn every_rule_fires_has_a_line_of_pseudocode_and_is_narrated() {
    let (listed, fired) = (RefCell::new(BTreeSet::new()), RefCell::new(BTreeSet::new()));
    for_all(1_500, arbitrary::any_scenario(), |scenario| {
        let plan = Plan::new(&scenario);
        let rules: Vec<&str> =
            plan.spec().pseudocode.iter().filter_map(Line::rule).map(|it| it.name).collect();
        for record in records(&scenario, 6_000) {
            assert!(!narrate(&plan, &record).to_string().contains('{'));
            let Some(rule) = record.rule else { continue };
            assert!(rules.contains(&rule.name), "{rule:?}");
            fired.borrow_mut().insert(rule.name);
        }
        listed.borrow_mut().extend(rules);
    });
    assert_eq!(fired, listed);
    assert_eq!(fired.borrow().len(), 36);
}

#[test]
fn a_run_is_never_both_converged_and_unsettled() {
    let circulating = report(&scenario(
        json!({ "algorithm": "ring", "processes": 2, "down": [2], "timing": { "answer": 100 } }),
    ));
    assert_eq!(
        [&circulating["properties"]["convergence"]["verdict"], &circulating["end"]["reason"]],
        ["holds", "circulating"]
    );
    let unsettled = std::cell::Cell::new(0);
    for_all(300, arbitrary::any_scenario(), |scenario| {
        let Some((sim, Some(end))) = bully_lab::sim::run_within(&scenario, 100_000) else { return };
        if end.reason == bully_lab::sim::Ending::NeverSettled {
            assert_ne!(sim.report().properties.convergence.verdict, bully_lab::sim::Verdict::Holds);
            unsettled.set(unsettled.get() + 1);
        }
    });
    assert!(unsettled.get() > 5);
}

#[test]
fn the_report_judges_the_properties() {
    let each_follows_the_other = json!({ "processes": 2, "down": [2], "rules": "wikipedia", "detector": "ping",
        "events": [{ "at": 0, "do": "notice", "process": 1 }, { "at": 250, "do": "recover", "process": 2 }] });
    let violated = |at| json!({ "verdict": "violated", "at": at });
    assert_eq!(
        report(&scenario(each_follows_the_other))["properties"],
        json!({ "one_leader": violated(300), "agreement": violated(400), "convergence": violated(400) })
    );
    let mid_election = json!({ "processes": 3, "down": [3], "until": 900 });
    assert_eq!(report(&scenario(mid_election))["properties"]["convergence"], json!({ "verdict": "pending" }));
}

#[test]
fn a_run_without_until_ends_when_only_detection_is_left() {
    let ended = |json| {
        let report = report(&scenario(json));
        (report["leader"].clone(), report["settled_at"].clone(), report["end"]["reason"].clone())
    };
    assert_eq!(ended(json!({ "processes": 6, "down": [6] })), (json!(5), json!(1200), json!("settled")));
    let late_crash = json!({ "processes": 3, "events": [{ "at": 500_000, "do": "crash", "process": 3 }] });
    assert_eq!(ended(late_crash), (json!(2), json!(500_900), json!("settled")));
    let lost_heartbeats =
        [50, 51].map(|nth| json!({ "kind": "heartbeat", "from": 2, "to": 1, "nth": nth, "drop": true }));
    assert_eq!(
        ended(json!({ "processes": 2, "messages": lost_heartbeats })),
        (json!(2), json!(21_000), json!("settled"))
    );
    assert_eq!(ended(json!({ "processes": 3, "network": { "loss": 0.001 } })).2, "lull");
    assert_eq!(ended(json!({ "processes": 3, "timing": { "silence": 100 } })).2, "never-settled");
}
