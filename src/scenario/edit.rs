//! Changes to a scenario from what people type into a form. Each result goes through the reader,
//! so a form refuses exactly what a file would.

use super::json::Json;
use super::{Id, Processes, Scenario, limits};
use crate::algorithms::Algorithm;
use crate::names::named;
use crate::phrase::{Result, phrase};
use crate::random::Random;

/// How a form field's text becomes JSON.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Typed {
    Text,
    /// A number, a range such as `70-130`, or a word such as `null`.
    Value,
    Ids,
    Json,
}

named! {
    pub enum Order {
        Rising = "rising",
        Falling = "falling",
        Shuffled = "shuffled",
    }
}

/// One fault of a scenario, by its place in its list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    Event(usize),
    Message(usize),
}

impl Scenario {
    pub fn without(&self, entry: Entry) -> Self {
        let mut scenario = self.clone();
        match entry {
            Entry::Event(index) => _ = scenario.events.remove(index),
            Entry::Message(index) => _ = scenario.messages.remove(index),
        }
        scenario
    }

    /// Moves an event to the typed time, or gives a message the typed latency.
    pub fn with_time(&self, entry: Entry, text: &str) -> Result<Self> {
        let (mut scenario, typed) = (self.clone(), typed_value(text));
        match entry {
            Entry::Event(index) => {
                let event = &mut scenario.events[index];
                (event.at, event.after) = (typed.named("at").time()?, 0);
            }
            Entry::Message(index) => {
                scenario.messages[index].latency = Some(typed.named("latency").duration()?)
            }
        }
        Ok(scenario)
    }

    pub fn to_tree(&self) -> Json {
        Json::parse(&self.to_json()).unwrap_or(Json::Null)
    }

    /// Refuses a scenario that could not be saved and opened again.
    pub fn validated(&self) -> Result<Self> {
        Self::parse(&self.to_json())
    }

    /// Sets the field at a dotted path. Blank text restores the default.
    pub fn with_typed(&self, path: &str, typed: Typed, text: &str) -> Result<Self> {
        let value = match typed {
            _ if text.trim().is_empty() => None,
            Typed::Text => Some(Json::Text(text.to_owned())),
            Typed::Value => Some(typed_value(text)),
            Typed::Ids => {
                Some(Json::List(parse_ids(text)?.into_iter().map(|id| Json::Number(id.into())).collect()))
            }
            Typed::Json => Some(Json::parse(text)?),
        };
        let mut tree = self.to_tree();
        tree.set(path, value);
        Self::read(&tree.root())
    }

    /// A lone number is a count. What named a process that is gone goes with it.
    pub fn with_processes(&self, text: &str) -> Result<Self> {
        let typed = if matches!(Json::parse(text), Ok(Json::Number(_))) { Typed::Value } else { Typed::Ids };
        let processes = Self::of(1).with_typed("processes", typed, text)?.processes;
        let mut scenario = Self { processes, ..self.clone() };
        let ids = scenario.sorted_ids();
        let known = |id: &Id| ids.binary_search(id).is_ok();
        scenario.down.retain(known);
        scenario.leader = scenario.leader.filter(|leader| leader.iter().all(known));
        scenario.network.links.retain(|link| known(&link.from) && known(&link.to));
        scenario.messages.retain(|message| known(&message.from) && known(&message.to));
        scenario.events.retain_mut(|event| {
            event.groups.iter_mut().flatten().for_each(|group| group.retain(known));
            [event.process, event.from, event.to].iter().flatten().all(known)
        });
        Ok(scenario)
    }

    pub fn with_order(&self, order: Order, random: &mut Random) -> Self {
        let mut ids = self.sorted_ids();
        match order {
            Order::Rising => {}
            Order::Falling => ids.reverse(),
            Order::Shuffled => random.shuffle(&mut ids),
        }
        Self { processes: Processes::from(ids), ..self.clone() }
    }

    /// Keeps the detector if the algorithm has it.
    pub fn with_algorithm(&self, algorithm: Algorithm) -> Self {
        let detector = self.detector.filter(|detector| algorithm.detectors.contains(detector));
        Self { algorithm, detector, ..self.clone() }
    }
}

impl From<Vec<Id>> for Processes {
    fn from(ids: Vec<Id>) -> Self {
        if ids.iter().copied().eq(1..=ids.len() as Id) {
            Self::Count(ids.len() as u32)
        } else {
            Self::Ids(ids)
        }
    }
}

/// Text that is no value stays text, so that the reader can say what it found.
pub(super) fn typed_value(text: &str) -> Json {
    let bare = text.trim().trim_end_matches("ms").trim_matches(['[', ']', ' ']);
    let number = |text: &str| Json::parse(text).ok().filter(|json| matches!(json, Json::Number(_)));
    let percent = || match number(&bare.strip_suffix('%')?.replace(',', "."))? {
        Json::Number(percent) => Some(Json::Number(percent / 100.0)),
        _ => None,
    };
    // No range begins at 0, so "0,5" can only be a decimal comma.
    let decimal = || number(&["0.", bare.strip_prefix("0,").or(bare.strip_prefix('.'))?].concat());
    let range = || {
        let (min, max) =
            bare.split_once("..").or(bare.split_once(['-', '–', '—'])).or(bare.split_once(", "))?;
        Some(Json::List(vec![number(min)?, number(max)?]))
    };
    let value = Json::parse(&bare.to_ascii_lowercase()).ok().or_else(percent).or_else(decimal).or_else(range);
    value.unwrap_or_else(|| Json::Text(text.trim().to_owned()))
}

/// Ids separated by commas, spaces or semicolons. `P6` is 6, and `1-4` is 1, 2, 3, 4.
pub fn parse_ids(text: &str) -> Result<Vec<Id>> {
    let mut ids = Vec::new();
    for (first, last) in parse_ranges(text)? {
        if ids.len() as u64 + u64::from(first.abs_diff(last)) >= limits::PROCESSES.into() {
            return Err(phrase!("error.typed-many", limits::PROCESSES));
        }
        ids.extend((first..last).chain((last..=first.max(last)).rev()));
    }
    Ok(ids)
}

/// The two ends of each range. A lone number is both.
pub fn parse_ranges(text: &str) -> Result<Vec<(u32, u32)>> {
    let words = text.split(|c: char| c.is_whitespace() || ",;[]".contains(c)).filter(|word| !word.is_empty());
    let range = |word: &str| {
        let (first, last) = word.split_once(['-', '–']).unwrap_or((word, word));
        parse_id(first).zip(parse_id(last)).ok_or_else(|| phrase!("error.typed-id", word))
    };
    words.map(range).collect()
}

pub fn parse_id(word: &str) -> Option<Id> {
    // The Cyrillic letters are what a Russian keyboard gives for "P".
    word.trim().trim_start_matches(['p', 'P', 'р', 'Р', 'п', 'П']).trim().parse().ok()
}

/// Groups of ids separated by `|` or `/`.
pub fn parse_groups(text: &str) -> Result<Vec<Vec<Id>>> {
    text.split(['|', '/']).map(parse_ids).collect()
}

/// The inverse of `parse_ids`, cut short after `most` entries.
pub fn list_ids(ids: &[Id], most: usize) -> String {
    let mut entries = Vec::new();
    for run in ids.chunk_by(|a, b| a + 1 == *b) {
        match run {
            [first, _, _, _, .., last] => entries.push(format!("{first}–{last}")),
            _ => entries.extend(run.iter().map(Id::to_string)),
        }
    }
    if entries.len() > most {
        entries.truncate(most);
        entries.push("…".into());
    }
    entries.join(", ")
}
