//! The chart of the last sweep, and the ways to take it away or look inside it.

use std::rc::Rc;

use bully_lab::figure::File;
use bully_lab::figure::chart::{self, Chart};
use bully_lab::player::view::Page;
use bully_lab::study::sweep::{Measure, Results, Row};
use yew::prelude::*;

use crate::browser::place_of;
use crate::files::download;
use crate::hooks::{Ui, use_size, use_ui};
use crate::picture::picture;
use crate::widgets::button::Button;
use crate::widgets::choice::{Choice, choices, select};
use crate::widgets::text::selectable;

const NARROWEST_CHART: f32 = 100.0;

#[derive(PartialEq, Properties)]
pub struct SweepResultsProps {
    pub results: Option<Rc<Results>>,
}

#[component]
pub fn SweepResults(SweepResultsProps { results }: &SweepResultsProps) -> Html {
    let (ui, node) = (use_ui(), use_node_ref());
    let width = use_size(&node).x;
    let form = ui.session().experiment.clone();
    let is_stale = results.as_ref().is_some_and(|results| results.sweep != form.sweep);
    let plot = results.clone().filter(|_| width > NARROWEST_CHART).map(|results| {
        let (chart, open) =
            (Chart::new(&results, form.measure, width, ui.lang), opener(&ui, &results, form.measure));
        let drawn = picture(vec![chart.drawing.clone()], ui.palette);
        let onclick = open.filter_reform(move |click: MouseEvent| {
            chart.row_at(place_of(&click, &click.target_unchecked_into()))
        });
        html! { <>{ drawn }<div class="surface" onclick={move |click| _ = onclick.emit(click)} /></> }
    });
    html! {
        <div class={classes!("stack", "results", is_stale.then_some("stale"))}>
            <div class="chart" ref={node} role="img" aria-label={ui.t("experiments.chart")}>{ plot }</div>
            if is_stale {
                <p class="stale-note" role="status">{ ui.t("experiments.stale") }</p>
            }
            if let Some(results) = results {
                <Tools results={Rc::clone(results)} measure={form.measure} />
            }
        </div>
    }
}

/// Puts a typical run of a row on the stage.
fn opener(ui: &Ui, results: &Rc<Results>, measure: Measure) -> Callback<usize> {
    let results = Rc::clone(results);
    ui.callback(move |session, index: usize| {
        let row = &results.rows[index];
        session.open_run_of(
            Page::Experiments,
            results.sweep.scenario(row.cell, row.point(measure).typical_seed),
        );
    })
}

#[derive(PartialEq, Properties)]
struct ToolsProps {
    results: Rc<Results>,
    measure: Measure,
}

#[component]
fn Tools(&ToolsProps { ref results, measure }: &ToolsProps) -> Html {
    let (ui, chosen) = (use_ui(), use_state(|| 0));
    let files = use_memo((Rc::clone(results), measure, ui.lang), |(results, measure, lang)| {
        [chart::picture(results, *measure, *lang), chart::csv(results)]
    });
    let [svg, csv] = &*files;
    let saver = |key, file: &File| {
        let (lab, file) = (Rc::clone(&ui.lab), file.clone());
        html! { <Button label={ui.t(key)} onclick={Callback::from(move |()| download(&lab, &file))} /> }
    };
    let measures = choices(&results.sweep.measures(), |measure| ui.say(&results.sweep.measure_name(measure)));

    // For those who do not use a pointer, two lists name a row.
    let index = if *chosen < results.rows.len() { *chosen } else { 0 };
    let cell = results.rows[index].cell;
    let rows_where = |is_listed: &dyn Fn(&Row) -> bool, label: &dyn Fn(&Row) -> String| {
        let listed = results.rows.iter().enumerate().filter(|(_, row)| is_listed(row));
        listed.map(|(value, row)| Choice { value, name: label(row), label: label(row) }).collect()
    };
    let series = rows_where(&|row| row.cell.value == cell.value, &|row| ui.say(&row.cell.series.name()));
    let values = rows_where(&|row| row.cell.series == cell.series, &|row| row.cell.value.to_string());
    let choose = Callback::from(move |index| chosen.set(index));
    html! {
        <div class="stack">
            <div class="row end">
                { select(ui.t("option.measure"), measures, measure, ui.callback(|session, measure| session.experiment.measure = measure)) }
                { saver("experiments.svg", svg) }
                { saver("experiments.csv", csv) }
            </div>
            <div class="row end">
                { select(ui.t("option.series"), series, index, choose.clone()) }
                { select(ui.t("option.point"), values, index, choose) }
                <Button label={ui.t("experiments.open")} onclick={opener(&ui, results, measure).reform(move |()| index)} />
            </div>
            <details>
                <summary>{ ui.t("experiments.as-text") }</summary>
                { selectable(ui.t("format.csv"), csv.text.clone(), 6) }
                { selectable(ui.t("format.svg"), svg.text.clone(), 3) }
            </details>
        </div>
    }
}
