//! When the control that has the focus goes away, its nearest neighbour takes the focus over.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement};

use crate::browser::{document, inner_target};
use crate::lab::{Lab, Subscription};

const REGIONS: &str = ".lesson, .task, .actions, .transport, .dock, .panel, .page, .workbench, dialog, .lab";

/// In order of preference.
const HEIRS: [&str; 2] = ["[data-inherits-focus]", "button:not([aria-disabled])"];

pub struct FocusKeeper {
    _listeners: [EventListener; 2],
    _on_rendered: Subscription<()>,
}

impl FocusKeeper {
    pub fn new(lab: &Lab) -> Self {
        // The control that last had the focus, and then the regions round it, innermost first.
        let path = Rc::new(RefCell::new(Vec::<Element>::new()));
        let (focused, left, host) = (Rc::clone(&path), Rc::clone(&path), lab.host.clone());
        let on_focus = EventListener::new(&lab.root, "focusin", move |event| {
            let ancestors =
                event.composed_path().into_iter().filter_map(|node| node.dyn_into::<Element>().ok());
            let regions = ancestors.filter(|element| element.matches(REGIONS).unwrap_or_default());
            focused.replace(inner_target(event).into_iter().chain(regions).collect());
        });
        let on_leave = EventListener::new(&document(), "pointerdown", move |event| {
            if !event.composed_path().includes(&host, 0) {
                left.take();
            }
        });
        let on_rendered = lab.rendered.subscribe(move |()| {
            let is_lost = path.borrow().first().is_some_and(|control| !control.is_connected());
            if is_lost && document().active_element() == document().body().map(Element::from) {
                hand_over(&path.take());
            }
        });
        Self { _listeners: [on_focus, on_leave], _on_rendered: on_rendered }
    }
}

fn hand_over(regions: &[Element]) {
    let heir_in = |region: &Element| HEIRS.into_iter().find_map(|heir| region.query_selector(heir).ok()?);
    let heir = regions.iter().filter(|region| region.is_connected()).find_map(heir_in);
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    _ = heir.map(|heir| heir.unchecked_into::<HtmlElement>().focus_with_options(&options));
}
