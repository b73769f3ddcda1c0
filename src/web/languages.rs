//! English is in the wasm. Another language is fetched when it is first wanted.

use std::rc::Rc;

use bully_lab::phrase::phrase;
use bully_lab::text::Lang;

use super::files::when_settled;
use super::lab::{Lab, State};
use super::widgets::Choices;

#[derive(Default)]
pub struct Languages {
    pub of_browser: Lang,
    /// `None` until the first one has arrived, so that a reader never sees English flash by.
    shown: Option<Lang>,
    asked_for: Lang,
}

impl State {
    pub fn lang(&self) -> Lang {
        self.languages.shown.unwrap_or_default()
    }

    pub fn has_lang(&self) -> bool {
        self.languages.shown.is_some()
    }
}

/// Each language's code and its own name.
pub fn choices() -> Choices {
    Lang::all().map(|lang| (lang.code().to_owned(), lang.name().to_owned())).collect()
}

impl Lab {
    /// Shows the language that is wanted, or goes on in the last one while that is fetched.
    pub fn follow_language(self: &Rc<Self>) {
        let State { session, languages, .. } = &mut *self.state.borrow_mut();
        let wanted = session.view.lang.unwrap_or(languages.of_browser);
        let is_new = std::mem::replace(&mut languages.asked_for, wanted) != wanted;
        if wanted.is_provided() {
            languages.shown = Some(wanted);
        } else if is_new {
            let file = ["languages/", wanted.code(), ".txt"].concat();
            let text = self.loader.text(&file);
            when_settled(
                self,
                Ok(text),
                Box::new(move |state, text| match text.and_then(|text| text.as_string()) {
                    Some(text) => wanted.provide(text),
                    None => {
                        state.languages.shown = Some(state.lang());
                        state.session.view.lang = state.languages.shown;
                        state.session.notice = Some(phrase!("error.read", &file, "–"));
                    }
                }),
            );
        }
    }
}
