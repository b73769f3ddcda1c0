//! The simulator: it gives processes their inputs in the order that `docs/model.md` fixes.
//! It never reads a clock, iterates a hash table or lets a float decide, so a scenario gives the
//! same run everywhere.

mod agenda;
mod batch;
mod census;
mod faults;
pub mod history;
mod network;
mod plan;
mod properties;
mod record;
mod report;
mod stack;
mod timers;
mod trace;

use std::rc::Rc;

pub use agenda::Packet;
pub use batch::{End, Ending, run, run_for};
pub use faults::{Fault, Links};
pub use network::Counts;
use network::{Host, Network};
pub use plan::Plan;
pub use properties::{Convergence, Property, Verdict};
pub use record::{Loss, MessageId, News, Record, What};
pub use report::Report;
pub use timers::Timer;
pub use trace::Trace;

use crate::protocol::{Input, Rank, Role, Rule, State, Token};
use crate::scenario::{Ms, Scenario, limits};

/// A point in a run: the millisecond `at`, after `nth` of its events.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub at: Ms,
    pub nth: u32,
}

impl Moment {
    pub fn end_of(at: Ms) -> Self {
        Self { at, nth: u32::MAX }
    }
}

#[derive(Clone)]
pub struct Sim {
    plan: Rc<Plan>,
    now: Ms,
    /// Events so far. The count after an event is that event's number.
    steps: u32,
    steps_before_now: u32,
    faults_now: u32,
    states: Box<[State]>,
    timers: timers::Timers,
    network: Network,
    faults: faults::Faults,
    census: census::Census,
    /// The last time that anything but failure detection happened.
    last_activity: Ms,
}

type Sink<'a> = Option<&'a mut Vec<Record>>;

impl Sim {
    pub fn new(scenario: &Scenario) -> Self {
        Self::of(Rc::new(Plan::new(scenario)))
    }

    /// The run before its first event.
    pub fn of(plan: Rc<Plan>) -> Self {
        let count = plan.ids.len();
        let mut sim = Self {
            now: 0,
            steps: 0,
            steps_before_now: 0,
            faults_now: 0,
            states: vec![State::default(); count].into(),
            timers: timers::Timers::new(count),
            network: Network::new(&plan),
            faults: faults::Faults::default(),
            census: census::Census::new(count),
            last_activity: 0,
            plan: Rc::clone(&plan),
        };
        for rank in plan.live_at_start() {
            sim.give_rarely(&plan, rank, Input::Boot(plan.leader));
        }
        sim.judge();
        sim
    }

    /// Runs every event up to and including the time `until`, but none after number `last_step`.
    /// Returns whether the clock reached `until` with nothing left to do there.
    pub fn advance(&mut self, until: Ms, last_step: u32, mut sink: Sink) -> bool {
        let plan = Rc::clone(&self.plan);
        let (until, last_step) = (until.min(limits::TIME_MS), last_step.min(limits::EVENTS));
        loop {
            let Some(next) = self.next_at().filter(|&next| next <= until) else {
                if self.steps < last_step || self.steps == limits::EVENTS {
                    self.move_to(until.max(self.now));
                }
                return self.now >= until;
            };
            if self.steps >= last_step || self.network.is_flooded() {
                return false;
            }
            self.move_to(next);
            let before_fault =
                self.faults.handled_before_next(&plan, next).saturating_sub(self.handled_now());
            if before_fault > 0 && self.network.agenda.has_due() {
                self.deliver_due(&plan, last_step.min(self.steps.saturating_add(before_fault)), &mut sink);
            } else if let Some(rank) = self.timers.due(next).filter(|_| before_fault > 0) {
                self.expire(&plan, rank, &mut sink);
            } else {
                self.strike(&plan, &mut sink);
            }
        }
    }

    /// When the next event happens, if one ever does.
    pub fn next_at(&mut self) -> Option<Ms> {
        let soonest = self.network.agenda.next_at().min(self.faults.next_at(&self.plan, self.now));
        Some(self.timers.earliest_before(soonest)).filter(|&at| at != Ms::MAX)
    }

    fn move_to(&mut self, at: Ms) {
        if at > self.now {
            (self.now, self.steps_before_now, self.faults_now) = (at, self.steps, 0);
            self.network.move_to(&self.plan, at);
        }
    }

    /// The hot loop. Its own function keeps its values in registers.
    #[inline(never)]
    fn deliver_due(&mut self, plan: &Plan, last_step: u32, sink: &mut Sink) {
        while self.network.agenda.has_due()
            && self.steps < last_step
            && !self.faults.is_interrupting()
            && !self.network.is_flooded()
        {
            let packet @ Packet { kind, from, .. } = self.network.agenda.pop();
            if packet.token == 0 {
                self.deliver(plan, &packet, Input::Message { kind, from }, sink);
            } else {
                let token = self.network.take_token(&packet);
                self.deliver(plan, &packet, Input::Token { kind, from, token: &token }, sink);
            }
        }
    }

