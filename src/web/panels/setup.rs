//! A field for every part of the scenario. A change starts the run again, and can be undone.

use std::rc::Rc;

use crate::dom::{Tag, div, tag};
use crate::files::download;
use crate::lab::{State, Ui};
use crate::widgets::Commit;
use bully_lab::names::Named;
use bully_lab::phrase::{Result, phrase};
use bully_lab::protocol::{Algorithm, AnnounceTo, LowerCoordinator, Preset, Rules, Timeout};
use bully_lab::random::Random;
use bully_lab::scenario::edit::{Order, Typed, list_ids};
use bully_lab::scenario::json::{Json, to_text};
use bully_lab::scenario::{Processes, Scenario, Span};
use bully_lab::text::describe;

/// The fields that hold JSON.
pub const SCRIPTS: [&str; 3] = ["events", "messages", "network.links"];
/// Longer lists are edited in the file.
const MOST_LINES: usize = 500;

fn edit(change: impl Fn(&Scenario, &str) -> Result<Scenario> + 'static) -> Commit {
    Rc::new(move |state, text| {
        let scenario = change(state.session.player.scenario(), text)?;
        state.session.load(Ok(scenario));
        Ok(())
    })
}

fn set_processes(state: &mut State, text: &str) -> Result<()> {
    let old = state.session.player.scenario();
    let new = old.with_processes(text)?;
    let is_pruned = new != Scenario { processes: new.processes.clone(), ..old.clone() };
    state.session.load(Ok(new));
    state.session.notice = is_pruned.then(|| phrase!("setup.pruned"));
    Ok(())
}

fn apply(state: &mut State, change: &dyn Fn(&Scenario) -> Scenario) {
    state.session.load(Ok(change(state.session.player.scenario())));
}

