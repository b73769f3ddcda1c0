use bully_lab::figure::chart::{self, Chart};
use bully_lab::figure::{Palette, svg};
use bully_lab::names::Named;
use bully_lab::scenario::link::Link;
use bully_lab::study::sweep::{Experiment, Measure, Sample, Sweep};
use bully_lab::text::Lang;

use crate::options;

fn run(options: &Link) -> (Sweep, Vec<Sample>) {
    let sweep = Sweep::read(options).unwrap();
    let samples = (0..sweep.runs()).map(|run| sweep.sample(run)).collect();
    (sweep, samples)
}

#[test]
fn every_formula_drawn_is_what_was_measured() {
    for &experiment in Experiment::ALL {
        let (sweep, samples) = run(&experiment.options().with("seeds", "3"));
        for (series, value) in (0..sweep.series.len())
            .flat_map(|series| (0..sweep.values.len()).map(move |value| (series, value)))
        {
            let point = sweep.point(&samples, series, value, Measure::Messages);
            assert!(sweep.scenario(point.typical_run).validated().is_ok());
            if let Some((formula, predicted)) = sweep.formula(series, value, Measure::Messages) {
                assert_eq!(point.mean, predicted, "{formula} in {experiment:?}");
            }
        }
    }
}

#[test]
fn the_formula_of_all_messages_is_simplified_and_true() {
    for (setting, formula, at_ten) in [
        ("variants=standard&cases=worst", "N(N−1)", 90.0),
        ("variants=standard&cases=all-up", "N²−1", 99.0),
        ("variants=standard&cases=best", "N", 10.0),
        ("variants=ring&cases=all-up", "2N", 20.0),
        ("variants=ring&cases=everyone", "2N²", 200.0),
        ("variants=chang-roberts&cases=all-up", "3N−1", 29.0),
    ] {
        let sweep = Sweep::read(&crate::options(&format!("vary=processes&values=10&{setting}"))).unwrap();
        assert_eq!(sweep.formula(0, 0, Measure::Messages), Some((formula.to_owned(), at_ten)));
    }
}

#[test]
fn announcing_at_once_causes_a_storm() {
    let (sweep, samples) = run(&Experiment::Storm.options().with("values", "32").with("seeds", "3"));
    let [standard, storm] = [0, 1].map(|series| sweep.point(&samples, series, 0, Measure::Messages).mean);
    assert_eq!(standard, 1_023.0);
    assert!(storm > 50_000.0, "{storm}");
}

#[test]
fn shuffled_rings_average_out_near_their_formula() {
    let (sweep, samples) = run(&options("values=16&variants=chang-roberts&cases=everyone&seeds=400"));
    let (formula, predicted) = sweep.formula(0, 0, Measure::Election).unwrap();
    assert_eq!(formula, "N·H(N)");
    assert!((sweep.point(&samples, 0, 0, Measure::Election).mean - predicted).abs() < 1.0);
}

#[test]
fn runs_that_never_settle_are_counted_and_shown() {
    let (sweep, samples) =
        run(&options("vary=silence&values=100,900&detector=heartbeat&processes=3&seeds=4"));
    let rows: Vec<String> = chart::csv(&sweep, &samples)
        .lines()
        .map(|row| row.split(',').take(5).collect::<Vec<_>>().join(","))
        .collect();
    assert_eq!(
        rows,
        ["variant,case,silence,runs,cut_short", "standard,worst,100,4,4", "standard,worst,900,4,0"]
    );
    let chart = Chart::new(&sweep, &samples, Measure::Time, 760.0, Lang::default());
    assert!(
        svg::file(&chart.drawing, "", Palette::Light)
            .contains("never settled or reached a limit: 4 of 8 runs")
    );
}
