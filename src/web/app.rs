//! The whole view: the header, and the page under it.

use std::rc::Rc;

use super::dialogs::{self, Dialog};
use super::dom::{Tag, div, tag};
use super::lab::Ui;
use super::part::stamp;
use super::{actions, languages, pages, panels, stage, transport};
use bully_lab::figure::{Ink, Palette};
use bully_lab::names::Named;
use bully_lab::player::view::{Page, Theme};
use bully_lab::protocol::Kind;
use bully_lab::text::Lang;
use yew::Html;

const CROWN: &str = "M4 18 2.5 7l5.5 4.5L12 4l4 7.5L21.5 7 20 18z";
const HALF_MOON: &str = "M12 4a8 8 0 1 0 0 16A8 8 0 0 0 12 4zm0 2v12a6 6 0 0 1 0-12z";
pub const CLOSE: &str =
    "M6.4 5 5 6.4l5.6 5.6L5 17.6 6.4 19l5.6-5.6 5.6 5.6 1.4-1.4-5.6-5.6L19 6.4 17.6 5 12 10.6z";

pub fn view(ui: Ui) -> Tag {
    let view = &ui.session().view;
    let page = match view.page {
        _ if ui.state.shows_stage() => workbench(ui),
        Page::Experiments => pages::experiments::view(ui),
        Page::Check => pages::check::view(ui),
        _ => pages::lessons::index(ui),
    };
    let theme = if ui.state.palette() == Palette::Dark { "lab dark" } else { "lab" };
    let body = tag(if ui.lab.is_site { "main" } else { "div" }, "body");
    let title = ui.lab.is_site.then(|| tag("h1", "unseen").text("Bully Lab"));
    div(theme)
        .attr("lang", ui.lang.code())
        .attr("tabindex", "-1")
        .attr("style", &colours(ui.state.palette()))
        .child(tag("style", "").node(include_str!(concat!(env!("OUT_DIR"), "/style.css")).into()))
        .node(if view.is_embedded {
            Html::default()
        } else {
            ui.steady(header, |ui| {
                stamp((
                    ui.session().view.page,
                    ui.state.shows_stage(),
                    ui.session().view.lang.map(Lang::code),
                ))
            })
        })
        .child(
            body.maybe(title)
                .maybe(notice(ui).filter(|_| ui.state.dialog.is_none()))
                .child(page.key(view.page.name())),
        )
        .maybe(ui.state.dialog.map(|dialog| dialogs::view(ui, dialog)))
}

/// The stylesheet takes its inks from the figures' palette, so that the two cannot drift apart.
fn colours(palette: Palette) -> String {
    let own = [
        ("paper", Ink::Paper),
        ("text", Ink::Text),
        ("muted", Ink::Muted),
        ("faint", Ink::Faint),
        ("danger", Ink::Danger),
        ("selection", Ink::Selection),
    ];
    let kinds = Kind::ALL.iter().map(|&kind| (kind.name(), Ink::Kind(kind)));
    own.into_iter().chain(kinds).map(|(name, ink)| format!("--{name}:#{};", palette.hex(ink))).collect()
}

fn header(ui: Ui) -> Tag {
    let tab = |&page: &Page| {
        let button = ui.pressable("tab", move |state| {
            state.session.go_to(page);
            state.forget_drafts();
        });
        button.attr_if(page == ui.session().view.page, "aria-current", "page").text(&ui.name_of("page", page))
    };
    let opener = |dialog: Dialog| {
        ui.pressable("quiet", move |state| dialog.open(state))
            .attr("data-opens", dialog.name())
            .text(&ui.name_of("dialog", dialog))
    };
    // The one asked for, so that the picker goes back if it cannot be fetched.
    let language = ui.select(
        languages::choices(),
        ui.session().view.lang.unwrap_or(ui.lang).code(),
        Rc::new(|state, code| {
            state.session.view.lang = Lang::find(code);
            Ok(())
        }),
    );
    let theme = ui.pressable("icon quiet", |state| {
        let wants_dark = state.palette() != Palette::Dark;
        let opposite = if wants_dark { Theme::Dark } else { Theme::Light };
        state.session.view.theme = if wants_dark == state.prefers_dark { Theme::Auto } else { opposite };
    });
    let logo = tag("svg", "")
        .attr("viewBox", "0 0 24 24")
        .state("aria-hidden", true)
        .child(tag("path", "").attr("d", CROWN));
    let tools = div("tools")
        .child(opener(Dialog::Share))
        .maybe(ui.state.shows_stage().then(|| opener(Dialog::Export)))
        .child(language.attr("aria-label", ui.t("header.language")))
        .child(ui.with_icon(theme, "header.theme", HALF_MOON));
    tag("header", "")
        .child(div("brand").child(logo).child(tag("span", "").text("Bully Lab")))
        .child(tag("nav", "").list(&mut Page::ALL.iter().map(tab)))
        .child(tools)
}

pub fn notice(ui: Ui) -> Option<Tag> {
    let text = tag("p", "").text(&ui.say(ui.session().notice.as_ref()?));
    let dismiss =
        ui.with_icon(ui.pressable("icon quiet", |state| state.session.notice = None), "close", CLOSE);
    Some(div("notice").attr("role", "alert").child(text).child(dismiss))
}

/// The stage, with whatever the page puts around it.
fn workbench(ui: Ui) -> Tag {
    let (session, state) = (ui.session(), ui.state);
    let course = session.course.as_ref().filter(|_| session.view.page == Page::Lessons);
    let task = session.practice.as_ref().filter(|_| session.view.page == Page::Practice);
    let dock = div("dock")
        .maybe(course.map(|course| pages::lessons::card(ui, course)))
        .maybe(state.has_transport().then(|| actions::view(ui)))
        .maybe(state.has_transport().then(|| transport::narration(ui)))
        .maybe(state.has_transport().then(|| transport::controls(ui)))
        .child(div("unseen").attr("role", "status").text(&state.announcement));
    div("workbench")
        .maybe(task.map(|practice| pages::practice::view(ui, practice)))
        .child(stage::legend(ui))
        .child(stage::view(ui))
        .child(dock)
        .maybe(state.has_transport().then(|| panels::tabs(ui)))
        .maybe(session.view.panel.map(|panel| panels::view(ui, panel)))
}
