//! A field for every part of the scenario.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use bully_lab::figure::File;
use bully_lab::names::Named;
use bully_lab::phrase::{Phrase, phrase};
use bully_lab::protocol::{Setting, Switch};
use bully_lab::random::Random;
use bully_lab::scenario::Scenario;
use bully_lab::scenario::edit::{Order, Typed, list_ids};
use bully_lab::scenario::json::to_text;
use bully_lab::sim::Plan;
use bully_lab::text::describe;
use serde::Serialize;
use yew::prelude::*;

use crate::browser::is_sandboxed;
use crate::files::{FilePicker, download};
use crate::hooks::{Ui, use_ui};
use crate::scenario_form::{Essentials, change, field, typed_change};
use crate::widgets::button::Button;
use crate::widgets::choice::Checkbox;
use crate::widgets::field::{Draft, Field, text_or_blank};
use crate::widgets::text::selectable;

/// Longer lists are edited in the file.
const MOST_LINES: usize = 500;

/// A script takes long to type, so one that was refused is still there when the panel is opened again.
#[derive(Default)]
struct ScriptDrafts(RefCell<HashMap<&'static str, Rc<RefCell<Draft>>>>);

#[component]
pub fn SetupPanel() -> Html {
    let ui = use_ui();
    let session = ui.session();
    let (scenario, plan) = (session.player.scenario(), session.player.sim().plan());
    let (leader, network) = (scenario.leader.map(|leader| to_text(&leader)), &scenario.network);
    let on_fifo = change(&ui, |scenario, is_on: bool| {
        let mut scenario = scenario.clone();
        scenario.network.fifo = (!is_on).then_some(false);
        scenario
    });
    let lab = Rc::clone(&ui.lab);
    let save = Callback::from(move |()| {
        let file = saved(lab.session().player.scenario());
        download(&lab, &file);
    });
    html! {
        <div class="stack">
            <Essentials />
            if plan.is_ring() {
                { orders(&ui, session.player.revision()) }
            }
            { timeouts(&ui, plan) }
            if !scenario.algorithm.switches.is_empty() {
                { switches(&ui, scenario) }
            }
            <fieldset>
                <legend>{ ui.t("setup.network") }</legend>
                <div class="fields">{ field(&ui, "network.loss", Typed::Value, text_or_blank(Some(network.loss).filter(|&loss| loss > 0.0)), 0) }</div>
                <Checkbox label={ui.t("setup.fifo")} checked={network.is_fifo()} onchange={on_fifo} />
            </fieldset>
            <fieldset>
                <legend>{ ui.t("setup.run") }</legend>
                { field(&ui, "title", Typed::Text, scenario.title.clone(), "") }
                <div class="fields">
                    { field(&ui, "down", Typed::Ids, list_ids(&scenario.down, usize::MAX), "") }
                    { field(&ui, "leader", Typed::Value, text_or_blank(leader), text_or_blank(plan.ids.last())) }
                    { field(&ui, "seed", Typed::Value, text_or_blank(scenario.seed), scenario.seed()) }
                    { field(&ui, "until", Typed::Value, text_or_blank(scenario.until), "") }
                </div>
            </fieldset>
            <fieldset>
                <legend>{ ui.t("setup.lists") }</legend>
                { list(&ui, "events", &scenario.events, r#"[{"at":500,"do":"crash","process":3}]"#.into()) }
                { list(&ui, "messages", &scenario.messages, example_fate(plan)) }
                { list(&ui, "network.links", &network.links, r#"[{"from":2,"to":1,"latency":190}]"#.into()) }
            </fieldset>
            <div class="row"><FilePicker label={ui.t("setup.open")} /><Button label={ui.t("setup.save")} onclick={save} /></div>
            if is_sandboxed() {
                { selectable(ui.t("export.text"), saved(scenario).text, 4) }
            }
        </div>
    }
}

fn saved(scenario: &Scenario) -> File {
    File::new(scenario.file_stem() + ".json", scenario.to_tree().to_lines())
}

fn orders(ui: &Ui, seed: u32) -> Html {
    let button = |&order: &Order| {
        let onclick =
            change(ui, move |scenario, ()| scenario.with_order(order, &mut Random::new(seed.into())));
        html! { <Button label={ui.name_of("order", order)} {onclick} /> }
    };
    html! { <fieldset><legend>{ ui.t("setup.order") }</legend><div class="row">{ for Order::all().iter().map(button) }</div></fieldset> }
}

fn timeouts(ui: &Ui, plan: &Plan) -> Html {
    let timeout = |&Setting { name, .. }: &Setting| {
        let (_, in_force) =
            plan.spec().timers.iter().filter_map(|timer| timer.setting).find(|(own, _)| *own == name)?;
        Some(field(
            ui,
            &format!("timing.{name}"),
            Typed::Value,
            text_or_blank(plan.scenario.timing.get(name)),
            in_force,
        ))
    };
    let fields: Vec<_> = plan.scenario.algorithm.timeouts.iter().filter_map(timeout).collect();
    html! {
        if !fields.is_empty() {
            <fieldset>
                <legend>{ ui.t("setup.timeouts") }</legend>
                <div class="fields">{ for fields }</div>
                for warning in describe::warnings(plan) {
                    <p class="warning">{ ui.say(&warning) }</p>
                }
            </fieldset>
        }
    }
}

fn switches(ui: &Ui, scenario: &Scenario) -> Html {
    let checkbox = |switch: &'static Switch| {
        let onchange =
            change(ui, move |scenario, is_on| scenario.with_rules(&scenario.rules().with(switch, is_on)));
        html! { <Checkbox label={ui.say(&Phrase::in_group("switch", switch.name))} checked={scenario.rules().is_on(switch)} {onchange} /> }
    };
    html! { <fieldset><legend>{ ui.t("setup.switches") }</legend>{ for scenario.algorithm.definition().switches.iter().map(checkbox) }</fieldset> }
}

fn example_fate(plan: &Plan) -> String {
    let kind = plan.spec().kinds.first().map(|spec| &*spec.label.name).unwrap_or_default();
    format!(r#"[{{"kind":"{kind}","from":1,"to":2,"drop":true}}]"#)
}

/// One of the scenario's lists, as the JSON that a file would hold.
fn list(ui: &Ui, path: &'static str, entries: &[impl Serialize], example: String) -> Html {
    let label = ui.t(&format!("setup.{path}"));
    if entries.len() > MOST_LINES {
        return html! { <p class="muted">{ ui.say(&phrase!("setup.too-long", label, entries.len())) }</p> };
    }
    let lines = entries.iter().map(to_text).collect::<Vec<_>>().join(",\n ");
    let value = if lines.is_empty() { lines } else { format!("[{lines}]") };
    let draft = Rc::clone(ui.lab.kept::<ScriptDrafts>().0.borrow_mut().entry(path).or_default());
    let on_commit = typed_change(ui, path.to_owned(), Typed::Json);
    html! { <Field {label} {value} placeholder={AttrValue::from(example)} is_multiline=true {draft} {on_commit} /> }
}
