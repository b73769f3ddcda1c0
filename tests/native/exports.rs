use std::collections::BTreeMap;

use bully_lab::figure::export::{Export, Format};
use bully_lab::scenario::Scenario;
use serde_json::{Value, json};

use crate::{arbitrary, export, for_all, records, scenario};

fn small(title: &str) -> Scenario {
    let events = json!([{ "at": 0, "do": "notice", "process": 1 }]);
    scenario(json!({ "title": title, "processes": 3, "down": [3], "events": events, "until": 1000 }))
}

#[test]
fn the_logs_of_a_small_election() {
    for format in ["mermaid", "shiviz", "csv"] {
        insta::assert_snapshot!(
            format,
            export(&small("A small election"), json!({ "format": format, "shows_detection": false }))
                .unwrap()
        );
    }
}

#[test]
fn a_hostile_title_stays_text() {
    let hostile = small("</script>\"&\\input{x}$%#;\n=1+1");
    let text = |format| export(&hostile, json!({ "format": format })).unwrap();
    assert!(text("svg").contains("<title>&lt;/script&gt;&quot;&amp;\\input{x}$%#; =1+1</title>"));
    assert!(
        text("tikz").contains(r"\textless{}/script\textgreater{}''\&\textbackslash{}input\{x\}\$\%\#; =1+1")
    );
    assert!(
        text("mermaid")
            .contains("title #60;#47;script#62;#34;#38;#92;input#123;x#125;#36;#37;#35;#59; #61;1#43;1\n")
    );
    assert!(!text("csv").contains("script") && !text("shiviz").contains("script"));
}

#[test]
fn vector_clocks_rise_by_one_and_know_only_the_past() {
    for_all(
        150,
        (arbitrary::any_scenario(), 0..2_000u32, proptest::bool::ANY),
        |(scenario, from, heartbeats)| {
            let options =
                json!({ "format": "shiviz", "from": from, "to": 4_000, "shows_detection": heartbeats });
            let log = match export(&scenario, options) {
                Ok(log) => log,
                Err(refusal) => return assert!(refusal.contains("Nothing happens"), "{refusal}"),
            };
            assert!(log.lines().count() >= 4);
            let mut own_time: BTreeMap<String, u32> = BTreeMap::new();
            for line in log.lines().skip(2).step_by(2) {
                let (host, clock) = line.split_once(' ').unwrap();
                let clock: BTreeMap<String, u32> = serde_json::from_str(clock).unwrap();
                *own_time.entry(host.to_owned()).or_default() += 1;
                assert_eq!(clock[host], own_time[host]);
                assert!(clock.iter().all(|(other, time)| *time <= own_time[other]));
            }
        },
    );
}

#[test]
fn every_figure_of_any_run_is_drawn_or_refused_with_advice() {
    for_all(60, arbitrary::any_scenario(), |scenario| {
        assert_eq!(
            export(&scenario, json!({ "format": "csv", "to": 3_000 })).unwrap().lines().count(),
            1 + records(&scenario, 3_000).len()
        );
        for figure in ["space-time", "topology", "phases"] {
            match export(&scenario, json!({ "figure": figure, "from": 500, "to": 1_550 })) {
                Ok(svg) => assert!(svg.ends_with("</svg>\n") && !svg.contains("NaN") && !svg.contains("inf")),
                Err(refusal) => assert!(refusal.contains("Choose"), "{refusal}"),
            }
        }
    });
}

#[test]
fn the_options_do_what_they_say() {
    let svg = |options| export(&small(""), options).unwrap();
    assert!(svg(json!({ "to": 1_000 })).contains("HEARTBEAT"));
    assert!(!svg(json!({ "to": 1_000, "shows_detection": false })).contains("HEARTBEAT"));
    assert!(svg(json!({})).contains("ELECTION") && !svg(json!({ "from": 350 })).contains("ELECTION"));
    let grey = svg(json!({ "is_greyscale": true }));
    assert!(grey.split("\"#").skip(1).all(|hex| hex[..2] == hex[2..4] && hex[..2] == hex[4..6]));
    assert!(svg(json!({ "figure": "phases" })).contains("(d) COORDINATOR from 2"));
    let topology = |nth: u32| svg(json!({ "figure": "topology", "to": 100, "nth": nth }));
    assert!(!topology(0).contains(">OK<") && topology(1).contains(">OK<"));
}

