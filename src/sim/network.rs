//! What happens to a message between its sending and its arrival.

use super::agenda::{Agenda, Packet};
use super::faults::{Faults, Links};
use super::stack::Stack;
use super::timers::{Timer, Timers};
use super::{Loss, Plan};
use crate::protocol::{Effects, Kind, Rank, Role, Timeout, Token};
use crate::random::{between, draw};
use crate::scenario::{Ms, limits};

/// Messages so far, by `Kind`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Counts {
    pub sent: [u32; Kind::COUNT],
    pub delivered: [u32; Kind::COUNT],
    pub lost: [u32; Kind::COUNT],
}

impl Counts {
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
    /// Kept beside the packets so that Bully's, which need none, stay small.
    tokens: Stack<Token>,
    free_tokens: Stack<u32>,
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
            tokens: Stack::default(),
            free_tokens: Stack::default(),
        }
    }

    pub fn move_to(&mut self, plan: &Plan, at: Ms) {
        self.agenda.move_to(at);
        self.draws = draws_at(plan, at);
    }

    #[inline(always)]
    pub fn is_flooded(&self) -> bool {
        self.agenda.len() > limits::IN_FLIGHT
    }

    #[inline(always)]
    fn launch(&mut self, plan: &Plan, packet: Packet) {
        let Packet { from, to, kind, twin, sent_at, .. } = packet;
        self.counts.sent[kind as usize] += 1;
        let key = u64::from(twin) << 48
            | (kind as u64) << 40
            | u64::from(plan.id(from)) << 20
            | u64::from(plan.id(to));
        let bits = draw(self.draws, key);
        let doom = if bits >> 32 < plan.loss { Some(Loss::Random) } else { None };
        let (arrival, doom) = if plan.is_special[usize::from(from)] {
            self.special_fate(plan, Packet { doom, ..packet }, bits)
        } else {
            (
                self.queue(plan, from, to, sent_at + between(bits, plan.latency.min(), plan.latency.max())),
                doom,
            )
        };
        *self.agenda.push(arrival) = Packet { doom, ..packet };
    }

    /// The arrival and the doom of a message whose sender `links` or `messages` mention.
    #[inline(never)]
    fn special_fate(&mut self, plan: &Plan, mut packet: Packet, bits: u64) -> (Ms, Option<Loss>) {
        let span = plan.latency(packet.from, packet.to);
        let drawn = packet.sent_at + between(bits, span.min(), span.max());
        let stream = plan.stream(packet.kind, packet.from, packet.to).map(|index| {
            self.stream_counts[index] += 1;
            (&plan.streams[index], self.stream_counts[index])
        });
        let fate = stream.and_then(|(stream, nth)| Some(stream.fates[stream.find(nth)?]));
        let arrival = match fate {
            Some(fate) => {
                packet.doom = fate.drop.map_or(packet.doom, |drop| drop.then_some(Loss::Dropped));
                fate.latency.map_or(drawn, |latency| packet.sent_at + latency)
            }
            None => self.queue(plan, packet.from, packet.to, drawn),
        };
        // Detection goes on by itself, so a fault named further down its stream is sure to come.
        let is_ahead = |(stream, nth): (&super::plan::Stream, u32)| nth <= stream.last_fault;
        if stream.is_some_and(is_ahead) && (fate.is_some() || packet.kind.is_detection()) {
            self.disturbed_until = self.disturbed_until.max(arrival);
        }
        (arrival, packet.doom)
    }

    /// On a FIFO link, waits for the message ahead.
    #[inline(always)]
    fn queue(&mut self, plan: &Plan, from: Rank, to: Rank, arrival: Ms) -> Ms {
        if self.last_arrival.is_empty() {
            return arrival;
        }
        let last = &mut self.last_arrival[usize::from(from) * plan.ids.len() + usize::from(to)];
        *last = if arrival > *last { arrival } else { *last };
        *last
    }

    /// Counts the message as delivered, or as lost and says why.
    #[inline(always)]
    pub fn arrive(&mut self, packet: &Packet, receiver: Role) -> Option<Loss> {
        let loss = match packet.doom {
            None if self.links.blocks(packet.from, packet.to) => Some(Loss::Cut),
            None if receiver == Role::Down => Some(Loss::Down),
            doom => doom,
        };
        let counts = if loss.is_some() { &mut self.counts.lost } else { &mut self.counts.delivered };
        counts[packet.kind as usize] += 1;
        loss
    }

    #[inline(always)]
    fn store_token(&mut self, token: Token) -> u32 {
        let slot = match self.free_tokens.pop() {
            Some(&slot) => slot,
            None => self.add_token_slot(),
        };
        // A free slot holds nothing to drop, and finding that out would cost a call.
        std::mem::forget(std::mem::replace(self.tokens.at(slot as usize - 1), token));
        slot
    }

    #[inline(never)]
    fn add_token_slot(&mut self) -> u32 {
        self.tokens.push();
        self.tokens.len() as u32
    }

    #[inline(always)]
    pub fn take_token(&mut self, packet: &Packet) -> Token {
        *self.free_tokens.push() = packet.token;
        std::mem::take(self.tokens.at(packet.token as usize - 1))
    }

    pub fn token(&self, packet: &Packet) -> Option<&Token> {
        self.tokens.as_slice().get(packet.token.checked_sub(1)? as usize)
    }

    pub fn bytes(&self) -> usize {
        let tokens: usize =
            self.tokens.as_slice().iter().map(|token| size_of::<Token>() + size_of_val(token.gaps())).sum();
        let tables = self.last_arrival.len() + self.stream_counts.len() + self.free_tokens.len();
        self.agenda.bytes() + self.links.bytes() + tokens + 4 * tables
    }
}

