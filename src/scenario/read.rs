//! From JSON to a valid `Scenario`, or to a refusal.

use std::collections::HashSet;
use std::hash::Hash;

use serde::{Deserialize, Deserializer, de};

use super::json::{Field, Json};
use super::*;
use crate::names::{self, Named};
use crate::phrase::{Result, phrase};

const FIELDS: &[&str] = &[
    "version",
    "title",
    "algorithm",
    "processes",
    "down",
    "leader",
    "rules",
    "detector",
    "timing",
    "network",
    "seed",
    "events",
    "messages",
    "until",
    "$schema",
];

impl Scenario {
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(&Json::parse(text)?.root())
    }

    pub fn read(file: &Field) -> Result<Self> {
        // First, because a later version may have fields that this one lacks.
        file.read("version", Field::version)?;
        file.object(FIELDS)?;
        let mut scenario = Self { processes: processes(&file.need("processes")?)?, ..Self::of(0) };
        let ids = Ids(scenario.sorted_ids());
        scenario.title = file.read("title", Field::text)?.unwrap_or_default().trim().to_owned();
        scenario.algorithm = file.read("algorithm", Field::name)?.unwrap_or_default();
        scenario.down = ids.distinct(&file.list_at("down", limits::PROCESSES as usize)?)?;
        if let Some(leader) = file.given("leader") {
            scenario.leader = Some(if leader.is_null() { None } else { Some(ids.one(&leader)?) });
        }
        scenario.rules = file.read("rules", RuleChoice::read)?;
        if let Some(field) = file.get("detector") {
            scenario.detector = Some(detector(&field, scenario.algorithm)?);
        }
        scenario.timing = file.read("timing", timing)?.unwrap_or_default();
        if let Some(field) = file.get("network") {
            scenario.network = network(&field, &ids)?;
        }
        scenario.seed = file.read("seed", Field::count)?;
        for field in file.list_at("events", limits::LIST_ENTRIES)? {
            scenario.events.push(event(&field, &ids)?);
        }
        scenario.messages = messages(&file.list_at("messages", limits::LIST_ENTRIES)?, &ids)?;
        scenario.until = file.read("until", Field::time)?;
        Ok(scenario)
    }
}

impl<'de> Deserialize<'de> for Scenario {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        Self::read(&Json::deserialize(input)?.root()).map_err(de::Error::custom)
    }
}

impl Field<'_> {
    pub fn time(&self) -> Result<Ms> {
        self.whole(0..=limits::TIME_MS).map_err(|_| self.refuse(phrase!("allowed.time", limits::TIME_MS)))
    }

    pub fn span(&self) -> Result<Span> {
        if !matches!(self.json, Json::List(_)) {
            return self.duration().map(Span::Fixed);
        }
        match self.list(2).as_deref() {
            Ok([min, max]) if min.duration()? <= max.duration()? => {
                Ok(Span::new(min.duration()?, max.duration()?))
            }
            _ => Err(self.refuse(phrase!("allowed.range"))),
        }
    }

    pub fn version(&self) -> Result<u32> {
        self.whole(VERSION..=VERSION).map_err(|_| self.refuse(phrase!("allowed.version", VERSION)))
    }

    pub fn duration(&self) -> Result<Ms> {
        let most = limits::DURATION_MS;
        self.whole(1..=most).map_err(|_| self.refuse(phrase!("allowed.duration", most)))
    }
}

/// The ids of a scenario, ascending.
struct Ids(Vec<Id>);

impl Ids {
    fn one(&self, field: &Field) -> Result<Id> {
        let id = field.count().ok().filter(|id| self.0.binary_search(id).is_ok());
        id.ok_or_else(|| field.refuse(phrase!("allowed.id", edit::list_ids(&self.0, 12))))
    }

    fn at(&self, parent: &Field, key: &str) -> Result<Id> {
        self.one(&parent.need(key)?)
    }

    fn distinct(&self, fields: &[Field]) -> Result<Vec<Id>> {
        distinct_ids(fields, |field| self.one(field))
    }

    /// `from` and `to`, which are two processes.
    fn link(&self, parent: &Field) -> Result<(Id, Id)> {
        let (from, to) = (self.at(parent, "from")?, self.at(parent, "to")?);
        if from == to {
            return Err(parent.need("to")?.refuse(phrase!("allowed.other-id")));
        }
        Ok((from, to))
    }
}

fn distinct_ids(fields: &[Field], read: impl Fn(&Field) -> Result<Id>) -> Result<Vec<Id>> {
    let ids = fields.iter().map(read).collect::<Result<Vec<Id>>>()?;
    once_each(fields, ids.iter(), "allowed.id-once")?;
    Ok(ids)
}

fn once_each(fields: &[Field], keys: impl Iterator<Item: Hash + Eq>, allowed: &'static str) -> Result<()> {
    let mut seen = HashSet::new();
    let repeated = keys.map(|key| seen.insert(key)).position(|is_new| !is_new);
    repeated.map_or(Ok(()), |index| Err(fields[index].refuse(phrase!(allowed))))
}

