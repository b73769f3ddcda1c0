//! The pages other than the simulator.

pub mod check;
pub mod experiments;
pub mod lessons;
pub mod practice;

use super::dom::{Tag, div, tag};
use super::jobs::{Kind, Progress};
use super::lab::Ui;
use bully_lab::phrase::Phrase;

fn page(ui: Ui, title: &str, introduction: &str) -> Tag {
    div("page").child(ui.heading("h2", title)).child(ui.paragraph("lead", introduction))
}

/// One button that starts a job or cancels it, and how the job is doing.
fn runner(ui: Ui, kind: Kind, start: &str, progress: &dyn Fn(u32) -> Phrase) -> Tag {
    let start = ui.pressable("primary", move |state| state.jobs.want(kind)).text(ui.t(start));
    let (button, note) = match &ui.state.jobs.get(kind).progress {
        Progress::Running(done) => (
            ui.button("cancel", move |state| state.jobs.cancel(kind)),
            tag("p", "muted").text(&ui.say(&progress(*done))),
        ),
        Progress::Failed(refusal) => (start, tag("p", "bad").attr("role", "alert").text(refusal)),
        _ => (start, tag("p", "")),
    };
    div("row").child(button).child(note)
}
