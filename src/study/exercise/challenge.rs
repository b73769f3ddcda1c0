//! Exercises that ask for an action. The engine judges whatever the student did.

use crate::algorithms::Algorithm;
use crate::phrase::{Phrase, phrase};
use crate::protocol::{Aim, Detector};
use crate::random::Random;
use crate::scenario::{Action, Event, Id, Scenario};
use crate::sim::{self, Convergence};

#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    pub scenario: Scenario,
    aim: Aim,
    /// Who is to be crowned.
    favourite: Id,
    /// One fault that succeeds.
    pub solution: Event,
}

impl Challenge {
    /// The algorithm's recipe must have a challenge.
    pub fn new(algorithm: Algorithm, random: &mut Random) -> Self {
        let count = random.between(4, 6);
        let mut scenario = Scenario { algorithm, detector: Some(Detector::Manual), ..Scenario::of(count) };
        scenario.events.push(Event::on(0, Action::Notice, 1));
        let recipe = random.pick(algorithm.recipe.challenges);
        let aim = recipe.aim;
        let solution = match aim {
            Aim::TwoLeaders => {
                scenario.detector = None;
                Event { groups: Some(vec![vec![1, 2]]), ..Event::new(50, Action::Partition) }
            }
            Aim::Crown => Event::on(50, Action::Crash, count),
            Aim::Stall => Event::on(250, Action::Crash, count),
        };
        if let Some(preset) = recipe.rules {
            scenario = scenario.with_rules(&preset.rules());
        }
        if recipe.begins_leaderless {
            scenario.leader = Some(None);
        }
        Self { scenario, aim, favourite: count - 1, solution }
    }

    pub fn text(&self) -> Phrase {
        Phrase::of("challenge", self.aim).with(self.scenario.variant_name()).with(self.favourite)
    }

    pub fn solved(&self) -> Scenario {
        Scenario {
            events: [self.scenario.events.clone(), vec![self.solution.clone()]].concat(),
            ..self.scenario.clone()
        }
    }

    /// Whether `attempt` succeeds, and a sentence that says why.
    pub fn judge(&self, attempt: &Scenario) -> (bool, Phrase) {
        let given = &self.scenario;
        let untouched =
            Scenario { events: given.events.clone(), messages: Vec::new(), until: None, ..attempt.clone() };
        if untouched != *given || !given.events.iter().all(|event| attempt.events.contains(event)) {
            return (false, phrase!("challenge.changed"));
        }
        let faults = attempt.events.len() + attempt.messages.len() - given.events.len();
        if faults != 1 || attempt.events.iter().any(|event| event.action == Action::Chaos) {
            return (false, phrase!("challenge.one-fault", faults));
        }
        let (sim, _) = sim::run(&Scenario { until: None, ..attempt.clone() });
        let leader = sim.leader().map(|rank| sim.plan().id(rank));
        let succeeded = match self.aim {
            Aim::TwoLeaders => sim.max_leaders() > 1,
            Aim::Crown => leader == Some(self.favourite),
            Aim::Stall => {
                sim.is_electing()
                    && matches!(sim.convergence(), Convergence::Stuck | Convergence::LinksFail)
                    && sim.is_settled()
            }
        };
        let outcome = leader.map_or(phrase!("challenge.no-leader"), |id| phrase!("challenge.leader", id));
        (succeeded, if succeeded { phrase!("challenge.done") } else { outcome.with(sim.max_leaders()) })
    }
}
