//! What is behind each method of `<bully-sim>`.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};

use super::jobs::read_form;
use super::lab::{Lab, State};
use super::mount::{Mount, read_preferences};
use super::{Loader, thrown, to_js, window};
use bully_lab::phrase::{self, phrase};
use bully_lab::player::Command;
use bully_lab::player::view::View;
use bully_lab::scenario::json::Json;
use bully_lab::scenario::limits;
use bully_lab::scenario::link::{Link, pack};
use bully_lab::sim::history::Goal;

#[wasm_bindgen]
pub struct Handle(Rc<Lab>);

type Thrown = Result<(), JsValue>;

#[wasm_bindgen]
impl Handle {
    #[wasm_bindgen(constructor)]
    pub fn new(host: HtmlElement, root: Element, loader: Loader) -> Self {
        let (mut state, is_site) = (State::default(), host.has_attribute("site"));
        read_preferences(&mut state);
        state.session.view.is_embedded = !is_site;
        let (driver, address, caches, focus) = Default::default();
        Self(Rc::new(Lab {
            state: state.into(),
            driver,
            address,
            caches,
            host,
            root,
            loader,
            is_site,
            focus,
        }))
    }

    pub fn mount(&self) -> Thrown {
        if self.0.driver.borrow().mount.is_none() {
            let mount = Mount::new(&self.0)?;
            self.0.driver.borrow_mut().mount = Some(mount);
            self.0.wake(true);
        }
        Ok(())
    }

    /// Lets go of everything, and returns the link that brings it back.
    pub fn unmount(&self) -> String {
        let mount = self.0.driver.borrow_mut().mount.take();
        drop(mount);
        self.0.driver.borrow_mut().stop();
        self.0.address.borrow_mut().stop();
        self.0.state.borrow_mut().jobs.cancel_all();
        self.link()
    }

    /// `options` are the attributes as a fragment; `text` is a scenario or a lesson that came with them.
    pub fn open(&self, options: &str, text: Option<String>) {
        let lab = &self.0;
        if lab.is_site && window().location().hash().is_ok_and(|hash| hash.len() > 1) {
            return lab.read_address();
        }
        let link = Link::parse(options).and_then(|link| match text {
            Some(text) if Json::parse(&text)?.root().given("steps").is_some() => {
                Ok(link.with("l1", &pack(&text)))
            }
            Some(text) => Ok(link.with("scenario", &text)),
            // A first visit begins just before the first heartbeat, so that something moves at once.
            None if lab.is_site && link.pairs().is_empty() => {
                Ok(link.with("t", "370").with("autoplay", "true"))
            }
            None => Ok(link),
        });
        lab.open(&link);
    }

    /// Takes changed attributes, and leaves the run alone.
    pub fn configure(&self, options: &str) {
        _ = self.0.attempt(&mut |State { session, .. }| {
            let link = Link::parse(options)?;
            let View { page, is_embedded, panel, .. } = session.view;
            let view = View::read(&link)?;
            link.read("speed", |field| field.number())?
                .map_or(Ok(()), |speed| session.player.apply(Command::Speed(speed)))?;
            session.player.loops = view.loops;
            session.view = View { page, is_embedded, panel: view.panel.or(panel), ..view };
            Ok(())
        });
    }

    /// Shows that the file named by `src` could not be fetched.
    pub fn unreachable(&self, url: &str, cause: &str) {
        _ = self.0.attempt(&mut |_| Err(phrase!("error.read", url, cause)));
    }

    pub fn load(&self, text: &str) -> Thrown {
        self.0.attempt(&mut |state| state.session.open_text(text)).map_err(thrown)
    }

    pub fn play(&self) -> Thrown {
        self.perform(Command::Play)
    }

    pub fn pause(&self) -> Thrown {
        self.perform(Command::Pause)
    }

    pub fn step(&self) -> Thrown {
        self.perform(Command::Step)
    }

    pub fn back(&self) -> Thrown {
        self.perform(Command::Back)
    }

    pub fn seek(&self, ms: f64) -> Thrown {
        if !(0.0..=limits::TIME_MS.into()).contains(&ms) {
            return Err(thrown(phrase!("error.seek", phrase!("allowed.time", limits::TIME_MS))));
        }
        self.perform(Command::Seek(Goal::time(ms as u32)))
    }

    pub fn speed(&self) -> f64 {
        self.0.state.borrow().session.player.speed()
    }

    #[wasm_bindgen(js_name = setSpeed)]
    pub fn set_speed(&self, speed: f64) -> Thrown {
        self.perform(Command::Speed(speed))
    }

    pub fn time(&self) -> u32 {
        self.0.state.borrow().session.player.sim().now()
    }

    pub fn steps(&self) -> u32 {
        self.0.state.borrow().session.player.sim().steps()
    }

    pub fn playing(&self) -> bool {
        self.0.state.borrow().session.player.is_playing()
    }

    pub fn link(&self) -> String {
        self.0.state.borrow().link().to_string()
    }

    /// As JSON text.
    pub fn scenario(&self) -> String {
        self.0.state.borrow().session.player.scenario().to_json()
    }

    pub fn report(&self) -> Result<JsValue, JsValue> {
        to_js(&self.0.state.borrow().session.player.sim().report())
    }

    /// A caller reads the result on its next line, so the work is not sliced.
    fn perform(&self, command: Command) -> Thrown {
        let mut result = Ok(());
        self.0.update(&mut |state| {
            state.session.player.finish();
            result = state.session.player.apply(command.clone());
            state.session.player.finish();
        });
        self.0.touch();
        result.map_err(thrown)
    }
}

impl Lab {
    /// Shows a refusal, and tells listeners of it.
    fn attempt(
        self: &Rc<Self>,
        change: &mut dyn FnMut(&mut State) -> phrase::Result<()>,
    ) -> phrase::Result<()> {
        let mut result = Ok(());
        self.update(&mut |state| {
            result = change(state);
            state.session.notice = result.clone().err();
        });
        result.inspect_err(|refusal| self.emit_error(refusal.to_string()))
    }

    pub fn open(self: &Rc<Self>, link: &phrase::Result<Link>) {
        _ = self.attempt(&mut |State { session, jobs, .. }| {
            let is_first = session.is_fresh();
            let link = link.as_ref().map_err(Clone::clone)?;
            let form = read_form(link)?;
            session.open(link)?;
            form.into_iter().for_each(|form| jobs.fill_form(session.view.page, &form));
            session.view.is_embedded |= !self.is_site;
            if is_first {
                session.player.forget_undo();
            }
            Ok(())
        });
    }
}
