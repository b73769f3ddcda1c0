//! The dialogs that take something out of the page.

mod export;
mod share;

use std::rc::Rc;

use yew::virtual_dom::ListenerKind::oncancel;

use super::app;
use super::dom::{Tag, div, tag};
use super::jobs::Kind;
use super::lab::{State, Ui};
use bully_lab::names::named;

named! {
    pub enum Dialog {
        Share = "share",
        Export = "export",
        Bank = "bank",
    }
}

impl Dialog {
    pub fn open(self, state: &mut State) {
        (state.dialog, state.copied, state.session.notice) = (Some(self), None, None);
        state.forget_drafts();
        state.session.send(bully_lab::player::Command::Pause);
        match self {
            Self::Share => share::prepare(state),
            Self::Export => export::prepare(state),
            Self::Bank => state.jobs.want(Kind::Bank),
        }
    }

    /// The button that opened it, which gets the focus back.
    fn opener(self) -> &'static str {
        ["[data-opens=share]", "[data-opens=export]", "[data-opens=bank]"][self as usize]
    }
}

pub fn view(ui: Ui, dialog: Dialog) -> Tag {
    let lab = Rc::clone(ui.lab);
    let close = ui.handler(Rc::new(move |state, _| {
        state.dialog = None;
        [Kind::Export, Kind::Bank].into_iter().for_each(|kind| state.jobs.cancel(kind));
        lab.focus.set(Some(dialog.opener()));
    }));
    let title = ui.name_of("dialog", dialog);
    let copied =
        ui.state.copied.map_or("", |has_worked| ui.t(if has_worked { "copied" } else { "copy-blocked" }));
    let top = div("row dialog-top")
        .child(tag("h2", "").text(&title))
        .child(tag("p", "muted grow").attr("role", "status").text(copied))
        .child(ui.with_icon(ui.bare_button("icon quiet", Rc::clone(&close)), "close", app::CLOSE));
    let content = match dialog {
        Dialog::Share => share::view(ui),
        Dialog::Export => export::figures(ui),
        Dialog::Bank => export::bank(ui),
    };
    tag("dialog", "")
        .attr("aria-label", &title)
        .on(oncancel, close)
        .child(top)
        .maybe(app::notice(ui))
        .child(content)
}