fn draws_at(plan: &Plan, at: Ms) -> u64 {
    draw(0, u64::from(plan.scenario.seed()) << 32 | u64::from(at))
}

/// Keys for draws that belong to no link. A message's key never has the top bit set.
pub(super) const TIMER_DRAWS: u64 = 1 << 63;
pub(super) const CHAOS_DRAWS: u64 = 3 << 62;

/// Carries out the effects of one step.
pub(super) struct Host<'a> {
    pub plan: &'a Plan,
    pub network: &'a mut Network,
    pub timers: &'a mut Timers,
    pub faults: &'a mut Faults,
    pub me: Rank,
    pub now: Ms,
    pub step: u32,
    /// The tokens passed in this step.
    pub passed: u16,
}

impl Host<'_> {
    #[inline(always)]
    fn may_send(&mut self, kind: Kind) -> bool {
        kind != Kind::Coordinator || self.faults.lets_announce(self.me)
    }

    #[inline(always)]
    fn emit(&mut self, kind: Kind, to: Rank, token: u32) {
        let Self { me: from, now: sent_at, step: cause, passed: twin, .. } = *self;
        self.network.launch(self.plan, Packet { from, to, kind, doom: None, twin, sent_at, cause, token });
    }

    #[inline(never)]
    fn emit_with_token(&mut self, kind: Kind, to: Rank, token: u32) {
        self.emit(kind, to, token);
    }
}

impl Effects for Host<'_> {
    #[inline(always)]
    fn send(&mut self, kind: Kind, to: Rank) {
        if self.may_send(kind) {
            self.emit(kind, to, 0);
        }
    }

    #[inline(never)]
    fn send_to_all(&mut self, kind: Kind, group: std::ops::Range<Rank>) {
        for to in group {
            self.send(kind, to);
        }
    }

    #[inline(always)]
    fn pass(&mut self, kind: Kind, to: Rank, token: Token) {
        if self.may_send(kind) {
            let slot = self.network.store_token(token);
            self.emit_with_token(kind, to, slot);
        }
        self.passed = self.passed.wrapping_add(1);
    }

    fn arm(&mut self, timeout: Option<Timeout>) {
        let Some(timeout) = timeout else {
            self.timers.clear(self.me);
            return;
        };
        let span = self.plan.durations.length(timeout);
        let bits = || draw(self.network.draws, TIMER_DRAWS | u64::from(self.plan.id(self.me)));
        let length = if span.is_fixed() { span.min() } else { between(bits(), span.min(), span.max()) };
        self.timers.arm(
            self.me,
            Timer { timeout, armed_at: self.now, deadline: self.now + length, cause: self.step },
        );
    }
}
