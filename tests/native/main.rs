//! One test program, so that the library is linked once.

mod arbitrary;
mod cases;
mod check;
mod command;
mod convergence;
mod counts;
mod exercises;
mod exports;
mod fuzz;
mod languages;
mod lessons;
mod limits;
mod narration;
mod network;
mod pinned;
mod player;
mod reader;
mod replays;
mod session;
mod stateright_model;
mod structure;
mod sweeps;
mod toy;

use bully_lab::figure::export::Export;
use bully_lab::names::Named;
use bully_lab::scenario::Scenario;
use bully_lab::sim::Goal;
use bully_lab::sim::{Record, Report, Sim};
use serde_json::Value;

fn scenario(json: Value) -> Scenario {
    Scenario::parse(&json.to_string()).unwrap_or_else(|refusal| panic!("{refusal}"))
}

fn report(scenario: &Scenario) -> Value {
    serde_json::to_value(Report::of_run(scenario)).unwrap()
}

fn records(scenario: &Scenario, until: u32) -> Vec<Record> {
    let mut records = Vec::new();
    Sim::new(scenario).approach(Goal::time(until), u32::MAX, Some(&mut records));
    records
}

/// `options` are the fields of `Export` that are not at their default.
fn export(scenario: &Scenario, options: Value) -> Result<String, String> {
    let export: Export = serde_json::from_value(options).unwrap();
    export.write(scenario).map(|file| file.text).map_err(|refusal| refusal.to_string())
}

fn named<T: Named>(name: &str) -> T {
    T::parse(name).unwrap_or_else(|| panic!("nothing is called {name}"))
}

/// The kind with this name, in the run's algorithm.
fn kind(sim: &Sim, name: &str) -> bully_lab::protocol::Kind {
    sim.plan().spec().kind_named(name).unwrap()
}

fn sent(sim: &Sim, name: &str) -> u32 {
    sim.count(kind(sim, name)).sent
}

fn options(text: &str) -> bully_lab::scenario::link::Link {
    bully_lab::scenario::link::Link::parse(text).unwrap()
}

/// Checks `property` on `cases` values, the same ones every time.
fn for_all<S: proptest::strategy::Strategy>(cases: u32, values: S, property: impl Fn(S::Value)) {
    use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&values, |value| {
        property(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}
