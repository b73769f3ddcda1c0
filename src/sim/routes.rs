//! What each link remembers, and the fate that it deals a message.

use super::{Loss, Plan};
use crate::protocol::{Kind, Rank};
use crate::random::between;
use crate::scenario::Ms;

/// What a message's fate depends on.
#[derive(Clone, Copy)]
pub(super) struct Route {
    pub kind: Kind,
    pub from: Rank,
    pub to: Rank,
    pub sent_at: Ms,
}

#[derive(Clone)]
pub(super) struct Routes {
    /// When the last named message that counts as a fault arrives.
    pub disturbed_until: Ms,
    /// The last arrival on each link. Empty when no message can overtake another anyway.
    last_arrival: Vec<Ms>,
    /// For each of the plan's streams, the messages sent.
    stream_counts: Vec<u32>,
}

impl Routes {
    pub fn new(plan: &Plan) -> Self {
        let network = &plan.scenario.network;
        let varies = !plan.latency.is_fixed() || network.links.iter().any(|link| !link.latency.is_fixed());
        Self {
            disturbed_until: 0,
            last_arrival: vec![0; if varies && network.is_fifo() { plan.ids.len().pow(2) } else { 0 }],
            stream_counts: vec![0; plan.streams.len()],
        }
    }

    pub fn has_queues(&self) -> bool {
        !self.last_arrival.is_empty()
    }

    /// Applies `loss`, `links` and `messages`, given the message's draw. Returns its arrival and its doom.
    pub fn deal_fate(&mut self, plan: &Plan, route: Route, bits: u64) -> (Ms, Option<Loss>) {
        let doom = (bits >> 32 < plan.loss).then_some(Loss::Random);
        if plan.is_special[usize::from(route.from)] {
            return self.deal_special_fate(plan, route, bits, doom);
        }
        (self.queue(plan, route, route.sent_at + between(bits, plan.latency.min(), plan.latency.max())), doom)
    }

    fn deal_special_fate(
        &mut self,
        plan: &Plan,
        route: Route,
        bits: u64,
        doom: Option<Loss>,
    ) -> (Ms, Option<Loss>) {
        let sent_at = route.sent_at;
        let span = plan.latency(route.from, route.to);
        let drawn = sent_at + between(bits, span.min(), span.max());
        let Some(index) = plan.stream(route.kind, route.from, route.to) else {
            return (self.queue(plan, route, drawn), doom);
        };
        self.stream_counts[index] += 1;
        let (stream, nth) = (&plan.streams[index], self.stream_counts[index]);
        let fate = stream.fate(nth);
        let arrival = match fate {
            Some(fate) => fate.latency.map_or(drawn, |latency| sent_at + latency),
            None => self.queue(plan, route, drawn),
        };
        // Detection goes on by itself, so a fault named further down its stream is sure to come.
        if nth <= stream.last_fault && (fate.is_some() || route.kind.is_detection()) {
            self.disturbed_until = self.disturbed_until.max(arrival);
        }
        (arrival, fate.and_then(|fate| fate.drop).map_or(doom, |drop| drop.then_some(Loss::Dropped)))
    }

    /// On a FIFO link, waits for the message ahead.
    fn queue(&mut self, plan: &Plan, route: Route, arrival: Ms) -> Ms {
        match self.last_arrival.get_mut(usize::from(route.from) * plan.ids.len() + usize::from(route.to)) {
            Some(last) => {
                *last = arrival.max(*last);
                *last
            }
            None => arrival,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.last_arrival) + size_of_val(&*self.stream_counts)
    }
}
