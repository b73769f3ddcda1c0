//! One sentence for one event, saying what happened and why.

use crate::phrase::{Arg, Phrase, phrase};
use crate::protocol::Role;
use crate::scenario::Action;
use crate::sim::{News, Plan, Record, Trace, What};

/// In every `say.` entry: {0} the process, {1} the other party, {2} the message's subject,
/// {3} the kind of message, {4} what starting an election came to.
pub fn narrate(plan: &Plan, record: &Record) -> Phrase {
    let me = plan.id(record.process);
    let sentence = match (record.what, record.rule) {
        (What::Lost(_, loss), _) => Phrase::of("say.lost", loss),
        (What::Fault(Action::Notice), Some(rule)) if rule.starts && record.other == record.process => {
            phrase!("say.notice-alone")
        }
        (_, Some(rule)) => rule.phrase("say"),
        (What::Fault(action), None) => return fault(plan, record, action),
        (What::Delivered(_) | What::Timeout(_), None) => return phrase!("say.nothing", me),
    };
    let is_strongest = usize::from(record.process) + 1 == plan.ids.len();
    let consequence = match record.role {
        Role::Leader => "then.win",
        _ if is_strongest && !plan.is_ring() => "then.wait",
        _ => "then.start",
    };
    let kind = record.kind().map_or(Arg::from(""), |kind| plan.spec().kind(kind).phrase("kind").into());
    let named = plan.id(record.subject.unwrap_or(record.process));
    sentence.with(me).with(plan.id(record.other)).with(named).with(kind).with(phrase!(consequence))
}

fn fault(plan: &Plan, record: &Record, action: Action) -> Phrase {
    let (me, other) = (plan.id(record.process), u32::from(record.other));
    match (action, record.was) {
        (Action::Partition, _) if other > 1 => phrase!("say.fault.partition", other),
        (Action::Partition, _) => phrase!("say.fault.no-partition"),
        (Action::Heal | Action::Chaos | Action::Calm, _) => Phrase::of("say.fault", action),
        (Action::Cut, _) => phrase!("say.fault.cut", me, plan.id(record.other)),
        (Action::Recover, _) => phrase!("say.fault.already-up", me),
        (Action::Notice, _) | (_, Role::Down) => phrase!("say.fault.already-down", me),
        (Action::CrashAnnouncing, _) => phrase!("say.fault.crash-announcing", me, other),
        (Action::Crash, Role::Leader) => phrase!("say.fault.crash-leader", me),
        (Action::Crash, _) => phrase!("say.fault.crash", me),
    }
}

/// The event most worth telling in the last millisecond, up to event `last`, in which anything mattered.
pub fn highlight(trace: &Trace, last: u32) -> Option<(u32, &Record)> {
    // Bounded, so that a frame costs the same however long the run has been quiet or busy.
    let mut notable = trace.back_from(last).take(4_096).filter(|(_, record)| !record.is_routine());
    let newest = notable.next()?;
    let same_time = notable.take_while(|(_, record)| record.at == newest.1.at);
    Some(same_time.fold(newest, |best, older| if weight(older.1) > weight(best.1) { older } else { best }))
}

fn weight(record: &Record) -> u8 {
    match record.what {
        // Above a win, which a crash in mid-announcement follows in the same millisecond.
        What::Fault(Action::Crash) if record.was == Role::Leader => 7,
        _ if record.role == Role::Leader && record.was != Role::Leader => 6,
        What::Fault(_) => 5,
        What::Lost(_, loss) if loss != crate::sim::Loss::Down => 4,
        _ if record.news != News::NONE => 4,
        _ if record.role != record.was => 3,
        What::Timeout(_) | What::Lost(..) => 2,
        What::Delivered(_) => 1,
    }
}