#[test]
fn a_figure_too_large_to_be_useful_is_refused() {
    let refusal = |count, options| export(&Scenario::of(count), options).unwrap_err();
    assert!(refusal(33, json!({})).contains("the limit is 32"));
    assert!(refusal(8, json!({ "to": 604_800_000 })).contains("shorter time window"));
    assert!(refusal(8, json!({ "format": "mermaid", "to": 150_000 })).contains("50000 characters"));
    assert!(refusal(8, json!({ "format": "shiviz", "to": 600_000 })).contains("over 10000 events"));
    assert!(refusal(8, json!({ "format": "shiviz", "to": 50 })).contains("Nothing happens"));
    assert!(refusal(8, json!({ "format": "csv", "is_blank": true })).contains("blank"));
}

#[test]
fn a_log_is_whole_or_refused() {
    let late = scenario(
        json!({ "processes": 100, "events": [{ "at": 200_000_000, "do": "crash", "process": 100 }] }),
    );
    assert!(
        export(&late, json!({ "format": "csv", "shows_detection": false }))
            .unwrap_err()
            .contains("30000000 events")
    );
    let warning = |to| {
        Export { format: Format::Csv, to: Some(to), ..Export::default() }
            .write(&Scenario::of(1_024))
            .unwrap()
            .warning
    };
    assert_eq!(warning(409_300), None);
    assert!(warning(410_100).unwrap().to_string().contains("Excel"));
}

fn troubled() -> Scenario {
    let events =
        json!([{ "at": 0, "do": "notice", "process": 1 }, { "at": 50, "do": "cut", "from": 3, "to": 2 }]);
    let messages = json!([{ "kind": "ok", "from": 2, "to": 1, "drop": true }]);
    scenario(json!({ "processes": 3, "detector": "manual", "events": events, "messages": messages }))
}

#[test]
fn a_blank_diagram_has_what_a_student_needs_and_no_answer() {
    let blank = |format| export(&troubled(), json!({ "format": format, "is_blank": true })).unwrap();
    for text in [blank("svg"), blank("mermaid")] {
        assert!(
            text.contains("from 3 to 2 is cut") && text.contains("OK number 1 from 2 to 1 is dropped"),
            "{text}"
        );
    }
    assert_eq!(blank("svg").matches(">ELECTION<").count(), 1, "only in the key");
    assert!(!blank("mermaid").contains("->>") && !blank("mermaid").contains("leader"));
}

#[test]
fn logs_show_losses_and_what_is_still_in_flight() {
    let log = |options: Value| export(&troubled(), options).unwrap();
    assert!(
        log(json!({ "format": "mermaid", "to": 50 })).ends_with(
            "P1--)P3: ELECTION, in flight\n    Note over P3: wrap: The link from 3 to 2 is cut.\n"
        )
    );
    assert!(
        log(json!({ "format": "shiviz" }))
            .contains("network {\"P1\":1,\"P2\":1,\"network\":1}\n[200] The OK from 2 to 1 is dropped")
    );
}

#[test]
fn a_ring_message_is_labelled_with_its_whole_list() {
    for latency in [100, 5_000] {
        let events = json!([{ "at": 0, "do": "notice", "process": 1 }]);
        let ring = json!({ "algorithm": "ring", "processes": [1, 3, 2], "detector": "manual", "network": { "latency": latency }, "events": events });
        assert!(
            export(&scenario(ring), json!({ "format": "mermaid" }))
                .unwrap()
                .contains("P2->>P1: ELECTION 1, 3, 2\n")
        );
    }
}

#[test]
fn files_are_named_after_the_scenario_and_the_figure() {
    let name = |title, options| {
        serde_json::from_value::<Export>(options).unwrap().write(&small(title)).unwrap().name
    };
    assert_eq!(name("", json!({})), "bully-3-space-time.svg");
    assert_eq!(
        name("../Выборы: 2?", json!({ "format": "tikz", "figure": "topology", "to": 150 })),
        "выборы-2-topology-150ms.tex"
    );
}

#[test]
fn directions_match_the_standard_trigonometry() {
    for share in (-720..720).map(|degrees| degrees as f32 / 360.0) {
        let (sine, cosine) = (share * std::f32::consts::TAU).sin_cos();
        let error = bully_lab::figure::Point::clock(share) - bully_lab::figure::at(sine, -cosine);
        assert!(error.length() < 1e-5, "{share}");
    }
}
