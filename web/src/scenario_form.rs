//! Fields that edit the scenario on the stage. A change starts the run again, and can be undone.

use bully_lab::algorithms::Algorithm;
use bully_lab::names::Named;
use bully_lab::phrase::{Phrase, Result};
use bully_lab::player::Command;
use bully_lab::scenario::edit::{Typed, list_ids};
use bully_lab::scenario::{Processes, RuleChoice, Scenario};
use yew::prelude::*;

use crate::hooks::{Ui, use_ui};
use crate::widgets::choice::{Choice, choices, select};
use crate::widgets::field::{Field, text_or_blank};

pub fn change<T: 'static>(ui: &Ui, change: impl Fn(&Scenario, T) -> Scenario + 'static) -> Callback<T> {
    ui.callback(move |session, input| {
        session.request(Command::Load(Box::new(change(session.player.scenario(), input))))
    })
}

pub fn typed_change(ui: &Ui, path: String, typed: Typed) -> Callback<AttrValue, Result<()>> {
    ui.callback(move |session, text: AttrValue| {
        session.try_send(Command::Load(Box::new(session.player.scenario().with_typed(&path, typed, &text)?)))
    })
}

/// The field for the dotted `path`, labelled by `setup.path`. `default` is shown while it is blank.
pub fn field(ui: &Ui, path: &str, typed: Typed, value: String, default: impl ToString) -> Html {
    let (label, placeholder) = (ui.t(&format!("setup.{path}")), AttrValue::from(default.to_string()));
    html! { <Field {label} {value} {placeholder} on_commit={typed_change(ui, path.to_owned(), typed)} /> }
}

/// The few fields that both Set-up and Check show.
#[component]
pub fn Essentials() -> Html {
    let ui = use_ui();
    let session = ui.session();
    let scenario = session.player.scenario();
    let processes = match &scenario.processes {
        Processes::Count(count) => count.to_string(),
        // A lone number would be read as a count.
        Processes::Ids(ids) => list_ids(ids, usize::MAX) + if ids.len() == 1 { "," } else { "" },
    };
    let algorithms = choices(Algorithm::all(), |algorithm| ui.say(&algorithm.phrase()));
    let detectors = choices(scenario.algorithm.detectors, |detector| ui.name_of("detector", detector));
    let on_detector =
        change(&ui, |scenario, detector| Scenario { detector: Some(detector), ..scenario.clone() });
    html! {
        <div class="fields">
            <Field label={ui.t("setup.processes")} value={processes} on_commit={ui.callback(|session, text: AttrValue| session.set_processes(&text))} />
            { select(ui.t("setup.algorithm"), algorithms, scenario.algorithm, change(&ui, Scenario::with_algorithm)) }
            { select(ui.t("setup.detector"), detectors, scenario.detector(), on_detector) }
            if !scenario.algorithm.presets.is_empty() {
                { presets(&ui, scenario) }
            }
            { field(&ui, "network.latency", Typed::Value, text_or_blank(scenario.network.latency), scenario.network.latency()) }
        </div>
    }
}

fn presets(ui: &Ui, scenario: &Scenario) -> Html {
    let choice = |value, name: &str| Choice {
        value,
        name: name.into(),
        label: ui.say(&Phrase::in_group("preset", name)),
    };
    let mut presets: Vec<_> = scenario
        .algorithm
        .definition()
        .presets
        .iter()
        .map(|preset| choice(Some(preset), preset.name))
        .collect();
    presets.extend(scenario.preset().is_none().then(|| choice(None, "custom")));
    let onchange = change(ui, |scenario, preset: Option<_>| Scenario {
        rules: preset.map(RuleChoice::Preset),
        ..scenario.clone()
    });
    select(ui.t("setup.rules"), presets, scenario.preset(), onchange)
}
