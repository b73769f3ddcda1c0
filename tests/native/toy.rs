//! An algorithm that exists only here. It has two timers, a payload and state that survives a crash,
//! and the rest of the program must handle it with no other edit.

use std::sync::Arc;

use bully_lab::algorithms::Algorithm;
use bully_lab::figure::layout::Layout;
use bully_lab::figure::nodes::{self, Look};
use bully_lab::figure::traffic::Scene;
use bully_lab::figure::{Palette, at, chart, svg};
use bully_lab::names::Named;
use bully_lab::player::{Command, Player};
use bully_lab::protocol::*;
use bully_lab::scenario::{Action, Event, Scenario, Span};
use bully_lab::sim::{self, Goal, Property};
use bully_lab::study::check::{Bounds, Model, Verdict};
use bully_lab::study::sweep::{Measure, Sweep, Values};
use bully_lab::text::Lang;
use serde_json::json;

use crate::export;

const BID: Kind = Kind::new(9, Class::Request);
const BIDDING: Role = Role::Busy(0);
const REPEAT: TimerId = TimerId(0);
const CLOSE: TimerId = TimerId(1);
const IDLE: &Rule = &Rule::new("idle").worded("{0} waits.").routine();
const OPEN: &Rule = &Rule::new("open").worded("{0} bids for itself.").starting();
const HEAR: &Rule = &Rule::new("hear").worded("{0} hears that {2} has bid.");
const AGAIN: &Rule = &Rule::new("again").worded("{0} repeats the best bid.");
const SOLD: &Rule = &Rule::new("sold").worded("{0} closes the auction.");

static AUCTION: Definition = Definition {
    label: Label::worded("auction", "Auction"),
    topology: Topology::Complete,
    detectors: &[Detector::Manual],
    kinds: &[KindSpec { kind: BID, label: Label::worded("bid", "BID") }],
    busy_roles: &[Label::worded("bidding", "bidding")],
    timeouts: &[],
    switches: &[],
    presets: &[],
    variants: &[],
    recipe: Recipe::PLAIN,
    build: |setup| Arc::new(Auction::new(&setup)),
};

/// Everyone tells everyone the strongest id that they have heard of, twice, and then follows it.
struct Auction {
    spec: Spec,
    count: Rank,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Memory {
    best: Rank,
    has_crashed: bool,
}

/// A process, and whether the sender has ever crashed.
type Bid = Option<(Rank, bool)>;

impl Auction {
    fn new(setup: &Setup) -> Self {
        let hop = setup.latency.max();
        let timer = |id, name, hops: u32| TimerSpec {
            id,
            label: Label::worded(name, name),
            length: Span::Fixed(hops * hop),
            setting: None,
            must_exceed: 0,
            awaits_result: true,
        };
        let spec = Spec {
            kinds: AUCTION.kinds.to_vec(),
            busy_roles: AUCTION.busy_roles.to_vec(),
            timers: vec![timer(REPEAT, "repeat", 2), timer(CLOSE, "close", 5)],
            pseudocode: [OPEN, HEAR, AGAIN, SOLD].map(Line::of).into(),
            calm_ms: 6 * hop,
            election_ms: (8 * hop).into(),
            ..Spec::default()
        };
        Self { spec, count: setup.ring.size() }
    }

    fn bid(&self, p: &mut Process<Memory, Bid>) {
        for to in (0..self.count).rev() {
            if to != p.me {
                p.send_with(BID, to, Some((p.state.best, p.state.has_crashed)));
            }
        }
    }

    fn open(&self, p: &mut Process<Memory, Bid>) {
        p.take_part(BIDDING);
        p.state.best = p.me;
        self.bid(p);
        p.set_timer(CLOSE);
        p.set_timer(REPEAT);
    }
}

impl Protocol for Auction {
    type State = Memory;
    type Payload = Bid;

    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn step(&self, p: &mut Process<Memory, Bid>, input: Input<&Bid>) -> &'static Rule {
        match input {
            Input::Notice | Input::Recover if p.role() != BIDDING => {
                self.open(p);
                OPEN
            }
            Input::Message { payload: &Some((bidder, _)), .. } => {
                if p.role() != BIDDING {
                    self.open(p);
                }
                p.state.best = p.state.best.max(bidder);
                if bidder == self.count - 1 {
                    p.cancel_timer(REPEAT);
                }
                HEAR
            }
            Input::Timer(REPEAT) => {
                self.bid(p);
                AGAIN
            }
            Input::Timer(_) => {
                p.accept(Some(p.state.best));
                SOLD
            }
            _ => IDLE,
        }
    }

    fn crash(&self, state: &mut Memory) {
        *state = Memory { best: 0, has_crashed: true };
    }

