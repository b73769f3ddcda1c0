//! A scenario in the form that the engine reads: ranks for ids, and everything ready for look-up.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Fault;
use crate::phrase::{Result, phrase};
use crate::protocol::{Detector, Kind, Machine, Rank, Ring, Setup, Spec, TimerSpec};
use crate::scenario::edit::{list_ids, parse_id};
use crate::scenario::{Event, Id, Ms, Scenario, Span};

pub struct Plan {
    /// With its events in the order in which they happen.
    pub scenario: Scenario,
    /// By rank.
    pub ids: Vec<Id>,
    pub ring: Ring,
    pub machine: Arc<dyn Machine>,
    pub leader: Option<Rank>,
    /// One for each of `scenario.events`.
    pub script: Vec<Fault>,
    /// One for each kind and link that `messages` names, ascending.
    pub streams: Vec<Stream>,
    /// From the smallest to the largest latency of any link.
    pub latencies: Span,
    /// That of a link that has none of its own.
    pub(super) latency: Span,
    /// The chance of loss, out of 2³².
    pub(super) loss: u64,
    /// Whether there is no `loss`, `links` or `messages`.
    pub(super) is_plain: bool,
    /// By sender: whether `links` or `messages` mention it. The others take a faster path.
    pub(super) is_special: Vec<bool>,
    links: BTreeMap<(Rank, Rank), Span>,
}

/// A sender, a receiver and the number of a kind.
type StreamKey = (Rank, Rank, u8);

pub struct Stream {
    key: StreamKey,
    /// By `nth`.
    fates: BTreeMap<u32, Fate>,
    /// The highest `nth` whose fate the network could not have dealt by itself.
    pub(super) last_fault: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fate {
    pub drop: Option<bool>,
    pub latency: Option<Ms>,
}

impl Stream {
    pub fn fate(&self, nth: u32) -> Option<Fate> {
        self.fates.get(&nth).copied()
    }

    /// The highest `nth` that has a fate.
    pub fn last(&self) -> u32 {
        self.fates.keys().next_back().copied().unwrap_or(0)
    }
}

impl Plan {
    /// `scenario` must be valid, as every one from the reader is.
    pub fn new(scenario: &Scenario) -> Self {
        let mut scenario = scenario.clone();
        scenario.sort_events();
        let ids = scenario.sorted_ids();
        let rank = |id: Id| ids.binary_search(&id).unwrap_or_default() as Rank;
        let ring = Ring::new(scenario.ids().into_iter().map(rank).collect());
        let network = &scenario.network;
        let machine = (scenario.algorithm.build)(Setup {
            ring: ring.clone(),
            detector: scenario.detector(),
            rules: scenario.rules(),
            timing: scenario.timing.clone(),
            latency: network.extremes(),
        });
        let fault = |event: &Event| {
            let process = event.process.or(event.from).map_or(0, rank);
            let half = machine.spec().audience.size(process, ring.size()) / 2;
            let sends = event.sends.map_or(half, |sends| u16::try_from(sends).unwrap_or(u16::MAX));
            let groups =
                event.groups.iter().flatten().map(|ids| ids.iter().copied().map(rank).collect()).collect();
            Fault { action: event.action, process, other: event.to.map_or(sends, rank), groups }
        };
        let mut plan = Self {
            leader: scenario.leader.unwrap_or(ids.last().copied()).map(rank),
            script: scenario.events.iter().map(fault).collect(),
            streams: Vec::new(),
            latencies: network.extremes(),
            latency: network.latency(),
            loss: (network.loss * 2f64.powi(32)) as u64,
            is_plain: network.loss == 0.0 && network.links.is_empty() && scenario.messages.is_empty(),
            is_special: vec![false; ids.len()],
            links: network
                .links
                .iter()
                .map(|link| ((rank(link.from), rank(link.to)), link.latency))
                .collect(),
            machine,
            ring,
            ids,
            scenario,
        };
        plan.streams = plan.index_named_messages();
        for from in plan.links.keys().map(|link| link.0).chain(plan.streams.iter().map(|stream| stream.key.0))
        {
            plan.is_special[usize::from(from)] = true;
        }
        plan
    }

    /// Leaves out the kinds that this algorithm never sends.
    fn index_named_messages(&self) -> Vec<Stream> {
        let mut streams = BTreeMap::new();
        for message in &self.scenario.messages {
            let Some(kind) = self.spec().kind_named(&message.kind) else { continue };
            let [from, to] = [message.from, message.to].map(|id| self.rank(id).unwrap_or_default());
            let (key, usual) = ((from, to, kind.number), self.latency(from, to));
            let stream = streams.entry(key).or_insert(Stream { key, fates: BTreeMap::new(), last_fault: 0 });
            stream.fates.insert(message.nth(), Fate { drop: message.drop, latency: message.latency });
            let is_unusual = |latency| !(usual.min()..=usual.max()).contains(&latency);
            if message.drop == Some(true) || message.latency.is_some_and(is_unusual) {
                stream.last_fault = stream.last_fault.max(message.nth());
            }
        }
        streams.into_values().collect()
    }

    pub fn spec(&self) -> &Spec {
        self.machine.spec()
    }

    /// In the legend's order.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.spec().kinds.iter().map(|spec| spec.kind)
    }

    pub fn is_ring(&self) -> bool {
        self.scenario.algorithm.is_ring()
    }

    /// Whether processes can suspect their leader by themselves.
    pub fn has_detector(&self) -> bool {
        self.scenario.detector() != Detector::Manual
    }

    pub fn rank(&self, id: Id) -> Option<Rank> {
        self.ids.binary_search(&id).ok().map(|rank| rank as Rank)
    }

    /// The process whose id someone has typed.
    pub fn typed_rank(&self, text: &str) -> Result<Rank> {
        let refusal = || phrase!("error.value", "id", text, phrase!("allowed.id", list_ids(&self.ids, 12)));
        parse_id(text).and_then(|id| self.rank(id)).ok_or_else(refusal)
    }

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
        let mut down = self.scenario.down.clone();
        down.sort_unstable();
        self.ranks().filter(|&rank| down.binary_search(&self.id(rank)).is_err()).collect()
    }

    pub fn latency(&self, from: Rank, to: Rank) -> Span {
        self.links.get(&(from, to)).copied().unwrap_or(self.latency)
    }

    /// The index in `streams`.
    pub fn stream(&self, kind: Kind, from: Rank, to: Rank) -> Option<usize> {
        self.streams.binary_search_by_key(&(from, to, kind.number), |stream| stream.key).ok()
    }

    /// The largest latency, L.
    pub fn hop_ms(&self) -> Ms {
        self.latencies.max()
    }

    pub fn short_timers(&self) -> impl Iterator<Item = &TimerSpec> {
        self.spec().timers.iter().filter(|timer| timer.is_too_short())
    }

    /// How long after the last fault a run may stay restless before it counts as never settling.
    pub(super) fn patience_ms(&self) -> Ms {
        (20 * (u64::from(self.spec().calm_ms) + self.spec().election_ms)).min(u64::from(Ms::MAX / 2)) as Ms
    }
}
