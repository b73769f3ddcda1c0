//! An element's ties to the document: the Yew app, listeners and observers. Dropping a `Mount` undoes them all.

use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, Event, EventTarget, HtmlDialogElement, HtmlElement, IntersectionObserver,
    IntersectionObserverEntry, MessageEvent, ResizeObserver,
};

use super::lab::{Area, Lab};
use super::part::App;
use super::{document, keys, window};
use bully_lab::figure::{Point, at};
use bully_lab::player::Command;

type Observer = Closure<dyn FnMut(Array)>;

pub struct Mount {
    pub app: App,
    resize: ResizeObserver,
    observed: [Option<Element>; 3],
    intersection: IntersectionObserver,
    _callbacks: [Observer; 2],
    _listeners: Vec<EventListener>,
}

impl Mount {
    pub fn new(lab: &Rc<Lab>) -> Result<Self, JsValue> {
        let observer = |react: fn(&Rc<Lab>, Array)| {
            let lab = Rc::clone(lab);
            Observer::new(move |entries| react(&lab, entries))
        };
        let callbacks = [observer(|lab, _| measure(lab)), observer(note_visibility)];
        let resize = ResizeObserver::new(callbacks[0].as_ref().unchecked_ref())?;
        let intersection = IntersectionObserver::new(callbacks[1].as_ref().unchecked_ref())?;
        intersection.observe(&lab.host);
        let (app, observed) = (App::new(lab)?, Default::default());
        Ok(Self { app, resize, observed, intersection, _callbacks: callbacks, _listeners: listen(lab) })
    }
}

impl Drop for Mount {
    fn drop(&mut self) {
        self.resize.disconnect();
        self.intersection.disconnect();
    }
}

fn listen(lab: &Rc<Lab>) -> Vec<EventListener> {
    let on = |target: &EventTarget, name: &'static str, react: fn(&Rc<Lab>, &Event)| {
        let (lab, options) = (Rc::clone(lab), EventListenerOptions::enable_prevent_default());
        EventListener::new_with_options(target, name, options, move |event| react(&lab, event))
    };
    let (window, document) = (window(), document());
    let mut listeners = vec![
        on(if lab.is_site { &window } else { &lab.root }, "keydown", keys::press),
        on(&lab.root, "pointerdown", keys::point),
        on(&document, "visibilitychange", |lab, _| wake_afresh(lab)),
        // reveal.js says this to a frame when its slide is left.
        on(&window, "message", |lab, event| {
            if event.unchecked_ref::<MessageEvent>().data() == "slide:stop" {
                lab.update(&mut |state| state.session.send(Command::Pause));
            }
        }),
    ];
    for query in [DARK, STILL].into_iter().filter_map(|query| window.match_media(query).ok().flatten()) {
        listeners.push(on(&query, "change", |lab, _| lab.update(&mut read_preferences)));
    }
    if lab.is_site {
        listeners.push(on(&window, "hashchange", |lab, _| lab.read_address()));
    }
    listeners
}

const DARK: &str = "(prefers-color-scheme: dark)";
const STILL: &str = "(prefers-reduced-motion: reduce)";

pub fn read_preferences(state: &mut super::lab::State) {
    let matches = |query| window().match_media(query).ok().flatten().is_some_and(|query| query.matches());
    (state.prefers_dark, state.session.animates) = (matches(DARK), !matches(STILL));
    let mut tags = window().navigator().languages().into_iter().filter_map(|tag| tag.as_string());
    state.languages.of_browser = tags.find_map(|tag| bully_lab::text::Lang::find(&tag)).unwrap_or_default();
}

fn wake_afresh(lab: &Rc<Lab>) {
    lab.state.borrow_mut().session.player.doze();
    lab.wake(false);
}

fn note_visibility(lab: &Rc<Lab>, entries: Array) {
    let latest: IntersectionObserverEntry = entries.at(-1).unchecked_into();
    lab.driver.borrow_mut().is_off_screen = !latest.is_intersecting();
    wake_afresh(lab);
}

fn measure(lab: &Rc<Lab>) {
    let size = |element: Element| at(element.client_width() as f32, element.client_height() as f32);
    let sizes: [Point; 3] = Area::SELECTORS.map(|selector| lab.find(selector).map(size).unwrap_or_default());
    let before = std::mem::replace(&mut lab.state.borrow_mut().sizes, sizes);
    if before != sizes {
        lab.render(true);
        report_height(lab);
    }
}

/// Canvas and other LTI hosts resize a frame that asks. The height depends only on the width and on
/// what is open, so asking cannot feed back on itself.
fn report_height(lab: &Lab) {
    let Some(parent) = super::parent().filter(|_| lab.is_site) else {
        return;
    };
    let (view, width) = (&lab.state.borrow().session.view, lab.root.client_width());
    let height = if width >= 600 { 560 } else { 640 + 420 * i32::from(view.panel.is_some()) }
        + 60 * i32::from(!view.is_embedded);
    let message = js_sys::JSON::parse(&format!("{{\"subject\":\"lti.frameResize\",\"height\":{height}}}"));
    _ = parent.post_message(&message.unwrap_or_default(), "*");
}

/// What Yew cannot say with attributes.
pub fn after_render(lab: &Rc<Lab>) {
    let mut has_new_area = false;
    if let Some(mount) = &mut lab.driver.borrow_mut().mount {
        for (observed, selector) in mount.observed.iter_mut().zip(Area::SELECTORS) {
            let element = lab.find(selector);
            if *observed != element {
                observed.iter().for_each(|old| mount.resize.unobserve(old));
                element.iter().for_each(|new| mount.resize.observe(new));
                has_new_area |= element.is_some();
                *observed = element;
            }
        }
    }
    // The observer would tell only in the next frame, which would then show an empty box.
    if has_new_area {
        measure(lab);
    }
    if let Some(dialog) = lab.find("dialog:not([open])") {
        _ = dialog.unchecked_into::<HtmlDialogElement>().show_modal();
    }
    if let Some(control) = lab.focus.take().and_then(|selector| lab.find(selector)) {
        _ = control.unchecked_into::<HtmlElement>().focus();
    }
    super::panels::rules::reveal_fired_line(lab);
    let code = lab.state.borrow().lang().code();
    if let Some(page) = document()
        .document_element()
        .filter(|page| lab.is_site && page.get_attribute("lang").as_deref() != Some(code))
    {
        _ = page.set_attribute("lang", code);
    }
}
