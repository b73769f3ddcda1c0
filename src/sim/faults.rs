//! What is done to a run from outside: scripted events, and the random ones of `chaos`.

use super::network::CHAOS_DRAWS;
use super::{Plan, Record, Sim, Sink, What};
use crate::protocol::{Input, Protocol, Rank, Role, State};
use crate::random::{Random, draw};
use crate::scenario::{Action, Event, Id, Ms};

/// An event, with ranks for ids.
#[derive(Clone, Debug)]
pub struct Fault {
    pub action: Action,
    pub process: Rank,
    /// The far end of a cut, or the number of COORDINATORs that get out.
    pub other: u16,
    groups: Vec<Vec<Rank>>,
}

impl Fault {
    pub fn on(action: Action, process: Rank) -> Self {
        Self { action, process, other: process, groups: Vec::new() }
    }

    pub(super) fn of(event: &Event, rank: &dyn Fn(Id) -> Rank, protocol: &Protocol) -> Self {
        let process = event.process.or(event.from).map_or(0, rank);
        let sends = event.sends.map_or(protocol.announcements(process) / 2, |sends| sends.min(0xffff) as u16);
        let group = |ids: &Vec<Id>| ids.iter().map(|&id| rank(id)).collect();
        let groups = event.groups.iter().flatten().map(group).collect();
        Self { action: event.action, process, other: event.to.map_or(sends, rank), groups }
    }
}

/// Which links work.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Links {
    /// Each process's group, numbered from 0; empty without a partition.
    groups: Box<[u16]>,
    /// Ascending, the sender in the upper half.
    cuts: Vec<u32>,
}

impl Links {
    #[inline(always)]
    pub fn blocks(&self, from: Rank, to: Rank) -> bool {
        let apart = !self.groups.is_empty() && self.groups[usize::from(from)] != self.groups[usize::from(to)];
        apart || (!self.cuts.is_empty() && self.is_cut(from, to))
    }

    #[inline(never)]
    fn is_cut(&self, from: Rank, to: Rank) -> bool {
        self.cuts.binary_search(&(u32::from(from) << 16 | u32::from(to))).is_ok()
    }

    #[inline(always)]
    pub fn is_whole(&self) -> bool {
        self.groups.is_empty() && self.cuts.is_empty()
    }

    pub fn group(&self, rank: Rank) -> Option<u16> {
        self.groups.get(usize::from(rank)).copied()
    }

    pub fn group_count(&self) -> u16 {
        self.groups.iter().max().map_or(1, |last| last + 1)
    }

    pub fn cuts(&self) -> impl Iterator<Item = (Rank, Rank)> {
        self.cuts.iter().map(|&cut| ((cut >> 16) as Rank, cut as Rank))
    }

    /// Faults that are not about links change nothing.
    pub fn apply(&mut self, fault: &Fault, process_count: usize) {
        match fault.action {
            Action::Heal => *self = Self::default(),
            Action::Cut => {
                let cut = u32::from(fault.process) << 16 | u32::from(fault.other);
                if let Err(index) = self.cuts.binary_search(&cut) {
                    self.cuts.insert(index, cut);
                }
            }
            Action::Partition => {
                let named = fault.groups.iter().filter(|group| !group.is_empty());
                self.groups = vec![named.clone().count() as u16; process_count].into();
                for (number, group) in (0..).zip(named) {
                    group.iter().for_each(|&rank| self.groups[usize::from(rank)] = number);
                }
                if self.group_count() == 1 {
                    self.groups = Box::default();
                }
            }
            _ => {}
        }
    }

    pub(super) fn bytes(&self) -> usize {
        2 * self.groups.len() + 4 * self.cuts.len()
    }
}

#[derive(Clone, Default)]
pub(super) struct Faults {
    /// The scripted events that have happened.
    pub cursor: usize,
    /// The time of the last fault.
    pub last_at: Ms,
    pub chaos_at: Option<Ms>,
    /// Processes that will crash while announcing, each with the COORDINATORs that it may still send.
    fuses: Vec<(Rank, u16)>,
    /// The process whose announcement has just been cut short. Its crash is the next event.
    blown: Option<Rank>,
}

impl Faults {
    /// `Ms::MAX` when none is left.
    #[inline(always)]
    pub fn next_at(&self, plan: &Plan, now: Ms) -> Ms {
        let scripted = plan.scenario.events.get(self.cursor).map_or(Ms::MAX, |event| event.at);
        if self.is_interrupting() { now } else { scripted.min(self.chaos_at.unwrap_or(Ms::MAX)) }
    }

