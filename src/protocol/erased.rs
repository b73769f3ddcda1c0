//! A protocol without its types, so that the simulator and the checker are compiled once.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::cost::{Election, Formula};
use super::{Belief, Effects, Input, Kind, PayloadId, Process, Protocol, Rank, Role, Rule, Spec};
use super::{Packet, Sending, TimerChange, Value};

/// All that can happen to a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stimulus {
    /// Time 0, with the leader that everyone begins with.
    Boot(Option<Rank>),
    Crash,
    Input(Input<PayloadId>),
}

pub trait Machine: Send + Sync {
    fn spec(&self) -> &Spec;
    fn formula(&self, election: &Election) -> Option<Formula>;
    /// `count` processes, all down.
    fn processes(self: Arc<Self>, count: usize) -> Box<dyn Processes>;
    fn numbering(self: Arc<Self>) -> Box<dyn Numbering>;
}

/// How far a batch got.
#[derive(Default)]
pub struct Delivery {
    pub count: usize,
    /// Of the last step.
    pub rule: Option<&'static Rule>,
}

/// The state of each process of one run, and the payloads in flight.
pub trait Processes {
    /// Returns the rule that fired. A crash fires none.
    fn step(
        &mut self,
        me: Rank,
        belief: &mut Belief,
        stimulus: Stimulus,
        out: &mut Effects,
    ) -> Option<&'static Rule>;
    /// Delivers a batch of packets, in one loop that is compiled for the protocol. It stops after a step
    /// that changes a belief or a timer, and before a packet that is doomed or whose receiver is down.
    fn deliver(&mut self, packets: &[Packet], beliefs: &mut [Belief], out: &mut Effects) -> Delivery;
    /// Whether the process would start an election if it were made to notice.
    fn heeds_notice(&self, me: Rank, belief: Belief) -> bool;
    /// Frees the payload of a message that was lost.
    fn release(&mut self, payload: PayloadId);
    fn shown(&self, kind: Kind, payload: PayloadId) -> Vec<Value>;
    fn subject(&self, payload: PayloadId) -> Option<Rank>;
    fn duplicate(&self) -> Box<dyn Processes>;
    /// About how much memory a duplicate takes.
    fn bytes(&self) -> usize;
}

impl Clone for Box<dyn Processes> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

/// Gives equal states, and equal payloads, one number. State 0 is that of a process that never ran.
pub trait Numbering: Send {
    /// Returns the number of the state afterwards.
    fn step(&mut self, me: Rank, state: u32, stimulus: Stimulus, out: &mut Effects) -> u32;
    fn belief(&self, state: u32) -> Belief;
    fn bytes(&self) -> usize;
}

impl<P: Protocol> Machine for P {
    fn spec(&self) -> &Spec {
        Protocol::spec(self)
    }

    fn formula(&self, election: &Election) -> Option<Formula> {
        Protocol::formula(self, election)
    }

    fn processes(self: Arc<Self>, count: usize) -> Box<dyn Processes> {
        let (states, payloads) = (vec![P::State::default(); count], vec![P::Payload::default()]);
        Box::new(Running { protocol: self, states, payloads, free: Vec::new(), outgoing: Vec::new() })
    }

    fn numbering(self: Arc<Self>) -> Box<dyn Numbering> {
        let states = [Default::default()].into_iter().collect();
        let payloads = [Default::default()].into_iter().collect();
        Box::new(Numbered { protocol: self, states, payloads, bytes: 0 })
    }
}

/// The one place that says what a boot, a crash and a recovery do to a process.
fn react<'a, P: Protocol>(
    protocol: &P,
    mut p: Process<P::State, P::Payload>,
    stimulus: Stimulus,
    payload: impl FnOnce(PayloadId) -> &'a P::Payload,
) -> Option<&'static Rule> {
    let input = match stimulus {
        Stimulus::Crash => {
            protocol.crash(p.state);
            p.effects.timers.push(TimerChange::CancelAll);
            p.believe(Belief::default());
            return None;
        }
        Stimulus::Boot(leader) => {
            p.accept(leader);
            Input::Boot
        }
        Stimulus::Input(Input::Recover) => {
            p.accept(None);
            Input::Recover
        }
        Stimulus::Input(input) => input.map(payload),
    };
    Some(protocol.step(&mut p, input))
}

impl<'a, State, Payload> Process<'a, State, Payload> {
    fn new(
        me: Rank,
        belief: &'a mut Belief,
        state: &'a mut State,
        effects: &'a mut Effects,
        payloads: &'a mut Vec<(usize, Payload)>,
    ) -> Self {
        Self { me, belief, state, step: 0, effects, payloads }
    }
}

struct Running<P: Protocol> {
    protocol: Arc<P>,
    /// By rank.
    states: Vec<P::State>,
    /// By `PayloadId`.
    payloads: Vec<P::Payload>,
    free: Vec<PayloadId>,
    outgoing: Vec<(usize, P::Payload)>,
}

