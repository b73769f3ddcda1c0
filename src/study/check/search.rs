//! Visits every state, in order of the faults that it takes to get there, so the first violation
//! found has the fewest. Within one number of faults the search is depth first and tracks strongly
//! connected components (Couvreur's method): `convergence` fails exactly when one of them has a
//! cycle through a state that has not converged. A stuck state is such a cycle of length one.

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use indexmap::IndexMap;

use super::Violation;
use super::meter::{Budget, Meter, Watch};
use super::model::{Broken, Choice, Model};
use super::store::{Key, Seen, Store};
use super::witness::{Lead, Witness};
use super::world::World;
use crate::names::Named;
use crate::sim::Property;

pub(super) struct Findings {
    pub states: u64,
    pub spent: Option<Budget>,
    pub violations: IndexMap<Property, Violation>,
}

struct Frame {
    /// Its place in `Search::open`.
    place: u32,
    /// Where its successors begin in `Search::pending`.
    successors: usize,
}

/// The first state of a component that is still growing.
struct Root {
    place: u32,
    unconverged: Option<Key>,
}

struct Search<'a> {
    model: &'a mut Model,
    meter: Meter<'a>,
    store: Store,
    violations: IndexMap<Property, Violation>,
    seen: Seen,
    /// This layer's states in order of discovery, if another layer is to start from them.
    layer: Option<Vec<Key>>,
    earlier_layer_bytes: usize,
    last_fault: Option<(Key, Choice)>,
    frames: Vec<Frame>,
    pending: Vec<Key>,
    roots: Vec<Root>,
    /// The states whose component is not finished.
    open: Vec<Key>,
    places: HashMap<Key, u32, FixedState>,
    world: World,
    next: World,
}

pub(super) fn run(model: &mut Model, watch: Watch) -> Findings {
    let (frames, pending, roots, open, places, world, next, store, violations) = Default::default();
    let most_faults = model.bounds.faults;
    let mut search = Search {
        meter: Meter::new(model.bounds.memory_mb, watch),
        model,
        store,
        violations,
        seen: Seen::new(),
        layer: (most_faults > 0).then(Vec::new),
        earlier_layer_bytes: 0,
        last_fault: None,
        frames,
        pending,
        roots,
        open,
        places,
        world,
        next,
    };
    let (mut start, broken) = search.model.start();
    search.notice(broken);
    let key = search.store.key(&mut start);
    search.explore(key);
    for faults in 1..=most_faults {
        search.add_fault(faults < most_faults);
    }
    Findings { states: search.meter.states, spent: search.meter.spent, violations: search.violations }
}

impl Search<'_> {
    fn is_open(&self, property: Property) -> bool {
        self.meter.spent.is_none()
            && self.model.promises(property)
            && !self.violations.contains_key(&property)
    }

    fn is_over(&self) -> bool {
        self.meter.spent.is_some()
            || (self.violations.len() > 1 && !Property::all().iter().any(|&it| self.is_open(it)))
    }

    /// Explores what one more fault leads to from each state of the last layer.
    fn add_fault(&mut self, keep_layer: bool) {
        let mut before = std::mem::replace(&mut self.layer, keep_layer.then(Vec::new)).unwrap_or_default();
        before.shrink_to_fit();
        (self.seen, self.earlier_layer_bytes) = (Seen::new(), size_of_val(before.as_slice()));
        let (mut world, mut choices) = (World::default(), Vec::new());
        for key in before {
            self.store.load(key, &mut world);
            self.model.add_fault_choices(&world, &mut choices);
            for choice in choices.drain(..) {
                if self.is_over() {
                    return;
                }
                self.last_fault = Some((key, choice));
                self.next.copy_from(&world);
                let after = self.take(choice);
                self.explore(after);
            }
        }
    }

    /// Applies `choice` to `self.next`.
    fn take(&mut self, choice: Choice) -> Key {
        let broken = self.model.apply(&mut self.next, choice);
        if broken != Broken::default() {
            self.notice(broken);
        }
        if self.meter.add(self.next.effort()) {
            let bytes = self.own_bytes() + self.store.bytes() + self.model.reactions.bytes();
            self.meter.look(bytes, self.store.is_full());
        }
        self.store.key(&mut self.next)
    }

    fn notice(&mut self, broken: Broken) {
        for &property in Property::all().iter().filter(|&&property| broken.has(property)) {
            self.prove(property, None);
        }
    }

    /// At once, so that a search which runs out later has its counterexamples, made within the budgets.
    fn prove(&mut self, property: Property, unconverged: Option<Key>) {
        if self.is_open(property) {
            let (held_bytes, lead) =
                (self.own_bytes(), Lead { property, last_fault: self.last_fault, unconverged });
            let witness = Witness {
                model: self.model,
                store: &mut self.store,
                seen: &self.seen,
                meter: &mut self.meter,
                held_bytes,
            };
            self.violations.extend(witness.follow(lead).map(|violation| (property, violation)));
        }
    }

    fn explore(&mut self, start: Key) {
        self.reach(start);
        while let Some(&Frame { place, successors }) = self.frames.last().filter(|_| !self.is_over()) {
            if self.pending.len() > successors {
                let key = self.pending.pop().unwrap_or_default();
                self.reach(key);
                continue;
            }
            self.frames.pop();
            if self.roots.pop_if(|root| root.place == place).is_some() {
                for key in self.open.drain(place as usize..) {
                    self.places.remove(&key);
                }
            }
        }
    }

    fn reach(&mut self, key: Key) {
        if self.seen.insert(key) {
            self.enter(key);
        } else if let Some(&place) = self.places.get(&key) {
            self.close_cycle(place);
        }
    }

    fn enter(&mut self, key: Key) {
        self.meter.states += 1;
        if let Some(layer) = &mut self.layer {
            layer.push(key);
        }
        self.store.load(key, &mut self.world);
        let place = self.open.len() as u32;
        self.open.push(key);
        self.places.insert(key, place);
        self.roots.push(Root { place, unconverged: (!self.model.has_converged(&self.world)).then_some(key) });
        self.frames.push(Frame { place, successors: self.pending.len() });
        for (left, &choice) in self.model.free_choices(&self.world).iter().enumerate().rev() {
            if left > 0 {
                self.next.copy_from(&self.world)
            } else {
                std::mem::swap(&mut self.next, &mut self.world)
            }
            let successor = self.take(choice);
            self.pending.push(successor);
        }
    }

    /// Merges every component from the one that holds `place` onwards.
    fn close_cycle(&mut self, place: u32) {
        let mut unconverged = None;
        while let Some(root) = self.roots.pop_if(|root| root.place > place) {
            unconverged = root.unconverged.or(unconverged);
        }
        let Some(root) = self.roots.last_mut() else { return };
        root.unconverged = root.unconverged.or(unconverged);
        if let Some(key) = root.unconverged {
            self.prove(Property::Convergence, Some(key));
        }
    }

    fn own_bytes(&self) -> usize {
        let lists =
            self.layer.as_ref().map_or(0, Vec::capacity) + self.pending.capacity() + self.open.capacity();
        let stacks = size_of::<Frame>() * self.frames.capacity() + size_of::<Root>() * self.roots.capacity();
        // A table that grows is there twice for a moment.
        let tables = self.seen.bytes() + 2 * self.places.allocation_size();
        size_of::<Key>() * lists + stacks + tables + self.earlier_layer_bytes
    }
}
