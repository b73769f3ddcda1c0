//! The scenario of an exercise, and its description in full sentences.

use super::Level;
use crate::names::Named;
use crate::phrase::{Phrase, phrase};
use crate::protocol::{Algorithm, Detector, Preset, Timeout};
use crate::random::Random;
use crate::scenario::{Action, Event, Id, Processes, Scenario};
use crate::sim::Plan;

/// One latency, no detector and few processes, so that it can be worked on paper.
pub(super) fn invent(algorithm: Algorithm, level: Level, random: &mut Random) -> Scenario {
    let mut ids: Vec<Id> = (1..=20).collect();
    random.shuffle(&mut ids);
    ids.truncate(random.between(4, 5 + level.index() as u32) as usize);
    if !algorithm.uses_ring() {
        crate::order::sort_by_key(&mut ids, |&it| it.into());
    }
    let mut scenario = Scenario { algorithm, detector: Some(Detector::Manual), ..Scenario::of(0) };
    scenario.processes = Processes::Ids(ids);
    let mut live = scenario.sorted_ids();
    if algorithm.tolerates_crashes() {
        scenario.down.extend(live.pop());
        if live.len() > 3 && random.one_in(2) {
            scenario.down.insert(0, live.remove(random.between(0, live.len() as u32 - 1) as usize));
        }
    } else {
        scenario.leader = Some(None);
    }
    if algorithm.has_switches() && level != Level::One {
        scenario = scenario
            .with_rules(random.pick(&[Preset::Standard, Preset::Standard, Preset::Classroom]).rules());
    }
    let strongest = live[live.len() - 1];
    random.shuffle(&mut live);
    scenario.events.push(Event::on(0, Action::Notice, live[0]));
    // Faults fall between the hundreds, where nothing else happens.
    let mut later = |from, to| random.between(from, to) * 100 + 50;
    match level {
        Level::One => {}
        _ if !algorithm.tolerates_crashes() => {
            scenario.events.push(Event::on(0, Action::Notice, live[1]));
            scenario
                .events
                .extend((level == Level::Three).then(|| Event::on(later(0, 1), Action::Notice, live[2])));
        }
        Level::Two if !algorithm.uses_ring() => scenario.events.push(Event::on(0, Action::Notice, live[1])),
        Level::Two => {}
        // On a ring, a crash as early as this comes before the first lap has passed the process.
        Level::Three if algorithm.uses_ring() => scenario.events.push(Event::on(50, Action::Crash, live[1])),
        Level::Three if live[1].is_multiple_of(3) => {
            scenario.events.push(Event::on(later(0, 6), Action::Recover, scenario.down[0]))
        }
        Level::Three => scenario.events.push(Event::on(later(1, 3), Action::Crash, strongest)),
    }
    scenario
}

/// The rules, and the setting.
pub(super) fn describe(plan: &Plan) -> (Vec<Phrase>, Vec<Phrase>) {
    let scenario = &plan.scenario;
    let length = |timeout| plan.durations.length(timeout).max();
    let list = |ids: &[Id]| ids.iter().map(Id::to_string).collect::<Vec<_>>().join(", ");
    let timed = |phrase: Phrase| phrase.with(length(Timeout::Answer)).with(length(Timeout::Coordinator));
    let mut rules = vec![timed(Phrase::of("exercise.rules", scenario.algorithm))];
    let preset = scenario.preset().filter(|_| scenario.algorithm.has_switches());
    rules.extend(preset.map(|preset| Phrase::of("exercise.rules", preset)));
    rules.push(phrase!("exercise.network", plan.hop_ms()));

    let cast = if scenario.algorithm.uses_ring() { "exercise.ring" } else { "exercise.processes" };
    let mut setting = vec![phrase!(cast, list(&scenario.ids()))];
    setting.push(
        plan.leader.map_or(phrase!("exercise.no-leader"), |rank| phrase!("exercise.leader", plan.id(rank))),
    );
    setting.extend((!scenario.down.is_empty()).then(|| phrase!("exercise.down", list(&scenario.down))));
    for event in &scenario.events {
        setting.push(
            Phrase::of("exercise.event", event.action).with(event.at).with(event.process.unwrap_or_default()),
        );
    }
    (rules, setting)
}
