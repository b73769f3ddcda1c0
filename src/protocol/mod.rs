//! The interface between an algorithm and everything else. A protocol sees one process and one input.
//! It does not know the time, draws no number, and cannot see another process.

pub mod cost;
mod definition;
mod erased;
mod packet;
mod process;
mod ring;
mod spec;
mod vocabulary;

use std::hash::Hash;

pub use definition::{
    Aim, Challenge, Definition, Detector, Preset, Recipe, Rules, Setting, Setup, Switch, Timing, Topology,
    Twist,
};
pub use erased::{Delivery, Machine, Numbering, Processes, Stimulus};
pub use packet::{Loss, MessageId, Packet};
pub use process::{Effects, Input, PayloadId, Process, Sending, TimerChange};
pub use ring::Ring;
pub use spec::{Audience, Caveats, KindSpec, Line, Spec, TimerSpec};
pub use vocabulary::{Belief, Class, Kind, Label, Rank, Role, Rule, TimerId};

pub trait Protocol: Send + Sync + 'static {
    /// What a process remembers besides its role and its leader.
    type State: Clone + Default + Eq + Hash + Send;
    /// What a message carries besides its kind. The default stands for nothing.
    type Payload: Clone + Default + Eq + Hash + Send;

    fn spec(&self) -> &Spec;

    /// Gives one input to a live process, and returns the rule that fired.
    fn step(
        &self,
        p: &mut Process<Self::State, Self::Payload>,
        input: Input<&Self::Payload>,
    ) -> &'static Rule;

    /// Leaves what survives a crash.
    fn crash(&self, state: &mut Self::State) {
        *state = Self::State::default();
    }

    /// What pictures and logs show of a payload.
    fn shown(&self, _kind: Kind, _payload: &Self::Payload) -> Vec<Value> {
        Vec::new()
    }

    /// The process that a message is about, for the narration.
    fn subject(&self, _payload: &Self::Payload) -> Option<Rank> {
        None
    }

    /// The textbook's message counts for this election, if it has any.
    fn formula(&self, _election: &cost::Election) -> Option<cost::Formula> {
        None
    }
}

/// A piece of a payload, for a reader.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Processes(Vec<Rank>),
    Text(String),
}
