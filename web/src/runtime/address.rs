//! The site's address follows what is on screen, so that a reload, a bookmark and Back lose nothing.

use std::cell::RefCell;
use std::rc::Rc;

use bully_lab::player::progress::Progress;
use bully_lab::player::view::Page;
use bully_lab::scenario::link::Link;
use gloo_timers::callback::Timeout;
use serde::{Deserialize, Serialize};

use crate::browser::{parent, real_ms, window};
use crate::lab::{Change, Lab};
use crate::runtime::reports::open;

/// Safari refuses more than 100 changes of address in 30 s. So many may come at once, and then one
/// for each `WRITE_EVERY_MS`.
const MOST_AT_ONCE: f64 = 50.0;
const WRITE_EVERY_MS: u32 = 1_000;

/// Kept with each entry of the browser's history, and no part of a link that is passed on.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Note {
    /// A visit lasts until another link is opened. Within one, Back and Forward change only the place.
    visit: Option<u64>,
    place: String,
    /// The link of any run that is set aside.
    aside: String,
    /// For where storage is blocked.
    progress: Option<Progress>,
}

#[derive(Default)]
struct State {
    /// Whether the user has changed anything since the address was read. Until then it stays as typed.
    is_touched: bool,
    visit: Option<u64>,
    /// The fragment and the note that we last wrote.
    written: Option<(Option<String>, String)>,
    /// The scenario's revision at that time.
    revision: u32,
    /// The page, and whether a lesson was open. Each has its own entry.
    place: (Page, bool),
    timer: Option<Timeout>,
    /// The real time by which the writes so far would have been spaced out.
    paid_off_at: f64,
}

pub struct Address {
    lab: Rc<Lab>,
    state: RefCell<State>,
}

fn read_note() -> Note {
    let text =
        window().history().and_then(|history| history.state()).ok().and_then(|state| state.as_string());
    text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}

impl Address {
    pub fn new(lab: &Rc<Lab>) -> Rc<Self> {
        Rc::new(Self { lab: Rc::clone(lab), state: RefCell::default() })
    }

    pub fn noted_progress(&self) -> Option<Progress> {
        self.lab.is_site.then(read_note)?.progress
    }

    pub fn touch(&self) {
        self.state.borrow_mut().is_touched = true;
    }

    pub fn stop(&self) {
        self.state.borrow_mut().timer = None;
    }

    /// Writes at once if the page has changed or the run stands still, and otherwise a moment later.
    pub fn keep(self: &Rc<Self>) {
        if !self.lab.is_site || !self.lab.host.is_connected() {
            return;
        }
        let (session, state) = (self.lab.session(), &mut *self.state.borrow_mut());
        let (revision, place) = (session.player.revision(), (session.view.page, session.course.is_some()));
        let is_revised = std::mem::replace(&mut state.revision, revision) != revision;
        let has_moved = std::mem::replace(&mut state.place, place) != place;
        let is_still = !session.player.is_playing() && !session.player.is_busy();
        let may_write = state.paid_off_at - real_ms() < MOST_AT_ONCE * f64::from(WRITE_EVERY_MS);
        if has_moved || state.visit.is_none() || (may_write && (is_revised || is_still)) {
            // In a frame, Back belongs to the host page.
            self.write(state, has_moved && state.is_touched && parent().is_none());
        } else if state.is_touched && state.timer.is_none() {
            let address = Rc::clone(self);
            state.timer = Some(Timeout::new(WRITE_EVERY_MS, move || {
                address.write(&mut address.state.borrow_mut(), false)
            }));
        }
    }

    fn write(&self, state: &mut State, is_new_entry: bool) {
        let session = self.lab.session();
        let note = Note {
            visit: Some(*state.visit.get_or_insert_with(|| js_sys::Date::now() as u64)),
            place: session.place().to_string(),
            aside: session.link_set_aside().to_string(),
            progress: Some(session.progress.clone()),
        };
        let (fragment, note) = (
            state.is_touched.then(|| format!("#{}", session.link())),
            serde_json::to_string(&note).unwrap_or_default(),
        );
        state.timer = None;
        if state.written.as_ref().is_some_and(|written| (&written.0, &written.1) == (&fragment, &note)) {
            return;
        }
        // Sandboxed and srcdoc frames refuse, and have no address to keep.
        let result = window().history().and_then(|history| match is_new_entry {
            true => history.push_state_with_url(&note.as_str().into(), "", fragment.as_deref()),
            false => history.replace_state_with_url(&note.as_str().into(), "", fragment.as_deref()),
        });
        state.paid_off_at = state.paid_off_at.max(real_ms()) + f64::from(WRITE_EVERY_MS);
        state.written = result.ok().map(|()| (fragment, note));
    }

    pub fn read(&self) {
        let Note { visit, place, aside, .. } = read_note();
        let paid_off_at = self.state.borrow().paid_off_at;
        let last = self.state.replace(State { visit, paid_off_at, ..State::default() });
        if visit.is_some() && visit == last.visit {
            let place = Link::parse(&place).unwrap_or_default();
            self.lab.change(Change::ByItself, |session| session.notice = session.return_to(&place).err());
            // The entry's fragment may be from before the latest changes to the run.
            self.touch();
            return self.write(&mut self.state.borrow_mut(), false);
        }
        let fragment = window().location().hash().unwrap_or_default();
        for link in
            [aside, if fragment.len() > 1 { fragment } else { place }].iter().filter(|link| !link.is_empty())
        {
            open(&self.lab, Link::parse(link));
        }
    }
}
