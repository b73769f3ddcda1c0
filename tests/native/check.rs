use bully_lab::names::Named;
use bully_lab::random::Random;
use bully_lab::scenario::{Action, Event, NamedMessage, Scenario};
use bully_lab::sim::{self, Plan, Property};
use bully_lab::study::check::{Bounds, Budget, Model, Outcome, Verdict, Violation};
use serde_json::{Value, json};

use crate::{arbitrary, for_all, options, scenario, stateright_model};

fn model(scenario: &Scenario, bounds: &str) -> Model {
    Model::new(scenario, &Bounds::default().overlaid(&options(bounds)).unwrap()).unwrap()
}

/// Also replays every counterexample, from its JSON.
fn check(scenario: &Scenario, bounds: &str) -> Outcome {
    let outcome = model(scenario, bounds).check(&mut |_| true);
    for &property in Property::all() {
        let Some(Violation { counterexample, .. }) = &outcome.finding(property).violation else { continue };
        let (sim, _) = sim::run(&counterexample.validated().unwrap());
        assert_eq!(
            sim.verdict(property),
            sim::Verdict::Violated,
            "{property:?}: {}",
            counterexample.to_json()
        );
    }
    outcome
}

/// The faults that it takes to break `one_leader`, `agreement` and `convergence`.
fn fewest_faults(json: Value, bounds: &str) -> [Option<u32>; 3] {
    let outcome = check(&scenario(json), bounds);
    assert_eq!(outcome.spent, None);
    [0, 1, 2].map(|index| outcome.properties[index].violation.as_ref().map(|violation| violation.faults))
}

#[test]
fn the_standard_rules_converge_but_can_have_two_leaders() {
    for count in 3..=5 {
        assert_eq!(fewest_faults(json!({ "processes": count }), "faults=2"), [Some(2), None, None]);
    }
    assert_eq!(fewest_faults(json!({ "processes": 3 }), "faults=1"), [None; 3]);
}

#[test]
fn other_readings_can_get_stuck() {
    assert_eq!(
        fewest_faults(json!({ "processes": 2, "rules": "wikipedia", "detector": "ping" }), "")[2],
        Some(2)
    );
    assert_eq!(fewest_faults(json!({ "processes": 3, "rules": { "retry": false } }), "")[2], Some(2));
}

#[test]
fn agreement_depends_on_the_latency_spread() {
    let agreement =
        |latency| fewest_faults(json!({ "processes": 3, "network": { "latency": latency } }), "tick=50")[1];
    assert_eq!((agreement([200, 300]), agreement([100, 300])), (None, Some(2)));
}

#[test]
fn an_endless_cycle_breaks_convergence() {
    assert_eq!(
        fewest_faults(json!({ "processes": 2, "timing": { "silence": 300 } }), "faults=0")[2],
        Some(0)
    );
    let only_if_unlucky = json!({ "processes": 2, "timing": { "silence": 650, "period": 600 }, "network": { "latency": [50, 150] } });
    assert_eq!(fewest_faults(only_if_unlucky, "faults=0")[2], Some(0));
}

#[test]
fn a_change_that_is_undone_within_a_millisecond_breaks_convergence() {
    let late = json!([{ "kind": "election", "from": 1, "to": 2, "latency": 330 }]);
    let crash = json!([{ "at": 0, "do": "crash", "process": 2 }]);
    let ring = json!({ "algorithm": "ring", "processes": 3, "timing": { "answer": 190 }, "events": crash, "messages": late });
    assert_eq!(fewest_faults(ring, "faults=0")[2], Some(0));
}

#[test]
fn lost_messages_and_false_suspicions_can_be_faults() {
    let manual = json!({ "processes": 3, "detector": "manual" });
    assert_eq!(fewest_faults(manual.clone(), "kinds=suspect"), [None; 3]);
    assert_eq!(fewest_faults(manual, "kinds=suspect,lose")[0], Some(2));
}

#[test]
fn the_ring_converges_and_chang_roberts_does_not() {
    assert_eq!(fewest_faults(json!({ "algorithm": "ring", "processes": [2, 1, 3] }), "")[2], None);
    assert_eq!(fewest_faults(json!({ "algorithm": "chang-roberts", "processes": 3 }), "")[2], Some(1));
}

#[test]
fn a_capped_search_is_never_a_proof() {
    let large = scenario(json!({ "processes": 5, "network": { "latency": [100, 200] } }));
    for outcome in [model(&large, "").check(&mut |_| false), check(&large, "memory=1")] {
        assert!(outcome.spent.is_some());
        assert!(outcome.properties.values().all(|finding| finding.verdict != Verdict::Holds));
    }
}

#[test]
fn a_partition_that_never_heals_promises_no_convergence() {
    let verdict = |events| {
        check(&scenario(json!({ "processes": 3, "events": events })), "faults=1").properties[2].verdict
    };
    let split = json!({ "at": 0, "do": "partition", "groups": [[1]] });
    assert_eq!(verdict(json!([split])), Verdict::NotPromised);
    assert_eq!(verdict(json!([split, { "at": 2_000, "do": "heal" }])), Verdict::Holds);
}

#[test]
fn a_cycle_is_named_and_a_stuck_state_is_not() {
    let lap =
        |json, bounds| check(&scenario(json), bounds).properties[2].violation.clone().unwrap().repeats_every;
    assert_eq!(lap(json!({ "processes": 2, "timing": { "silence": 300 } }), "faults=0"), Some(800));
    assert_eq!(lap(json!({ "algorithm": "chang-roberts", "processes": 3 }), "faults=1"), None);
}

