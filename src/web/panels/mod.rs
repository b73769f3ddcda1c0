//! The views that open beside the stage.

mod compare;
pub mod diagram;
mod faults;
pub mod log;
pub mod rules;
pub mod setup;
pub mod state;

use super::dom::{Tag, div, tag};
use super::lab::Ui;
use bully_lab::names::Named;
use bully_lab::player::view::{Page, Panel};

pub fn tabs(ui: Ui) -> Tag {
    let view = &ui.session().view;
    let tab = |panel: Panel| {
        let is_open = view.panel == Some(panel);
        let button = ui.pressable("tab", move |state| state.session.view.panel = (!is_open).then_some(panel));
        button.state("aria-expanded", is_open).text(&ui.name_of("panel", panel))
    };
    let suits_page = |panel: &Panel| match panel {
        Panel::Setup | Panel::Compare => view.page == Page::Simulate,
        Panel::Faults => ui.state.can_act(),
        _ => true,
    };
    div("tabs").list(&mut view.offered().filter(suits_page).map(tab))
}

pub fn view(ui: Ui, panel: Panel) -> Tag {
    let content = match panel {
        Panel::Diagram => diagram::view(ui),
        Panel::Rules => rules::view(ui),
        Panel::Log => log::view(ui),
        Panel::State => state::view(ui),
        _ if !ui.state.can_act() => ui.paragraph("muted", "panel.locked"),
        Panel::Faults => faults::view(ui),
        Panel::Compare => compare::view(ui),
        Panel::Setup => setup::view(ui),
    };
    // It scrolls, so the keyboard must be able to reach it.
    let section =
        tag("div", "panel").attr("role", "group").attr("tabindex", "0").attr("data-panel", panel.name());
    section.attr("aria-label", &ui.name_of("panel", panel)).key(panel.name()).child(content)
}
