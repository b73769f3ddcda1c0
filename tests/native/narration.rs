use bully_lab::player::{Command, Player};
use bully_lab::sim::Goal;
use serde_json::{Value, json};

use crate::scenario;

fn player_at(json: Value, time: u32) -> Player {
    let mut player = Player::new(scenario(json));
    player.apply(Command::Seek(Goal::time(time))).unwrap();
    player.finish();
    player
}

fn told(json: Value, time: u32) -> String {
    player_at(json, time).narration().to_string()
}

#[test]
fn a_crash_in_mid_announcement_is_told_and_not_the_win() {
    let events = json!([{ "at": 0, "do": "notice", "process": 1 }, { "at": 0, "do": "crash-announcing", "process": 4 }]);
    let sentence = told(json!({ "processes": 5, "down": [5], "events": events }), 450);
    assert_eq!(sentence, "The leader, 4, crashes. Nobody is told.");
}

#[test]
fn a_lone_survivor_has_no_others() {
    for algorithm in ["bully", "ring"] {
        let sentence = told(json!({ "algorithm": algorithm, "processes": 3, "down": [1, 2] }), 1_000);
        assert_eq!(sentence, "3 is the leader, and the only process that is up.");
    }
}

#[test]
fn without_a_detector_a_crash_waits_to_be_noticed() {
    let events = json!([{ "at": 0, "do": "crash", "process": 5 }]);
    let sentence = told(json!({ "algorithm": "chang-roberts", "processes": 5, "events": events }), 500);
    assert_eq!(sentence, "5 is down, but the others still follow it. Select one and make it notice.");
}

#[test]
fn hearing_of_the_winner_before_it_does_is_no_cause_for_alarm() {
    let events = json!([{ "at": 0, "do": "notice", "process": 1 }]);
    let ring = json!({ "algorithm": "ring", "processes": 5, "detector": "manual", "events": events });
    let ahead = |time| {
        let player = player_at(ring.clone(), time);
        (0..5)
            .filter(|&rank| player.sim().is_mistaken(rank) && !player.sim().is_misled(rank))
            .collect::<Vec<_>>()
    };
    assert_eq!([ahead(450), ahead(650), ahead(950)], [vec![], vec![0, 1], vec![]]);
    let split = json!({ "processes": 4, "events": [{ "at": 0, "do": "partition", "groups": [[1, 2]] }] });
    let player = player_at(split, 3_000);
    assert_eq!([0, 1, 2, 3].map(|rank| player.sim().is_misled(rank)), [true, true, false, false]);
}
