//! What is done to a run from outside: scripted events, and the random ones of `chaos`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::network::CHAOS_DRAWS;
use super::{Plan, Record, Sim, Sink, What, meaning};
use crate::protocol::{Rank, Role};
use crate::random::{Random, draw};
use crate::scenario::{Action, Ms};

/// An event, with ranks for ids.
#[derive(Clone, Debug)]
pub struct Fault {
    pub action: Action,
    pub process: Rank,
    /// The far end of a cut, or how many messages of an announcement get out.
    pub other: u16,
    pub(super) groups: Vec<Vec<Rank>>,
}

impl Fault {
    fn on(action: Action, process: Rank) -> Self {
        Self { action, process, other: process, groups: Vec::new() }
    }
}

#[derive(Clone, Default)]
pub(super) struct Faults {
    /// The scripted events that have happened.
    cursor: usize,
    /// The time of the last fault.
    pub last_at: Ms,
    pub has_healed: bool,
    chaos_at: Option<Ms>,
    /// Processes that will crash while announcing, each with the messages that it may still send.
    fuses: BTreeMap<Rank, u16>,
    /// The process whose announcement has just been cut short. Its crash is the next event.
    blown: Option<Rank>,
}

impl Faults {
    /// `Ms::MAX` when none is left.
    pub fn next_at(&self, plan: &Plan, now: Ms) -> Ms {
        let scripted = plan.scenario.events.get(self.cursor).map_or(Ms::MAX, |event| event.at);
        if self.is_interrupting() { now } else { scripted.min(self.chaos_at.unwrap_or(Ms::MAX)) }
    }

    /// How many deliveries and timeouts of the millisecond `now` come before its next fault.
    pub fn handled_before_next(&self, plan: &Plan, now: Ms) -> u32 {
        if self.is_interrupting() || self.chaos_at == Some(now) {
            return 0;
        }
        plan.scenario
            .events
            .get(self.cursor)
            .filter(|event| event.at == now)
            .map_or(u32::MAX, |event| event.after)
    }

    /// Whether any step may be followed by a crash.
    pub fn may_interrupt(&self) -> bool {
        !self.fuses.is_empty()
    }

    fn is_interrupting(&self) -> bool {
        self.blown.is_some()
    }

    /// Leaves in `audience` those whom an announcement reaches before its sender crashes.
    pub fn cut_short(&mut self, sender: Rank, audience: &mut Range<Rank>) {
        if let Some(left) = self.fuses.get_mut(&sender).filter(|_| audience.start < audience.end) {
            let reached = (*left).min(audience.end - audience.start);
            (*left, audience.end, self.blown) = (*left - reached, audience.start + reached, Some(sender));
        }
    }
}

impl Sim {
    /// The scripted events that have happened.
    pub fn script_cursor(&self) -> usize {
        self.faults.cursor
    }

    pub fn is_chaotic(&self) -> bool {
        self.faults.chaos_at.is_some()
    }

    pub fn will_crash_announcing(&self, rank: Rank) -> bool {
        self.faults.fuses.contains_key(&rank)
    }

    pub fn has_faults_ahead(&self) -> bool {
        self.faults.next_at(&self.plan, self.now) != Ms::MAX
    }

    /// Runs the fault that is due.
    pub(super) fn strike(&mut self, sink: &mut Sink) {
        let plan = Rc::clone(&self.plan);
        let fault = if let Some(rank) = self.faults.blown.take() {
            &Fault::on(Action::Crash, rank)
        } else if self.faults.chaos_at == Some(self.now) {
            &self.random_fault()
        } else {
            self.faults.cursor += 1;
            &plan.script[self.faults.cursor - 1]
        };
        self.steps += 1;
        self.faults_now += 1;
        self.faults.last_at = self.now;
        self.faults.has_healed |= fault.action == Action::Heal && !self.links().is_whole();

        let Fault { action, process, mut other, .. } = *fault;
        let before = self.belief(process);
        let rule = meaning::stimulus(action, before.role).and_then(|stimulus| self.give(process, stimulus));
        self.network.links.apply(fault, plan.ids.len());
        match action {
            Action::Notice if rule.is_some() => other = before.leader.unwrap_or(process),
            Action::Crash => _ = self.faults.fuses.remove(&process),
            Action::CrashAnnouncing if before.role != Role::Down => {
                _ = self.faults.fuses.insert(process, other)
            }
            Action::Chaos => self.faults.chaos_at = Some(self.now + 2 * plan.hop_ms()),
            Action::Calm => self.faults.chaos_at = None,
            Action::Partition | Action::Heal => other = self.links().group_count(),
            _ => {}
        }
        let news = self.judge();
        if let Some(records) = sink {
            records.push(Record {
                other,
                rule,
                ..self.record(What::Fault(action), process, before.role, news)
            });
        }
    }

    /// Breaks something or mends something, and sets the time of the next such fault.
    fn random_fault(&mut self) -> Fault {
        let (mut random, hop) = (Random::new(draw(self.network.draws, CHAOS_DRAWS)), self.plan.hop_ms());
        self.faults.chaos_at = Some(self.now + random.between(5 * hop, 20 * hop));
        let (down, mut live): (Vec<Rank>, Vec<Rank>) =
            self.plan.ranks().partition(|&rank| self.belief(rank).role == Role::Down);
        if !self.links().is_whole() && random.one_in(2) {
            Fault::on(Action::Heal, 0)
        } else if !down.is_empty() && (down.len() >= live.len() || random.one_in(2)) {
            Fault::on(Action::Recover, random.pick(&down))
        } else if live.len() > 2 && random.one_in(4) {
            random.shuffle(&mut live);
            live.truncate(live.len() / 2);
            Fault { groups: vec![live], ..Fault::on(Action::Partition, 0) }
        } else {
            let victim = if random.one_in(3) { random.pick(&live) } else { live[live.len() - 1] };
            Fault::on(Action::Crash, victim)
        }
    }
}
