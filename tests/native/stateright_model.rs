//! Our transitions as a Stateright model, for the cross-check and the benchmark.

use bully_lab::study::check::{Choice, Model, World};
use stateright::{Checker, Property};

struct Transitions(Model);

impl stateright::Model for Transitions {
    type State = World;
    type Action = Choice;

    fn init_states(&self) -> Vec<World> {
        vec![self.0.start().0]
    }

    fn actions(&self, world: &World, choices: &mut Vec<Choice>) {
        choices.extend(self.0.free_choices(world));
        self.0.add_fault_choices(world, choices);
    }

    fn next_state(&self, world: &World, choice: Choice) -> Option<World> {
        let mut next = world.clone();
        self.0.apply(&mut next, choice);
        Some(next)
    }

    /// Stateright stops once every property has an answer, so it gets one that never has.
    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::always("every state is visited", |_, _| true)]
    }
}

pub fn count_states(model: Model) -> u64 {
    stateright::Model::checker(Transitions(model)).threads(1).spawn_bfs().join().unique_state_count() as u64
}
