//! A run as text for other tools: Mermaid, ShiViz and CSV.

use std::fmt::Write;

use super::nodes::Look;
use super::transcript::Transcript;
use crate::names::Named;
use crate::phrase::{Phrase, phrase};
use crate::protocol::{Rank, Role};
use crate::sim::What;
use crate::text::narration::narrate;
use crate::text::{Lang, describe};

fn mermaid_text(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            _ if c.is_alphanumeric() || " ,.".contains(c) => escaped.push(c),
            _ if c.is_control() || c.is_whitespace() => escaped.push(' '),
            _ => escaped += &format!("#{};", u32::from(c)),
        }
    }
    escaped
}

pub(super) fn mermaid(transcript: &Transcript, Look { lang, is_blank }: Look) -> String {
    let plan = transcript.start.plan();
    let mut lines = vec![String::from("sequenceDiagram")];
    let title = mermaid_text(&plan.scenario.title);
    lines.extend((!title.trim().is_empty()).then(|| format!("title {title}")));
    lines.extend(plan.ids.iter().map(|id| format!("participant P{id} as {id}")));
    let note = |process: Option<Rank>, text: &Phrase| {
        let (first, last) = (plan.ids[0], plan.ids[plan.ids.len() - 1]);
        let over = process.map_or(format!("P{first},P{last}"), |rank| format!("P{}", plan.id(rank)));
        format!("Note over {over}: wrap: {}", mermaid_text(&lang.say(text)))
    };
    if is_blank {
        lines.extend(
            transcript
                .start
                .in_role(Role::Down)
                .into_iter()
                .map(|rank| note(Some(rank), &phrase!("role.down"))),
        );
        lines.extend(transcript.mishaps().iter().map(|mishap| note(None, mishap)));
    }
    let mut messages = transcript.messages.iter().filter(|_| !is_blank).peekable();
    let mut add_sent_before = |lines: &mut Vec<String>, step: u32| {
        while let Some(message) = messages.next_if(|message| message.id.cause < step) {
            let (arrow, name) = match message.loss {
                _ if !message.has_ended => ("--)", &phrase!("figure.in-flight", message.name.clone())),
                Some(_) => ("--x", &message.name),
                None => (if message.id.kind.is_reply() { "-->>" } else { "->>" }, &message.name),
            };
            let (from, to) = (plan.id(message.id.from), plan.id(message.id.to));
            lines.push(format!("P{from}{arrow}P{to}: {}", mermaid_text(&lang.say(name))));
        }
    };
    for (step, record) in &transcript.events {
        add_sent_before(&mut lines, *step);
        let process = record.has_process().then_some(record.process);
        let has_won = record.role == Role::Leader && record.was != Role::Leader;
        match record.what {
            // The narration would tell what the process then does.
            What::Fault(action) if is_blank => {
                lines.push(note(
                    process,
                    &phrase!("figure.note", record.at, describe::fault(plan, record, action)),
                ));
            }
            _ if !is_blank && (has_won || (record.kind().is_none() && !record.is_routine())) => {
                lines.push(note(process, &narrate(plan, record)));
            }
            _ => {}
        }
    }
    add_sent_before(&mut lines, u32::MAX);
    lines.join("\n    ") + "\n"
}

/// An event of a process is one entry, which both receives and sends. Losses and faults of the network
/// are entries of one more host, which sends nothing and so orders nothing.
pub(super) fn shiviz(transcript: &Transcript, lang: Lang) -> String {
    let plan = transcript.start.plan();
    let hosts: Vec<String> = plan.ids.iter().map(|id| format!("P{id}")).chain(["network".into()]).collect();
    let count = hosts.len();
    let mut text = String::from("(?<host>\\S*) (?<clock>{.*})\\n(?<event>.*)\n\n");
    // Each entry's vector clock, by its index in the transcript, and each host's latest entry.
    let mut clocks = vec![0u32; count * transcript.events.len()];
    let mut latest: Vec<Option<usize>> = vec![None; count];
    for (index, (_, record)) in transcript.events.iter().enumerate() {
        let me =
            if record.has_process() && record.loss().is_none() { record.process.into() } else { count - 1 };
        let sent_by = record
            .message()
            .and_then(|id| transcript.events.binary_search_by_key(&id.cause, |event| event.0).ok());
        let (earlier, clock) = clocks[..(index + 1) * count].split_at_mut(index * count);
        for known in [latest[me].replace(index), sent_by].into_iter().flatten() {
            clock
                .iter_mut()
                .zip(&earlier[known * count..])
                .for_each(|(own, other)| *own = (*own).max(*other));
        }
        clock[me] += 1;
        let times = hosts
            .iter()
            .zip(clock)
            .filter(|(_, time)| **time > 0)
            .map(|(host, time)| format!("\"{host}\":{time}"));
        let (times, sentence) = (times.collect::<Vec<_>>().join(","), lang.say(&narrate(plan, record)));
        _ = writeln!(text, "{} {{{times}}}\n[{}] {sentence}", hosts[me], record.at);
    }
    text
}

/// Every cell is a number or one of our own names, so nothing needs quoting.
pub(super) fn csv(transcript: &Transcript) -> String {
    let (plan, spec) = (transcript.start.plan(), transcript.start.plan().spec());
    let ids: Vec<String> = plan.ids.iter().map(u32::to_string).collect();
    let id = |rank: Option<Rank>| rank.map_or("", |rank| &ids[usize::from(rank)]);
    let mut text = String::from("step,time,event,name,process,from,sent_at,cause,lost,rule,role,leader\n");
    for (step, record) in &transcript.events {
        let (event, name) = match record.what {
            What::Delivered(kind) => ("delivered", &*spec.kind(kind).name),
            What::Lost(kind, _) => ("lost", &*spec.kind(kind).name),
            What::Timeout(timer) => ("timeout", &*spec.timer(timer).label.name),
            What::Fault(action) => ("fault", action.name()),
        };
        let (process, from) =
            (record.has_process().then_some(record.process), record.kind().map(|_| record.other));
        _ = write!(text, "{step},{},{event},{name},{},{},", record.at, id(process), id(from));
        match record.what {
            What::Fault(_) => text += ",",
            _ => _ = write!(text, "{},{}", record.sent_at, record.cause),
        }
        let (loss, rule) = (record.loss().map_or("", Named::name), record.rule.map_or("", |rule| rule.name));
        let (role, leader) =
            (process.map_or("", |_| &spec.role(record.role).name), id(process.and(record.leader)));
        text.extend([",", loss, ",", rule, ",", role, ",", leader, "\n"]);
    }
    text
}