fn processes(field: &Field) -> Result<Processes> {
    match field.json {
        Json::List(items) if !items.is_empty() => {
            let fields = field.list(limits::PROCESSES as usize)?;
            distinct_ids(&fields, |id| id.whole(0..=limits::ID)).map(Processes::Ids)
        }
        _ => match field.whole(1..=limits::PROCESSES) {
            Ok(count) => Ok(Processes::Count(count)),
            Err(_) => Err(field.refuse(phrase!("allowed.processes", limits::PROCESSES))),
        },
    }
}

fn detector(field: &Field, algorithm: Algorithm) -> Result<Detector> {
    let allowed = algorithm.detectors;
    let refusal = || field.refuse(phrase!("allowed.detector", algorithm.name(), names::join(allowed, ", ")));
    field.name().ok().filter(|detector| allowed.contains(detector)).ok_or_else(refusal)
}

/// Any algorithm's timeouts are allowed, so that a scenario keeps them when its algorithm is changed.
fn timing(field: &Field) -> Result<Timing> {
    let settings = Algorithm::gather(Algorithm::all(), |definition| definition.timeouts);
    field.object(&settings.iter().map(|setting| setting.name).collect::<Vec<_>>())?;
    let mut timing = Timing::new();
    for setting in settings {
        let read = |field: &Field| {
            if setting.may_be_range { field.span() } else { field.duration().map(Span::Fixed) }
        };
        timing.extend(field.read(setting.name, read)?.map(|length| (setting.name, length)));
    }
    Ok(timing)
}

fn chance(field: &Field) -> Result<f64> {
    let chance = field.number().ok().filter(|chance| (0.0..=1.0).contains(chance));
    chance.ok_or_else(|| field.refuse(phrase!("allowed.chance")))
}

fn network(field: &Field, ids: &Ids) -> Result<Network> {
    field.object(&["latency", "loss", "fifo", "links"])?;
    let fields = field.list_at("links", limits::LIST_ENTRIES)?;
    let mut links = Vec::new();
    for link in &fields {
        link.object(&["from", "to", "latency"])?;
        let (from, to) = ids.link(link)?;
        links.push(Link { from, to, latency: link.need("latency")?.span()? });
    }
    once_each(&fields, links.iter().map(|link| (link.from, link.to)), "allowed.link-once")?;
    Ok(Network {
        latency: field.read("latency", Field::span)?,
        loss: field.read("loss", chance)?.unwrap_or_default(),
        fifo: field.read("fifo", Field::flag)?,
        links,
    })
}

fn event(field: &Field, ids: &Ids) -> Result<Event> {
    let Some(action) = field.read("do", Field::name)? else {
        field.object(&["at", "after", "do", "process", "sends", "groups", "from", "to"])?;
        return Err(field.need("do")?.refuse(phrase!("allowed.one-of", names::join(Action::all(), ", "))));
    };
    let own: &[&str] = match action {
        Action::Notice | Action::Crash | Action::Recover => &["process"],
        Action::CrashAnnouncing => &["process", "sends"],
        Action::Partition => &["groups"],
        Action::Cut => &["from", "to"],
        Action::Heal | Action::Chaos | Action::Calm => &[],
    };
    field.object(&[&["at", "after", "do"], own].concat())?;
    let mut event = Event::new(field.need("at")?.time()?, action);
    event.after = field.read("after", Field::count)?.unwrap_or_default();
    event.sends = field.read("sends", Field::count)?;
    match action {
        Action::Partition => event.groups = Some(groups(&field.need("groups")?, ids)?),
        Action::Cut => (event.from, event.to) = Some(ids.link(field)?).unzip(),
        _ if own.is_empty() => {}
        _ => event.process = Some(ids.at(field, "process")?),
    }
    Ok(event)
}

fn groups(field: &Field, ids: &Ids) -> Result<Vec<Vec<Id>>> {
    let most = limits::PROCESSES as usize;
    let (mut groups, mut members) = (Vec::new(), Vec::new());
    for group in field.list(most)? {
        let fields = group.list(most)?;
        groups.push(ids.distinct(&fields)?);
        members.extend(fields);
    }
    ids.distinct(&members)?;
    Ok(groups)
}

fn messages(fields: &[Field], ids: &Ids) -> Result<Vec<NamedMessage>> {
    let (mut messages, kinds) = (Vec::new(), Algorithm::all_kinds());
    for field in fields {
        field.object(&["kind", "from", "to", "nth", "drop", "latency"])?;
        // A ring of one live process sends to itself, so `from` may equal `to` here.
        let message = NamedMessage {
            kind: field.need("kind")?.one_of(&kinds, |kind| &kind.label.name)?.label.name.to_string(),
            from: ids.at(field, "from")?,
            to: ids.at(field, "to")?,
            nth: field.read("nth", |nth| nth.whole(1..=u32::MAX))?,
            drop: field.read("drop", Field::flag)?,
            latency: field.read("latency", Field::duration)?,
        };
        if message.drop.is_none() && message.latency.is_none() {
            return Err(field.refuse(phrase!("allowed.fate")));
        }
        messages.push(message);
    }
    once_each(fields, messages.iter().map(NamedMessage::key), "allowed.message-once")?;
    Ok(messages)
}
