//! The simulator: it gives processes their inputs in the order that `docs/model.md` fixes.
//! It never reads a clock, iterates a hash table or lets a float decide, so a scenario gives the
//! same run everywhere.

mod agenda;
mod batch;
mod census;
mod delivery;
mod faults;
pub mod history;
mod host;
mod network;
mod packet;
mod plan;
mod properties;
mod record;
mod report;
mod routes;
mod timers;
mod tokens;
mod trace;

use std::rc::Rc;

use agenda::Sheaf;
pub use batch::{End, Ending, run, run_for};
pub use faults::{Fault, Links};
use host::Host;
pub use network::Counts;
pub use packet::Packet;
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
    host: Host,
    /// By rank.
    states: Box<[State]>,
    /// The sheaf that is arriving now, and how many of its packets have.
    arriving: Sheaf,
    arrived: usize,
    steps_before_now: u32,
    faults_now: u32,
}

type Sink<'a> = Option<&'a mut Vec<Record>>;

impl Sim {
    pub fn new(scenario: &Scenario) -> Self {
        Self::of(Rc::new(Plan::new(scenario)))
    }

    /// The run before its first event.
    pub fn of(plan: Rc<Plan>) -> Self {
        let (host, states) = (Host::new(Rc::clone(&plan)), vec![State::default(); plan.ids.len()].into());
        let mut sim =
            Self { host, states, arriving: Sheaf::default(), arrived: 0, steps_before_now: 0, faults_now: 0 };
        for rank in plan.live_at_start() {
            sim.give(&plan, rank, Input::Boot(plan.leader));
        }
        sim.host.judge();
        sim
    }

    /// Runs every event up to and including the time `until`, but none after number `last_step`.
    /// Returns whether the clock reached `until` with nothing left to do there.
    pub fn advance(&mut self, until: Ms, last_step: u32, mut sink: Sink) -> bool {
        let plan = Rc::clone(&self.host.plan);
        let until = until.min(limits::TIME_MS);
        loop {
            let Some(next) = self.next_at().filter(|&next| next <= until) else {
                if self.host.steps < last_step || self.host.steps == limits::EVENTS {
                    self.move_to(until.max(self.host.now));
                }
                return self.host.now >= until;
            };
            if !self.run_millisecond(&plan, next, last_step, &mut sink) {
                return false;
            }
        }
    }

    /// Runs the events of the millisecond `at`, the next that has any. Returns whether they have all run.
    #[inline(never)]
    fn run_millisecond(&mut self, plan: &Plan, at: Ms, last_step: u32, sink: &mut Sink) -> bool {
        let last_step = if last_step < limits::EVENTS { last_step } else { limits::EVENTS };
        loop {
            if self.host.steps >= last_step || self.is_flooded() {
                return self.next_at() != Some(at);
            }
            self.move_to(at);
            let before_fault =
                self.host.faults.handled_before_next(plan, at).saturating_sub(self.handled_now());
            if before_fault > 0 && (self.is_arriving() || self.host.network.agenda.has_due()) {
                let most = last_step - self.host.steps;
                self.deliver_due(plan, if before_fault < most { before_fault } else { most }, sink);
            } else if before_fault > 0
                && let Some(rank) = self.host.timers.due(at)
            {
                self.expire(plan, rank, sink);
            } else if self.host.faults.next_at(plan, at) == at {
                self.strike(plan, sink);
            } else {
                return true;
            }
        }
    }

    /// When the next event happens, if one ever does.
    pub fn next_at(&mut self) -> Option<Ms> {
        let arrival = if self.is_arriving() { self.host.now } else { self.host.network.agenda.next_at() };
        let fault = self.host.faults.next_at(&self.host.plan, self.host.now);
        let at = self.host.timers.earliest_before(if arrival < fault { arrival } else { fault });
        if at == Ms::MAX { None } else { Some(at) }
    }

