//! What happens to a message between its sending and its arrival.

use super::agenda::Agenda;
use super::faults::Links;
use super::routes::Routes;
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
    pub routes: Routes,
    /// Draws depend on the seed, the time and the link or process, and on nothing that came before.
    pub draws: u64,
    pub tokens: Tokens,
}

impl Network {
    pub fn new(plan: &Plan) -> Self {
        Self {
            agenda: Agenda::new(plan.hop_ms()),
            links: Links::default(),
            counts: Counts::default(),
            routes: Routes::new(plan),
            draws: draws_at(plan, 0),
            tokens: Tokens::default(),
        }
    }

    #[inline(always)]
    pub fn move_to(&mut self, plan: &Plan, at: Ms) {
        self.agenda.move_to(at);
        self.draws = draws_at(plan, at);
    }

    /// Gives each packet its arrival and its doom, in a loop that does no more than this network needs.
    #[inline(never)]
    pub fn launch(&mut self, plan: &Plan, now: Ms, outbox: &[Packet]) {
        let (first, last) = (now + plan.latency.min(), now + plan.latency.max());
        let (draws, ids, routes) = (self.draws, &*plan.ids, &mut self.routes);
        if !plan.is_plain {
            self.agenda.add(outbox, |packet| routes.deal_fate(plan, packet, draw_for(draws, ids, packet)));
        } else if first == last {
            self.agenda.add(outbox, |packet| (first, packet));
        } else {
            let drawn = |packet| between(draw_for(draws, ids, packet), first, last);
            self.agenda.add(outbox, |packet| (routes.queue(ids.len(), packet, drawn(packet)), packet));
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
        self.agenda.bytes() + self.links.bytes() + self.tokens.bytes() + self.routes.bytes()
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