    /// How many deliveries and timeouts of the millisecond `now` come before its next fault.
    #[inline(always)]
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

    #[inline(always)]
    pub fn is_interrupting(&self) -> bool {
        self.blown.is_some()
    }

    /// Whether any delivery may be followed by a crash.
    #[inline(always)]
    pub fn may_interrupt(&self) -> bool {
        !self.fuses.is_empty()
    }

    #[inline(always)]
    pub fn lets_announce(&mut self, sender: Rank) -> bool {
        !self.may_interrupt() || self.burn_fuse(sender)
    }

    #[inline(never)]
    fn burn_fuse(&mut self, sender: Rank) -> bool {
        let Some((_, left)) = self.fuses.iter_mut().find(|(rank, _)| *rank == sender) else { return true };
        self.blown = Some(sender);
        std::mem::replace(left, left.saturating_sub(1)) > 0
    }
}

impl Sim {
    /// The scripted events that have happened.
    pub fn script_cursor(&self) -> usize {
        self.host.faults.cursor
    }

    pub fn is_chaotic(&self) -> bool {
        self.host.faults.chaos_at.is_some()
    }

    pub fn will_crash_announcing(&self, rank: Rank) -> bool {
        self.host.faults.fuses.iter().any(|fuse| fuse.0 == rank)
    }

    pub fn has_faults_ahead(&self) -> bool {
        self.host.faults.next_at(&self.host.plan, self.host.now) != Ms::MAX
    }

    /// Runs the fault that is due.
    pub(super) fn strike(&mut self, plan: &Plan, sink: &mut Sink) {
        let fault = if let Some(rank) = self.host.faults.blown.take() {
            &Fault::on(Action::Crash, rank)
        } else if self.host.faults.chaos_at == Some(self.host.now) {
            &self.random_fault(plan)
        } else {
            self.host.faults.cursor += 1;
            &plan.script[self.host.faults.cursor - 1]
        };
        self.host.steps += 1;
        self.faults_now += 1;
        self.host.faults.last_at = self.host.now;
        let Fault { action, process, mut other, .. } = *fault;
        let State { role: was, leader, .. } = *self.state(process);
        let mut rule = None;
        match (action, was) {
            (Action::Recover, Role::Down) => rule = Some(self.give(plan, process, Input::Recover)),
            (Action::Notice | Action::Crash | Action::CrashAnnouncing, Role::Down) | (Action::Recover, _) => {
            }
            (Action::Notice, _) => {
                other = leader.unwrap_or(process);
                rule = Some(self.give(plan, process, Input::Notice));
            }
            (Action::Crash, _) => {
                self.states[usize::from(process)] = State::default();
                self.host.timers.clear(process);
                self.host.faults.fuses.retain(|fuse| fuse.0 != process);
                self.host.census.update((was, leader), (Role::Down, None), self.host.now);
            }
            (Action::CrashAnnouncing, _) => {
                self.host.faults.fuses.retain(|fuse| fuse.0 != process);
                self.host.faults.fuses.push((process, other));
            }
            (Action::Chaos, _) => self.host.faults.chaos_at = Some(self.host.now + 2 * plan.hop_ms()),
            (Action::Calm, _) => self.host.faults.chaos_at = None,
            (Action::Cut, _) => self.host.network.links.apply(fault, plan.ids.len()),
            (Action::Partition | Action::Heal, _) => {
                self.host.network.links.apply(fault, plan.ids.len());
                other = self.links().group_count();
            }
        }
        let news = self.host.judge();
        if let Some(records) = sink {
            records.push(Record { other, rule, ..self.record(What::Fault(action), process, was, news) });
        }
    }

    /// Breaks something or mends something, and sets the time of the next such fault.
    fn random_fault(&mut self, plan: &Plan) -> Fault {
        let mut random = Random::new(draw(self.host.network.draws, CHAOS_DRAWS));
        self.host.faults.chaos_at =
            Some(self.host.now + random.between(5 * plan.hop_ms(), 20 * plan.hop_ms()));
        let (down, mut live): (Vec<Rank>, Vec<Rank>) =
            plan.ranks().partition(|&rank| self.state(rank).role == Role::Down);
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
