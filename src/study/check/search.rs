//! Visits every state, in order of the faults that it takes to get there, so the first violation
//! found has the fewest. Within one number of faults the search is depth first and tracks strongly
//! connected components (Couvreur's method): `convergence` fails exactly when one of them has a
//! cycle through a state that has not converged. A stuck state is such a cycle of length one.

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::model::{Broken, Choice, Model};
use super::store::{Key, Seen, Store};
use super::world::{Notes, World};
use super::{Budget, Watch};
use crate::sim::Property;

/// Where a violation was met.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    /// The state before the last fault, and that fault.
    pub last_fault: Option<(Key, Choice)>,
    /// For `convergence`: a state on the cycle that has not converged.
    pub unconverged: Option<Key>,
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

pub(super) struct Search<'a> {
    pub model: &'a Model,
    pub store: Store,
    pub states: u64,
    /// By property.
    pub leads: [Option<Lead>; 3],
    pub spent: Option<Budget>,
    watch: Watch<'a>,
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
    /// The work since the budgets were last looked at.
    effort: usize,
}

impl<'a> Search<'a> {
    pub fn run(model: &'a Model, watch: Watch<'a>) -> Self {
        let (frames, pending, roots, open, places, world, next, store) = Default::default();
        let (seen, leads) = (Seen::new(), [None; 3]);
        let mut search = Self {
            model,
            store,
            states: 0,
            leads,
            spent: None,
            watch,
            seen,
            layer: None,
            earlier_layer_bytes: 0,
            last_fault: None,
            frames,
            pending,
            roots,
            open,
            places,
            world,
            next,
            effort: 0,
        };
        search.layer = (model.bounds.faults > 0).then(Vec::new);
        let (mut start, broken) = model.start();
        search.notice(broken);
        let key = search.store.key(&mut start);
        search.explore(key);
        for faults in 1..=model.bounds.faults {
            search.add_fault(faults < model.bounds.faults);
        }
        (search.seen, search.layer) = (Seen::new(), None);
        search
    }

    fn is_over(&self) -> bool {
        self.spent.is_some() || self.leads.iter().all(Option::is_some)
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
    #[inline(always)]
    fn take(&mut self, choice: Choice) -> Key {
        let broken = self.model.apply(&mut self.next, choice);
        if broken.any() {
            self.notice(broken);
        }
        self.effort += 1 + self.next.flights.len() / 8;
        if self.effort > 1 << 14 {
            self.check_budgets();
        }
        self.store.key(&mut self.next)
    }

    fn notice(&mut self, broken: Broken) {
        for property in [Property::OneLeader, Property::Agreement].into_iter().filter(|&it| broken.has(it)) {
            self.leads[property as usize]
                .get_or_insert(Lead { last_fault: self.last_fault, unconverged: None });
        }
    }

    fn explore(&mut self, start: Key) {
        self.reach(start);
        while let Some(&Frame { place, successors }) = self.frames.last().filter(|_| self.spent.is_none()) {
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

    #[inline(always)]
    fn reach(&mut self, key: Key) {
        if self.seen.insert(key) {
            self.enter(key);
        } else if let Some(&place) = self.places.get(&key) {
            self.close_cycle(place);
        }
    }

    fn enter(&mut self, key: Key) {
        self.states += 1;
        self.layer.iter_mut().for_each(|layer| layer.push(key));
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
        if root.unconverged.is_some() && self.model.ends_whole() {
            let lead = Lead { last_fault: self.last_fault, unconverged: root.unconverged };
            self.leads[Property::Convergence as usize].get_or_insert(lead);
        }
    }

    fn check_budgets(&mut self) {
        self.effort = 0;
        let lists =
            self.layer.as_ref().map_or(0, Vec::capacity) + self.pending.capacity() + self.open.capacity();
        let stacks = size_of::<Frame>() * self.frames.capacity() + size_of::<Root>() * self.roots.capacity();
        let tables = self.store.bytes() + self.seen.bytes() + self.places.allocation_size();
        let notes = self.model.notes.len();
        let bytes = tables + stacks + 8 * lists + self.earlier_layer_bytes + 256 * notes;
        if bytes >> 20 >= self.model.bounds.memory_mb as usize || self.store.is_full() || notes > Notes::MOST
        {
            self.spent = Some(Budget::Memory);
        } else if !(self.watch)(self.states) {
            self.spent = Some(Budget::Time);
        }
    }
}