    #[inline(always)]
    fn is_arriving(&self) -> bool {
        self.arrived < self.arriving.len()
    }

    #[inline(always)]
    fn is_flooded(&self) -> bool {
        self.in_flight_count() > limits::IN_FLIGHT
    }

    #[inline(always)]
    fn move_to(&mut self, at: Ms) {
        if at > self.host.now {
            (self.host.now, self.steps_before_now, self.faults_now) = (at, self.host.steps, 0);
            self.host.network.move_to(&self.host.plan, at);
        }
    }

    fn expire(&mut self, plan: &Plan, rank: Rank, sink: &mut Sink) {
        let Some(timer) = self.host.timers.clear(rank) else { return };
        self.host.steps += 1;
        let State { role: was, leader, .. } = self.states[usize::from(rank)];
        let rule = Some(self.give(plan, rank, Input::Timer));
        let news = self.host.judge();
        if let Some(records) = sink {
            let record = self.record(What::Timeout(timer.timeout), rank, was, news);
            let other = leader.unwrap_or(rank);
            records.push(Record { other, sent_at: timer.armed_at, cause: timer.cause, rule, ..record });
        }
    }

    fn give(&mut self, plan: &Plan, me: Rank, input: Input) -> Rule {
        let rule = self.host.give_rarely(plan, me, &mut self.states[usize::from(me)], input);
        self.host.flush();
        rule
    }

    fn record(&self, what: What, process: Rank, was: Role, news: News) -> Record {
        Record::new(self.host.now, what, process, was, self.state(process), news)
    }

    /// Moves the clock to `at` without running that millisecond's events. Earlier ones must have run.
    fn enter(&mut self, at: Ms) {
        if self.next_at().is_none_or(|next| next >= at) {
            self.move_to(at);
        }
    }

    pub fn plan(&self) -> &Rc<Plan> {
        &self.host.plan
    }

    pub fn now(&self) -> Ms {
        self.host.now
    }

    pub fn steps(&self) -> u32 {
        self.host.steps
    }

    #[inline(always)]
    pub fn moment(&self) -> Moment {
        Moment { at: self.host.now, nth: self.host.steps - self.steps_before_now }
    }

    /// The deliveries and timeouts of this millisecond so far.
    #[inline(always)]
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
        self.host.timers.get(rank)
    }

    pub fn links(&self) -> &Links {
        &self.host.network.links
    }

    pub fn counts(&self) -> &Counts {
        &self.host.network.counts
    }

    #[inline(always)]
    pub fn in_flight_count(&self) -> usize {
        self.host.network.agenda.len() + self.arriving.len() - self.arrived
    }

    /// The messages in flight, in groups that arrive at the same time.
    pub fn in_flight(&self) -> impl Iterator<Item = (Ms, &[Packet])> {
        let mut arriving = self.is_arriving().then(|| (self.host.now, &self.arriving[self.arrived..]));
        let mut cursor = (0, 0);
        std::iter::from_fn(move || {
            arriving.take().or_else(|| self.host.network.agenda.next_group(&mut cursor))
        })
    }

    /// When a message in flight arrives, and the message.
    pub fn find(&self, id: MessageId) -> Option<(Ms, Packet)> {
        self.in_flight()
            .find_map(|(at, packets)| Some((at, *packets.iter().find(|packet| packet.id() == id)?)))
    }

    pub fn token(&self, packet: &Packet) -> Option<Token> {
        let has_token = self.host.plan.protocol.algorithm.uses_ring() && !packet.kind().is_detection();
        has_token.then(|| self.host.network.tokens.get(packet.cargo()))
    }

    /// About how much memory a clone takes.
    fn bytes(&self) -> usize {
        let hops: usize = self.states.iter().map(|state| state.unacknowledged.bytes()).sum();
        size_of::<Self>()
            + self.states.len() * 112
            + hops
            + size_of_val(&*self.arriving)
            + self.host.network.bytes()
    }
}