    fn shown(&self, _: Kind, bid: &Bid) -> Vec<Value> {
        let (bidder, has_crashed) = bid.unwrap();
        [Value::Processes(vec![bidder])]
            .into_iter()
            .chain(has_crashed.then(|| Value::Text("<again>".into())))
            .collect()
    }

    fn subject(&self, bid: &Bid) -> Option<Rank> {
        bid.map(|(bidder, _)| bidder)
    }
}

fn auction() -> Scenario {
    let events = vec![Event::on(0, Action::Notice, 1)];
    Scenario { algorithm: Algorithm::new(&AUCTION), down: vec![3], events, ..Scenario::of(3) }
}

#[test]
fn it_runs_with_both_timers() {
    let report = crate::report(&auction());
    assert_eq!(
        [&report["leader"], &report["settled_at"], &report["sent"]],
        [&json!(2), &json!(600), &json!({ "bid": 8 })]
    );
    let csv = export(&auction(), json!({ "format": "csv" })).unwrap();
    assert!(
        csv.contains("\n2,100,lost,bid,3,1,0,1,down,,down,\n3,100,delivered,bid,2,1,0,1,,hear,bidding,\n"),
        "{csv}"
    );
    assert!(
        csv.contains(",200,timeout,repeat,1,,0,1,,again,bidding,\n")
            && csv.contains(",500,timeout,close,1,,0,1,,sold,follower,2\n")
    );
    let all_up = crate::report(&Scenario { down: Vec::new(), ..auction() });
    assert_eq!(all_up["sent"]["bid"], 8, "only 3 repeats, as the others cancel that timer");
}

#[test]
fn it_gets_the_stage_and_the_narration() {
    let mut player = Player::new(auction());
    player.apply(Command::Seek(Goal::time(150))).unwrap();
    player.finish();
    assert_eq!(player.narration().to_string(), "2 hears that 1 has bid.");
    let (sim, lang) = (player.sim(), Lang::default());
    let layout = Layout::new(sim.plan(), at(800.0, 500.0));
    let [_, names] =
        Scene { sim, layout: &layout, clock: 150.0, lang, shows_detection: true, selected: None }.draw();
    assert!(svg::file(&names, "", Palette::Light).contains(">BID 2<"));
    assert!(
        svg::file(&nodes::draw(sim, &layout, Look { lang, is_blank: false }), "", Palette::Light)
            .contains(">bidding<")
    );
    assert_eq!(sim.timers(0).iter().map(|timer| timer.deadline).collect::<Vec<_>>(), [200, 500]);
}

#[test]
fn it_gets_every_export_and_keeps_what_is_stable() {
    let events = vec![Event::on(0, Action::Crash, 2), Event::on(0, Action::Recover, 2)];
    let text = |format, figure| {
        export(
            &Scenario { events: events.clone(), ..auction() },
            json!({ "format": format, "figure": figure, "to": 150 }),
        )
        .unwrap()
    };
    assert!(text("svg", "space-time").contains(">BID<") && text("svg", "topology").contains(">BID 1<"));
    assert!(
        text("svg", "phases").contains("(a) BID from 2") && text("tikz", "topology").contains("{bidding}")
    );
    assert!(text("mermaid", "phases").contains("P2->>P1: BID 2 #60;again#62;"));
    assert!(text("shiviz", "phases").contains("[100] 1 hears that 2 has bid."));
}

#[test]
fn it_gets_a_check_whose_counterexample_replays() {
    let check = |faults| {
        Model::new(&auction(), &Bounds { faults, ..Bounds::default() }).unwrap().check(&mut |_| true)
    };
    assert!(check(0).properties.values().all(|finding| finding.verdict == Verdict::Holds));
    let violation = check(1).finding(Property::Convergence).violation.clone().unwrap();
    assert!(sim::run(&violation.counterexample).0.is_broken(Property::Convergence));
}

#[test]
fn it_gets_a_sweep() {
    let variants = Algorithm::new(&AUCTION).variants();
    let results = Sweep { variants, values: Values::parse("3,4").unwrap(), seeds: 1, ..Sweep::default() }
        .run(|_| {})
        .unwrap();
    let bids = results.sweep.measures().into_iter().find(|measure| measure.name() == "bid").unwrap();
    assert_eq!(results.rows.iter().map(|row| row.point(bids).mean).collect::<Vec<_>>(), [8.0, 18.0]);
    assert!(chart::csv(&results).text.contains("\nauction,worst,3,1,0,0,8,"));
    let picture = chart::picture(&results, Measure::Messages, Lang::default()).text;
    assert!(picture.contains("BID sent") && picture.contains("Auction: strongest down"));
}
