//! An element's ties to the document: the Yew app, listeners and observers. Dropping a `Mount` undoes them all.

use std::cell::RefCell;
use std::rc::Rc;

use bully_lab::player::Command;
use gloo_events::{EventListener, EventListenerOptions};
use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, EventTarget, IntersectionObserver, IntersectionObserverEntry, MessageEvent};
use yew::{AppHandle, Renderer};

use crate::app::{App, AppProps};
use crate::browser::{document, window};
use crate::lab::{Change, Lab, Subscription};
use crate::runtime::address::Address;
use crate::runtime::driver::Driver;
use crate::runtime::focus::FocusKeeper;
use crate::runtime::frame::{ask_for_room, declare_language};
use crate::runtime::keys::press;
use crate::runtime::pointer;
use crate::runtime::preferences;

thread_local! {
    /// Yew never frees the listeners of an app that is destroyed, so apps are emptied and used again.
    static SPARE: RefCell<Vec<(Element, AppHandle<App>)>> = RefCell::default();
}

pub struct Mount {
    app: Option<(Element, AppHandle<App>)>,
    intersection: IntersectionObserver,
    _on_intersection: Closure<dyn FnMut(Array)>,
    _listeners: Vec<EventListener>,
    _focus: FocusKeeper,
    _on_rendered: Subscription<()>,
}

impl Mount {
    pub fn new(lab: &Rc<Lab>, driver: &Rc<Driver>, address: &Rc<Address>) -> Result<Self, JsValue> {
        let watcher = Rc::clone(driver);
        let on_intersection = Closure::new(move |entries: Array| {
            watcher.set_off_screen(
                !entries.at(-1).unchecked_into::<IntersectionObserverEntry>().is_intersecting(),
            );
        });
        let intersection = IntersectionObserver::new(on_intersection.as_ref().unchecked_ref())?;
        intersection.observe(&lab.host);
        let shown = Rc::clone(lab);
        let on_rendered = lab.rendered.subscribe(move |()| {
            declare_language(&shown);
            ask_for_room(&shown);
        });
        Ok(Self {
            app: Some(show(lab)?),
            intersection,
            _on_intersection: on_intersection,
            _listeners: listen(lab, driver, address),
            _focus: FocusKeeper::new(lab),
            _on_rendered: on_rendered,
        })
    }
}

impl Drop for Mount {
    fn drop(&mut self) {
        self.intersection.disconnect();
        if let Some((container, mut app)) = self.app.take() {
            container.remove();
            app.update(AppProps { lab: None });
            SPARE.with_borrow_mut(|spare| spare.push((container, app)));
        }
    }
}

fn show(lab: &Rc<Lab>) -> Result<(Element, AppHandle<App>), JsValue> {
    let props = AppProps { lab: Some(Rc::clone(lab)) };
    let (container, app) = match SPARE.with_borrow_mut(Vec::pop) {
        Some((container, mut app)) => {
            app.update(props);
            (container, app)
        }
        None => {
            let container = document().create_element("div")?;
            (container.clone(), Renderer::with_root_and_props(container, props).render())
        }
    };
    lab.root.append_child(&container)?;
    Ok((container, app))
}

fn listen(lab: &Rc<Lab>, driver: &Rc<Driver>, address: &Rc<Address>) -> Vec<EventListener> {
    let on = |target: &EventTarget, name: &'static str, react: fn(&Lab, &Event)| {
        let (lab, options) = (Rc::clone(lab), EventListenerOptions::enable_prevent_default());
        EventListener::new_with_options(target, name, options, move |event| react(&lab, event))
    };
    let (window, mut listeners) = (window(), pointer::listen(lab, driver));
    let (driver, address) = (Rc::clone(driver), Rc::clone(address));
    listeners.extend([
        on(if lab.is_site { &window } else { &lab.root }, "keydown", press),
        EventListener::new(&document(), "visibilitychange", move |_| driver.wake_afresh()),
        on(&window, "resize", |lab, _| ask_for_room(lab)),
        // reveal.js says this to a frame when its slide is left.
        on(&window, "message", |lab, event| {
            if event.unchecked_ref::<MessageEvent>().data() == "slide:stop" {
                lab.change(Change::ByItself, |session| session.send(Command::Pause));
            }
        }),
    ]);
    listeners.extend(preferences::queries().map(|query| {
        on(&query, "change", |lab, _| {
            preferences::read(lab);
            lab.refresh();
        })
    }));
    listeners.extend(lab.is_site.then(|| EventListener::new(&window, "hashchange", move |_| address.read())));
    listeners
}