fn text<T: ToString>(value: Option<T>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

/// The field for the dotted `path`, labelled by `setup.path`. `default` is shown while it is blank.
fn field(ui: Ui, path: &'static str, typed: Typed, value: &str, default: &str) -> Tag {
    let input =
        ui.entry("input", path, value, edit(move |scenario, text| scenario.with_typed(path, typed, text)));
    ui.labelled(&["setup.", path].concat(), input.attr("placeholder", default))
}

pub fn view(ui: Ui) -> Tag {
    let (scenario, plan) = (ui.player().scenario(), ui.sim().plan());
    let save = ui.button("setup.save", |state| {
        download("scenario.json", &state.session.player.scenario().to_tree().to_lines())
    });
    let leader = scenario.leader.map(|leader| leader.map_or("null".to_owned(), |id| id.to_string()));
    let start = div("fields")
        .child(field(ui, "down", Typed::Ids, &list_ids(&scenario.down, usize::MAX), ""))
        .child(field(ui, "leader", Typed::Value, &text(leader), &text(plan.ids.last())))
        .child(field(ui, "seed", Typed::Value, &text(scenario.seed), "1"))
        .child(field(ui, "until", Typed::Value, &text(scenario.until), ""));
    div("stack")
        .child(essentials(ui))
        .maybe(scenario.algorithm.uses_ring().then(|| orders(ui)))
        .child(timeouts(ui))
        .maybe(scenario.algorithm.has_switches().then(|| switches(ui)))
        .child(network(ui))
        .child(ui.group("setup.run").child(field(ui, "title", Typed::Text, &scenario.title, "")).child(start))
        .child(lists(ui))
        .child(div("row").child(ui.file_picker("setup.open")).child(save))
}

/// The few fields that the Check page shows too.
pub fn essentials(ui: Ui) -> Tag {
    let scenario = ui.player().scenario();
    let processes = match &scenario.processes {
        Processes::Count(count) => count.to_string(),
        // A lone number would be read as a count.
        Processes::Ids(ids) => list_ids(ids, usize::MAX) + if ids.len() == 1 { "," } else { "" },
    };
    let algorithm = ui.select(
        ui.choices("algorithm", Algorithm::NAMES),
        scenario.algorithm.name(),
        edit(|scenario, name| Ok(scenario.with_algorithm(Algorithm::parse(name).unwrap_or_default()))),
    );
    let detectors: Vec<&str> =
        scenario.algorithm.detectors().iter().map(|detector| detector.name()).collect();
    let detector = ui.select(
        ui.choices("detector", &detectors),
        scenario.detector().name(),
        edit(|scenario, name| scenario.with_typed("detector", Typed::Text, name)),
    );
    let mut presets = ui.choices("preset", Preset::NAMES);
    presets.extend(scenario.preset().is_none().then(|| (String::new(), ui.t("preset.custom").to_owned())));
    let preset = ui.select(
        presets,
        scenario.preset().map_or("", Preset::name),
        edit(|it, name| it.with_typed("rules", Typed::Text, name)),
    );
    div("fields")
        .child(
            ui.labelled(
                "setup.processes",
                ui.entry("input", "processes", &processes, Rc::new(set_processes)),
            ),
        )
        .child(ui.labelled("setup.algorithm", algorithm))
        .child(ui.labelled("setup.detector", detector.key(scenario.algorithm.name())))
        .maybe(scenario.algorithm.has_switches().then(|| ui.labelled("setup.rules", preset)))
        .child(field(ui, "network.latency", Typed::Value, &text(scenario.network.latency), "100"))
}

fn orders(ui: Ui) -> Tag {
    let button = |&order: &Order| {
        let arrange = move |state: &mut State| {
            let seed = state.session.player.revision().into();
            apply(state, &|scenario| scenario.with_order(order, &mut Random::new(seed)));
        };
        ui.pressable("", arrange).text(&ui.name_of("order", order))
    };
    ui.group("setup.order").child(div("row").list(&mut Order::ALL.iter().map(button)))
}

fn timeouts(ui: Ui) -> Tag {
    let (plan, timing) = (ui.sim().plan(), ui.player().scenario().timing);
    let timeout = |timeout: Timeout| {
        let (path, given) = match timeout {
            Timeout::Answer => ("timing.answer", timing.answer.map(Span::Fixed)),
            Timeout::Coordinator | Timeout::Lap => {
                ("timing.coordinator", timing.coordinator.map(Span::Fixed))
            }
            Timeout::Period => ("timing.period", timing.period.map(Span::Fixed)),
            Timeout::Silence => ("timing.silence", timing.silence),
        };
        field(ui, path, Typed::Value, &text(given), &plan.durations.length(timeout).to_string())
    };
    let warnings = describe::warnings(plan);
    ui.group("setup.timeouts")
        .child(div("fields").list(&mut plan.protocol.timeouts().into_iter().map(timeout)))
        .list(&mut warnings.iter().map(|warning| tag("p", "warning").text(&ui.say(warning))))
        .attr_if(plan.protocol.timeouts().is_empty(), "hidden", "")
}

fn switches(ui: Ui) -> Tag {
    let rules = ui.player().scenario().rules();
    let switch = |key, is_on: bool, set: fn(&mut Rules, bool)| {
        let mut changed = rules;
        set(&mut changed, !is_on);
        ui.checkbox(
            ui.t(key),
            is_on,
            Rc::new(move |state, _| apply(state, &|scenario| scenario.with_rules(changed))),
        )
    };
    ui.group("setup.switches")
        .child(switch("switch.skip_suspect", rules.skip_suspect, |rules, is_on| rules.skip_suspect = is_on))
        .child(switch("switch.announce_at_once", rules.announce_at_once, |rules, is_on| {
            rules.announce_at_once = is_on
        }))
        .child(switch("switch.announce_to", rules.announce_to == AnnounceTo::Lower, |rules, is_on| {
            rules.announce_to = if is_on { AnnounceTo::Lower } else { AnnounceTo::All };
        }))
        .child(switch(
            "switch.lower_coordinator",
            rules.lower_coordinator == LowerCoordinator::Accept,
            |rules, is_on| {
                rules.lower_coordinator =
                    if is_on { LowerCoordinator::Accept } else { LowerCoordinator::Challenge };
            },
        ))
        .child(switch("switch.retry", rules.retry, |rules, is_on| rules.retry = is_on))
}

fn network(ui: Ui) -> Tag {
    let network = &ui.player().scenario().network;
    let loss = text((network.loss > 0.0).then(|| to_text(&Json::Number(network.loss))));
    let set_fifo = |state: &mut State, is_on: bool| {
        let scenario = state.session.player.scenario().with_typed(
            "network.fifo",
            Typed::Value,
            if is_on { "" } else { "false" },
        );
        state.session.load(scenario);
    };
    ui.group("setup.network")
        .child(div("fields").child(field(ui, "network.loss", Typed::Value, &loss, "0")))
        .child(ui.checkbox(ui.t("setup.fifo"), network.is_fifo(), Rc::new(set_fifo)))
}

/// The three lists, as the JSON that a file would hold.
fn lists(ui: Ui) -> Tag {
    let scenario = ui.player().scenario();
    let area = |path: &'static str, entries: &mut dyn ExactSizeIterator<Item = String>, example: &str| {
        let label = ["setup.", path].concat();
        if entries.len() > MOST_LINES {
            return tag("p", "muted").text(&ui.say(&phrase!("setup.too-long", ui.t(&label), entries.len())));
        }
        let lines = entries.collect::<Vec<_>>().join(",\n ");
        let value = if lines.is_empty() { lines } else { format!("[{lines}]") };
        let area = ui.entry(
            "textarea",
            path,
            &value,
            edit(move |scenario, text| scenario.with_typed(path, Typed::Json, text)),
        );
        ui.labelled(&label, area.attr("class", "code").attr("rows", "3").attr("placeholder", example))
    };
    let [events, messages, links] = SCRIPTS;
    ui.group("setup.lists")
        .child(area(
            events,
            &mut scenario.events.iter().map(to_text),
            r#"[{"at":500,"do":"crash","process":3}]"#,
        ))
        .child(area(
            messages,
            &mut scenario.messages.iter().map(to_text),
            r#"[{"kind":"ok","from":2,"to":1,"drop":true}]"#,
        ))
        .child(area(
            links,
            &mut scenario.network.links.iter().map(to_text),
            r#"[{"from":2,"to":1,"latency":190}]"#,
        ))
}
