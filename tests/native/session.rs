use bully_lab::figure::at;
use bully_lab::figure::layout::Layout;
use bully_lab::player::Command;
use bully_lab::player::session::Session;
use bully_lab::player::view::Page;
use bully_lab::scenario::{Action, Event, Scenario};
use bully_lab::sim::Plan;

use crate::options;

fn opened(fragment: &str) -> Session {
    let mut session = Session::default();
    session.open(&options(fragment)).unwrap();
    session.player.finish();
    session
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
    let mut session = opened("scenario={\"processes\":4}&page=check");
    let counterexample = Scenario { events: vec![Event::on(0, Action::Crash, 4)], ..Scenario::of(4) };
    session.watch(counterexample, bully_lab::sim::Property::OneLeader, 100);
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
