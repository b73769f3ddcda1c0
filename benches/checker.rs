//! Our search against Stateright's over the same transitions, on one thread each.
//! Prints a JSON line for each case, which `benches/main.js` puts in its table.

#[path = "../tests/native/stateright_model.rs"]
mod stateright_model;

use std::time::Instant;

use bully_lab::scenario::Scenario;

use bully_lab::study::check::{Bounds, Model};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// The states, the time in seconds, and the peak of the heap in MB.
type Figures = (u64, f64, f32);

fn measure(search: &dyn Fn() -> u64) -> Figures {
    HEAP.reset_peak_usage();
    let started = Instant::now();
    (search(), started.elapsed().as_secs_f64(), HEAP.peak_usage_as_mb())
}

fn main() {
    for (processes, latency) in [(3, [100, 300]), (4, [100, 150]), (3, [200, 300])] {
        let text =
            serde_json::json!({ "processes": processes, "network": { "latency": latency } }).to_string();
        let model = || Model::new(&Scenario::parse(&text).unwrap(), &Bounds::default()).unwrap();
        let turn = |_| {
            [
                measure(&|| model().check(&mut |_| true).states),
                measure(&|| stateright_model::count_states(model())),
            ]
        };
        let turns: Vec<_> = (0..5).map(turn).collect();
        let [ours, theirs] = [0, 1]
            .map(|side| turns.iter().map(|turn| turn[side]).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap());
        assert_eq!(ours.0, theirs.0);
        println!(
            "{}",
            serde_json::json!({ "processes": processes, "latency": latency, "ours": ours, "stateright": theirs })
        );
    }
}
