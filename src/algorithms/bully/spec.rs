//! Bully's own words, and its pseudocode under each setting of the switches.

use super::{ACCEPT_LOWER, AT_ONCE, CLASSROOM, ONLY_LOWER, RETRIES, SKIP_SUSPECT, STANDARD};
use crate::algorithms::common::{COORDINATOR_SPEC, ELECTION_SPEC, FAULT_RULES, RETRY};
use crate::algorithms::detector;
use crate::algorithms::timeouts::{self, timed_spec};
use crate::phrase::{Phrase, phrase};
use crate::protocol::{Audience, Class, Kind, KindSpec, Line, Role, Rule, Rules, Setup, Spec};

pub const OK: Kind = Kind::new(1, Class::Answer);
pub const OK_SPEC: KindSpec = KindSpec::translated(OK, "ok");
pub const WAITING: Role = Role::Busy(1);

pub const ANSWER_AND_START: &Rule = &Rule::new("answer-and-start").starting().askable();
pub const ANSWER: &Rule = &Rule::new("answer").askable();
pub const YIELD: &Rule = &Rule::new("yield").askable();
pub const IGNORE_OK: &Rule = &Rule::new("ignore-ok").askable();
pub const WIN: &Rule = &Rule::new("win").askable();
pub const FOLLOW: &Rule = &Rule::new("follow").askable();
pub const FOLLOW_LOWER: &Rule = &Rule::new("follow-lower");
pub const CHALLENGE: &Rule = &Rule::new("challenge").starting();
pub const IGNORE_LOWER: &Rule = &Rule::new("ignore-lower");

pub fn of(setup: &Setup) -> Spec {
    let (rules, detection) = (&setup.rules, detector::parts(setup.detector));
    let mut timers = [&[timeouts::ANSWER], detection.timers].concat();
    timers.extend(rules.is_on(&RETRIES).then_some(timeouts::RESULT));
    let timed = timed_spec(setup, &timers);
    let shared = FAULT_RULES.iter().chain(detection.rules).map(|rule| Line::of(rule));
    Spec {
        kinds: [&[ELECTION_SPEC, OK_SPEC, COORDINATOR_SPEC], detection.kinds].concat(),
        busy_roles: super::DEFINITION.busy_roles.to_vec(),
        pseudocode: pseudocode(rules).into_iter().chain(shared).collect(),
        summary: summary(rules, &timed),
        audience: if rules.is_on(&ONLY_LOWER) { Audience::Weaker } else { Audience::Everyone },
        ..timed
    }
}

fn pseudocode(rules: &Rules) -> Vec<Line> {
    let asked = phrase!(if rules.is_on(&SKIP_SUSPECT) { "code.ask.unsuspected" } else { "code.ask.all" });
    let start = if rules.is_on(&AT_ONCE) { "code.start.at-once" } else { "code.start.bully" };
    let win = if rules.is_on(&ONLY_LOWER) { "code.win.lower" } else { "code.win.all" };
    let retries = rules.is_on(&RETRIES);
    let mut lines = vec![Line::Start(phrase!(start, asked)), Line::Win(phrase!(win))];
    lines.extend([ANSWER_AND_START, ANSWER].map(Line::of));
    lines.push(if retries { Line::of(YIELD) } else { Line::Rule(YIELD, phrase!("code.yield.for-ever")) });
    lines.extend([IGNORE_OK, WIN].map(Line::of));
    lines.extend(retries.then(|| Line::of(RETRY)));
    lines.push(Line::of(FOLLOW));
    if rules.is_on(&ACCEPT_LOWER) {
        lines.push(Line::of(FOLLOW_LOWER));
    } else {
        lines.extend([CHALLENGE, IGNORE_LOWER].map(Line::of));
    }
    lines
}

/// Empty under rules that no exercise uses.
fn summary(rules: &Rules, timed: &Spec) -> Vec<Phrase> {
    let Some(preset) = [STANDARD, CLASSROOM].into_iter().find(|preset| preset.rules() == *rules) else {
        return Vec::new();
    };
    let [answer, result] = [timeouts::ANSWER, timeouts::RESULT].map(|id| timed.timer(id).length.max());
    vec![phrase!("exercise.rules.bully", answer, result), Phrase::in_group("exercise.rules", preset.name)]
}