    /// Inlined for each kind of input, so that each copy holds only the rules that can fire.
    #[inline(always)]
    fn deliver(&mut self, plan: &Plan, packet: &Packet, input: Input, sink: &mut Sink) {
        self.steps += 1;
        let &Packet { kind, from, to, sent_at, cause, twin, .. } = packet;
        let was = self.states[usize::from(to)].role;
        let loss = self.network.arrive(packet, was);
        if !kind.is_detection() {
            self.last_activity = self.now;
        }
        let (what, rule) = match loss {
            None => (What::Delivered(kind), Some(self.give(plan, to, input))),
            Some(loss) => (What::Lost(kind, loss), None),
        };
        let news = self.judge();
        if let Some(records) = sink {
            let named = if let Input::Token { token, .. } = input { Some(token.named) } else { None };
            records.push(Record {
                other: from,
                sent_at,
                cause,
                twin,
                named,
                rule,
                ..self.record(what, to, was, news)
            });
        }
    }

    fn expire(&mut self, plan: &Plan, rank: Rank, sink: &mut Sink) {
        let Some(timer) = self.timers.clear(rank) else { return };
        self.steps += 1;
        let State { role: was, leader, .. } = self.states[usize::from(rank)];
        let rule = Some(self.give_rarely(plan, rank, Input::Timer));
        let news = self.judge();
        if let Some(records) = sink {
            let record = self.record(What::Timeout(timer.timeout), rank, was, news);
            let other = leader.unwrap_or(rank);
            records.push(Record { other, sent_at: timer.armed_at, cause: timer.cause, rule, ..record });
        }
    }

    #[inline(always)]
    fn give(&mut self, plan: &Plan, me: Rank, input: Input) -> Rule {
        let state = &mut self.states[usize::from(me)];
        let before = (state.role, state.leader);
        let (network, timers, faults) = (&mut self.network, &mut self.timers, &mut self.faults);
        let mut host = Host { plan, network, timers, faults, me, now: self.now, step: self.steps, passed: 0 };
        let rule = plan.protocol.step(me, state, input, &mut host);
        // Spelt out: a build for size would call the comparison of tuples.
        if state.role != before.0 || state.leader.unwrap_or(Rank::MAX) != before.1.unwrap_or(Rank::MAX) {
            self.census.update(before, (state.role, state.leader), self.now);
        }
        rule
    }

    /// `give`, compiled once for everything outside the hot loop.
    #[inline(never)]
    fn give_rarely(&mut self, plan: &Plan, me: Rank, input: Input) -> Rule {
        self.give(plan, me, input)
    }

    #[inline(always)]
    fn judge(&mut self) -> News {
        self.census.judge(self.now, &self.network.counts)
    }

    #[inline(always)]
    fn record(&self, what: What, process: Rank, was: Role, news: News) -> Record {
        let State { role, leader, .. } = self.states[usize::from(process)];
        let (at, other, leader) = (self.now, process, leader.unwrap_or(Rank::MAX));
        Record {
            at,
            what,
            process,
            other,
            sent_at: at,
            cause: 0,
            twin: 0,
            named: None,
            rule: None,
            was,
            role,
            leader,
            news,
        }
    }

    /// Moves the clock to `at` without running that millisecond's events. Earlier ones must have run.
    fn enter(&mut self, at: Ms) {
        if self.next_at().is_none_or(|next| next >= at) {
            self.move_to(at);
        }
    }

    pub fn plan(&self) -> &Rc<Plan> {
        &self.plan
    }

    pub fn now(&self) -> Ms {
        self.now
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    pub fn moment(&self) -> Moment {
        Moment { at: self.now, nth: self.steps - self.steps_before_now }
    }

    /// The deliveries and timeouts of this millisecond so far.
    pub fn handled_now(&self) -> u32 {
        self.moment().nth - self.faults_now
    }

    /// By rank.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    pub fn state(&self, rank: Rank) -> &State {
        &self.states[usize::from(rank)]
    }

    pub fn timer(&self, rank: Rank) -> Option<Timer> {
        self.timers.get(rank)
    }

    pub fn links(&self) -> &Links {
        &self.network.links
    }

    pub fn counts(&self) -> &Counts {
        &self.network.counts
    }

    pub fn in_flight_count(&self) -> usize {
        self.network.agenda.len()
    }

    /// The messages in flight, in groups that arrive at the same time.
    pub fn in_flight(&self) -> impl Iterator<Item = (Ms, &[Packet])> {
        self.network.agenda.groups()
    }

    /// When a message in flight arrives, and the message.
    pub fn find(&self, id: MessageId) -> Option<(Ms, Packet)> {
        self.in_flight()
            .find_map(|(at, packets)| Some((at, *packets.iter().find(|packet| packet.id() == id)?)))
    }

    pub fn token(&self, packet: &Packet) -> Option<&Token> {
        self.network.token(packet)
    }

    /// About how much memory a clone takes.
    fn bytes(&self) -> usize {
        let hops: usize = self.states.iter().map(|state| size_of_val(state.unacknowledged.as_slice())).sum();
        size_of::<Self>() + self.states.len() * 112 + hops + self.network.bytes()
    }
}
