use bully_lab::protocol::Class;
use bully_lab::scenario::Action;
use bully_lab::sim::Goal;
use bully_lab::sim::{Loss, Record, Sim, What};
use serde_json::{Value, json};

use crate::{arbitrary, for_all, records, report, scenario};

/// When each heartbeat from the strongest process to the weakest was sent, and when it arrived.
fn heartbeats(mut json: Value) -> Vec<(u32, u32)> {
    json["timing"] = json!({ "period": 10, "silence": 3_600_000 });
    let is_wanted = |record: &&Record| {
        matches!(record.what, What::Delivered(kind) if kind.class == Class::Pulse) && record.process == 0
    };
    records(&scenario(json), 20_000)
        .iter()
        .filter(is_wanted)
        .map(|record| (record.sent_at, record.at))
        .collect()
}

#[test]
fn links_are_fifo_unless_told_otherwise() {
    let in_order = |fifo| {
        heartbeats(json!({ "processes": 2, "network": { "latency": [10, 190], "fifo": fifo } })).is_sorted()
    };
    assert_eq!((in_order(true), in_order(false)), (true, false));
}

#[test]
fn latencies_cover_their_range_and_no_more() {
    let arrivals = heartbeats(json!({ "processes": 2, "network": { "latency": [7, 13], "fifo": false } }));
    let latencies: std::collections::BTreeSet<u32> = arrivals.iter().map(|(sent, at)| at - sent).collect();
    assert!(latencies.into_iter().eq(7..=13));
}

#[test]
fn loss_takes_its_share() {
    let delivered =
        |loss| heartbeats(json!({ "processes": 2, "network": { "latency": 1, "loss": loss } })).len();
    assert_eq!((delivered(0.0), delivered(1.0)), (1_999, 0));
    assert!((1_340..1_460).contains(&delivered(0.3)));
}

#[test]
fn a_named_message_neither_waits_nor_holds_others_back() {
    let named =
        |nth, latency| json!({ "kind": "heartbeat", "from": 2, "to": 1, "nth": nth, "latency": latency });
    let arrivals = heartbeats(
        json!({ "processes": 2, "network": { "latency": [99, 100] }, "messages": [named(1, 9_000), named(3, 1)] }),
    );
    assert_eq!(arrivals[0], (30, 31));
    assert_eq!(arrivals[1].0, 20);
    assert!(arrivals.contains(&(10, 9_010)));
}

#[test]
fn an_added_fault_leaves_unrelated_draws_alone() {
    let with = |events| {
        heartbeats(
            json!({ "processes": 4, "network": { "latency": [10, 190], "loss": 0.2 }, "events": events }),
        )
    };
    assert_eq!(
        with(json!([])),
        with(
            json!([{ "at": 300, "do": "crash", "process": 2 }, { "at": 400, "do": "cut", "from": 4, "to": 3 }])
        )
    );
}

#[test]
fn a_cut_is_one_way_and_judged_on_arrival() {
    let events =
        json!([{ "at": 0, "do": "notice", "process": 1 }, { "at": 150, "do": "cut", "from": 2, "to": 1 }]);
    let records = records(&scenario(json!({ "processes": 2, "detector": "manual", "events": events })), 400);
    let fates: Vec<_> =
        records.iter().filter_map(|record| Some((record.kind()?.class, record.loss()))).collect();
    assert_eq!(
        fates,
        [(Class::Request, None), (Class::Answer, Some(Loss::Cut)), (Class::Announcement, None)]
    );
}

#[test]
fn a_winner_can_crash_halfway_through_its_announcement() {
    let events = json!([{ "at": 0, "do": "notice", "process": 4 }, { "at": 0, "do": "crash-announcing", "process": 4 }]);
    let report =
        report(&scenario(json!({ "processes": 5, "down": [5], "detector": "manual", "events": events })));
    let leaders: Vec<&Value> =
        report["processes"].as_array().unwrap().iter().map(|process| &process["leader"]).collect();
    assert_eq!(json!(leaders), json!([4, 4, 5, null, null]));
    assert_eq!(report["sent"]["coordinator"], 2);
}

#[test]
fn one_millisecond_runs_events_then_deliveries_then_timers() {
    for_all(300, arbitrary::any_scenario(), |mut scenario| {
        scenario.events.retain(|event| event.action != Action::CrashAnnouncing);
        scenario.events.iter_mut().for_each(|event| event.after = 0);
        let place = |record: &Record| match record.what {
            What::Fault(_) => (record.at, 0, 0),
            What::Timeout(_) => (record.at, 2, u64::from(record.cause) << 16 | u64::from(record.process)),
            _ => (record.at, 1, record.message().unwrap().number.into()),
        };
        assert!(records(&scenario, 6_000).iter().map(place).is_sorted());
    });
}

#[test]
fn stretching_time_changes_nothing_else() {
    let run = |latency: u32| {
        let links = json!([{ "from": 2, "to": 1, "latency": 3 * latency }]);
        let json = json!({ "processes": 5, "down": [5], "network": { "latency": latency, "links": links } });
        records(&scenario(json), 200 * latency)
            .iter()
            .map(|it| (it.at / latency, it.what, it.process))
            .collect::<Vec<_>>()
    };
    for latency in [31, 1_000, 1_024, 7_777, 1_200_000] {
        assert_eq!(run(latency), run(1), "at {latency} ms");
    }
}

#[test]
fn the_messages_listed_in_flight_are_those_that_arrive_next() {
    // Hundreds arrive in one millisecond, and one link is slower than the agenda's wheel is long.
    let network = json!({ "latency": [10, 12], "links": [{ "from": 1, "to": 2, "latency": 9_000 }] });
    let events = json!([{ "at": 0, "do": "notice", "process": 1 }]);
    let storm =
        scenario(json!({ "processes": 70, "detector": "manual", "network": network, "events": events }));
    let all = records(&storm, 10_000);
    for step in (1..all.len()).step_by(97) {
        let mut sim = Sim::new(&storm);
        sim.approach(Goal::Step(step as u32), u32::MAX, None);
        let listed = sim.in_flight().map(|(at, packet)| (at, packet.id()));
        assert_eq!(sim.next_arrival(), sim.in_flight().next());
        let later = all[step..].iter().filter_map(|record| Some((record.at, record.message()?)));
        assert!(listed.eq(later.filter(|(_, id)| id.cause as usize <= step)), "after event {step}");
    }
}
