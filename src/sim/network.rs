//! What happens to a message between its sending and its arrival.

use super::agenda::Agenda;
use super::routes::{Route, Routes};
use super::{Links, Loss, Packet, Plan};
use crate::protocol::{Kind, Sending};
use crate::random::{between, draw};
use crate::scenario::Ms;

/// Keys for draws that belong to no link. A message's key never has the top bit set.
pub(super) const TIMER_DRAWS: u64 = 1 << 63;
pub(super) const CHAOS_DRAWS: u64 = 3 << 62;

/// Messages so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Count {
    pub sent: u32,
    pub delivered: u32,
    pub lost: u32,
}

impl Count {
    pub fn in_flight(self) -> u32 {
        self.sent - self.delivered - self.lost
    }
}

impl std::iter::Sum for Count {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), |sum, count| Self {
            sent: sum.sent + count.sent,
            delivered: sum.delivered + count.delivered,
            lost: sum.lost + count.lost,
        })
    }
}

#[derive(Clone)]
pub(super) struct Network {
    pub agenda: Agenda,
    pub links: Links,
    /// By the number of the kind.
    pub counts: [Count; Kind::MOST],
    pub routes: Routes,
    /// Draws depend on the seed, the time and the link or process, and on nothing that came before.
    pub draws: u64,
    launched: u32,
}

impl Network {
    pub fn new(plan: &Plan) -> Self {
        Self {
            agenda: Agenda::new(plan.hop_ms()),
            links: Links::default(),
            counts: Default::default(),
            routes: Routes::new(plan),
            draws: draws_at(plan, 0),
            launched: 0,
        }
    }

    pub fn move_to(&mut self, plan: &Plan, at: Ms) {
        self.agenda.move_to(at);
        self.draws = draws_at(plan, at);
    }

    /// Gives each message its arrival and its doom, in a loop that does no more than this network needs.
    pub fn launch(&mut self, plan: &Plan, sendings: &[Sending], first_step: u32) {
        let (first, last) = (self.agenda.now() + plan.latency.min(), self.agenda.now() + plan.latency.max());
        if plan.is_plain && !self.routes.has_queues() {
            self.launch_by(plan, sendings, first_step, |_, _, bits| (between(bits, first, last), None));
        } else {
            self.launch_by(plan, sendings, first_step, |routes, route, bits| {
                routes.deal_fate(plan, route, bits)
            });
        }
    }

    fn launch_by(
        &mut self,
        plan: &Plan,
        sendings: &[Sending],
        first_step: u32,
        deal_fate: impl Fn(&mut Routes, Route, u64) -> (Ms, Option<Loss>),
    ) {
        let (sent_at, draws, ids, mut number) = (self.agenda.now(), self.draws, &*plan.ids, self.launched);
        for &Sending { kind, from, ref to, payload, step, twin } in sendings {
            let cause = first_step + u32::from(step);
            let key = u64::from(twin) << 48
                | u64::from(kind.number) << 40
                | u64::from(ids[usize::from(from)]) << 20;
            self.counts[usize::from(kind.number)].sent += to.len() as u32;
            for to in to.clone() {
                number += 1;
                let bits = draw(draws, key | u64::from(ids[usize::from(to)]));
                let (arrival, doom) = deal_fate(&mut self.routes, Route { kind, from, to, sent_at }, bits);
                self.agenda.push(arrival, Packet { number, cause, sent_at, payload, from, to, kind, doom });
            }
        }
        self.agenda.count_in((number - self.launched) as usize);
        self.launched = number;
    }

    /// Counts the first `count` of the messages that are due, and takes them out of flight. Returns
    /// whether any was more than failure detection.
    pub fn end_due(&mut self, count: usize, loss: Option<Loss>) -> bool {
        let mut is_active = false;
        for same_kind in self.agenda.due(count).chunk_by(|a, b| a.kind.number == b.kind.number) {
            let (kind, ended) = (same_kind[0].kind, same_kind.len() as u32);
            let count = &mut self.counts[usize::from(kind.number)];
            if loss.is_some() {
                count.lost += ended
            } else {
                count.delivered += ended
            }
            is_active |= !kind.is_detection();
        }
        self.agenda.remove_due(count);
        is_active
    }

    pub fn bytes(&self) -> usize {
        self.agenda.bytes() + self.links.bytes() + self.routes.bytes()
    }
}

fn draws_at(plan: &Plan, at: Ms) -> u64 {
    draw(0, u64::from(plan.scenario.seed()) << 32 | u64::from(at))
}
