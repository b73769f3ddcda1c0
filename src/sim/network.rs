//! What happens to a message between its sending and its arrival.

use super::agenda::Agenda;
use super::faults::Links;
use super::tokens::Tokens;
use super::{Loss, Packet, Plan};
use crate::protocol::{Kind, Role};
use crate::random::{between, draw};
use crate::scenario::{Id, Ms};

/// Messages so far, by `Kind`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Counts {
    pub sent: [u32; Kind::COUNT],
    pub delivered: [u32; Kind::COUNT],
    pub lost: [u32; Kind::COUNT],
}

impl Counts {
    #[inline(always)]
    pub fn in_flight(&self, kind: Kind) -> u32 {
        self.sent[kind as usize] - self.delivered[kind as usize] - self.lost[kind as usize]
    }

    /// The ELECTIONs, OKs and COORDINATORs in flight.
    pub fn election_in_flight(&self) -> u32 {
        self.in_flight(Kind::Election) + self.in_flight(Kind::Ok) + self.in_flight(Kind::Coordinator)
    }

    /// Everything sent but failure detection.
    pub fn cost(&self) -> u32 {
        [Kind::Election, Kind::Ok, Kind::Coordinator, Kind::Ack]
            .iter()
            .map(|&kind| self.sent[kind as usize])
            .sum()
    }
}

#[derive(Clone)]
pub(super) struct Network {
    pub agenda: Agenda,
    pub links: Links,
    pub counts: Counts,
    /// When the last named message that counts as a fault arrives.
    pub disturbed_until: Ms,
    /// Draws depend on the seed, the time and the link or process, and on nothing that came before.
    pub draws: u64,
    /// The last arrival on each link. Empty when no message can overtake another anyway.
    last_arrival: Box<[Ms]>,
    /// For each of the plan's streams, the messages sent.
    stream_counts: Vec<u32>,
    pub tokens: Tokens,
}

impl Network {
    pub fn new(plan: &Plan) -> Self {
        let network = &plan.scenario.network;
        let varies = !plan.latency.is_fixed() || network.links.iter().any(|link| !link.latency.is_fixed());
        Self {
            agenda: Agenda::new(plan.hop_ms()),
            links: Links::default(),
            counts: Counts::default(),
            disturbed_until: 0,
            draws: draws_at(plan, 0),
            last_arrival: vec![0; if varies && network.is_fifo() { plan.ids.len().pow(2) } else { 0 }].into(),
            stream_counts: vec![0; plan.streams.len()],
            tokens: Tokens::default(),
        }
    }

    #[inline(always)]
    pub fn move_to(&mut self, plan: &Plan, at: Ms) {
        self.agenda.move_to(at);
        self.draws = draws_at(plan, at);
    }

    /// Gives each packet its arrival and its doom. Short loops, each with one job, keep a storm fast.
    #[inline(never)]
    pub fn launch(&mut self, plan: &Plan, now: Ms, outbox: &mut [(Ms, Packet)]) {
        let (first, last) = (now + plan.latency.min(), now + plan.latency.max());
        let (draws, ids) = (self.draws, &*plan.ids);
        if !plan.is_plain {
            each(outbox, |arrival, packet| {
                self.deal_fate(plan, packet, arrival, draw_for(draws, ids, *packet))
            });
        } else if first == last {
            each(outbox, |arrival, _| *arrival = first);
        } else {
            each(outbox, |arrival, packet| *arrival = between(draw_for(draws, ids, *packet), first, last));
            if !self.last_arrival.is_empty() {
                each(outbox, |arrival, packet| self.queue(plan, *packet, arrival));
            }
        }
        self.agenda.add(outbox);
    }

