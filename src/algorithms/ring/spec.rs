//! The ring election's own words, and its pseudocode.

use crate::algorithms::common::*;
use crate::algorithms::detector;
use crate::algorithms::timeouts::{ANSWER, LAP, RESULT, timed_spec};
use crate::phrase::phrase;
use crate::protocol::{Audience, Caveats, Class, Kind, KindSpec, Line, Rule, Setup, Spec};

pub const ACK: Kind = Kind::new(6, Class::Receipt);
pub const ACK_SPEC: KindSpec = KindSpec::translated(ACK, "ack");

pub const COLLECT: &Rule = &Rule::new("collect").askable();
pub const LIST_BACK: &Rule = &Rule::new("list-back").askable();
pub const DISPUTE: &Rule = &Rule::new("dispute").starting();
pub const ACKNOWLEDGED: &Rule = &Rule::new("acknowledged").routine();
pub const IGNORE_ACK: &Rule = &Rule::new("ignore-ack").routine();
pub const STEP_OVER: &Rule = &Rule::new("step-over").askable();
pub const END_LAP: &Rule = &Rule::new("end-lap");

pub fn of(setup: &Setup) -> Spec {
    let detection = detector::parts(setup.detector);
    let timed = timed_spec(setup, &[&[ANSWER, RESULT, LAP], detection.timers].concat());
    let own =
        [COLLECT, LIST_BACK, RELAY, DISPUTE, LAP_DONE, ACKNOWLEDGED, IGNORE_ACK, STEP_OVER, END_LAP, RETRY];
    let rules = own.iter().chain(&FAULT_RULES).chain(detection.rules).map(|rule| Line::of(rule));
    Spec {
        kinds: [&[ELECTION_SPEC, COORDINATOR_SPEC, ACK_SPEC], detection.kinds].concat(),
        busy_roles: super::DEFINITION.busy_roles.to_vec(),
        pseudocode: [Line::Start(phrase!("code.start.ring"))].into_iter().chain(rules).collect(),
        summary: vec![phrase!("exercise.rules.ring", timed.timer(ANSWER).length.max())],
        audience: Audience::Neighbour,
        caveats: Caveats {
            when_divided: Some(phrase!("caveat.ring-divided")),
            when_lossy: Some(phrase!("caveat.ring-lossy")),
            ..Caveats::default()
        },
        ..timed
    }
}
