//! The keyboard, and a presenter's remote.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent};

use super::lab::{Lab, State};
use bully_lab::player::Command;
use bully_lab::player::view::Page;
use bully_lab::sim::history::Goal;

/// Marks the lab while the focus is where a pointer left it.
const POINTED: &str = "data-pointed";

pub fn point(lab: &Rc<Lab>, _: &Event) {
    _ = lab.root.set_attribute(POINTED, "");
}

pub fn press(lab: &Rc<Lab>, event: &Event) {
    let Some(press) = event.dyn_ref::<KeyboardEvent>() else { return };
    let target: Option<Element> = event.composed_path().get(0).dyn_into().ok();
    let is_in = |selector| {
        target.as_ref().is_some_and(|target| target.closest(selector).is_ok_and(|found| found.is_some()))
    };
    let key = press.key();
    if key == "Tab" {
        _ = lab.root.remove_attribute(POINTED);
    }
    if is_in("input:not([type=range], [type=checkbox]), textarea, select, dialog") {
        // What is typed here is not for the host page, such as a slide deck.
        return event.stop_propagation();
    }
    // After a click, Space plays and pauses; it presses a button only if the keyboard went there.
    let presses_control = key == " "
        && (is_in("input[type=checkbox], summary") || (is_in("button") && !lab.root.has_attribute(POINTED)));
    if presses_control {
        return event.stop_propagation();
    }
    let action = if press.alt_key() { None } else { action(&lab.state.borrow(), press, &key) };
    if let Some(action) = action {
        event.prevent_default();
        event.stop_propagation();
        lab.touch();
        lab.update(&mut |state| match &action {
            Action::Send(command) => state.session.send(command.clone()),
            Action::NextStep => state.session.next_step(None),
            Action::PreviousStep => state.session.previous_step(),
            Action::Deselect => (state.session.selection, state.session.notice) = (None, None),
        });
    }
}

enum Action {
    Send(Command),
    NextStep,
    PreviousStep,
    Deselect,
}

fn action(state: &State, press: &KeyboardEvent, key: &str) -> Option<Action> {
    let (session, shift) = (&state.session, press.shift_key());
    if press.ctrl_key() || press.meta_key() {
        return match press.code().as_str() {
            _ if !state.can_act() => None,
            "KeyZ" if !shift => Some(Action::Send(Command::Undo)),
            "KeyZ" | "KeyY" => Some(Action::Send(Command::Redo)),
            _ => None,
        };
    }
    let in_lesson = session.view.page == Page::Lessons && session.course.is_some();
    Some(Action::Send(match key {
        "Escape" if session.selection.is_some() || session.notice.is_some() => return Some(Action::Deselect),
        "ArrowRight" | "PageDown" | " " if in_lesson => return Some(Action::NextStep),
        "ArrowLeft" | "PageUp" if in_lesson => return Some(Action::PreviousStep),
        _ if !state.has_transport() => return None,
        " " if session.player.is_playing() => Command::Pause,
        " " => Command::Play,
        "ArrowRight" if !shift => Command::Step,
        "ArrowLeft" if !shift => Command::Back,
        "ArrowRight" | "PageDown" => Command::NextMoment,
        "ArrowLeft" | "PageUp" => Command::PreviousMoment,
        "Home" => Command::Seek(Goal::Step(0)),
        _ => return None,
    }))
}