    /// Applies `loss`, `links` and `messages`.
    #[inline(never)]
    fn deal_fate(&mut self, plan: &Plan, packet: &mut Packet, arrival: &mut Ms, bits: u64) {
        let (kind, from, to, sent_at) = (packet.kind(), packet.from(), packet.to(), packet.sent_at());
        let mut doom = if bits >> 32 < plan.loss { Some(Loss::Random) } else { None };
        let is_special = plan.is_special[usize::from(from)];
        let span = if is_special { plan.latency(from, to) } else { plan.latency };
        *arrival = sent_at + between(bits, span.min(), span.max());
        if !is_special {
            *packet = packet.doomed(doom);
            return self.queue(plan, *packet, arrival);
        }
        let stream = plan.stream(kind, from, to).map(|index| {
            self.stream_counts[index] += 1;
            (&plan.streams[index], self.stream_counts[index])
        });
        let fate = stream.and_then(|(stream, nth)| Some(stream.fates[stream.find(nth)?]));
        match fate {
            Some(fate) => {
                doom = fate.drop.map_or(doom, |drop| drop.then_some(Loss::Dropped));
                *arrival = fate.latency.map_or(*arrival, |latency| sent_at + latency);
            }
            None => self.queue(plan, *packet, arrival),
        }
        *packet = packet.doomed(doom);
        // Detection goes on by itself, so a fault named further down its stream is sure to come.
        let is_ahead = |(stream, nth): (&super::plan::Stream, u32)| nth <= stream.last_fault;
        if stream.is_some_and(is_ahead) && (fate.is_some() || kind.is_detection()) {
            self.disturbed_until = self.disturbed_until.max(*arrival);
        }
    }

    /// On a FIFO link, waits for the message ahead.
    #[inline(always)]
    fn queue(&mut self, plan: &Plan, packet: Packet, arrival: &mut Ms) {
        if !self.last_arrival.is_empty() {
            let last = &mut self.last_arrival
                [usize::from(packet.from()) * plan.ids.len() + usize::from(packet.to())];
            *last = if *arrival > *last { *arrival } else { *last };
            *arrival = *last;
        }
    }

    /// Counts the message as delivered, or as lost and says why.
    #[inline(always)]
    pub fn arrive(&mut self, packet: Packet, receiver: Role, links_are_whole: bool) -> Option<Loss> {
        if links_are_whole && packet.doom().is_none() && receiver != Role::Down {
            self.counts.delivered[packet.kind() as usize] += 1;
            return None;
        }
        self.arrive_at_risk(packet, receiver)
    }

    #[inline(never)]
    fn arrive_at_risk(&mut self, packet: Packet, receiver: Role) -> Option<Loss> {
        let loss = match packet.doom() {
            None if self.links.blocks(packet.from(), packet.to()) => Some(Loss::Cut),
            None if receiver == Role::Down => Some(Loss::Down),
            doom => doom,
        };
        let counts = if loss.is_some() { &mut self.counts.lost } else { &mut self.counts.delivered };
        counts[packet.kind() as usize] += 1;
        loss
    }

    pub fn bytes(&self) -> usize {
        let tables = self.last_arrival.len() + self.stream_counts.len();
        self.agenda.bytes() + self.links.bytes() + self.tokens.bytes() + 4 * tables
    }
}

#[inline(always)]
fn each(mut outbox: &mut [(Ms, Packet)], mut act: impl FnMut(&mut Ms, &mut Packet)) {
    while let [(arrival, packet), later @ ..] = outbox {
        act(arrival, packet);
        outbox = later;
    }
}

#[inline(always)]
fn draw_for(draws: u64, ids: &[Id], packet: Packet) -> u64 {
    let (from, to) = (ids[usize::from(packet.from())], ids[usize::from(packet.to())]);
    draw(
        draws,
        u64::from(packet.twin()) << 48 | (packet.kind() as u64) << 40 | u64::from(from) << 20 | u64::from(to),
    )
}

#[inline(always)]
fn draws_at(plan: &Plan, at: Ms) -> u64 {
    draw(0, u64::from(plan.scenario.seed()) << 32 | u64::from(at))
}

/// Keys for draws that belong to no link. A message's key never has the top bit set.
pub(super) const TIMER_DRAWS: u64 = 1 << 63;
pub(super) const CHAOS_DRAWS: u64 = 3 << 62;
