//! Keeps a learner's progress in the browser, where that is allowed.

use std::cell::RefCell;
use std::rc::Rc;

use bully_lab::player::progress::Progress;

use crate::browser::window;
use crate::lab::Lab;

const KEY: &str = "bully-lab.progress";

pub struct Storage {
    lab: Rc<Lab>,
    /// This element's progress when it was last read or saved.
    known: RefCell<Progress>,
}

fn stored() -> Option<Progress> {
    serde_json::from_str(&window().local_storage().ok()??.get_item(KEY).ok()??).ok()
}

impl Storage {
    /// Gives the session what is stored, or else `fallback`.
    pub fn open(lab: &Rc<Lab>, fallback: Option<Progress>) -> Self {
        let progress = stored().or(fallback).unwrap_or_default();
        lab.session.borrow_mut().progress = progress.clone();
        Self { lab: Rc::clone(lab), known: progress.into() }
    }

    /// Saves only what has changed here, as other tabs and elements share the storage.
    pub fn save(&self) {
        let progress = &self.lab.session().progress;
        if *progress == *self.known.borrow() {
            return;
        }
        let before = self.known.replace(progress.clone());
        let merged =
            stored().map_or_else(|| progress.clone(), |stored| stored.with_changes(&before, progress));
        if let (Ok(Some(storage)), Ok(text)) = (window().local_storage(), serde_json::to_string(&merged)) {
            _ = storage.set_item(KEY, &text);
        }
    }
}
