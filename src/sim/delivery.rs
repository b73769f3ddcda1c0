//! The hot loop: messages arrive, and their receivers take a step.

use super::agenda::FULL_SHEAF;
use super::host::Host;
use super::{Loss, MessageId, News, Packet, Plan, Record, Sim, Sink, What};
use crate::protocol::{Algorithm, Input, Kind, Rank, Role, Rule, State};
use crate::scenario::{Ms, limits};

impl Sim {
    /// Delivers up to `most` packets of one sheaf.
    pub(super) fn deliver_due(&mut self, plan: &Plan, most: u32, sink: &mut Sink) {
        if !self.is_arriving() {
            self.host.network.agenda.exchange(&mut self.arriving);
            self.arrived = 0;
        }
        // Where a delivery may stop the run, they go one at a time, and the loop need not ask.
        let may_flood =
            self.host.network.agenda.len() > limits::IN_FLIGHT - FULL_SHEAF * 2 * limits::PROCESSES as usize;
        let most = if may_flood || self.host.faults.may_interrupt() { 1 } else { most as usize };
        let mut rest = &self.arriving[self.arrived..];
        if most < rest.len() {
            rest = &rest[..most];
        }
        self.arrived += rest.len();
        let (host, states, records) = (&mut self.host, &mut *self.states, sink.as_deref_mut());
        match plan.protocol.algorithm {
            Algorithm::Bully => deliver_all::<{ Algorithm::Bully as u8 }>(plan, host, states, rest, records),
            Algorithm::Ring => deliver_all::<{ Algorithm::Ring as u8 }>(plan, host, states, rest, records),
            Algorithm::ChangRoberts => {
                deliver_all::<{ Algorithm::ChangRoberts as u8 }>(plan, host, states, rest, records)
            }
        }
        self.host.flush();
    }
}

/// Compiled for each algorithm, so that each loop holds only its own rules and keeps its values in registers.
fn deliver_all<const ALGORITHM: u8>(
    plan: &Plan,
    host: &mut Host,
    states: &mut [State],
    mut packets: &[Packet],
    records: Sink,
) {
    // This is what lets the compiler drop the other algorithms from the step.
    assert!(plan.protocol.algorithm as u8 == ALGORITHM);
    let mut round = Round { plan, links_are_whole: host.network.links.is_whole(), host, states, records };
    while let &[packet, ref later @ ..] = packets {
        packets = later;
        let (kind, from) = (packet.kind(), packet.from());
        if ALGORITHM == Algorithm::Bully as u8 || kind.is_detection() {
            round.deliver(packet, Input::Message { kind, from });
        } else if ALGORITHM == Algorithm::Ring as u8 && kind == Kind::Ack {
            // Half of the ring's messages, at random: the sooner the processor knows, the less it wastes.
            round.deliver_token(packet, Kind::Ack);
        } else {
            round.deliver_token(packet, kind);
        }
    }
}

/// What the deliveries of one sheaf share.
struct Round<'a> {
    plan: &'a Plan,
    host: &'a mut Host,
    states: &'a mut [State],
    links_are_whole: bool,
    records: Sink<'a>,
}

impl Round<'_> {
    fn deliver_token(&mut self, packet: Packet, kind: Kind) {
        let token = self.host.network.tokens.take(packet.cargo());
        self.deliver(packet, Input::Token { kind, from: packet.from(), token: &token });
        token.discard();
    }

    /// Inlined for each kind of input, so that each copy holds only the rules that can fire.
    fn deliver(&mut self, packet: Packet, input: Input) {
        let (host, state) = (&mut *self.host, &mut self.states[usize::from(packet.to())]);
        let was = state.role;
        host.steps += 1;
        if !packet.kind().is_detection() {
            host.last_activity = host.now;
        }
        let outcome = match host.network.arrive(packet, was, self.links_are_whole) {
            // On a ring, these are only failure detection.
            None if matches!(input, Input::Message { .. })
                && self.plan.protocol.algorithm != Algorithm::Bully =>
            {
                Ok(host.give_rarely(self.plan, packet.to(), state, input))
            }
            None => Ok(host.give(self.plan, packet.to(), state, input)),
            Some(loss) => Err(loss),
        };
        let news = host.judge();
        if let Some(records) = &mut self.records {
            let named = if let Input::Token { token, .. } = input { Some(token.named) } else { None };
            record(records, host.now, packet, named, outcome, (was, state), news);
        }
    }
}

fn record(
    records: &mut Vec<Record>,
    now: Ms,
    packet: Packet,
    named: Option<Rank>,
    outcome: Result<Rule, Loss>,
    (was, state): (Role, &State),
    news: News,
) {
    let (MessageId { cause, twin, kind, to }, other, sent_at) =
        (packet.id(), packet.from(), packet.sent_at());
    let (what, rule) = match outcome {
        Ok(rule) => (What::Delivered(kind), Some(rule)),
        Err(loss) => (What::Lost(kind, loss), None),
    };
    records.push(Record {
        other,
        sent_at,
        cause,
        twin,
        named,
        rule,
        ..Record::new(now, what, to, was, state, news)
    });
}
