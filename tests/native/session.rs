use bully_lab::figure::at;
use bully_lab::figure::layout::Layout;
use bully_lab::player::Command;
use bully_lab::player::progress::{Place, Score};
use bully_lab::player::session::{Selection, Session};
use bully_lab::player::view::Page;
use bully_lab::scenario::{Action, Event, Scenario};
use bully_lab::sim::{Goal, Plan, Property};
use bully_lab::study::check::{Bounds, Model};
use serde_json::json;

use crate::options;

fn opened(fragment: &str) -> Session {
    let mut session = Session::default();
    session.open(&options(fragment)).unwrap();
    session.player.finish();
    session.tidy();
    session
}

fn perform(session: &mut Session, commands: impl IntoIterator<Item = Command>) {
    for command in commands {
        session.request(command);
        session.player.finish();
    }
}

/// Checks the run on the stage, and plays the counterexample to convergence.
fn watch_convergence_fail(session: &mut Session) {
    let outcome = Model::new(session.player.scenario(), &Bounds::default()).unwrap().check(&mut |_| true);
    session.animates = false;
    session.watch(Property::Convergence, outcome.finding(Property::Convergence).violation.as_ref().unwrap());
    session.player.finish();
}

#[test]
fn a_link_keeps_the_sentence_the_zoom_and_the_selected_message() {
    let mut session = opened("scenario={\"processes\":6}&zoom=-2");
    perform(&mut session, [Command::Step, Command::Act(Event::on(0, Action::Crash, 6)), Command::Step]);
    session.selection =
        session.player.sim().in_flight().nth(2).map(|(_, packet)| Selection::Message(packet.id()));
    let reopened = opened(&session.link().to_string());
    assert!(reopened.player.narration().to_string().starts_with("1 got HEARTBEAT"));
    assert_eq!(
        (reopened.selection.unwrap(), reopened.diagram_window(8)),
        (session.selection.unwrap(), (350, 550))
    );
    assert_eq!(
        opened("scenario={\"processes\":6,\"down\":[6]}&zoom=fit&t=100").diagram_window(8),
        (0, 1_400)
    );
}

#[test]
fn a_counterexample_names_its_own_property_even_after_a_reload() {
    for (scenario, explanation) in [
        (json!({ "processes": 2, "rules": "wikipedia", "detector": "ping" }), "Nothing more will change"),
        (json!({ "processes": 2, "detector": "manual" }), "Nothing more will change"),
        (json!({ "processes": 2, "timing": { "silence": 300 } }), "the same 800 ms repeat for ever"),
    ] {
        let mut session = opened(&format!("scenario={scenario}&page=check"));
        watch_convergence_fail(&mut session);
        for (property, text) in
            [session.alarm().unwrap(), opened(&session.link().to_string()).alarm().unwrap()]
        {
            assert!(property == Property::Convergence && text.to_string().contains(explanation), "{text}");
        }
    }
}

#[test]
fn progress_brings_back_predictions_the_place_and_the_score() {
    let mut first = opened("lesson=2&step=2");
    let guess = first.course.as_ref().unwrap().current().ask.as_ref().unwrap().choices[0].clone();
    first.next_step(Some(guess));
    let feedback = first.feedback().unwrap();
    first.go_to(Page::Practice);
    first.start_practice(Place::default().next());
    first.answer("999");
    assert!(!first.player.can_undo(), "undo would lead into the exercise before");

    let saved = serde_json::to_string(&first.progress).unwrap();
    let mut second = Session::default();
    second.progress = serde_json::from_str(&saved).unwrap();
    second.open(&options("lesson=2")).unwrap();
    assert_eq!((second.course.as_ref().unwrap().step, second.feedback()), (2, Some(feedback)));
    second.go_to(Page::Practice);
    let practice = second.practice.unwrap();
    assert_eq!((practice.place.seed, practice.mark.unwrap().is_right), (2, false));
    assert_eq!(second.progress.score, Score { right: 0, answered: 1 });
}

#[test]
fn a_verdict_on_an_action_goes_when_the_run_changes() {
    let mut session = opened("exercise=4&level=2&algorithm=chang-roberts");
    let is_marked = |it: &Session| it.practice.as_ref().unwrap().mark_for(it.player.scenario()).is_some();
    session.judge_challenge();
    assert!(is_marked(&session));
    perform(&mut session, [Command::Act(Event::on(0, Action::Crash, 2))]);
    assert!(!is_marked(&session));
}

#[test]
fn a_lock_holds_and_a_replaced_fault_is_mentioned() {
    let crash = |id| Command::Act(Event::on(0, Action::Crash, id));
    let mut locked = opened("scenario={\"processes\":4}&locked");
    perform(&mut locked, [crash(4), Command::Load(Box::new(Scenario::of(2))), Command::Step]);
    assert_eq!((locked.player.scenario(), locked.player.sim().steps()), (&Scenario::of(4), 1));
    let mut free = opened("scenario={\"processes\":4}&t=900");
    perform(&mut free, [crash(4), Command::Seek(Goal::time(100)), crash(1)]);
    assert!(free.notice.unwrap().to_string().contains("replaced 1 later fault"));
}

