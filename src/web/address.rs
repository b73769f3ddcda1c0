//! The site's address follows what is on screen, so that a reload, a bookmark and Back lose nothing.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use wasm_bindgen::JsValue;

use super::lab::{Lab, State};
use super::window;
use bully_lab::player::view::Page;
use bully_lab::scenario::link::Link;

/// Safari refuses more than 100 changes of address in 30 s.
const WRITE_EVERY_MS: u32 = 350;

#[derive(Default)]
pub struct Address {
    /// Whether the user has changed anything since the address was read.
    is_touched: bool,
    /// The fragment that we last wrote or read.
    fragment: String,
    /// The scenario's revision at that time.
    revision: u32,
    /// The page, and whether a lesson was open. Each has its own entry in the browser's history.
    place: (Page, bool),
    timer: Option<Timeout>,
}

impl Address {
    pub fn stop(&mut self) {
        self.timer = None;
    }

    fn write(&mut self, state: &State, is_new_entry: bool) {
        let fragment = format!("#{}", state.link());
        // It goes in the entry and not in the link, which may be passed on.
        let set_aside = state.session.link_set_aside().map_or(JsValue::NULL, |link| link.to_string().into());
        // Sandboxed and srcdoc frames refuse, and have no address to keep.
        let write = || match window().history()? {
            history if is_new_entry => history.push_state_with_url(&set_aside, "", Some(&fragment)),
            history => history.replace_state_with_url(&set_aside, "", Some(&fragment)),
        };
        if fragment != self.fragment && write().is_ok() {
            self.fragment = fragment;
        }
    }
}

impl Lab {
    pub fn touch(&self) {
        self.address.borrow_mut().is_touched = true;
    }

    /// Writes at once if the page or the scenario has changed, and otherwise a moment later.
    pub fn keep_address(self: &Rc<Self>) {
        let (state, mut address) = (self.state.borrow(), self.address.borrow_mut());
        let (session, lab) = (&state.session, Rc::clone(self));
        let (revision, place) = (session.player.revision(), (session.view.page, session.course.is_some()));
        let is_revised = std::mem::replace(&mut address.revision, revision) != revision;
        let has_moved = std::mem::replace(&mut address.place, place) != place;
        if !(self.is_site && address.is_touched && self.driver.borrow().mount.is_some()) {
            return;
        }
        if is_revised || has_moved {
            // In a frame, Back belongs to the host page.
            address.write(&state, has_moved && super::parent().is_none());
        }
        let delay = if session.player.is_moving() { 3 * WRITE_EVERY_MS } else { WRITE_EVERY_MS };
        address.timer.get_or_insert_with(|| {
            Timeout::new(delay, move || {
                let mut address = lab.address.borrow_mut();
                address.timer = None;
                address.write(&lab.state.borrow(), false);
            })
        });
    }

    /// Opens the address that the page was loaded with, behind it the run that a lesson had set aside.
    pub fn read_first_address(self: &Rc<Self>) {
        let entry = window().history().and_then(|history| history.state());
        if let Some(set_aside) = entry.ok().and_then(|entry| entry.as_string()) {
            self.open(&Link::parse(&set_aside));
        }
        self.read_address();
    }

    pub fn read_address(self: &Rc<Self>) {
        let fragment = window().location().hash().unwrap_or_default();
        *self.address.borrow_mut() = Address { fragment: fragment.clone(), ..Address::default() };
        if fragment.len() > 1 {
            self.open(&Link::parse(&fragment));
        } else {
            // Back to the entry of a first visit.
            self.update(&mut |state| state.session.go_to(Page::Simulate));
        }
    }
}
