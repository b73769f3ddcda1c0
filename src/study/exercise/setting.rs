//! The scenario of an exercise, and its description in full sentences.

use super::Level;
use crate::algorithms::Algorithm;
use crate::phrase::{Phrase, phrase};
use crate::protocol::{Detector, Twist};
use crate::random::Random;
use crate::scenario::{Action, Event, Id, Processes, Scenario};
use crate::sim::Plan;

/// One latency, no detector and few processes, so that it can be worked on paper.
pub(super) fn invent(algorithm: Algorithm, level: Level, random: &mut Random) -> Scenario {
    let mut ids: Vec<Id> = (1..=20).collect();
    random.shuffle(&mut ids);
    ids.truncate(random.between(4, 5 + level as u32) as usize);
    if !algorithm.is_ring() {
        ids.sort_unstable();
    }
    let recipe = &algorithm.recipe;
    let mut scenario = Scenario { algorithm, detector: Some(Detector::Manual), ..Scenario::of(0) };
    scenario.processes = Processes::Ids(ids);
    let mut live = scenario.sorted_ids();
    if recipe.begins_with_crash {
        scenario.down.extend(live.pop());
        if live.len() > 3 && random.one_in(2) {
            scenario.down.insert(0, live.remove(random.between(0, live.len() as u32 - 1) as usize));
        }
    } else {
        scenario.leader = Some(None);
    }
    if level != Level::One && !recipe.presets.is_empty() {
        scenario = scenario.with_rules(&random.pick(recipe.presets).rules());
    }
    let strongest = live[live.len() - 1];
    random.shuffle(&mut live);
    scenario.events.push(Event::on(0, Action::Notice, live[0]));
    // Faults fall between the hundreds, where nothing else happens.
    let mut later = |from, to| random.between(from, to) * 100 + 50;
    let twists = match level {
        Level::One => &[],
        Level::Two => recipe.twists[0],
        Level::Three => recipe.twists[1],
    };
    for twist in twists {
        scenario.events.push(match (twist, scenario.down.first()) {
            (Twist::SecondStarter, _) => Event::on(0, Action::Notice, live[1]),
            (Twist::LateStarter, _) => Event::on(later(0, 1), Action::Notice, live[2]),
            (Twist::EarlyCrash, _) => Event::on(50, Action::Crash, live[1]),
            (Twist::CrashOrRecovery, Some(&down)) if live[1].is_multiple_of(3) => {
                Event::on(later(0, 6), Action::Recover, down)
            }
            (Twist::CrashOrRecovery, _) => Event::on(later(1, 3), Action::Crash, strongest),
        });
    }
    scenario
}

/// The rules, and the setting.
pub(super) fn describe(plan: &Plan) -> (Vec<Phrase>, Vec<Phrase>) {
    let scenario = &plan.scenario;
    let list = |ids: &[Id]| ids.iter().map(Id::to_string).collect::<Vec<_>>().join(", ");
    let mut rules = plan.spec().summary.clone();
    rules.push(phrase!("exercise.network", plan.hop_ms()));

    let cast = if plan.is_ring() { "exercise.ring" } else { "exercise.processes" };
    let mut setting = vec![phrase!(cast, list(&scenario.ids()))];
    setting.push(
        plan.leader.map_or(phrase!("exercise.no-leader"), |rank| phrase!("exercise.leader", plan.id(rank))),
    );
    setting.extend((!scenario.down.is_empty()).then(|| phrase!("exercise.down", list(&scenario.down))));
    for event in &scenario.events {
        // By then it may be taking part, and to say whether would give part of the answer.
        let is_late_notice = event.action == Action::Notice && event.at > 0;
        let sentence = if is_late_notice {
            phrase!("exercise.late-notice")
        } else {
            Phrase::of("exercise.event", event.action)
        };
        setting.push(sentence.with(event.at).with(event.process.unwrap_or_default()));
    }
    (rules, setting)
}
