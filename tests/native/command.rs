use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// Runs `bully` with at most 1 GB of memory and 60 s of processor time.
pub fn bully(arguments: &str, input: &str) -> Ran {
    bully_within(1_024, arguments, input)
}

fn bully_within(megabytes: u32, arguments: &str, input: &str) -> Ran {
    let script = format!(
        "ulimit -d $(({megabytes} * 1024)); ulimit -t 60; {}",
        arguments.replace("bully", "exec \"$0\"")
    );
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_bully")]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // It stops reading an input that is too large.
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().expect("it was killed"), out, err }
}

const WORST: &str =
    r#"{"processes":4,"down":[4],"detector":"manual","events":[{"at":0,"do":"notice","process":1}]}"#;

#[test]
fn run_prints_a_summary_or_the_report() {
    insta::assert_snapshot!("summary", bully("bully run -", WORST).out);
    let ran = bully("bully run - --json", WORST);
    assert_eq!(
        (ran.status, serde_json::from_str::<Value>(&ran.out).unwrap()["leader"].as_u64()),
        (0, Some(3))
    );
}

#[test]
fn bad_input_exits_2_and_says_why_on_standard_error() {
    for (arguments, input, cause) in [
        ("bully run -", "{\"processes\": 0}", "processes: found 0"),
        ("bully run no-such-file.json", "", "Cannot read no-such-file.json"),
        ("bully export - --format pdf", WORST, "svg, tikz, mermaid, shiviz, csv"),
        ("bully check - --tick 0", WORST, "tick: found 0"),
        ("bully sweep --values 1-5", "", "values: found 1"),
        ("bully exercises --count 10001", "", "count: found 10001"),
    ] {
        let ran = bully(arguments, input);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""));
        assert!(ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn check_exits_0_1_or_2() {
    let verdict = |arguments, input| {
        let ran = bully(arguments, input);
        (
            ran.status,
            serde_json::from_str::<Value>(&ran.out).unwrap()["properties"]["one_leader"]["verdict"].clone(),
        )
    };
    assert_eq!(verdict("bully check - --faults 1 --json", r#"{"processes":3}"#), (0, "holds".into()));
    assert_eq!(
        verdict("bully check - --faults 2 --tick 50 --json", r#"{"processes":3}"#),
        (1, "violated".into())
    );
    let large = r#"{"processes":9,"network":{"latency":[100,300]}}"#;
    assert_eq!(verdict("bully check - --faults 1 --memory 1 --json", large), (2, "incomplete".into()));
}

#[test]
fn a_check_stays_within_its_memory_while_it_makes_counterexamples() {
    for endless in [
        r#"{"algorithm":"ring","processes":2,"network":{"latency":[100,101]},"timing":{"answer":100}}"#,
        r#"{"algorithm":"ring","processes":3,"timing":{"answer":150}}"#,
    ] {
        // The rest is for the program itself, and for a list that has just doubled.
        let ran = bully_within(48, "bully check - --memory 20 --json", endless);
        let outcome: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!(outcome["spent"], "memory", "{}", ran.err);
        assert!(ran.err.contains("--memory"));
    }
}

#[test]
fn a_sweep_that_reaches_a_limit_keeps_its_figures_and_exits_2() {
    let ran =
        bully("bully sweep --vary silence --values 100,900 --detector heartbeat --processes 3 --seeds 4", "");
    assert_eq!((ran.status, ran.out.lines().count()), (2, 3));
    assert!(ran.err.contains("4 of 8 runs"), "{}", ran.err);
}

#[test]
fn a_refusal_that_cannot_be_told_still_exits_2() {
    assert_eq!(bully("bully run - 2>/dev/full", "{").status, 2);
}

#[test]
fn true_results_that_look_like_bugs_are_explained() {
    let healed = r#"{"algorithm":"ring","processes":4,"events":[{"at":0,"do":"partition","groups":[[1,2]]},{"at":9000,"do":"heal"}]}"#;
    assert!(bully("bully run -", healed).out.contains("never finds the other"));
    let lossy = r#"{"algorithm":"ring","processes":16,"down":[16],"network":{"loss":0.1},"until":5000}"#;
    assert!(bully("bully run -", lossy).out.contains("lost ACK"));
    assert!(!bully("bully run -", WORST).out.contains("ACK"));
}

#[test]
fn a_sweep_does_not_depend_on_the_thread_count() {
    let csv = |threads| bully(&format!("RAYON_NUM_THREADS={threads} bully sweep loss --seeds 30"), "").out;
    assert_eq!(csv(1).lines().count(), 8);
    assert_eq!(csv(1), csv(5));
}
