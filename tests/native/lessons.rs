use std::rc::Rc;

use bully_lab::names::Named;
use bully_lab::player::session::Session;
use bully_lab::text::Lang;
use bully_lab::text::lesson::{BUILT_IN_COUNT, Lesson};
use serde_json::json;

use crate::languages::placeholders;

fn numbers(text: &str) -> Vec<String> {
    let mut numbers: Vec<String> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).map(str::to_owned).collect();
    numbers.sort();
    numbers.dedup();
    numbers
}

#[test]
fn every_caption_in_every_language_is_true_of_the_run_on_screen() {
    for (number, lang) in
        (1..=BUILT_IN_COUNT).flat_map(|number| Lang::all().iter().map(move |&lang| (number, lang)))
    {
        let (lesson, mut session, mut real_ms) =
            (Rc::new(Lesson::built_in(number).unwrap()), Session::default(), 0.0);
        session.start_lesson(lesson.clone(), 0);
        assert!(lesson.steps.iter().any(|step| step.ask.is_some()), "lesson {number} asks for no prediction");
        for (index, step) in lesson.steps.iter().enumerate() {
            while let Some(delay) = session.player.wake(real_ms, &mut || true) {
                real_ms += delay + 1.0;
            }
            let (sim, caption) = (session.player.sim(), lesson.caption(index, lang));
            let place = format!("{} lesson {number}, step {}: {caption}", lang.name(), index + 1);
            assert!(!step.claims.is_empty() || step.ask.is_some(), "nothing is checked in {place}");
            assert!(
                step.claims.iter().all(|(fact, value)| fact.value(sim).as_ref() == Some(value)),
                "{place}"
            );
            if let Some(ask) = index.checked_sub(1).and_then(|before| lesson.steps[before].ask.as_ref()) {
                assert_eq!(ask.fact.value(sim).as_ref(), Some(&ask.answer), "{place}");
                assert!(session.feedback().unwrap().0);
            }

            let [own, english] = [lang, Lang::default()].map(|lang| lesson.template(index, lang));
            assert!(lang == Lang::default() || own != english, "not translated: {place}");
            assert_eq!(
                (numbers(own), placeholders(own)),
                (numbers(english), placeholders(english)),
                "{place}"
            );
            let known: Vec<u32> = sim
                .plan()
                .ids
                .iter()
                .copied()
                .chain(sim.plan().scenario.timing.get("answer").map(|span| span.max()))
                .collect();
            assert!(
                numbers(own).iter().all(|it| known.contains(&it.parse().unwrap())),
                "a number is not from the run in {place}"
            );
            assert!(!caption.contains('{'), "{place}");
            session.next_step(step.ask.as_ref().map(|ask| ask.answer.clone()));
        }
    }
}

fn of_steps(steps: Vec<serde_json::Value>) -> Result<Lesson, String> {
    Lesson::parse(&json!({ "title": "Strange", "steps": steps }).to_string())
        .map_err(|refusal| refusal.to_string())
}

#[test]
fn a_step_with_a_null_scenario_has_none() {
    let (null, real) =
        (json!({ "scenario": null, "say": "" }), json!({ "scenario": { "processes": 2 }, "say": "" }));
    assert!(
        of_steps(vec![null.clone()]).unwrap_err().starts_with("steps[0].scenario: this field is missing")
    );
    assert_eq!(of_steps(vec![real, null]).unwrap().steps[1].scenario, 0);
}

#[test]
fn a_small_lesson_cannot_ask_for_endless_work() {
    let storm = json!({ "processes": 2_000, "leader": null });
    let wide = json!({ "processes": 2_000, "network": { "latency": [1, 2] } });
    for (scenario, at) in [(storm, 800), (wide, 0)] {
        let refusal = of_steps(vec![json!({ "scenario": scenario, "at": at, "say": "" }); 150]).unwrap_err();
        assert!(refusal.contains("13000000 messages"), "{refusal}");
    }
    let say = "{a".repeat(150_000) + &"{leaders}".repeat(50_000);
    let lesson = of_steps(vec![json!({ "scenario": { "processes": 2_000 }, "say": say })]).unwrap();
    assert_eq!(lesson.caption(0, Lang::default()), "{a".repeat(150_000) + &"1".repeat(50_000));
}

#[test]
fn a_teachers_lesson_quotes_the_engine_and_is_refused_if_it_is_wrong() {
    let lesson = |leader: u32| {
        let say = json!({ "en": "{leader} won after {sent.ok} {sent.ok|OK|OKs}. {braces} stay.", "ru": "Победил {leader}." });
        let step = json!({ "scenario": { "processes": 3, "down": [3] }, "at": 2000, "say": say, "claims": { "leader": leader } });
        Lesson::parse(&json!({ "title": "Mine", "steps": [step] }).to_string())
    };
    assert_eq!(lesson(2).unwrap().caption(0, Lang::default()), "2 won after 1 OK. {braces} stay.");
    assert_eq!(lesson(2).unwrap().caption(0, Lang::find("ru").unwrap()), "Победил 2.");
    assert_eq!(
        lesson(1).unwrap_err().to_string(),
        "steps[0].claims.leader: the lesson claims 1, but the run gives 2."
    );
}
