//! What one element's views share. The session is too large to copy, so it is changed in place, and
//! signals tell of it. Nothing here knows who listens.

use std::any::{Any, TypeId};
use std::cell::{Cell, Ref, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use bully_lab::figure::Palette;
use bully_lab::phrase::Phrase;
use bully_lab::player::session::Session;
use bully_lab::player::view::Theme;
use bully_lab::text::Lang;
use web_sys::{Element, HtmlElement};

use crate::browser::{Loader, real_ms};

/// A listener is called for as long as this is held.
pub type Subscription<T> = Rc<dyn Fn(T)>;

type Listener<T> = Weak<dyn Fn(T)>;

pub struct Signal<T>(RefCell<Vec<Listener<T>>>);

impl<T> Default for Signal<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Copy> Signal<T> {
    #[must_use]
    pub fn subscribe(&self, listener: impl Fn(T) + 'static) -> Subscription<T> {
        let listener: Subscription<T> = Rc::new(listener);
        let mut listeners = self.0.borrow_mut();
        listeners.retain(|earlier| earlier.strong_count() > 0);
        listeners.push(Rc::downgrade(&listener));
        listener
    }

    pub fn emit(&self, value: T) {
        let listeners: Vec<_> = self.0.borrow().iter().filter_map(Weak::upgrade).collect();
        listeners.iter().for_each(|listener| listener(value));
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Coming,
    ByUser,
    /// Such as a file that has arrived.
    ByItself,
}

pub struct Lab {
    pub session: RefCell<Session>,
    pub host: HtmlElement,
    /// The element that Yew fills, inside the shadow root.
    pub root: Element,
    pub loader: Loader,
    /// Whether it is the whole page, and so owns the address and the keyboard.
    pub is_site: bool,
    pub prefers_dark: Cell<bool>,
    /// `None` until the first one has arrived, so that a reader never sees English flash by.
    pub lang: Cell<Option<Lang>>,
    pub changes: Signal<Change>,
    /// Everything is to be rendered.
    pub renders: Signal<()>,
    /// Only what moves is to be rendered.
    pub frames: Signal<()>,
    /// Everything has been rendered.
    pub rendered: Signal<()>,
    kept: RefCell<HashMap<TypeId, Rc<dyn Any>>>,
}

impl Lab {
    pub fn new(host: HtmlElement, root: Element, loader: Loader) -> Self {
        let (session, prefers_dark, lang, changes, renders, frames, rendered, kept) = Default::default();
        let is_site = host.has_attribute("site");
        Self {
            session,
            host,
            root,
            loader,
            is_site,
            prefers_dark,
            lang,
            changes,
            renders,
            frames,
            rendered,
            kept,
        }
    }

    pub fn session(&self) -> Ref<'_, Session> {
        self.session.borrow()
    }

    /// Changes the session for the user.
    pub fn update<T>(&self, change: impl FnOnce(&mut Session) -> T) -> T {
        self.change(Change::ByUser, change)
    }

    pub fn change<T>(&self, cause: Change, change: impl FnOnce(&mut Session) -> T) -> T {
        self.changes.emit(Change::Coming);
        let result = change(&mut self.session.borrow_mut());
        self.changes.emit(cause);
        result
    }

    /// Renders again, for a change that is not in the session.
    pub fn refresh(&self) {
        self.change(Change::ByItself, |_| {});
    }

    pub fn notify(&self, notice: Option<Phrase>) {
        self.change(Change::ByItself, |session| session.notice = notice);
    }

    pub fn palette(&self) -> Palette {
        match self.session().view.theme {
            Theme::Dark => Palette::Dark,
            Theme::Auto if self.prefers_dark.get() => Palette::Dark,
            _ => Palette::Light,
        }
    }

    /// The simulated time to paint.
    pub fn clock(&self) -> f64 {
        let session = self.session();
        if session.animates { session.player.clock(real_ms()) } else { session.player.sim().now().into() }
    }

    /// This element's one `T`, for state that a component owns and that must outlast it.
    pub fn kept<T: Default + 'static>(&self) -> Rc<T> {
        let any = Rc::clone(
            self.kept.borrow_mut().entry(TypeId::of::<T>()).or_insert_with(|| Rc::new(T::default())),
        );
        any.downcast().expect("it is kept under its own type")
    }

    pub fn forget_kept(&self) {
        self.kept.take();
    }

    pub fn find(&self, selector: &str) -> Option<Element> {
        self.root.query_selector(selector).ok().flatten()
    }
}
