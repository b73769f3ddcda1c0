//! What is behind each method of `<bully-sim>`.

use std::rc::Rc;

use bully_lab::phrase::{self, phrase};
use bully_lab::player::Command;
use bully_lab::player::links::SPEED;
use bully_lab::player::view::View;
use bully_lab::scenario::json::{self, Json};
use bully_lab::scenario::limits;
use bully_lab::scenario::link::{Link, pack};
use bully_lab::sim::Goal;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};

use crate::browser::{Loader, thrown, to_js, window};
use crate::lab::Lab;
use crate::runtime::Runtime;
use crate::runtime::reports::{attempt, open};

#[wasm_bindgen]
pub struct Handle {
    lab: Rc<Lab>,
    runtime: Runtime,
}

type Thrown = Result<(), JsValue>;

#[wasm_bindgen]
impl Handle {
    #[wasm_bindgen(constructor)]
    pub fn new(host: HtmlElement, root: Element, loader: Loader) -> Self {
        let lab = Rc::new(Lab::new(host, root, loader));
        lab.session.borrow_mut().view.is_embedded = !lab.is_site;
        Self { runtime: Runtime::new(&lab), lab }
    }

    pub fn mount(&self) -> Thrown {
        self.runtime.mount()
    }

    /// Lets go of everything, and returns the link that brings it back.
    pub fn unmount(&self) -> String {
        self.runtime.unmount();
        self.link()
    }

    /// `options` are the attributes as a fragment; `file` is a scenario or a lesson that came with them.
    pub fn open(&self, options: &str, file: Option<Vec<u8>>) {
        if self.lab.is_site && window().location().hash().is_ok_and(|hash| hash.len() > 1) {
            return self.runtime.read_address();
        }
        let link =
            Link::parse(options).and_then(|link| match file.as_deref().map(json::decode).transpose()? {
                Some(text) if Json::parse(text)?.root().given("steps").is_some() => {
                    Ok(link.with("l1", pack(text)))
                }
                Some(text) => Ok(link.with("scenario", text)),
                // A first visit begins just before the first heartbeat, so that something moves at once.
                None if self.lab.is_site && link.pairs().is_empty() => {
                    Ok(link.with("t", 370).with("autoplay", true))
                }
                None => Ok(link),
            });
        open(&self.lab, link);
    }

    /// Takes changed attributes, and leaves the run alone.
    pub fn configure(&self, options: &str) {
        _ = attempt(&self.lab, |session| {
            let link = Link::parse(options)?;
            let View { page, is_embedded, panel, .. } = session.view;
            let view = View::read(&link)?;
            link.read(SPEED)?.map_or(Ok(()), |speed| session.player.apply(Command::Speed(speed)))?;
            session.player.loops = view.loops;
            session.view = View { page, is_embedded, panel: view.panel.or(panel), ..view };
            Ok(())
        });
    }

    /// Shows that the file named by `src` could not be fetched.
    pub fn unreachable(&self, url: &str, cause: &str) {
        _ = attempt(&self.lab, |_| Err(phrase!("error.read", url, cause)));
    }

    pub fn load(&self, text: &str) -> Thrown {
        attempt(&self.lab, |session| session.open_text(text)).map_err(thrown)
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
        self.lab.session().player.speed()
    }

    #[wasm_bindgen(js_name = setSpeed)]
    pub fn set_speed(&self, speed: f64) -> Thrown {
        self.perform(Command::Speed(speed))
    }

    pub fn time(&self) -> u32 {
        self.lab.session().player.sim().now()
    }

    pub fn steps(&self) -> u32 {
        self.lab.session().player.sim().steps()
    }

    pub fn playing(&self) -> bool {
        self.lab.session().player.is_playing()
    }

    pub fn link(&self) -> String {
        self.lab.session().link().to_string()
    }

    /// As JSON text.
    pub fn scenario(&self) -> String {
        self.lab.session().player.scenario().to_json()
    }

    pub fn report(&self) -> Result<JsValue, JsValue> {
        to_js(&self.lab.session().player.sim().report())
    }

    /// A caller reads the result on its next line, so the work is not sliced.
    fn perform(&self, command: Command) -> Thrown {
        let result: phrase::Result<()> = self.lab.update(|session| {
            session.player.finish();
            session.player.apply(command)?;
            session.player.finish();
            Ok(())
        });
        result.map_err(thrown)
    }
}
