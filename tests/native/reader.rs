use bully_lab::scenario::edit::{Typed, list_ids, parse_ids};
use bully_lab::scenario::json::decode;
use bully_lab::scenario::link::Link;
use bully_lab::scenario::{Scenario, Span};

use crate::{arbitrary, for_all, options};

fn refusal(text: &str) -> String {
    Scenario::parse(text).unwrap_err().to_string()
}

#[test]
fn a_file_as_people_save_it_gives_the_clean_result() {
    let clean = r#"{"title":"Выборы 選挙","processes":[1,2,3],"rules":"classroom","events":[{"at":100,"do":"crash","process":3}]}"#;
    let saved = "\u{feff}{\r\n\t\"events\": [{\"do\": \" Crash \", \"Process\": 3, \"at\": 1e2}],\r\n \"rules\": \"CLASSROOM\", \
                 \"processes\": [1, 2.0, 3], \"until\": null, \"title\": \" Выборы 選挙 \"\r\n}\r\n\r\n";
    assert_eq!(Scenario::parse(saved), Scenario::parse(clean));
    assert_eq!(Scenario::parse(clean).unwrap().title, "Выборы 選挙");
    let [dash, hyphen] = ["Chang–Roberts", "chang-roberts"]
        .map(|name| Scenario::parse(&format!(r#"{{"processes":3,"algorithm":"{name}"}}"#)).unwrap());
    assert_eq!(dash, hyphen);
}

#[test]
fn a_refusal_names_the_field_what_was_found_and_what_is_allowed() {
    for (fields, expected) in [
        (
            r#""network":{"latncy":5}"#,
            "network.latncy: unknown field. The fields allowed here are: latency, loss, fifo, links.",
        ),
        (r#""down":[9]"#, "down[0]: found 9, but it must be the id of one of the processes: 1, 2, 3."),
        (r#""down":[2,2]"#, "down[1]: found 2, but it must be an id that is not repeated."),
        (
            r#""network":{"latency":[90,10]}"#,
            "network.latency: found [90,10], but it must be one number, or a range [min, max] with min no greater than max.",
        ),
        (
            r#""version":2,"quorum":2"#,
            "version: found 2, but it must be 1; a later version needs a newer Bully Lab.",
        ),
        (r#""seed":1,"seed":2"#, "seed: this field appears twice, but it may appear only once."),
        (r#""seed":"7""#, r#"seed: found "7", but it must be a whole number from 0 to 4294967295."#),
        (r#""network":{"loss":30}"#, "network.loss: found 30, but it must be a chance from 0 to 1."),
        (
            r#""events":[{"at":0,"do":"crash"}]"#,
            "events[0].process: this field is missing, but it is required.",
        ),
        (
            r#""events":[{"at":0,"do":"heal","process":1}]"#,
            "events[0].process: unknown field. The fields allowed here are: at, after, do.",
        ),
        (
            r#""events":[{"at":0,"do":"partition","groups":[[1],[2,1]]}]"#,
            "events[0].groups[1][1]: found 1, but it must be an id that is not repeated.",
        ),
        (
            r#""algorithm":"ring","detector":"heartbeat""#,
            r#"detector: found "heartbeat", but it must be a detector that ring works with: ping, manual."#,
        ),
    ] {
        assert_eq!(refusal(&format!(r#"{{"processes":3,{fields}}}"#)), expected);
    }
}

#[test]
fn a_syntax_error_names_its_cause_and_place() {
    for (text, place, cause) in [
        ("{\n  // six\n  \"processes\": 6\n}", "line 2, column 3", "no comments"),
        ("{\"title\": \"Выборы\" /* x */}", "line 1, column 20", "no comments"),
        ("{\r\n\"processes\": [1, 2,]\r\n}", "line 2, column 20", "trailing comma"),
        ("{“processes”: 6}", "line 1, column 2", "curly quotes"),
        ("{\"title\": “x”}", "line 1, column 11", "curly quotes"),
        ("{'processes': 6}", "line 1, column 2", "single quotes"),
        ("{\"processes\":\u{a0}6}", "line 1, column 14", "non-breaking"),
        ("{\"processes\": 6", "line 1, column 15", "ends too early"),
        ("```json\n{\"processes\": 6}\n```", "line 1, column 1", "Markdown fence"),
        ("{processes: 6}", "line 1, column 2", "needs double quotes"),
        ("{\"algorithm\": ring}", "line 1, column 15", "needs double quotes"),
        ("{\"do\": notice}", "line 1, column 9", "needs double quotes"),
        ("{\"leader\": None}", "line 1, column 12", "lower case"),
        ("{\"until\": NaN}", "line 1, column 11", "needs double quotes"),
        ("{\"processes\": 6\n \"seed\": 1}", "line 2, column 2", "a comma"),
    ] {
        assert!(refusal(text).contains(place) && refusal(text).contains(cause), "{}", refusal(text));
    }
    assert!(decode(b"\xff\xfe{\0").unwrap_err().to_string().contains("UTF-8"));
}

#[test]
fn typed_ids_and_values_are_read_as_meant() {
    assert_eq!(parse_ids(" 3, 1;P7  10-12 6–4 "), Ok(vec![3, 1, 7, 10, 11, 12, 6, 5, 4]));
    assert_eq!(list_ids(&[1, 2, 3, 4, 5, 9, 10], 9), "1–5, 9, 10");
    assert!(parse_ids("1, two").unwrap_err().to_string().contains("\"two\""));
    let typed = |path, text| Scenario::of(3).with_typed(path, Typed::Value, text).unwrap().network;
    for range in ["70-130", "70 – 130 ms", "[70, 130]", "70..130"] {
        assert_eq!(typed("network.latency", range).latency(), Span::Range([70, 130]), "{range}");
    }
    for quarter in ["0.25", "0,25", ".25", "25%", "25 %"] {
        assert_eq!(typed("network.loss", quarter).loss, 0.25, "{quarter}");
    }
    assert!(Scenario::of(3).with_typed("network.latency", Typed::Value, "1,000").is_err(), "it is ambiguous");
}

#[test]
fn files_and_links_keep_the_whole_scenario() {
    for_all(300, arbitrary::any_scenario(), |scenario| {
        assert_eq!(Scenario::parse(&scenario.to_tree().to_lines()).as_ref(), Ok(&scenario));
        let mut packed = Link::default();
        packed.set_scenario(&scenario);
        for link in [packed, Link::default().with("scenario", scenario.to_json())] {
            assert_eq!(options(&link.to_string()).scenario(), Ok(Some(scenario.clone())));
        }
    });
}

#[test]
fn a_damaged_link_is_never_taken_for_another_scenario() {
    let mut link = Link::default();
    link.set_scenario(&Scenario::of(6));
    let whole = link.to_string();
    for end in 3..whole.len() {
        assert!(options(&whole[..end]).scenario().unwrap_err().to_string().contains("damaged"));
    }
    assert!(options("v2=abc").scenario().unwrap_err().to_string().contains("newer"));
}