impl<P: Protocol> Running<P> {
    /// Gives ids to the payloads of the step whose sendings begin at `first`.
    fn store_outgoing(&mut self, sendings: &mut [Sending], first: usize) {
        for (index, payload) in self.outgoing.drain(..) {
            let id = self.free.pop().unwrap_or_else(|| {
                self.payloads.push(P::Payload::default());
                PayloadId(self.payloads.len() as u32 - 1)
            });
            self.payloads[id.0 as usize] = payload;
            (sendings[index].payload, sendings[index].twin) = (id, (index - first) as u16);
        }
    }
}

impl<P: Protocol> Processes for Running<P> {
    fn step(
        &mut self,
        me: Rank,
        belief: &mut Belief,
        stimulus: Stimulus,
        out: &mut Effects,
    ) -> Option<&'static Rule> {
        let p = Process::new(me, belief, &mut self.states[usize::from(me)], out, &mut self.outgoing);
        let rule = react(&*self.protocol, p, stimulus, |id| &self.payloads[id.0 as usize]);
        self.store_outgoing(&mut out.sendings, 0);
        rule
    }

    fn deliver(&mut self, packets: &[Packet], beliefs: &mut [Belief], out: &mut Effects) -> Delivery {
        let mut delivery = Delivery::default();
        for packet @ &Packet { kind, from, to, payload, .. } in packets {
            let (belief, first) = (&mut beliefs[usize::from(to)], out.sendings.len());
            if packet.doom.is_some() || belief.role == Role::Down {
                break;
            }
            let (state, step) = (&mut self.states[usize::from(to)], delivery.count as u16);
            let mut p = Process { step, ..Process::new(to, belief, state, out, &mut self.outgoing) };
            let input = Input::Message { kind, from, payload: &self.payloads[payload.0 as usize] };
            delivery = Delivery { count: delivery.count + 1, rule: Some(self.protocol.step(&mut p, input)) };
            if size_of::<P::Payload>() > 0 {
                self.store_outgoing(&mut out.sendings, first);
                self.release(payload);
            }
            if out.earlier_belief.is_some() || !out.timers.is_empty() {
                break;
            }
        }
        delivery
    }

    fn heeds_notice(&self, me: Rank, mut belief: Belief) -> bool {
        let (mut state, mut effects, mut outgoing) =
            (self.states[usize::from(me)].clone(), Effects::default(), Vec::new());
        let mut p = Process::new(me, &mut belief, &mut state, &mut effects, &mut outgoing);
        p.role() != Role::Down && self.protocol.step(&mut p, Input::Notice).starts
    }

    fn release(&mut self, payload: PayloadId) {
        if payload != PayloadId::NOTHING {
            self.free.push(payload);
        }
    }

    fn shown(&self, kind: Kind, payload: PayloadId) -> Vec<Value> {
        self.protocol.shown(kind, &self.payloads[payload.0 as usize])
    }

    fn subject(&self, payload: PayloadId) -> Option<Rank> {
        self.protocol.subject(&self.payloads[payload.0 as usize])
    }

    fn duplicate(&self) -> Box<dyn Processes> {
        Box::new(Self {
            protocol: Arc::clone(&self.protocol),
            states: self.states.clone(),
            payloads: self.payloads.clone(),
            free: self.free.clone(),
            outgoing: Vec::new(),
        })
    }

    fn bytes(&self) -> usize {
        self.states.iter().map(weight).sum::<usize>()
            + size_of_val(&*self.payloads)
            + size_of_val(&*self.free)
    }
}

struct Numbered<P: Protocol> {
    protocol: Arc<P>,
    states: IndexSet<(Belief, P::State), FixedState>,
    payloads: IndexSet<P::Payload, FixedState>,
    bytes: usize,
}

fn number<T: Hash + Eq>(table: &mut IndexSet<T, FixedState>, value: T, bytes: &mut usize) -> u32 {
    /// An entry's hash and index, and the room that tables keep for growing.
    const OVERHEAD: usize = 48;
    let (index, is_new) = table.insert_full(value);
    if is_new {
        *bytes += weight(&table[index]) + size_of::<T>() + OVERHEAD;
    }
    index as u32
}

impl<P: Protocol> Numbering for Numbered<P> {
    fn step(&mut self, me: Rank, state: u32, stimulus: Stimulus, out: &mut Effects) -> u32 {
        let ((mut belief, mut state), mut outgoing) = (self.states[state as usize].clone(), Vec::new());
        let p = Process::new(me, &mut belief, &mut state, out, &mut outgoing);
        react(&*self.protocol, p, stimulus, |id| &self.payloads[id.0 as usize]);
        for (index, payload) in outgoing {
            out.sendings[index].payload = PayloadId(number(&mut self.payloads, payload, &mut self.bytes));
        }
        number(&mut self.states, (belief, state), &mut self.bytes)
    }

    fn belief(&self, state: u32) -> Belief {
        self.states[state as usize].0
    }

    fn bytes(&self) -> usize {
        self.bytes
    }
}

/// About how much memory a value takes. Hashing visits all that it owns, so no protocol has to say.
fn weight<T: Hash>(value: &T) -> usize {
    struct Scale(usize);

    impl Hasher for Scale {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }

    let mut scale = Scale(0);
    value.hash(&mut scale);
    // Twice, for padding and spare capacity.
    size_of::<T>() + 2 * scale.0
}
