//! Our transitions as a Stateright model, for the cross-check and the benchmark.

use bully_lab::study::check::{Choice, Model, World};
use stateright::{Checker, Property};

/// Stateright shares its model between threads, and ours learns as it goes.
struct Transitions(std::sync::Mutex<Model>);

impl stateright::Model for Transitions {
    type State = World;
    type Action = Choice;

    fn init_states(&self) -> Vec<World> {
        vec![self.0.lock().unwrap().start().0]
    }

    fn actions(&self, world: &World, choices: &mut Vec<Choice>) {
        let mut model = self.0.lock().unwrap();
        choices.extend(model.free_choices(world));
        model.add_fault_choices(world, choices);
    }

    fn next_state(&self, world: &World, choice: Choice) -> Option<World> {
        let mut next = world.clone();
        self.0.lock().unwrap().apply(&mut next, choice);
        Some(next)
    }

    /// Stateright stops once every property has an answer, so it gets one that never has.
    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::always("every state is visited", |_, _| true)]
    }
}

pub fn count_states(model: Model) -> u64 {
    stateright::Model::checker(Transitions(model.into())).threads(1).spawn_bfs().join().unique_state_count()
        as u64
}
