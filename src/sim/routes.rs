//! What each link remembers, and the fate that it deals a message.

use super::plan::Stream;
use super::{Loss, Packet, Plan};
use crate::random::between;
use crate::scenario::Ms;

#[derive(Clone)]
pub(super) struct Routes {
    /// When the last named message that counts as a fault arrives.
    pub disturbed_until: Ms,
    /// The last arrival on each link. Empty when no message can overtake another anyway.
    last_arrival: Box<[Ms]>,
    /// For each of the plan's streams, the messages sent.
    stream_counts: Vec<u32>,
}

impl Routes {
    pub fn new(plan: &Plan) -> Self {
        let network = &plan.scenario.network;
        let varies = !plan.latency.is_fixed() || network.links.iter().any(|link| !link.latency.is_fixed());
        Self {
            disturbed_until: 0,
            last_arrival: vec![0; if varies && network.is_fifo() { plan.ids.len().pow(2) } else { 0 }].into(),
            stream_counts: vec![0; plan.streams.len()],
        }
    }

    /// On a FIFO link, waits for the message ahead.
    #[inline(always)]
    pub fn queue(&mut self, process_count: usize, packet: Packet, arrival: Ms) -> Ms {
        if self.last_arrival.is_empty() {
            return arrival;
        }
        let last =
            &mut self.last_arrival[usize::from(packet.from()) * process_count + usize::from(packet.to())];
        *last = if arrival > *last { arrival } else { *last };
        *last
    }

    /// Applies `loss`, `links` and `messages`, given the message's draw. Returns its arrival.
    #[inline(always)]
    pub fn deal_fate(&mut self, plan: &Plan, packet: Packet, bits: u64) -> (Ms, Packet) {
        let doom = if bits >> 32 < plan.loss { Some(Loss::Random) } else { None };
        if plan.is_special[usize::from(packet.from())] {
            return self.deal_special_fate(plan, packet, bits, doom);
        }
        let drawn = packet.sent_at() + between(bits, plan.latency.min(), plan.latency.max());
        (self.queue(plan.ids.len(), packet, drawn), packet.doomed(doom))
    }

    #[inline(never)]
    fn deal_special_fate(
        &mut self,
        plan: &Plan,
        packet: Packet,
        bits: u64,
        mut doom: Option<Loss>,
    ) -> (Ms, Packet) {
        let (kind, from, to, sent_at) = (packet.kind(), packet.from(), packet.to(), packet.sent_at());
        let span = plan.latency(from, to);
        let drawn = sent_at + between(bits, span.min(), span.max());
        let stream = plan.stream(kind, from, to).map(|index| {
            self.stream_counts[index] += 1;
            (&plan.streams[index], self.stream_counts[index])
        });
        let fate = stream.and_then(|(stream, nth)| Some(stream.fates[stream.find(nth)?]));
        let arrival = match fate {
            Some(fate) => {
                doom = fate.drop.map_or(doom, |drop| drop.then_some(Loss::Dropped));
                fate.latency.map_or(drawn, |latency| sent_at + latency)
            }
            None => self.queue(plan.ids.len(), packet, drawn),
        };
        // Detection goes on by itself, so a fault named further down its stream is sure to come.
        let is_ahead = |(stream, nth): (&Stream, u32)| nth <= stream.last_fault;
        if stream.is_some_and(is_ahead) && (fate.is_some() || kind.is_detection()) {
            self.disturbed_until = self.disturbed_until.max(arrival);
        }
        (arrival, packet.doomed(doom))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.last_arrival) + size_of_val(&*self.stream_counts)
    }
}
