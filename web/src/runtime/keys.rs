//! The keyboard, and a presenter's remote.

use bully_lab::player::Command;
use bully_lab::player::session::Session;
use bully_lab::sim::Goal;
use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent};

use crate::browser::{around, inner_target};
use crate::lab::Lab;
use crate::runtime::pointer::POINTED;

enum Action {
    Send(Command),
    NextStep,
    PreviousStep,
    Deselect,
}

pub fn press(lab: &Lab, event: &Event) {
    let Some(press) = event.dyn_ref::<KeyboardEvent>() else { return };
    let (key, target) = (press.key(), inner_target(event));
    let is_in = |selector| target.as_ref().is_some_and(|target| around(target, selector).is_some());
    if key == "Tab" {
        _ = lab.root.remove_attribute(POINTED);
    }
    // A remote sends the page keys, wherever the focus was left.
    let is_remote = matches!(key.as_str(), "PageDown" | "PageUp");
    let is_typed = is_in("textarea, dialog")
        || (!is_remote && is_in("input:not([type=range], [type=checkbox]), select"));
    // After a click, Space plays and pauses; it presses a button only if the keyboard went there.
    let presses_control = key == " "
        && (is_in("input[type=checkbox], summary") || (is_in("button") && !lab.root.has_attribute(POINTED)));
    if is_typed || presses_control {
        // It is not for the host page either, such as a slide deck.
        return event.stop_propagation();
    }
    let Some(action) = action(&lab.session(), press, &key).filter(|_| !press.alt_key()) else { return };
    event.prevent_default();
    event.stop_propagation();
    lab.update(|session| match action {
        Action::Send(command) => session.request(command),
        Action::NextStep => session.next_step(None),
        Action::PreviousStep => session.previous_step(),
        Action::Deselect => (session.selection, session.notice) = (None, None),
    });
}

fn action(session: &Session, press: &KeyboardEvent, key: &str) -> Option<Action> {
    let shift = press.shift_key();
    if press.ctrl_key() || press.meta_key() {
        return match press.code().as_str() {
            _ if !session.can_act() => None,
            "KeyZ" if !shift => Some(Action::Send(Command::Undo)),
            "KeyZ" | "KeyY" => Some(Action::Send(Command::Redo)),
            _ => None,
        };
    }
    let in_lesson = session.open_course().is_some();
    Some(Action::Send(match key {
        "Escape" if session.selection.is_some() || session.notice.is_some() => return Some(Action::Deselect),
        "ArrowRight" | "PageDown" | " " if in_lesson => return Some(Action::NextStep),
        "ArrowLeft" | "PageUp" if in_lesson => return Some(Action::PreviousStep),
        _ if !session.has_transport() => return None,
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
