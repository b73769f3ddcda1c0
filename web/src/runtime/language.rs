//! English is in the wasm. Another language is fetched when it is first wanted.

use std::cell::Cell;
use std::rc::Rc;

use bully_lab::names::Named;
use bully_lab::phrase::phrase;
use bully_lab::text::Lang;
use gloo_timers::callback::Timeout;
use wasm_bindgen_futures::spawn_local;

use crate::browser::window;
use crate::lab::{Change, Lab};

/// How long a reader waits for their language before they are shown another.
const PATIENCE_MS: u32 = 3_000;

pub struct Language {
    lab: Rc<Lab>,
    of_browser: Lang,
    asked_for: Cell<Lang>,
}

impl Language {
    pub fn new(lab: &Rc<Lab>) -> Self {
        let mut tags = window().navigator().languages().into_iter().filter_map(|tag| tag.as_string());
        let of_browser = tags.find_map(|tag| Lang::find(&tag)).unwrap_or_default();
        Self { lab: Rc::clone(lab), of_browser, asked_for: Cell::default() }
    }

    /// Shows the language that is wanted, or goes on in the last one while that is fetched.
    pub fn follow(&self) {
        let session = self.lab.session();
        let wanted = session.view.lang.or(session.progress.lang).unwrap_or(self.of_browser);
        let is_new = self.asked_for.replace(wanted) != wanted;
        if wanted.is_provided() {
            self.lab.lang.set(Some(wanted));
        } else if is_new {
            spawn_local(fetch(Rc::clone(&self.lab), wanted));
        }
    }
}

async fn fetch(lab: Rc<Lab>, wanted: Lang) {
    let go_on_without = move |lab: &Lab| {
        let shown = lab.lang.get().unwrap_or_default();
        lab.lang.set(Some(shown));
        (shown, phrase!("error.language", wanted.own_name(), shown.own_name()))
    };
    let waiting = Rc::clone(&lab);
    let _timer = Timeout::new(PATIENCE_MS, move || waiting.notify(Some(go_on_without(&waiting).1)));
    let text = lab.loader.text(&format!("languages/{}.txt", wanted.name())).await;
    let (shown, apology) = go_on_without(&lab);
    lab.change(Change::ByItself, |session| match text {
        Ok(text) => {
            wanted.provide(text.into());
            session.notice.take_if(|notice| *notice == apology);
        }
        // The list goes back, so that choosing again tries again.
        Err(_) => (session.view.lang, session.notice) = (Some(shown), Some(apology)),
    });
}
