use bully_lab::player::{Command, MessageFate, Player};

use bully_lab::scenario::{Action, Event, Scenario};
use bully_lab::sim::Goal;
use bully_lab::sim::{MessageId, Packet, Sim};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;

use crate::{arbitrary, for_all, kind, named, scenario, sent};

fn perform(player: &mut Player, command: Command) {
    player.apply(command).unwrap();
    player.finish();
}

fn in_flight(sim: &Sim) -> Vec<(u32, Packet)> {
    sim.in_flight().map(|(at, packet)| (at, *packet)).collect()
}

fn first_in_flight(player: &Player, name: &str) -> MessageId {
    player
        .sim()
        .in_flight()
        .map(|(_, packet)| packet.id())
        .find(|id| id.kind == kind(player.sim(), name))
        .unwrap()
}

/// The recorded scenario, saved, opened and run afresh, must be in the very same state.
fn assert_replays(player: &Player) {
    let (seen, mut fresh) = (player.sim(), Sim::new(&player.scenario().validated().unwrap()));
    let mut records = Vec::new();
    fresh.approach(Goal::Moment(seen.moment()), u32::MAX, Some(&mut records));
    let state = |sim: &Sim| (sim.moment(), sim.steps(), sim.report(), sim.beliefs().to_vec(), in_flight(sim));
    assert_eq!(state(seen), state(&fresh), "{}", player.scenario().to_json());
    assert!(
        player
            .history()
            .trace()
            .back_from(seen.steps())
            .all(|(step, record)| *record == records[step as usize - 1])
    );
}

fn command(player: &Player, choice: u32, value: u32) -> Command {
    let (ids, flying) = (&player.sim().plan().ids, in_flight(player.sim()));
    let rank = value as usize % ids.len();
    match choice {
        0..=2 => Command::Step,
        3 => Command::Back,
        4 | 5 => Command::Seek(Goal::time(value % 4_000)),
        6 => Command::Seek(Goal::time(value % 400_000)),
        7 => Command::NextMoment,
        8 => Command::PreviousMoment,
        9..=11 => Command::Act(Event::on(
            0,
            [Action::Crash, Action::Recover, Action::Notice][choice as usize - 9],
            ids[rank],
        )),
        12 => Command::Act(Event { groups: Some(vec![vec![ids[rank]]]), ..Event::new(0, Action::Partition) }),
        13 => Command::Act(Event::new(0, [Action::Heal, Action::Chaos, Action::Calm][value as usize % 3])),
        14 => Command::CrashAnnouncing(rank as u16),
        15..=17 if !flying.is_empty() => {
            let fate =
                [MessageFate::Drop, MessageFate::Delay(150), MessageFate::LetThrough][choice as usize - 15];
            Command::Decide(flying[value as usize % flying.len()].1.id(), fate)
        }
        18 => Command::Redo,
        _ => Command::Undo,
    }
}

#[test]
fn any_sequence_of_commands_leaves_the_state_of_a_fresh_run() {
    for_all(250, (arbitrary::any_scenario(), vec((0..20u32, any::<u32>()), 1..40)), |(scenario, choices)| {
        let mut player = Player::new(scenario);
        for (choice, value) in choices {
            let command = command(&player, choice, value);
            perform(&mut player, command);
            assert_replays(&player);
        }
    });
}

#[test]
fn any_pattern_of_wake_ups_pauses_and_speeds_gives_the_same_run() {
    for_all(
        200,
        (arbitrary::any_scenario(), vec((0..5_000u32, 0..8u32), 1..60)),
        |(mut scenario, pattern)| {
            scenario.until = Some(5_000);
            let (mut player, mut real_ms) = (Player::new(scenario.clone()), 0.0);
            player.apply(Command::Play).unwrap();
            for (gap, choice) in pattern {
                real_ms += f64::from(gap) / 7.0;
                match choice {
                    0 => player.apply(Command::Speed(f64::from(gap + 1) / 1_000.0)).unwrap(),
                    1 if player.is_playing() => {
                        [Command::Pause, Command::Play].into_iter().for_each(|it| player.apply(it).unwrap())
                    }
                    _ => _ = player.wake(real_ms, &mut || choice > 3),
                }
            }
            while let Some(delay) = player.wake(real_ms, &mut || true) {
                real_ms += delay + 1.0;
                player.apply(Command::Speed(5.0)).unwrap();
            }
            assert_eq!(player.sim().report(), bully_lab::sim::run(&scenario).0.report());
        },
    );
}

#[test]
fn time_out_of_sight_does_not_count() {
    let mut player = Player::new(Scenario::of(4));
    player.apply(Command::Play).unwrap();
    player.wake(0.0, &mut || true);
    player.wake(3_600_000.0, &mut || true);
    assert_eq!(player.sim().now(), 30);
    player.apply(Command::Pause).unwrap();
    assert_eq!(player.wake(3_600_100.0, &mut || true), None);
}

fn textbook() -> Player {
    let events =
        json!([{ "at": 0, "do": "notice", "process": 1 }, { "at": 5_000, "do": "recover", "process": 4 }]);
    Player::new(scenario(json!({ "processes": 4, "down": [4], "detector": "manual", "events": events })))
}

#[test]
fn an_action_between_two_events_of_one_millisecond_is_recorded_there() {
    let mut player = textbook();
    [Command::Step, Command::Step, Command::Act(Event::on(0, Action::Crash, 2))]
        .into_iter()
        .for_each(|it| perform(&mut player, it));
    assert_eq!(player.scenario().events[1], Event { after: 1, ..Event::on(100, Action::Crash, 2) });
    assert_eq!(sent(player.sim(), "ok"), 1, "2 answered before it crashed, and 3 has not yet");
}

