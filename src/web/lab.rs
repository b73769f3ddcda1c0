//! All that one element holds. It is not Yew state: views read it, and handlers change it through
//! `Lab::update`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use web_sys::{Element, HtmlElement};

use super::address::Address;
use super::dialogs::Dialog;
use super::driver::Driver;
use super::jobs::{Jobs, Kind};
use super::languages::Languages;
use super::panels::{diagram, log, setup};
use super::{Loader, stage};
use bully_lab::figure::{Palette, Point};
use bully_lab::phrase::Phrase;
use bully_lab::player::Player;
use bully_lab::player::session::Session;
use bully_lab::player::view::{Page, Theme};
use bully_lab::scenario::link::Link;
use bully_lab::sim::Sim;
use bully_lab::text::Lang;

/// The boxes whose size decides what is drawn in them.
#[derive(Clone, Copy)]
pub enum Area {
    Stage,
    Diagram,
    Chart,
}

impl Area {
    pub const SELECTORS: [&str; 3] = [".stage", ".plot", ".chart"];
}

/// The options of a tool, under the names that the command uses.
#[derive(Clone, Copy)]
pub enum Form {
    Job(Kind),
    Embed,
}

#[derive(Default)]
pub struct State {
    pub session: Session,
    pub dialog: Option<Dialog>,
    pub sizes: [Point; 3],
    pub prefers_dark: bool,
    pub languages: Languages,
    /// What has been typed and not accepted yet, by field.
    pub drafts: Link,
    pub jobs: Jobs,
    pub embed: Link,
    pub diagram: diagram::Window,
    pub log: log::Filter,
    /// What a screen reader was last told.
    pub announcement: String,
    /// The last copy to the clipboard worked, or did not.
    pub copied: Option<bool>,
}

impl State {
    pub fn palette(&self) -> Palette {
        match self.session.view.theme {
            Theme::Dark => Palette::Dark,
            Theme::Auto if self.prefers_dark => Palette::Dark,
            _ => Palette::Light,
        }
    }

    pub fn form(&self, form: Form) -> &Link {
        match form {
            Form::Job(kind) => &self.jobs.get(kind).options,
            Form::Embed => &self.embed,
        }
    }

    pub fn set_option(&mut self, form: Form, name: &str, value: &str) {
        match form {
            Form::Job(kind) => self.jobs.set_option(kind, name, value),
            Form::Embed => self.embed.set(name, value),
        }
    }

    /// Other pages and dialogs use the same names for other fields. A script is kept, as it takes long to type.
    pub fn forget_drafts(&mut self) {
        let drafts = std::mem::take(&mut self.drafts);
        for name in setup::SCRIPTS {
            drafts.get(name).into_iter().for_each(|text| self.drafts.set(name, text));
        }
    }

    pub fn shows_stage(&self) -> bool {
        let session = &self.session;
        match session.view.page {
            Page::Simulate | Page::Practice => true,
            Page::Lessons => session.course.is_some(),
            Page::Experiments | Page::Check => false,
        }
    }

    /// Whether the run may be moved through time by hand.
    pub fn has_transport(&self) -> bool {
        match self.session.view.page {
            Page::Practice => self.session.practice.as_ref().is_some_and(|practice| !practice.is_secret()),
            page => page == Page::Simulate,
        }
    }

    /// Whether faults may be added to the run.
    pub fn can_act(&self) -> bool {
        let is_question = self.session.view.page == Page::Practice
            && self.session.practice.as_ref().is_some_and(|it| it.asks());
        self.has_transport() && !is_question && !self.session.view.is_locked
    }
}

pub struct Lab {
    pub state: RefCell<State>,
    pub driver: RefCell<Driver>,
    pub address: RefCell<Address>,
    pub caches: RefCell<stage::Caches>,
    pub host: HtmlElement,
    /// The element that Yew fills, inside the shadow root.
    pub root: Element,
    pub loader: Loader,
    /// Whether it is the whole page, and so owns the address and the keyboard.
    pub is_site: bool,
    /// The selector of the control to focus once the next render is done.
    pub focus: Cell<Option<&'static str>>,
}

impl Lab {
    /// Changes the state, then does whatever follows from that: runs, timers, events and painting.
    #[inline(never)]
    pub fn update(self: &Rc<Self>, change: &mut dyn FnMut(&mut State)) {
        // First, so that the change happens at the moment that is on screen.
        self.catch_up();
        change(&mut self.state.borrow_mut());
        self.state.borrow_mut().session.drop_stale_selection();
        self.follow_language();
        self.start_wanted_jobs();
        self.wake(true);
    }

    pub fn find(&self, selector: &str) -> Option<Element> {
        self.root.query_selector(selector).ok().flatten()
    }
}

/// What a view is given.
#[derive(Clone, Copy)]
pub struct Ui<'a> {
    pub lab: &'a Rc<Lab>,
    pub state: &'a State,
    pub lang: Lang,
    /// The simulated time to paint.
    pub clock: f64,
}

impl<'a> Ui<'a> {
    pub fn new(lab: &'a Rc<Lab>, state: &'a State) -> Self {
        let player = &state.session.player;
        let clock =
            if state.session.animates { player.clock(super::real_ms()) } else { player.sim().now().into() };
        Self { lab, state, lang: state.lang(), clock }
    }

    pub fn session(&self) -> &'a Session {
        &self.state.session
    }

    pub fn player(&self) -> &'a Player {
        &self.state.session.player
    }

    pub fn sim(&self) -> &'a Sim {
        self.player().sim()
    }

    pub fn size(&self, area: Area) -> Point {
        self.state.sizes[area as usize]
    }

    pub fn t(&self, key: &str) -> &'static str {
        self.lang.get(key)
    }

    pub fn say(&self, phrase: &Phrase) -> String {
        self.lang.say(phrase)
    }
}
