//! A run as text for other tools: Mermaid, ShiViz and CSV.

use std::fmt::Write;

use super::transcript::Transcript;
use crate::names::Named;
use crate::protocol::Role;
use crate::sim::What;
use crate::text::Lang;
use crate::text::narration::narrate;

pub(super) const MERMAID_CHARACTERS: usize = 50_000;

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

pub(super) fn mermaid(transcript: &Transcript, lang: Lang) -> String {
    let plan = transcript.start.plan();
    let mut text = String::from("sequenceDiagram\n");
    let title = mermaid_text(&plan.scenario.title);
    if !title.trim().is_empty() {
        _ = writeln!(text, "    title {title}");
    }
    for id in &plan.ids {
        _ = writeln!(text, "    participant P{id} as {id}");
    }
    let mut messages = transcript.messages().into_iter().peekable();
    let mut write_sent_before = |text: &mut String, step: u32| {
        while let Some(message) = messages.next_if(|message| message.id.cause < step) {
            let arrow = match message.loss {
                Some(_) if message.has_ended => "--x",
                _ if message.id.kind.is_reply() => "-->>",
                _ => "->>",
            };
            let (from, to) = (plan.id(message.from), plan.id(message.id.to));
            _ = writeln!(text, "    P{from}{arrow}P{to}: {}", mermaid_text(&transcript.name(&message, lang)));
        }
    };
    for (step, record) in &transcript.events {
        write_sent_before(&mut text, *step);
        let has_won = record.role == Role::Leader && record.was != Role::Leader;
        if has_won || (record.kind().is_none() && !record.is_routine()) {
            let (first, last) = (plan.ids[0], plan.ids[plan.ids.len() - 1]);
            let over = if record.has_process() {
                format!("P{}", plan.id(record.process))
            } else {
                format!("P{first},P{last}")
            };
            _ = writeln!(
                text,
                "    Note over {over}: wrap: {}",
                mermaid_text(&lang.say(&narrate(plan, record)))
            );
        }
    }
    write_sent_before(&mut text, u32::MAX);
    text
}

/// An event of a process is one entry, which both receives and sends.
pub(super) fn shiviz(transcript: &Transcript, lang: Lang) -> String {
    let plan = transcript.start.plan();
    let count = plan.ids.len();
    let mut text = String::from("(?<host>\\S*) (?<clock>{.*})\\n(?<event>.*)\n\n");
    // Each entry's vector clock, by its index in the transcript, and each process's latest entry.
    let mut clocks = vec![0u32; count * transcript.events.len()];
    let mut latest: Vec<Option<usize>> = vec![None; count];
    for (index, (_, record)) in transcript.events.iter().enumerate() {
        if !record.has_process() || record.loss().is_some() {
            continue;
        }
        let me = usize::from(record.process);
        let sent_by = transcript.events.binary_search_by_key(&record.cause, |event| event.0).ok();
        let (earlier, clock) = clocks[..(index + 1) * count].split_at_mut(index * count);
        for known in
            [latest[me].replace(index), sent_by.filter(|_| record.kind().is_some())].into_iter().flatten()
        {
            clock
                .iter_mut()
                .zip(&earlier[known * count..])
                .for_each(|(own, other)| *own = (*own).max(*other));
        }
        clock[me] += 1;
        _ = write!(text, "P{} ", plan.ids[me]);
        for (place, (id, time)) in plan.ids.iter().zip(clock).filter(|(_, time)| **time > 0).enumerate() {
            _ = write!(text, "{}\"P{id}\":{time}", if place == 0 { '{' } else { ',' });
        }
        _ = writeln!(text, "}}\n[{}] {}", record.at, lang.say(&narrate(plan, record)));
    }
    text
}

/// Every cell is a number or one of our own names, so nothing needs quoting.
pub(super) fn csv(transcript: &Transcript) -> String {
    let ids: Vec<String> = transcript.start.plan().ids.iter().map(u32::to_string).collect();
    let id = |rank: Option<u16>| rank.map_or("", |rank| &ids[usize::from(rank)]);
    let mut text = String::from("step,time,event,name,process,from,sent_at,cause,lost,rule,role,leader\n");
    for (step, record) in &transcript.events {
        let (event, name) = match record.what {
            What::Delivered(kind) => ("delivered", kind.name()),
            What::Lost(kind, _) => ("lost", kind.name()),
            What::Timeout(timeout) => ("timeout", timeout.name()),
            What::Fault(action) => ("fault", action.name()),
        };
        let process = record.has_process().then_some(record.process);
        _ = write!(
            text,
            "{step},{},{event},{name},{},{},",
            record.at,
            id(process),
            id(record.kind().map(|_| record.other))
        );
        if matches!(record.what, What::Fault(_)) {
            text += ","
        } else {
            _ = write!(text, "{},{}", record.sent_at, record.cause)
        }
        let (loss, rule) = (record.loss().map_or("", Named::name), record.rule.map_or("", Named::name));
        let (role, leader) = (process.map_or("", |_| record.role.name()), id(process.and(record.leader())));
        text.extend([",", loss, ",", rule, ",", role, ",", leader, "\n"]);
    }
    text
}
