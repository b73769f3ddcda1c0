//! The simulator: it gives processes their inputs in the order that `docs/model.md` fixes.
//! It never reads a clock, iterates a hash table or lets a float decide, so a scenario gives the
//! same run everywhere.

mod agenda;
mod batch;
mod census;
mod clock;
mod faults;
pub mod history;
mod links;
pub mod meaning;
mod network;

mod plan;
mod properties;
mod record;
mod report;
mod routes;
mod step;
mod timers;
mod trace;

use std::rc::Rc;
use std::sync::Arc;

pub use batch::{End, Ending, run, run_within};
use census::Census;
pub use clock::{Goal, Moment};
pub use faults::Fault;
use faults::Faults;
pub use links::Links;
pub use meaning::Property;
pub use network::Count;
use network::Network;

pub use plan::{Fate, Plan};
pub use properties::{Convergence, Verdict};
pub use record::{News, Record, What};
pub use report::Report;
pub use timers::Timer;
use timers::Timers;
pub use trace::Trace;

use crate::protocol::{Belief, Effects, Kind, Processes, Rank, Stimulus, Value};
pub use crate::protocol::{Loss, MessageId, Packet};
use crate::scenario::{Ms, Scenario};

#[derive(Clone)]
pub struct Sim {
    plan: Rc<Plan>,
    now: Ms,
    /// Events so far. The count after an event is that event's number.
    steps: u32,
    steps_before_now: u32,
    faults_now: u32,
    /// The last time that any message but failure detection arrived.
    last_arrival: Ms,
    processes: Box<dyn Processes>,
    /// By rank.
    beliefs: Vec<Belief>,
    network: Network,
    timers: Timers,
    faults: Faults,
    census: Census,
    /// Empty between steps. It is kept for its memory.
    effects: Effects,
}

/// Where the events go, if anyone wants them.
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
            last_arrival: 0,
            processes: Arc::clone(&plan.machine).processes(count),
            beliefs: vec![Belief::default(); count],
            network: Network::new(&plan),
            timers: Timers::new(count),
            faults: Faults::default(),
            census: Census::new(count),
            effects: Effects::default(),
            plan,
        };
        for rank in sim.plan.live_at_start() {
            sim.give(rank, Stimulus::Boot(sim.plan.leader));
        }
        sim.judge();
        sim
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

    /// By rank.
    pub fn beliefs(&self) -> &[Belief] {
        &self.beliefs
    }

    pub fn belief(&self, rank: Rank) -> Belief {
        self.beliefs[usize::from(rank)]
    }

    /// Whether the process would start an election if it were made to notice.
    pub fn heeds_notice(&self, rank: Rank) -> bool {
        self.processes.heeds_notice(rank, self.belief(rank))
    }

    /// In the order in which they will run out.
    pub fn timers(&self, rank: Rank) -> &[Timer] {
        self.timers.of(rank)
    }

    pub fn links(&self) -> &Links {
        &self.network.links
    }

    pub fn count(&self, kind: Kind) -> Count {
        self.network.counts[usize::from(kind.number)]
    }

    /// The count of several kinds together.
    pub fn total(&self, is_counted: impl Fn(Kind) -> bool) -> Count {
        self.plan.kinds().filter(|&kind| is_counted(kind)).map(|kind| self.count(kind)).sum()
    }

    /// Everything sent but failure detection.
    pub fn cost(&self) -> u32 {
        self.total(|kind| !kind.is_detection()).sent
    }

    pub fn in_flight_count(&self) -> usize {
        self.network.agenda.len()
    }

    pub fn next_arrival(&self) -> Option<(Ms, &Packet)> {
        self.network.agenda.peek()
    }

    /// The messages in flight, each with its time of arrival.
    pub fn in_flight(&self) -> impl Iterator<Item = (Ms, &Packet)> {
        self.network.agenda.iter()
    }

    /// When a message in flight arrives, and the message.
    pub fn find(&self, id: MessageId) -> Option<(Ms, &Packet)> {
        self.in_flight().find(|(_, packet)| packet.id() == id)
    }

    /// What a message in flight carries.
    pub fn carried(&self, packet: &Packet) -> Vec<Value> {
        self.processes.shown(packet.kind, packet.payload)
    }

    /// About how much memory a clone takes.
    pub fn bytes(&self) -> usize {
        let beliefs = size_of_val(&*self.beliefs);
        size_of::<Self>() + 2 * beliefs + self.processes.bytes() + self.timers.bytes() + self.network.bytes()
    }
}
