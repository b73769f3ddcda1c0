//! Our search against Stateright's over the same transitions, on one thread each.
//! Prints a JSON line for each case, which `benches/main.js` puts in its table.

#[path = "../tests/native/stateright_model.rs"]
mod stateright_model;

use std::time::Instant;

use bully_lab::scenario::Scenario;
use bully_lab::scenario::link::Link;
use bully_lab::study::check::{Bounds, Model};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// The states, the best of three times in seconds, and the peak of the heap in MB.
fn measure(search: &dyn Fn() -> u64) -> (u64, f64, f32) {
    HEAP.reset_peak_usage();
    let timed = |_| {
        let started = Instant::now();
        (search(), started.elapsed().as_secs_f64())
    };
    let (states, seconds) = (0..3).map(timed).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    (states, seconds, HEAP.peak_usage_as_mb())
}

fn main() {
    for (processes, latency) in [(3, [100, 300]), (4, [100, 150]), (4, [150, 250])] {
        let text =
            serde_json::json!({ "processes": processes, "network": { "latency": latency } }).to_string();
        let model = || {
            Model::new(&Scenario::parse(&text).unwrap(), &Bounds::read(&Link::default()).unwrap()).unwrap()
        };
        let ours = measure(&|| model().check(&mut |_| true).states);
        let theirs = measure(&|| stateright_model::count_states(model()));
        assert_eq!(ours.0, theirs.0);
        println!(
            "{}",
            serde_json::json!({ "processes": processes, "latency": latency, "ours": ours, "stateright": theirs })
        );
    }
}
