//! Decides whether a scenario is one undisturbed election, and so has a formula for its cost.

use crate::protocol::cost::{self, Cost, Election};
use crate::protocol::{Detector, Rank};
use crate::scenario::{Action, Timing};
use crate::sim::Plan;

/// The messages that the whole run will have sent, or nothing if no formula applies.
pub fn costs(plan: &Plan) -> Vec<Cost> {
    let Some((down, starters)) = cast(plan) else { return Vec::new() };
    let fixed_latency = plan.durations.latency.is_fixed();
    cost::predict(
        &plan.protocol,
        &Election { down: &down, starters: &starters, leader: plan.leader, fixed_latency },
    )
}

/// Who is down and who starts.
fn cast(plan: &Plan) -> Option<(Vec<Rank>, Vec<Rank>)> {
    let scenario = &plan.scenario;
    let is_manual = plan.protocol.detector == Detector::Manual;
    // With other timeouts, a detector could start a second election during the first.
    let is_timely = plan.short_timeouts().is_empty() && (is_manual || scenario.timing == Timing::default());
    let is_reliable = scenario.network.loss == 0.0 && scenario.messages.is_empty();
    if !is_timely || !is_reliable {
        return None;
    }
    let mut live = plan.live_at_start();
    let down: Vec<Rank> = plan.ranks().filter(|rank| live.binary_search(rank).is_err()).collect();
    let top = plan.ranks().last();
    if let [fault] = plan.script.as_slice()
        && (fault.action, Some(fault.process), plan.leader) == (Action::Crash, top, top)
    {
        // At one latency, everyone misses the leader in the same millisecond.
        live.pop();
        let all_notice = !is_manual && down.is_empty() && plan.durations.latency.is_fixed();
        return all_notice.then_some((vec![fault.process], live));
    }
    let first = scenario.events.first()?.order();
    let together =
        scenario.events.iter().all(|event| event.action == Action::Notice && event.order() == first);
    // On a ring, a detector can fire before the first lap has reached its process.
    let is_first = is_manual || (first == 0 && !scenario.algorithm.uses_ring());
    let mut noticed = vec![false; plan.ids.len()];
    plan.script.iter().for_each(|fault| noticed[usize::from(fault.process)] = true);
    live.retain(|&rank| {
        noticed[usize::from(rank)] && (Some(rank) != plan.leader || scenario.algorithm.uses_ring())
    });
    (together && is_first && live.len() == plan.script.len()).then_some((down, live))
}
