//! One press does one thing, to the control that was pressed.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{Event, MouseEvent};

use crate::browser::{around, inner_target, window};
use crate::lab::Lab;
use crate::runtime::driver::Driver;

/// Marks the lab while the focus is where a pointer left it.
pub const POINTED: &str = "data-pointed";
const PRESSABLE: &str = "button, .button, .check, summary";
/// A touch screen can send its click a little after the finger has lifted.
const CLICK_WAIT_MS: u32 = 150;

pub fn listen(lab: &Lab, driver: &Rc<Driver>) -> Vec<EventListener> {
    let first = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    let release_timer = Rc::new(RefCell::new(None));
    let on_press = {
        let (root, driver, timer) = (lab.root.clone(), Rc::clone(driver), Rc::clone(&release_timer));
        move |event: &Event| {
            _ = root.set_attribute(POINTED, "");
            timer.take();
            let is_primary = event.unchecked_ref::<MouseEvent>().button() == 0;
            driver.set_held(is_primary && is_in(event, PRESSABLE));
        }
    };
    let on_click = {
        let (driver, timer) = (Rc::clone(driver), Rc::clone(&release_timer));
        move |event: &Event| {
            if is_stray_second_click(event) {
                event.prevent_default();
                event.stop_propagation();
            }
            timer.take();
            driver.set_held(false);
        }
    };
    let on_release = |name| {
        let (driver, timer) = (Rc::clone(driver), Rc::clone(&release_timer));
        EventListener::new(&window(), name, move |_| {
            let held = Some(Rc::clone(&driver)).filter(|driver| driver.is_held());
            timer.replace(held.map(|driver| Timeout::new(CLICK_WAIT_MS, move || driver.set_held(false))));
        })
    };
    vec![
        EventListener::new_with_options(&lab.root, "pointerdown", first, on_press),
        EventListener::new_with_options(&lab.root, "click", first, on_click),
        on_release("pointerup"),
        on_release("pointercancel"),
        on_release("blur"),
    ]
}

fn is_in(event: &Event, selector: &str) -> bool {
    inner_target(event).and_then(|target| around(&target, selector)).is_some()
}

/// The second click of a double click would take the next step, or land on whatever the first brought.
fn is_stray_second_click(event: &Event) -> bool {
    event.unchecked_ref::<MouseEvent>().detail() > 1
        && is_in(event, "button:not([data-repeats]), .check, .surface, .plot, .chart")
}