#[test]
fn acting_in_the_past_drops_later_deeds_but_not_the_script_and_can_be_undone() {
    let mut player = textbook();
    let times = |player: &Player| player.scenario().events.iter().map(|event| event.at).collect::<Vec<_>>();
    for (at, id) in [(900, 1), (450, 2)] {
        perform(&mut player, Command::Seek(Goal::time(at)));
        perform(&mut player, Command::Act(Event::on(0, Action::Crash, id)));
    }
    assert_eq!(times(&player), [0, 450, 5_000]);
    perform(&mut player, Command::Undo);
    assert_eq!(times(&player), [0, 900, 5_000]);
    perform(&mut player, Command::Redo);
    assert_eq!(times(&player), [0, 450, 5_000]);
}

#[test]
fn a_dropped_message_can_be_let_through() {
    let mut player = textbook();
    perform(&mut player, Command::Seek(Goal::time(250)));
    let ok = first_in_flight(&player, "ok");
    for (at, fate, max_leaders) in [(250, MessageFate::Drop, 2), (220, MessageFate::LetThrough, 1)] {
        [Command::Seek(Goal::time(at)), Command::Decide(ok, fate), Command::Seek(Goal::time(2_000))]
            .into_iter()
            .for_each(|it| perform(&mut player, it));
        assert_eq!(player.sim().max_leaders(), max_leaders);
    }
    assert_eq!(player.scenario().messages, []);
}

#[test]
fn an_announcement_in_flight_can_be_cut_short() {
    let mut player = textbook();
    perform(&mut player, Command::Seek(Goal::time(450)));
    perform(&mut player, Command::CrashAnnouncing(2));
    assert_eq!(
        (player.sim().now(), sent(player.sim(), "coordinator"), player.sim().highest_live()),
        (400, 1, Some(1))
    );
}

#[test]
fn moments_skip_quiet_stretches() {
    let mut player = Player::new(scenario(
        json!({ "processes": 3, "events": [{ "at": 60_050, "do": "crash", "process": 3 }] }),
    ));
    let mut times = Vec::new();
    for command in [vec![Command::NextMoment; 7], vec![Command::PreviousMoment; 7]].concat() {
        perform(&mut player, command);
        times.push(player.sim().now() % 60_000);
    }
    assert_eq!(times, [50, 900, 1000, 1100, 1200, 1300, 1300, 1200, 1100, 1000, 900, 50, 0, 0]);
}

#[test]
fn a_rival_shares_the_faults_and_the_clock() {
    let mut player = Player::new(Scenario::of(5));
    let crash = Command::Act(Event::on(0, Action::Crash, 5));
    [Command::Compare(Some(named("ring"))), crash, Command::Seek(Goal::time(4_000))]
        .into_iter()
        .for_each(|it| perform(&mut player, it));
    let rival = player.rival().unwrap().1.sim();
    assert_eq!((rival.now(), rival.report().leader, player.sim().report().leader), (4_000, Some(4), Some(4)));
    assert!(sent(rival, "ack") > 0);
}

#[test]
fn stepping_goes_on_for_as_long_as_either_run_does() {
    let mut player = textbook();
    perform(&mut player, Command::Compare(Some(named("ring"))));
    let mut times = Vec::new();
    for command in [vec![Command::Step; 20], vec![Command::Back; 3]].concat() {
        perform(&mut player, command);
        times.push(player.sim().now());
    }
    assert_eq!(times[11..], [500, 500, 500, 600, 700, 800, 900, 1_100, 1_200, 1_100, 900, 800]);
}

#[test]
fn a_loop_rests_on_its_last_picture_and_starts_again() {
    let mut player = Player::new(scenario(json!({ "processes": 3, "down": [3], "until": 1_300 })));
    player.loops = true;
    [Command::Speed(10.0), Command::Play].into_iter().for_each(|command| player.apply(command).unwrap());
    let mut shown = Vec::new();
    for wake in 0..20 {
        player.wake(100.0 * f64::from(wake), &mut || true);
        assert!(!player.is_busy());
        shown.push(player.sim().now());
    }
    assert_eq!(shown, [vec![0, 1_000], vec![1_300; 15], vec![0, 0, 1_000]].concat());
}

#[test]
fn the_timeline_fits_the_run() {
    assert_eq!(Player::new(scenario(json!({ "processes": 6, "down": [6] }))).span(), 1_400);
    let mut player = textbook();
    assert_eq!(player.span(), 5_600);
    perform(&mut player, Command::Seek(Goal::time(6_000)));
    assert_eq!(player.span(), 11_200);
}

#[test]
fn history_stays_within_64_mb() {
    for (count, until) in [(8, 604_800_000), (256, 160_000)] {
        let json = json!({ "processes": count, "network": { "latency": [50, 100] }, "events": [{ "at": 0, "do": "chaos" }] });
        let mut player = Player::new(scenario(json));
        perform(&mut player, Command::Compare((count < 10).then(|| named("classroom"))));
        perform(&mut player, Command::Seek(Goal::time(until / 2)));
        assert!(player.sim().steps() > 1_100_000, "only {} events", player.sim().steps());
        let bytes = player.history().bytes() + player.rival().map_or(0, |(_, rival)| rival.bytes());
        assert!(bytes < 56 << 20, "{bytes} bytes");
        perform(&mut player, Command::Seek(Goal::time(5_000)));
        assert_replays(&player);
    }
}
