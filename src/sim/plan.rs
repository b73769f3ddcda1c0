//! A scenario in the form that the engine reads: ranks for ids, and everything sorted for look-up.

use super::Fault;
use crate::order::sort_by_key;
use crate::protocol::{Detector, Kind, Protocol, Rank, Ring, Timeout};
use crate::scenario::{Durations, Id, Ms, Scenario, Span};

#[derive(Debug)]
pub struct Plan {
    /// With its events in the order in which they happen.
    pub scenario: Scenario,
    /// By rank.
    pub ids: Box<[Id]>,
    pub protocol: Protocol,
    pub durations: Durations,
    pub leader: Option<Rank>,
    /// One for each of `scenario.events`.
    pub script: Vec<Fault>,
    /// One for each kind and link that `messages` names.
    pub streams: Vec<Stream>,
    /// How long after the last fault a run may stay restless before it counts as never settling.
    pub(super) patience_ms: Ms,
    pub(super) latency: Span,
    /// The chance of loss, out of 2³².
    pub(super) loss: u64,
    /// Whether there is no `loss`, `links` or `messages`.
    pub(super) is_plain: bool,
    /// By sender: whether `links` or `messages` mention it. The others take a faster path.
    pub(super) is_special: Box<[bool]>,
    links: Vec<(u64, Span)>,
}

#[derive(Debug)]
pub struct Stream {
    key: u64,
    /// By ascending `nth`.
    pub fates: Vec<Fate>,
    /// The highest `nth` whose fate the network could not have dealt by itself.
    pub(super) last_fault: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Fate {
    pub nth: u32,
    pub drop: Option<bool>,
    pub latency: Option<Ms>,
}

impl Stream {
    pub fn find(&self, nth: u32) -> Option<usize> {
        self.fates.binary_search_by_key(&nth, |fate| fate.nth).ok()
    }
}

fn link_key(from: Rank, to: Rank) -> u64 {
    u64::from(from) << 16 | u64::from(to)
}

fn stream_key(kind: Kind, from: Rank, to: Rank) -> u64 {
    link_key(from, to) << 3 | kind as u64
}

impl Plan {
    /// `scenario` must be valid, as every one from the reader is.
    pub fn new(scenario: &Scenario) -> Self {
        let mut scenario = scenario.clone();
        scenario.sort_events();
        let ids: Box<[Id]> = scenario.sorted_ids().into();
        let rank = |id: Id| ids.binary_search(&id).unwrap_or_default() as Rank;
        let protocol = Protocol {
            algorithm: scenario.algorithm,
            rules: scenario.rules(),
            detector: scenario.detector(),
            ring: Ring::new(scenario.ids().into_iter().map(rank).collect()),
        };
        let mut is_special: Box<[bool]> = vec![false; ids.len()].into();
        let mut links = Vec::new();
        for link in &scenario.network.links {
            is_special[usize::from(rank(link.from))] = true;
            links.push((link_key(rank(link.from), rank(link.to)), link.latency));
        }
        sort_by_key(&mut links, |link| link.0);
        let mut plan = Self {
            durations: Durations::of(&scenario),
            leader: scenario.leader.unwrap_or(ids.last().copied()).map(rank),
            script: scenario.events.iter().map(|event| Fault::of(event, &rank, &protocol)).collect(),
            streams: Vec::new(),
            patience_ms: 0,
            latency: scenario.network.latency(),
            loss: (scenario.network.loss * 2f64.powi(32)) as u64,
            is_plain: scenario.network.loss == 0.0 && links.is_empty() && scenario.messages.is_empty(),
            is_special,
            links,
            protocol,
            ids,
            scenario,
        };
        plan.index_named_messages();
        plan.patience_ms = plan.patience();
        plan
    }

    fn index_named_messages(&mut self) {
        let mut named = Vec::new();
        for message in &self.scenario.messages {
            let [from, to] = [message.from, message.to].map(|id| self.rank(id).unwrap_or_default());
            let fate = Fate { nth: message.nth(), drop: message.drop, latency: message.latency };
            let usual = self.latency(from, to);
            let is_unusual = |latency| !(usual.min()..=usual.max()).contains(&latency);
            let is_fault = fate.drop == Some(true) || fate.latency.is_some_and(is_unusual);
            self.is_special[usize::from(from)] = true;
            named.push((stream_key(message.kind, from, to), fate, is_fault));
        }
        sort_by_key(&mut named, |(key, fate, _)| key << 32 | u64::from(fate.nth));
        let stream = |named: &[(u64, Fate, bool)]| Stream {
            key: named[0].0,
            fates: named.iter().map(|&(_, fate, _)| fate).collect(),
            last_fault: named.iter().rfind(|(.., is_fault)| *is_fault).map_or(0, |(_, fate, _)| fate.nth),
        };
        self.streams = named.chunk_by(|a, b| a.0 == b.0).map(stream).collect();
    }

    pub fn rank(&self, id: Id) -> Option<Rank> {
        self.ids.binary_search(&id).ok().map(|rank| rank as Rank)
    }

    #[inline(always)]
    pub fn id(&self, rank: Rank) -> Id {
        self.ids[usize::from(rank)]
    }

    pub fn ids_of(&self, ranks: impl IntoIterator<Item = Rank>) -> Vec<Id> {
        ranks.into_iter().map(|rank| self.id(rank)).collect()
    }

    pub fn ranks(&self) -> std::ops::Range<Rank> {
        0..self.ids.len() as Rank
    }

    pub fn live_at_start(&self) -> Vec<Rank> {
        let mut is_down = vec![false; self.ids.len()];
        self.scenario
            .down
            .iter()
            .filter_map(|&id| self.rank(id))
            .for_each(|rank| is_down[usize::from(rank)] = true);
        self.ranks().filter(|&rank| !is_down[usize::from(rank)]).collect()
    }

    pub fn latency(&self, from: Rank, to: Rank) -> Span {
        let found = self.links.binary_search_by_key(&link_key(from, to), |link| link.0);
        found.map_or(self.latency, |index| self.links[index].1)
    }

    /// The index in `streams`.
    pub fn stream(&self, kind: Kind, from: Rank, to: Rank) -> Option<usize> {
        self.streams.binary_search_by_key(&stream_key(kind, from, to), |stream| stream.key).ok()
    }

    /// The largest latency, L.
    pub fn hop_ms(&self) -> Ms {
        self.durations.latency.max()
    }

    /// The timeouts in use that are not long enough, each with the length that it must exceed.
    pub fn short_timeouts(&self) -> Vec<(Timeout, Ms)> {
        let short = |timeout| Some((timeout, self.durations.shortfall(timeout)?));
        self.protocol.timeouts().into_iter().filter_map(short).collect()
    }

    /// A whole round of failure detection: if nobody is suspected in this long, the same round repeats.
    pub fn calm_ms(&self) -> Ms {
        let length = |timeout| self.durations.length(timeout).max();
        let silence =
            if self.protocol.detector == Detector::Heartbeat { length(Timeout::Silence) } else { 0 };
        silence + length(Timeout::Period) + 2 * length(Timeout::Answer) + 2 * self.hop_ms()
    }

    fn patience(&self) -> Ms {
        let [wait, lap] = [Timeout::Answer, Timeout::Lap].map(|timeout| self.durations.length(timeout).max());
        let round = 2 * self.ids.len() as u64 * u64::from(wait.max(self.hop_ms())) + u64::from(lap);
        (20 * (u64::from(self.calm_ms()) + round)).min(u64::from(Ms::MAX / 2)) as Ms
    }
}
