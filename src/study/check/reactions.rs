//! What each state of a process does with each input. The protocol is asked once, and the answer is
//! kept, so a search is as fast whatever the protocol costs.

use std::ops::Range;
use std::sync::Arc;

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use indexmap::IndexSet;

use crate::protocol::TimerId;
use crate::protocol::{
    Belief, Effects, Input, Kind, Numbering, PayloadId, Rank, Sending, Stimulus, TimerChange,
};
use crate::scenario::{Action, Span};
use crate::sim::{Fate, Plan, meaning};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Message {
    pub kind: Kind,
    pub from: Rank,
    pub to: Rank,
    pub latency: Span,
    /// Set if the scenario names it.
    pub fate: Option<Fate>,
    payload: PayloadId,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Cause {
    /// The message with this number arrives.
    Arrival(u32),
    Timer(Rank, TimerId),
    /// One that does something to a process in its present role.
    Fault(Rank, Action),
    Boot(Rank),
}

#[derive(Clone)]
pub(super) struct Reaction {
    pub state: u32,
    /// In `Reactions::sent`.
    pub sent: Range<u32>,
    /// In `Reactions::timer_changes`.
    pub timer_changes: Range<u32>,
}

pub(super) struct Reactions {
    numbering: Box<dyn Numbering>,
    /// By the number of the state.
    beliefs: Vec<Belief>,
    messages: IndexSet<Message, FixedState>,
    known: HashMap<(u32, Cause), Reaction, FixedState>,
    pub sent: Vec<u32>,
    pub timer_changes: Vec<TimerChange>,
}

impl Reactions {
    pub fn new(plan: &Plan) -> Self {
        let numbering = Arc::clone(&plan.machine).numbering();
        let (messages, known, sent, timer_changes) = Default::default();
        Self { beliefs: vec![numbering.belief(0)], numbering, messages, known, sent, timer_changes }
    }

    pub fn belief(&self, state: u32) -> Belief {
        self.beliefs[state as usize]
    }

    pub fn message(&self, number: u32) -> &Message {
        &self.messages[number as usize]
    }

    pub fn number(&mut self, message: Message) -> u32 {
        self.messages.insert_full(message).0 as u32
    }

    pub fn to(&mut self, plan: &Plan, state: u32, cause: Cause) -> Reaction {
        self.known.get(&(state, cause)).cloned().unwrap_or_else(|| self.learn(plan, state, cause))
    }

    fn learn(&mut self, plan: &Plan, before: u32, cause: Cause) -> Reaction {
        let (me, stimulus) = match cause {
            Cause::Arrival(number) => {
                let &Message { kind, from, to, payload, .. } = self.message(number);
                (to, Stimulus::Input(Input::Message { kind, from, payload }))
            }
            Cause::Timer(rank, timer) => (rank, Stimulus::Input(Input::Timer(timer))),
            Cause::Fault(rank, action) => {
                (rank, meaning::stimulus(action, self.belief(before).role).expect("the caller has asked"))
            }
            Cause::Boot(rank) => (rank, Stimulus::Boot(plan.leader)),
        };
        let mut effects = Effects::default();
        let state = self.numbering.step(me, before, stimulus, &mut effects);
        if state as usize == self.beliefs.len() {
            self.beliefs.push(self.numbering.belief(state));
        }
        let (first_sent, first_change) = (self.sent.len() as u32, self.timer_changes.len() as u32);
        for Sending { kind, to, payload, .. } in effects.sendings {
            for to in to {
                let number = self.number(Message {
                    kind,
                    from: me,
                    to,
                    latency: plan.latency(me, to),
                    fate: None,
                    payload,
                });
                self.sent.push(number);
            }
        }
        self.timer_changes.extend(effects.timers);
        let (sent, timer_changes) =
            (first_sent..self.sent.len() as u32, first_change..self.timer_changes.len() as u32);
        self.known.entry((before, cause)).or_insert(Reaction { state, sent, timer_changes }).clone()
    }

    pub fn bytes(&self) -> usize {
        let lists =
            size_of_val(&*self.beliefs) + size_of_val(&*self.sent) + size_of_val(&*self.timer_changes);
        // A table that grows is there twice for a moment.
        let tables = 2 * self.known.allocation_size() + self.messages.capacity() * 2 * size_of::<Message>();
        self.numbering.bytes() + lists + tables
    }
}
