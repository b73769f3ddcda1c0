use bully_lab::scenario::Scenario;
use bully_lab::sim::{self, Sim};
use bully_lab::study::formula;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::{for_all, report, scenario, sent};

fn notices(ids: impl IntoIterator<Item = u64>) -> Value {
    ids.into_iter().map(|id| json!({ "at": 0, "do": "notice", "process": id })).collect()
}

#[test]
fn the_bully_formulas_hold_from_3_to_64() {
    for n in 3..=64u64 {
        let outcome = |down: &[u64], starter| {
            let report = report(&scenario(
                json!({ "processes": n, "down": down, "detector": "manual", "events": notices([starter]) }),
            ));
            ["/sent/election", "/sent/ok", "/sent/coordinator", "/settled_at"]
                .map(|it| report.pointer(it).map_or(0, |n| n.as_u64().unwrap()))
        };
        let pairs = n * (n - 1) / 2;
        assert_eq!(outcome(&[n], 1), [pairs, (n - 1) * (n - 2) / 2, n - 1, 500]);
        assert_eq!(outcome(&[], 1), [pairs, pairs, n - 1, 500]);
        assert_eq!(outcome(&[n], n - 1), [1, 0, n - 1, 400]);
    }
}

fn orders(ids: Vec<u64>) -> Vec<Vec<u64>> {
    let starting_with = |first: u64| {
        orders(ids.iter().copied().filter(|&id| id != first).collect())
            .into_iter()
            .map(move |rest| [vec![first], rest].concat())
    };
    if ids.is_empty() { vec![vec![]] } else { ids.iter().flat_map(|&first| starting_with(first)).collect() }
}

#[test]
fn chang_roberts_costs_n_times_the_harmonic_number_on_average() {
    for n in 1..=7u64 {
        let rings = orders((1..=n).collect());
        let elections = |ring: &Vec<u64>| {
            let json = json!({ "algorithm": "chang-roberts", "processes": ring, "leader": null, "events": notices(1..=n) });
            u64::from(sent(&sim::run(&scenario(json)).0, "election"))
        };
        let expected: u64 = (1..=n).map(|k| rings.len() as u64 * n / k).sum();
        assert_eq!(rings.iter().map(elections).sum::<u64>(), expected, "N = {n}");
    }
}

/// Each term as `text = value`.
fn terms(json: Value) -> Option<Vec<String>> {
    let formula = formula::of(Sim::new(&scenario(json)).plan())?;
    let terms = formula.terms.iter().map(|(_, term)| format!("{} = {}", term.text, term.value));
    Some(terms.chain(formula.legend.map(|legend| legend.to_string())).collect())
}

#[test]
fn the_textbook_cases_have_their_formulas() {
    let crash_and_notice =
        json!([{ "at": 370, "do": "crash", "process": 6 }, { "at": 370, "do": "notice", "process": 1 }]);
    for detector in ["heartbeat", "manual"] {
        assert_eq!(
            terms(json!({ "processes": 6, "detector": detector, "events": crash_and_notice })).unwrap(),
            ["N(N−1)/2 = 15", "(N−1)(N−2)/2 = 10", "N−1 = 5"]
        );
    }
    let top_down = |rules, starter| {
        terms(json!({ "processes": 6, "down": [6], "detector": "manual", "rules": rules, "events": notices([starter]) })).unwrap()
    };
    assert_eq!(top_down("classroom", 1), ["N(N−1)/2 − 1 = 14", "(N−1)(N−2)/2 = 10", "N−2 = 4"]);
    assert_eq!(top_down("classroom", 5), ["0 = 0", "0 = 0", "N−2 = 4"]);
    assert_eq!(
        top_down("standard", 3),
        ["k(k+1)/2 = 6", "k(k−1)/2 = 3", "N−1 = 5", "k = 3: the ids above the weakest starter."]
    );
    let ring = json!({ "algorithm": "chang-roberts", "processes": 6, "events": notices([4]) });
    assert_eq!(
        terms(ring).unwrap(),
        ["N+d = 8", "N = 6", "d = 2: the hops from the starter to the strongest."]
    );
}

#[test]
fn a_crash_between_two_pings_is_not_the_worst_case() {
    let crash = json!([{ "at": 500, "after": 2, "do": "crash", "process": 6 }]);
    assert_eq!(
        terms(json!({ "processes": 6, "detector": "ping", "events": crash })).unwrap()[0],
        "k(k+1)/2 = 6"
    );
    let two_elections =
        json!([{ "at": 0, "do": "notice", "process": 1 }, { "at": 900, "do": "notice", "process": 1 }]);
    assert_eq!(terms(json!({ "processes": 6, "events": two_elections })), None);
}

#[test]
fn a_formula_is_shown_only_when_it_is_true() {
    let bases = vec![
        json!({}),
        json!({ "detector": "ping" }),
        json!({ "detector": "manual" }),
        json!({ "detector": "manual", "rules": "classroom" }),
        json!({ "algorithm": "ring" }),
        json!({ "algorithm": "ring", "detector": "manual" }),
        json!({ "algorithm": "chang-roberts" }),
    ];
    let shown = std::cell::Cell::new(0);
    let setting = (
        select(bases),
        2..9u64,
        0..3u64,
        0..5usize,
        0..1_500u32,
        select(vec![[100, 100], [10, 190]]),
        any::<(bool, bool, u32)>(),
    );
    for_all(6_000, setting, |(mut json, n, down, start, at, latency, (is_falling, fifo, seed))| {
        json["processes"] = (1..=n).map(|id| if is_falling { n + 1 - id } else { id }).collect();
        (json["down"], json["seed"]) =
            ([json!([]), json!([n]), json!([n - 1])][down as usize].clone(), seed.into());
        json["network"] = json!({ "latency": latency, "fifo": fifo });
        let crash = json!([{ "at": at, "do": "crash", "process": n }]);
        json["events"] = [notices([1]), notices([n - 1]), notices([n]), notices(1..=n), crash][start].clone();
        let scenario: Scenario = scenario(json);
        let (sim, _) = sim::run(&scenario);
        for (kind, term) in formula::of(sim.plan()).into_iter().flat_map(|formula| formula.terms) {
            assert_eq!(f64::from(sim.count(kind).sent), term.value, "{term:?} for {}", scenario.to_json());
            shown.set(shown.get() + 1);
        }
    });
    assert!(shown.get() > 2_000, "only {} formulas applied", shown.get());
}
