//! All of a run that a process can act on, and how its effects are carried out.

use std::ops::Range;
use std::rc::Rc;

use super::census::Census;
use super::faults::Faults;
use super::network::{Network, TIMER_DRAWS};
use super::timers::{Timer, Timers};
use super::{News, Packet, Plan};
use crate::protocol::{Belief, Effects, Input, Kind, Rank, Rule, State, Timeout, Token};
use crate::random::{between, draw};
use crate::scenario::Ms;
use crate::stack::Stack;

#[derive(Clone)]
pub(super) struct Host {
    pub plan: Rc<Plan>,
    pub now: Ms,
    /// Events so far. The count after an event is that event's number.
    pub steps: u32,
    pub network: Network,
    pub timers: Timers,
    pub faults: Faults,
    pub census: Census,
    /// The last time that any message but failure detection arrived.
    pub last_activity: Ms,
    /// What has been sent and not launched. It is empty whenever the run stops.
    outbox: Stack<Packet>,
    /// The process whose step this is.
    me: Rank,
    /// The tokens passed in this step: at most one for each hop that it awaits.
    passed: u8,
}

impl Host {
    pub fn new(plan: Rc<Plan>) -> Self {
        let count = plan.ids.len();
        Self {
            now: 0,
            steps: 0,
            network: Network::new(&plan),
            timers: Timers::new(count),
            faults: Faults::default(),
            census: Census::new(count),
            last_activity: 0,
            outbox: Stack::default(),
            me: 0,
            passed: 0,
            plan,
        }
    }

    /// Gives one input to the live process `me`.
    #[inline(always)]
    pub fn give(&mut self, plan: &Plan, me: Rank, state: &mut State, input: Input) -> Rule {
        (self.me, self.passed) = (me, 0);
        plan.protocol.step(me, state, input, self)
    }

    /// `give`, compiled once for all that is too rare to be worth a place in a hot loop.
    #[inline(never)]
    pub fn give_rarely(&mut self, plan: &Plan, me: Rank, state: &mut State, input: Input) -> Rule {
        // This leaves the rules for tokens out of this copy.
        assert!(!matches!(input, Input::Token { .. }));
        self.give(plan, me, state, input)
    }

    /// Called after every event.
    #[inline(always)]
    pub fn judge(&mut self) -> News {
        self.census.judge(self.now, &self.network.counts)
    }

    #[inline(always)]
    fn may_send(&mut self, kind: Kind) -> bool {
        kind != Kind::Coordinator || self.faults.lets_announce(self.me)
    }

    #[inline(always)]
    fn blank(&self) -> Packet {
        Packet::blank(self.me, self.now, self.steps)
    }

    #[inline(always)]
    fn post(&mut self, kind: Kind, packet: Packet) {
        self.network.counts.sent[kind as usize] += 1;
        self.outbox.push(packet);
    }

    #[inline(never)]
    fn start_timer(&mut self, timeout: Timeout) {
        let span = self.plan.durations.length(timeout);
        let bits = || draw(self.network.draws, TIMER_DRAWS | u64::from(self.plan.id(self.me)));
        let length = if span.is_fixed() { span.min() } else { between(bits(), span.min(), span.max()) };
        let timer = Timer { timeout, armed_at: self.now, deadline: self.now + length, cause: self.steps };
        self.timers.arm(self.me, timer);
    }

    #[inline(always)]
    pub fn flush(&mut self) {
        if !self.outbox.is_empty() {
            self.network.launch(&self.plan, self.now, &self.outbox);
            self.outbox.clear();
        }
    }
}

impl Effects for Host {
    #[inline(always)]
    fn send(&mut self, kind: Kind, to: Rank) {
        if self.may_send(kind) {
            self.post(kind, self.blank().addressed(kind, to));
        }
    }

    #[inline(never)]
    fn send_to_all(&mut self, kind: Kind, group: Range<Rank>) {
        let (blank, mut to) = (self.blank(), group.start);
        while to < group.end && self.may_send(kind) {
            self.outbox.push(blank.addressed(kind, to));
            to += 1;
        }
        self.network.counts.sent[kind as usize] += u32::from(to - group.start);
        // Now, so that the outbox stays small.
        self.flush();
    }

    #[inline(always)]
    fn pass(&mut self, kind: Kind, to: Rank, token: Token) {
        if self.may_send(kind) {
            let cargo = self.network.tokens.store(token);
            self.post(kind, self.blank().addressed(kind, to).carrying(self.passed, cargo));
        }
        self.passed += 1;
    }

    #[inline(always)]
    fn note_change(&mut self, before: Belief, after: Belief) {
        self.census.update(before, after, self.now);
    }

    #[inline(always)]
    fn arm(&mut self, timeout: Option<Timeout>) {
        match timeout {
            Some(timeout) => self.start_timer(timeout),
            None => _ = self.timers.clear(self.me),
        }
    }
}
