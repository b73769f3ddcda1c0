use bully_lab::figure::chart;
use bully_lab::names::Named;
use bully_lab::study::sweep::{Experiment, Measure, Results, Sweep};
use bully_lab::text::Lang;

use crate::{named, options};

fn sweep(base: Sweep, changes: &str) -> Result<Results, String> {
    base.overlaid(&options(changes))
        .and_then(|sweep| sweep.run(|_| {}))
        .map_err(|refusal| refusal.to_string())
}

fn run(changes: &str) -> Results {
    sweep(Sweep::default(), changes).unwrap()
}

#[test]
fn every_formula_drawn_is_what_was_measured() {
    let drawn = Experiment::all().iter().map(|experiment| {
        let Results { sweep, rows } = sweep(experiment.options().0, "seeds=3").unwrap();
        let points = rows.iter().map(|row| (row.cell, row.point(Measure::Messages)));
        let checked = points.filter_map(|(cell, point)| {
            assert!(sweep.scenario(cell, point.typical_seed).validated().is_ok());
            point.formula.as_ref().map(|formula| assert_eq!(point.mean, formula.value, "{cell:?}"))
        });
        checked.count()
    });
    assert_eq!(drawn.collect::<Vec<_>>(), [60, 92, 22, 1, 1]);
}

#[test]
fn the_formula_of_all_messages_is_simplified_and_true() {
    for (setting, text, at_ten) in [
        ("variants=standard&cases=worst", "N(N−1)", 90.0),
        ("variants=standard&cases=all-up", "N²−1", 99.0),
        ("variants=standard&cases=best", "N", 10.0),
        ("variants=classroom&cases=best", "N−2", 8.0),
        ("variants=ring&cases=all-up", "2N", 20.0),
        ("variants=ring&cases=everyone", "2N²", 200.0),
        ("variants=chang-roberts&cases=all-up", "3N−1", 29.0),
    ] {
        let formula =
            run(&format!("values=10&{setting}")).rows[0].point(Measure::Messages).formula.clone().unwrap();
        assert_eq!((formula.text.as_str(), formula.value), (text, at_ten));
    }
}

#[test]
fn announcing_at_once_causes_a_storm() {
    let rows = sweep(Experiment::Storm.options().0, "values=32&seeds=3").unwrap().rows;
    let [standard, storm] = [0, 1].map(|series| rows[series].point(Measure::Messages).mean);
    assert_eq!(standard, 1_023.0);
    assert!(storm > 50_000.0, "{storm}");
}

#[test]
fn shuffled_rings_average_out_near_their_formula() {
    let results = run("values=16&variants=chang-roberts&cases=everyone&seeds=400");
    let point = results.rows[0].point(named("election"));
    let formula = point.formula.as_ref().unwrap();
    assert_eq!(formula.text, "N·H(N)");
    assert!((point.mean - formula.value).abs() < 1.0 && point.min < point.max);
}

#[test]
fn runs_that_never_settle_are_counted_and_shown() {
    let results = run("vary=silence&values=100,900&detector=heartbeat&processes=3&seeds=4");
    let csv = chart::csv(&results).text;
    let rows: Vec<String> =
        csv.lines().map(|row| row.split(',').take(5).collect::<Vec<_>>().join(",")).collect();
    assert_eq!(
        rows,
        ["variant,case,silence,runs,cut_short", "standard,worst,100,4,4", "standard,worst,900,4,0"]
    );
    let picture = chart::picture(&results, Measure::Time, Lang::default()).text;
    assert!(picture.contains("never settled or reached a limit: 4 of 8 runs") && !picture.contains("NaN"));
}

#[test]
fn the_csv_has_every_measure_of_every_point() {
    assert_eq!(
        chart::csv(&run("values=4&variants=ring&seeds=2")).text,
        "variant,case,processes,runs,cut_short,leaderless,messages_mean,messages_min,messages_max,\
         election_mean,election_min,election_max,ok_mean,ok_min,ok_max,coordinator_mean,coordinator_min,coordinator_max,\
         ack_mean,ack_min,ack_max,settled_at_mean,settled_at_min,settled_at_max,two_leaders_percent\n\
         ring,worst,4,2,0,0,8,8,8,4,4,4,0,0,0,4,4,4,6,6,6,800,800,800,0\n"
    );
}

#[test]
fn a_step_walks_ranges_and_keeps_listed_values() {
    let values = |changes: &str| {
        run(&format!("vary=answer&seeds=1&{changes}"))
            .rows
            .iter()
            .map(|row| row.cell.value)
            .collect::<Vec<_>>()
    };
    assert_eq!(values("values=100-3000&step=100"), (1..=30).map(|step| 100 * step).collect::<Vec<_>>());
    assert_eq!(values("values=7,5,6,300-100&step=100"), [5, 6, 7, 100, 200, 300]);
    assert!(sweep(Sweep::default(), "vary=answer&values=1-4000000000").unwrap_err().contains("2048"));
}

#[test]
fn a_timeout_that_nothing_uses_cannot_be_varied() {
    assert!(
        sweep(Sweep::default(), "vary=silence&values=500")
            .unwrap_err()
            .contains("silence timeout has no effect")
    );
    assert!(sweep(Sweep::default(), "vary=period&values=500&detector=ping").is_ok());
}

#[test]
fn a_form_survives_its_link() {
    for experiment in Experiment::all() {
        let (own, _) = experiment.options();
        assert_eq!(Sweep::default().overlaid(&options(&own.to_link().to_string())), Ok(own));
    }
}
