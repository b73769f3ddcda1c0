//! Decides whether a run is one undisturbed election, and so has a formula for its cost.

use std::rc::Rc;

use crate::protocol::Role;
use crate::protocol::cost::{Election, Formula};
use crate::scenario::Scenario;
use crate::sim::{self, Goal, Plan, Record, Sim};

/// How far to look for the start of an election.
const MOST_QUIET_EVENTS: u32 = 1_000_000;
/// Enough for the longest election that has a formula.
const MOST_EVENTS: u32 = 20_000_000;

/// What the whole run will have sent. Timing can turn a textbook case into another, so the run is
/// played out, and a formula that it does not bear out is not given.
pub fn of(plan: &Rc<Plan>) -> Option<Formula> {
    let formula = for_its_case(plan, false)?;
    let (sim, _) = sim::run_within(&Scenario { until: None, ..plan.scenario.clone() }, MOST_EVENTS)?;
    let is_true = formula.terms.iter().all(|(kind, term)| f64::from(sim.count(*kind).sent) == term.value);
    is_true.then_some(formula)
}

/// The formula for how the run's election begins.
pub(super) fn for_its_case(plan: &Rc<Plan>, is_averaged: bool) -> Option<Formula> {
    let scenario = &plan.scenario;
    if plan.short_timers().next().is_some() || scenario.network.loss > 0.0 || !scenario.messages.is_empty() {
        return None;
    }
    let starts = |record: &Record| record.kind().is_none() && record.rule.is_some_and(|rule| rule.starts);
    let (mut sim, mut records) = (Sim::of(Rc::clone(plan)), Vec::new());
    while !records.last().is_some_and(starts) {
        records.clear();
        sim.approach(Goal::Step(sim.steps() + 1), MOST_QUIET_EVENTS, Some(&mut records));
        if records.is_empty() || (sim.is_settled() && !records.iter().any(starts)) {
            return None;
        }
    }
    sim.approach(Goal::time(sim.now()), u32::MAX, Some(&mut records));
    let first = records[0];
    let mut starters: Vec<_> = records.into_iter().filter(starts).map(|record| record.process).collect();
    starters.sort_unstable();
    let election = Election {
        down: sim.in_role(Role::Down),
        starters,
        leader: (first.other != first.process).then_some(first.other),
        has_fixed_latency: plan.latencies.is_fixed(),
        is_averaged,
    };
    let is_undisturbed = !sim.has_faults_ahead() && sim.links().is_whole();
    plan.machine.formula(&election).filter(|_| is_undisturbed)
}