#[test]
fn an_export_is_of_what_has_been_seen() {
    let window = |fragment| {
        let export = opened(fragment).export_on_screen();
        (export.from, export.to, export.is_blank)
    };
    assert_eq!(window("scenario={\"processes\":5,\"down\":[5]}&t=2500"), (0, Some(2_500), false));
    let late =
        "scenario={\"processes\":5,\"events\":[{\"at\":60050,\"do\":\"crash\",\"process\":5}]}&t=62000";
    assert_eq!(window(late), (59_900, Some(62_000), false));
    assert_eq!(window("exercise=1"), (0, Some(1_000), true));
}

fn with_a_crash() -> Session {
    let mut session =
        opened("scenario={\"processes\":4}&panel=log&theme=dark&speed=0.5&compare=ring&select=2");
    for command in [Command::Step, Command::Step, Command::Act(Event::on(0, Action::Crash, 2))] {
        session.send(command);
        session.player.finish();
    }
    session
}

#[test]
fn a_link_reopens_the_scenario_the_moment_and_the_view() {
    let first = with_a_crash();
    let second = opened(&first.link().to_string());
    let state = |it: &Session| {
        (
            it.player.scenario().clone(),
            it.player.sim().moment(),
            it.view.clone(),
            it.selection,
            it.player.speed(),
        )
    };
    assert_eq!(state(&first), state(&second));
    assert_eq!((second.player.sim().now(), second.player.rival().is_some()), (500, true));
}

#[test]
fn lessons_and_exercises_have_links() {
    assert_eq!(opened("lesson=2&step=3").link().to_string(), "lesson=2&step=3");
    assert_eq!(opened("lesson=2&step=3").player.sim().now(), 150);
    let exercise = opened("exercise=7&level=2&algorithm=ring");
    assert_eq!(opened(&exercise.link().to_string()).player.scenario(), exercise.player.scenario());
}

#[test]
fn bad_input_loses_nothing() {
    let mut session = with_a_crash();
    let before = session.link();
    for fragment in [
        "v1=AAAA",
        "scenario={}",
        "scenario={\"processes\":2}&panel=nope",
        "lesson=9",
        "speed=0&scenario={\"processes\":2}",
    ] {
        assert!(session.open(&options(fragment)).is_err(), "{fragment}");
    }
    assert!(session.open_text("{\"processes\": 0}").is_err());
    assert_eq!(session.link(), before);
}

#[test]
fn a_visit_to_the_lessons_keeps_the_free_run() {
    let mut session = with_a_crash();
    let before = (session.player.scenario().clone(), session.player.sim().moment());
    for page in [Page::Lessons, Page::Practice, Page::Check, Page::Simulate] {
        session.go_to(page);
    }
    session.player.finish();
    assert_eq!((session.player.scenario().clone(), session.player.sim().moment()), before);
}

#[test]
fn processes_never_overlap_or_leave_the_stage() {
    for count in (1..=70).chain([128, 512, 2_048]) {
        for size in [at(1_280.0, 500.0), at(374.0, 380.0), at(620.0, 260.0), at(300.0, 200.0)] {
            let layout = Layout::new(&Plan::new(&Scenario::of(count)), size);
            for (index, &place) in layout.places.iter().enumerate() {
                let nearest = layout.places[..index]
                    .iter()
                    .map(|&other| (other - place).length())
                    .fold(f32::MAX, f32::min);
                let edge = place.x.min(place.y).min(size.x - place.x).min(size.y - place.y);
                assert!(
                    nearest >= 2.0 * layout.radius && edge >= layout.radius,
                    "{count} processes in {size:?}"
                );
            }
        }
    }
}

#[test]
fn a_paused_run_is_shared_paused() {
    let mut session = opened("scenario={\"processes\":4}&autoplay");
    assert_eq!(session.link().get("autoplay"), Some("true"));
    session.send(Command::Pause);
    assert_eq!(session.link().get("autoplay"), None);
}

#[test]
fn going_back_to_check_restores_the_set_up_that_was_checked() {
    let mut session = opened("scenario={\"processes\":4,\"detector\":\"manual\"}&page=check");
    watch_convergence_fail(&mut session);
    assert_ne!(session.player.scenario().events, []);
    session.go_to(Page::Check);
    assert_eq!(session.player.scenario().events, []);
}

#[test]
fn moments_that_matter_include_those_of_a_rival() {
    let mut session = opened("scenario={\"processes\":6,\"down\":[6]}&compare=ring");
    let mut go = |command: Command| {
        session.send(command);
        session.player.finish();
        (session.player.sim().now(), session.player.rival().unwrap().1.sim().leader())
    };
    let (end, leader) = (0..40).map(|_| go(Command::NextMoment)).last().unwrap();
    assert_eq!(leader, Some(4));
    assert_eq!(go(Command::PreviousMoment).0, end - 100);
}
