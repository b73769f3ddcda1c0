use std::collections::BTreeMap;

use bully_lab::figure::export::Export;
use bully_lab::scenario::Scenario;
use serde_json::json;

use crate::{arbitrary, for_all, options, records, scenario};

fn export(scenario: &Scenario, text: &str) -> Result<String, String> {
    Export::read(&options(text))
        .and_then(|export| export.write(scenario))
        .map_err(|refusal| refusal.to_string())
}

fn small(title: &str) -> Scenario {
    let events = json!([{ "at": 0, "do": "notice", "process": 1 }]);
    scenario(json!({ "title": title, "processes": 3, "down": [3], "events": events, "until": 1000 }))
}

#[test]
fn the_logs_of_a_small_election() {
    for format in ["mermaid", "shiviz", "csv"] {
        insta::assert_snapshot!(
            format,
            export(&small("A small election"), &format!("format={format}&heartbeats=false")).unwrap()
        );
    }
}

#[test]
fn a_hostile_title_stays_text() {
    let hostile = small("</script>\"&\\input{x}$%#;\n=1+1");
    let text = |format| export(&hostile, format).unwrap();
    assert!(text("format=svg").contains("<title>&lt;/script&gt;&quot;&amp;\\input{x}$%#; =1+1</title>"));
    assert!(
        text("format=tikz")
            .contains(r"\textless{}/script\textgreater{}''\&\textbackslash{}input\{x\}\$\%\#; =1+1")
    );
    assert!(
        text("format=mermaid")
            .contains("title #60;#47;script#62;#34;#38;#92;input#123;x#125;#36;#37;#35;#59; #61;1#43;1\n")
    );
    assert!(!text("format=csv").contains("script") && !text("format=shiviz").contains("script"));
}

#[test]
fn vector_clocks_rise_by_one_and_know_only_the_past() {
    for_all(
        150,
        (arbitrary::any_scenario(), 0..2_000u32, proptest::bool::ANY),
        |(scenario, from, heartbeats)| {
            let log =
                export(&scenario, &format!("format=shiviz&from={from}&to=4000&heartbeats={heartbeats}"))
                    .unwrap();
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
            export(&scenario, "format=csv&to=3000").unwrap().lines().count(),
            1 + records(&scenario, 3_000).len()
        );
        for figure in ["space-time", "topology", "phases"] {
            match export(&scenario, &format!("figure={figure}&from=500&to=1550")) {
                Ok(svg) => assert!(svg.ends_with("</svg>\n") && !svg.contains("9223372036")),
                Err(refusal) => assert!(refusal.contains("Choose"), "{refusal}"),
            }
        }
    });
}

#[test]
fn the_options_do_what_they_say() {
    let svg = |text| export(&small(""), text).unwrap();
    assert!(svg("to=1000").contains("HEARTBEAT") && !svg("to=1000&heartbeats=false").contains("HEARTBEAT"));
    assert!(
        svg("").contains("ELECTION")
            && !svg("blank=true").contains("ELECTION")
            && !svg("from=350").contains("ELECTION")
    );
    assert!(
        svg("greyscale=true").split("\"#").skip(1).all(|hex| hex[..2] == hex[2..4] && hex[..2] == hex[4..6])
    );
    assert!(svg("figure=phases").contains("(d) COORDINATOR from 2"));
}

#[test]
fn a_figure_too_large_to_be_useful_is_refused() {
    assert!(export(&Scenario::of(33), "").unwrap_err().contains("the limit is 32"));
    assert!(export(&Scenario::of(8), "to=604800000").unwrap_err().contains("shorter time window"));
    assert!(export(&Scenario::of(8), "format=mermaid&to=150000").unwrap_err().contains("50000 characters"));
}

#[test]
fn directions_match_the_standard_trigonometry() {
    for share in (-720..720).map(|degrees| degrees as f32 / 360.0) {
        let (sine, cosine) = (share * std::f32::consts::TAU).sin_cos();
        let error = bully_lab::figure::Point::clock(share) - bully_lab::figure::at(sine, -cosine);
        assert!(error.length() < 1e-5, "{share}");
    }
}
