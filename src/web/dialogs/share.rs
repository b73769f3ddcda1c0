//! A link, an embed or one offline file, each of which reopens what is on screen.

use std::rc::Rc;

use crate::dom::{Tag, div, tag};
use crate::files::{download, when_settled};
use crate::lab::{Form, State, Ui};
use crate::{languages, window};
use bully_lab::figure::svg::escape;
use bully_lab::names::Named;
use bully_lab::phrase::phrase;
use bully_lab::player::view::{Panel, Theme, View};
use bully_lab::scenario::link::Link;
use bully_lab::text::Lang;

const FORM: Form = Form::Embed;
/// In `index.html`, what stands between these is the element.
const MARKERS: [&str; 2] = [concat!("<!--", "element-->"), concat!("<!--", "/element-->")];

pub(super) fn prepare(state: &mut State) {
    let view = &state.session.view;
    state.embed = Link::default().with("snippet", "iframe").with("theme", view.theme.name());
    state.embed.set("lang", view.lang.map_or("", Lang::code));
    state.embed.set("panels", &[Panel::Diagram, Panel::Rules, Panel::Log].map(Panel::name).join(","));
}

/// The page's address without its fragment.
fn site() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split('#').next().unwrap_or_default().to_owned()
}

fn page_link(state: &State) -> String {
    format!("{}#{}", site(), state.link())
}

fn embed_link(state: &State) -> Link {
    let own = &state.session.view;
    let chosen = View::read(&state.embed).unwrap_or_default();
    let panel = own.panel.filter(|panel| chosen.panels.contains(panel));
    let mut link = state.session.link_with(&View {
        page: own.page,
        panel,
        shows_detection: own.shows_detection,
        is_embedded: true,
        ..chosen
    });
    link = state.with_form(link);
    if let Some(factor) = state.embed.get("speed").and_then(|factor| factor.parse::<u32>().ok()) {
        let speed = state.session.player.usual_speed() * f64::from(factor) / 2.0;
        link.set(
            "speed",
            &bully_lab::scenario::json::to_text(&bully_lab::scenario::json::Json::Number(speed)),
        );
    }
    link
}

fn snippet(state: &State, script_url: &str) -> String {
    let (mut link, scenario) = (embed_link(state), state.session.player.scenario());
    if state.embed.get("snippet") == Some("iframe") {
        let (source, title) = (
            escape(&format!("{}#{link}", site())),
            escape(if scenario.title.is_empty() { "Bully Lab" } else { &scenario.title }),
        );
        return format!(
            "<iframe src=\"{source}\" title=\"{title}\" width=\"100%\" height=\"560\" style=\"border:0\" loading=\"lazy\"></iframe>"
        );
    }
    // The scenario goes in as JSON, so that an author can go on to edit it.
    let json = link.get("v1").map(|_| scenario.to_tree().to_lines().replace('<', "\\u003c"));
    let child =
        json.map_or(String::new(), |json| format!("\n<script type=\"application/json\">\n{json}</script>\n"));
    ["v1", "embed"].into_iter().for_each(|name| link.remove(name));
    let attributes: String =
        link.pairs().iter().map(|(name, value)| format!(" {name}=\"{}\"", escape(value))).collect();
    format!(
        "<script type=\"module\">import init from \"{script_url}\"; init();</script>\n<bully-sim{attributes}>{child}</bully-sim>"
    )
}

/// The single file, opening on `link`.
fn baked(file: &str, link: &Link) -> Option<String> {
    let (before, rest) = file.split_once(MARKERS[0])?;
    let (_, after) = rest.split_once(MARKERS[1])?;
    Some(format!(
        "{before}{}<bully-sim site link=\"{}\"></bully-sim>{}{after}",
        MARKERS[0],
        escape(&link.to_string()),
        MARKERS[1]
    ))
}

pub(super) fn view(ui: Ui) -> Tag {
    let lab = Rc::clone(ui.lab);
    let save_file = Rc::new(move |_: &_| {
        let save = |state: &mut State, file: Option<wasm_bindgen::JsValue>| match file
            .and_then(|file| baked(&file.as_string()?, &state.link()))
        {
            Some(page) => download("bully.html", &page),
            None => state.session.notice = Some(phrase!("error.single-file")),
        };
        when_settled(&lab, Ok(lab.loader.single_file()), Box::new(save));
    });
    let link = div("row")
        .child(
            ui.selectable("share.link", &page_link(ui.state), "1")
                .attr("wrap", "off")
                .attr("class", "code grow"),
        )
        .child(ui.copy_button("share.copy-link", page_link).attr("class", "primary"))
        .child(
            ui.bare_button("", save_file).attr("title", ui.t("share.file-about")).text(ui.t("share.file")),
        );
    div("stack")
        .child(ui.paragraph("muted", "share.about"))
        .child(link)
        .child(ui.heading("h3", "share.embed"))
        .child(embed(ui))
}

fn embed(ui: Ui) -> Tag {
    let or_else =
        |key, choices: Vec<(String, String)>| [vec![(String::new(), ui.t(key).to_owned())], choices].concat();

    let speeds = [("1", "½×"), ("2", "1×"), ("4", "2×"), ("8", "4×")]
        .map(|(halves, label)| (halves.to_owned(), label.to_owned()));
    let fields = div("fields")
        .child(ui.option_select(FORM, "snippet", ui.choices("snippet", &["iframe", "element"])))
        .child(ui.option_select(FORM, "speed", or_else("share.same-speed", speeds.to_vec())))
        .child(ui.option_select(FORM, "theme", ui.choices("theme", Theme::NAMES)))
        .child(ui.option_select(FORM, "lang", or_else("theme.auto", languages::choices())));
    let options = div("stack form")
        .child(fields)
        .child(
            div("row")
                .list(&mut ["autoplay", "loop", "locked"].into_iter().map(|name| ui.option_flag(FORM, name))),
        )
        .child(ui.option_list(FORM, "panels", ui.choices("panel", Panel::NAMES)));
    let (script_url, link) = (ui.lab.loader.script_url(), embed_link(ui.state).to_string());
    let code = div("row")
        .child(
            ui.selectable("share.snippet", &snippet(ui.state, &script_url), "2").attr("class", "code grow"),
        )
        .child(ui.copy_button("share.copy-snippet", move |state| snippet(state, &script_url)));
    let preview = div("embed-preview").child(tag("bully-sim", "").attr("link", &link).key(&link));
    div("columns").child(options).child(div("stack results").child(code).child(preview))
}
