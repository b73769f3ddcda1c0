//! The four timeouts of `timing`: their defaults, and when they are long enough.

use crate::protocol::{Detector, Label, Setting, Setup, Spec, TimerId, TimerSpec};
use crate::time::{END_OF_TIME, Ms, Span};

pub const SILENCE: TimerId = TimerId(0);
pub const ANSWER: TimerId = TimerId(1);
/// The wait for an election's result.
pub const RESULT: TimerId = TimerId(2);
pub const PERIOD: TimerId = TimerId(3);
/// `RESULT` once for each process: time for a message to go round a ring.
pub const LAP: TimerId = TimerId(4);

pub const ANSWER_SETTING: Setting = Setting { name: "answer", may_be_range: false };
pub const SETTINGS: &[Setting] = &[
    ANSWER_SETTING,
    Setting { name: "coordinator", may_be_range: false },
    Setting { name: "period", may_be_range: false },
    Setting { name: "silence", may_be_range: true },
];

/// A spec with nothing in it but the timers `used`, and the times that follow from them.
/// An omitted timeout is derived from the largest latency, and is always long enough.
pub fn timed_spec(setup: &Setup, used: &[TimerId]) -> Spec {
    let (hop, spread) = (setup.latency.max(), setup.latency.max() - setup.latency.min());
    let given = |name, default: Ms| setup.timing.get(name).copied().unwrap_or(Span::Fixed(default));
    let answer = given("answer", 3 * hop).max();
    let result = given("coordinator", answer + 3 * hop).max();
    let period = given("period", 4 * hop).max();
    let silence = given("silence", period + answer + hop);
    let count = u32::from(setup.ring.size());
    let lap = result.saturating_mul(count).min(END_OF_TIME + 1);

    let timer = |id, name, length, must_exceed| TimerSpec {
        id,
        label: Label::translated(name),
        length,
        setting: Some(if id == LAP { ("coordinator", Span::Fixed(result)) } else { (name, length) }),
        must_exceed,
        awaits_result: matches!(id, RESULT | LAP),
    };
    let timers = [
        timer(ANSWER, "answer", Span::Fixed(answer), 2 * hop),
        timer(RESULT, "coordinator", Span::Fixed(result), answer + 2 * spread),
        timer(LAP, "lap", Span::Fixed(lap), 0),
        timer(PERIOD, "period", Span::Fixed(period), 0),
        timer(SILENCE, "silence", silence, period + answer + spread),
    ];
    let longest_silence = if setup.detector == Detector::Heartbeat { silence.max() } else { 0 };
    Spec {
        timers: timers.into_iter().filter(|timer| used.contains(&timer.id)).collect(),
        calm_ms: longest_silence + period + 2 * answer + 2 * hop,
        election_ms: 2 * u64::from(count) * u64::from(answer.max(hop)) + u64::from(lap),
        ..Spec::default()
    }
}
