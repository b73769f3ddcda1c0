//! Figures, logs and question banks: options on one side, the file on the other.

use std::rc::Rc;

use wasm_bindgen::JsCast;

use crate::dom::{Tag, div, tag};
use crate::files::{download, download_png};
use crate::jobs::{Kind, Progress};
use crate::lab::{Form, State, Ui};
use bully_lab::figure::bank::BankFormat;
use bully_lab::figure::export::{Figure, Format};
use bully_lab::names::Named;
use bully_lab::protocol::Algorithm;
use bully_lab::study::exercise::Level;

/// A text area is slow with more, and the download has it all.
const MOST_SHOWN_BYTES: usize = 1 << 20;

/// The figure ends at the moment on screen.
pub(super) fn prepare(state: &mut State) {
    let (sim, shows_detection) = (state.session.player.sim(), state.session.view.shows_detection);
    let (now, hop) = (sim.now(), sim.plan().hop_ms());
    let first = state
        .session
        .player
        .history()
        .marks()
        .first()
        .map_or(now.saturating_sub(10 * hop), |(_, record)| record.at);
    let from = first.saturating_sub(hop) / hop * hop;
    let window =
        [from, now].map(|time| if time > 0 && time <= now { time.to_string() } else { String::new() });
    for (name, value) in
        [("from", window[0].as_str()), ("to", &window[1]), ("heartbeats", &shows_detection.to_string())]
    {
        state.jobs.set_option(Kind::Export, name, value);
    }
}

pub(super) fn figures(ui: Ui) -> Tag {
    let form = Form::Job(Kind::Export);
    let is_picture =
        ui.state.form(form).get("format").and_then(Format::parse).is_some_and(Format::is_picture);
    let options = div("stack form")
        .child(ui.option_select(form, "format", ui.choices("format", Format::NAMES)))
        .maybe(is_picture.then(|| ui.option_select(form, "figure", ui.choices("figure", Figure::NAMES))))
        .child(div("fields").child(ui.option(form, "from")).child(ui.option(form, "to")))
        .child(ui.option_flag(form, "heartbeats"))
        .maybe(is_picture.then(|| ui.option_flag(form, "greyscale")))
        .maybe(is_picture.then(|| ui.option_flag(form, "blank")));
    div("columns").child(options).child(file(ui, Kind::Export))
}

pub(super) fn bank(ui: Ui) -> Tag {
    let form = Form::Job(Kind::Bank);
    let options = div("stack form")
        .child(ui.option_select(form, "format", ui.choices("format", BankFormat::NAMES)))
        .child(div("fields").child(ui.option(form, "count")).child(ui.option(form, "seed")))
        .child(ui.option_list(form, "level", ui.choices("level", Level::NAMES)))
        .child(ui.option_list(form, "algorithm", ui.choices("algorithm", Algorithm::NAMES)));
    div("columns").child(options).child(file(ui, Kind::Bank))
}

/// The text, its extension, and a preview if it is a picture.
fn texts(state: &State, kind: Kind) -> &[String] {
    if let Progress::Texts(texts) = &state.jobs.get(kind).progress { texts } else { &[] }
}

fn file(ui: Ui, kind: Kind) -> Tag {
    let results = div("stack results");
    let [text, _, preview @ ..] = texts(ui.state, kind) else {
        return results.child(match &ui.state.jobs.get(kind).progress {
            Progress::Failed(refusal) => tag("p", "bad").attr("role", "alert").text(refusal),
            _ => ui.paragraph("muted", "export.working"),
        });
    };
    let image = preview.first().map(|svg| {
        let source = ["data:image/svg+xml,", &String::from(js_sys::encode_uri_component(svg))].concat();
        tag("img", "preview").attr("alt", ui.t("export.preview")).attr("src", &source)
    });
    let lab = Rc::clone(ui.lab);
    let save_png = Rc::new(move |_: &_| {
        _ = lab.find("img.preview").map(|image| download_png("bully.png", image.unchecked_ref()))
    });
    let save = ui.pressable("primary", move |state| {
        if let [text, extension, ..] = texts(state, kind) {
            download(&["bully.", extension].concat(), text);
        }
    });
    let buttons = div("row")
        .child(save.text(ui.t("export.download")))
        .maybe(image.as_ref().map(|_| ui.bare_button("", save_png).text(ui.t("export.png"))))
        .child(ui.copy_button("export.copy", move |state| {
            texts(state, kind).first().cloned().unwrap_or_default()
        }));
    let shown =
        (0..=MOST_SHOWN_BYTES.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default();
    let rows = if image.is_some() { "3" } else { "14" };
    let note = (shown.len() < text.len()).then(|| ui.paragraph("muted", "export.cut"));
    results.child(buttons).maybe(image).child(ui.selectable("export.text", shown, rows)).maybe(note)
}