#[test]
fn time_runs_out_while_a_counterexample_is_being_made_too() {
    let endless = scenario(
        json!({ "algorithm": "ring", "processes": 2, "network": { "latency": [100, 101] }, "timing": { "answer": 100 } }),
    );
    for allowed in [1, 3, 30] {
        let mut looks = 0;
        let outcome = model(&endless, "faults=0").check(&mut |_| {
            looks += 1;
            looks < allowed
        });
        assert_eq!((outcome.spent, looks), (Some(Budget::Time), allowed));
    }
}

#[test]
fn whatever_one_fault_breaks_in_a_run_the_search_finds() {
    use proptest::sample::select;
    let bases = vec![
        json!({}),
        json!({ "detector": "ping", "rules": "wikipedia" }),
        json!({ "detector": "manual", "rules": "classroom" }),
        json!({ "algorithm": "ring" }),
        json!({ "algorithm": "ring", "detector": "manual" }),
        json!({ "algorithm": "chang-roberts" }),
    ];
    let faults = vec![("crash", Action::Crash), ("recover", Action::Recover), ("suspect", Action::Notice)];
    let broken = std::cell::Cell::new(0);
    let setting = (select(bases), 2..5u32, 0..4u32, 0..4u32, select(faults), 0..4u32, 0..16u32);
    for_all(1_500, setting, |(mut json, count, down, starter, (kind, action), victim, tick)| {
        (json["processes"], json["down"]) =
            (count.into(), (down..=down).filter(|id| (1..=count).contains(id)).collect());
        let mut run = scenario(json);
        run.events.extend((1..=count).contains(&starter).then(|| Event::on(0, Action::Notice, starter)));
        let outcome = check(&run, &format!("faults=1&kinds={kind}"));
        run.events.push(Event::on(50 * tick, action, victim % count + 1));
        let (sim, _) = sim::run(&run);
        for &property in Property::all().iter().filter(|&&property| sim.broken_at(property).is_some()) {
            assert_eq!(
                outcome.finding(property).verdict,
                Verdict::Violated,
                "{property:?}: {}",
                run.to_json()
            );
            broken.set(broken.get() + 1);
        }
    });
    assert!(broken.get() > 200, "only {} runs broke anything", broken.get());
    assert_eq!(
        fewest_faults(
            json!({ "algorithm": "chang-roberts", "processes": 2, "down": [1] }),
            "kinds=suspect&faults=1"
        )[2],
        Some(1)
    );
}

#[test]
fn stateright_counts_the_same_states() {
    for (json, bounds, states) in [
        (json!({ "processes": 4 }), "", 411),
        (json!({ "processes": 3, "network": { "latency": [100, 150] } }), "faults=1&kinds=crash,lose", 691),
        (json!({ "algorithm": "ring", "processes": 3 }), "faults=1", 44),
    ] {
        let scenario = scenario(json);
        assert_eq!(
            [check(&scenario, bounds).states, stateright_model::count_states(model(&scenario, bounds))],
            [states; 2]
        );
    }
}

#[test]
fn with_no_choices_the_search_agrees_with_the_simulator() {
    let compared = std::cell::Cell::new([0, 0]);
    for_all(400, arbitrary::any_scenario(), |mut scenario| {
        scenario.network = Default::default();
        scenario.timing.remove("silence");
        scenario.events.retain(|event| event.action != Action::CrashAnnouncing);
        let ids = scenario.ids();
        let kind = Plan::new(&scenario).spec().kinds[scenario.seed() as usize % 2].label.name.to_string();
        scenario.messages.push(NamedMessage {
            kind,
            from: ids[0],
            to: ids[1],
            nth: None,
            drop: None,
            latency: Some(330),
        });
        let (outcome, (sim, _)) = (check(&scenario, "faults=0&memory=16"), sim::run(&scenario));
        for &property in Property::all().iter().filter(|_| outcome.spent.is_none()) {
            let is_violated = outcome.finding(property).verdict == Verdict::Violated;
            assert_eq!(
                is_violated,
                sim.broken_at(property).is_some(),
                "{property:?}: {}",
                scenario.to_json()
            );
            let [held, violated] = compared.get();
            compared.set([held + u32::from(!is_violated), violated + u32::from(is_violated)]);
        }
    });
    assert!(compared.get().iter().all(|&count| count > 100), "only {:?} were compared", compared.get());
}

#[test]
fn random_runs_within_the_bounds_break_nothing_that_holds() {
    for json in [
        json!({ "network": { "latency": [2, 3] } }),
        json!({ "network": { "latency": [1, 2] }, "rules": "classroom" }),
    ] {
        let base = scenario(json!({ "processes": 3, "network": json["network"], "rules": json["rules"] }));
        let outcome = check(&base, "tick=1");
        let held: Vec<_> =
            Property::all().iter().filter(|&&it| outcome.finding(it).verdict == Verdict::Holds).collect();
        assert!(!held.is_empty());
        let mut random = Random::new(1);
        for seed in 0..4_000 {
            let mut fault = || {
                Event::on(
                    random.between(0, 60),
                    random.pick(&[Action::Crash, Action::Recover]),
                    random.between(2, 3),
                )
            };
            let run = Scenario { seed: Some(seed), events: vec![fault(), fault()], ..base.clone() };
            let (sim, _) = sim::run(&run);
            assert!(
                held.iter().all(|&&property| sim.verdict(property) == sim::Verdict::Holds),
                "{}",
                run.to_json()
            );
        }
    }
}
