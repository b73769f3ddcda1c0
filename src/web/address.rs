//! The site's address follows what is on screen, so that a reload, a bookmark and Back lose nothing.
//!
//! Each entry in the browser's history also keeps a note, which is no part of a link that is passed
//! on: the `visit` that made it, the `place` that it shows, and any run that is set `aside`. A visit
//! lasts until another link is opened. Within one, Back and Forward change only the place.

use std::rc::Rc;

use gloo_timers::callback::Timeout;

use super::lab::{Lab, State};
use super::window;
use bully_lab::player::view::Page;
use bully_lab::scenario::link::Link;

/// Safari refuses more than 100 changes of address in 30 s.
const WRITE_EVERY_MS: u32 = 350;

#[derive(Default)]
pub struct Address {
    /// Whether the user has changed anything since the address was read. Until then it stays as typed.
    is_touched: bool,
    visit: Option<String>,
    /// The fragment and the note that we last wrote.
    written: Option<(Option<String>, String)>,
    /// The scenario's revision at that time.
    revision: u32,
    /// The page, and whether a lesson was open. Each has its own entry.
    place: (Page, bool),
    timer: Option<Timeout>,
}

impl Address {
    pub fn stop(&mut self) {
        self.timer = None;
    }

    fn write(&mut self, state: &State, is_new_entry: bool) {
        let visit = self.visit.get_or_insert_with(|| (js_sys::Date::now() as u64).to_string());
        let note = Link::default()
            .with("visit", visit)
            .with("place", &state.session.place().to_string())
            .with("aside", &state.session.link_set_aside().to_string());
        let wanted = (self.is_touched.then(|| format!("#{}", state.link())), note.to_string());
        // Sandboxed and srcdoc frames refuse, and have no address to keep.
        let write = |(fragment, note): &(Option<String>, String)| match window().history()? {
            history if is_new_entry => history.push_state_with_url(&note.into(), "", fragment.as_deref()),
            history => history.replace_state_with_url(&note.into(), "", fragment.as_deref()),
        };
        if self.written.as_ref() != Some(&wanted) && write(&wanted).is_ok() {
            self.written = Some(wanted);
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
        if !self.is_site || self.driver.borrow().mount.is_none() {
            return;
        }
        let (session, lab) = (&state.session, Rc::clone(self));
        let (revision, place) = (session.player.revision(), (session.view.page, session.course.is_some()));
        let is_revised = std::mem::replace(&mut address.revision, revision) != revision;
        let has_moved = std::mem::replace(&mut address.place, place) != place;
        if is_revised || has_moved || address.visit.is_none() {
            // In a frame, Back belongs to the host page.
            let is_new_entry = has_moved && address.is_touched && super::parent().is_none();
            address.write(&state, is_new_entry);
        }
        if address.is_touched && address.timer.is_none() {
            let delay = if session.player.is_moving() { 3 * WRITE_EVERY_MS } else { WRITE_EVERY_MS };
            address.timer = Some(Timeout::new(delay, move || {
                let mut address = lab.address.borrow_mut();
                address.timer = None;
                address.write(&lab.state.borrow(), false);
            }));
        }
    }

    pub fn read_address(self: &Rc<Self>) {
        let note = window().history().and_then(|history| history.state()).ok().and_then(|it| it.as_string());
        let note = Link::parse(&note.unwrap_or_default()).unwrap_or_default();
        let part = |name| note.get(name).filter(|text| !text.is_empty());
        let visit = part("visit").map(str::to_owned);
        let last = self.address.replace(Address { visit: visit.clone(), ..Address::default() });
        if visit.is_some() && visit == last.visit {
            let place = Link::parse(part("place").unwrap_or_default()).unwrap_or_default();
            self.update(&mut |state| state.session.notice = state.session.return_to(&place).err());
            // The entry's fragment may be from before the latest changes to the run.
            self.touch();
            return self.address.borrow_mut().write(&self.state.borrow(), false);
        }
        let fragment = window().location().hash().unwrap_or_default();
        let shown = Some(fragment.as_str()).filter(|fragment| fragment.len() > 1).or(part("place"));
        for link in [part("aside"), shown].into_iter().flatten() {
            self.open(&Link::parse(link));
        }
    }
}
