//! Chooses what runs beside the current algorithm.

use crate::dom::{Tag, div};
use crate::lab::Ui;
use bully_lab::names::Named;
use bully_lab::player::Command;
use bully_lab::scenario::edit::Variant;

pub fn view(ui: Ui) -> Tag {
    let current = ui.player().rival().map(|(variant, _)| variant);
    let choice = |variant: Option<Variant>| {
        let button = ui.pressable("", move |state| {
            state.session.send(Command::Compare(variant));
            // Two stages need the room.
            state.session.view.panel = None;
        });
        let name =
            variant.map_or(ui.t("compare.nothing").to_owned(), |variant| ui.name_of("variant", variant));
        button.state("aria-pressed", variant == current).text(&name)
    };
    let choices = div("row").list(&mut Variant::ALL.iter().copied().map(Some).chain([None]).map(choice));
    div("stack")
        .child(ui.heading("h2", "compare.title"))
        .child(ui.paragraph("muted", "compare.about"))
        .child(choices)
}
