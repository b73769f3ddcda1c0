//! The element's events, for the page that hosts it.

use std::cell::Cell;
use std::rc::Rc;

use bully_lab::phrase::Result;
use bully_lab::player::session::Session;
use bully_lab::scenario::link::Link;
use bully_lab::scenario::{Id, Ms};
use serde::Serialize;
use web_sys::{CustomEvent, CustomEventInit};

use crate::browser::to_js;
use crate::lab::{Change, Lab};

#[derive(Clone, Copy, Serialize)]
struct Position {
    time: Ms,
    steps: u32,
    leader: Option<Id>,
}

#[derive(Serialize)]
struct Failure {
    message: String,
}

pub struct Reporter {
    lab: Rc<Lab>,
    /// What listeners last heard of.
    told: Cell<Option<Position>>,
}

impl Reporter {
    pub fn new(lab: &Rc<Lab>) -> Self {
        Self { lab: Rc::clone(lab), told: Cell::default() }
    }

    pub fn tell_listeners(&self) {
        let Some(now) = position(&self.lab.session()) else { return };
        let Some(before) = self.told.replace(Some(now)) else { return };
        if before.steps != now.steps {
            emit(&self.lab, "bully-step", &now);
        }
        if before.leader != now.leader {
            emit(&self.lab, "bully-leader", &now);
        }
    }
}

/// `None` while the run is on its way somewhere.
fn position(session: &Session) -> Option<Position> {
    let sim = session.player.sim();
    let leader = sim.leader().map(|rank| sim.plan().id(rank));
    (!session.player.is_busy()).then_some(Position { time: sim.now(), steps: sim.steps(), leader })
}

/// Listeners may call the element's methods, so the session must not be borrowed here.
fn emit(lab: &Lab, name: &str, detail: &impl Serialize) {
    let options = CustomEventInit::new();
    options.set_bubbles(true);
    options.set_detail(&to_js(detail).unwrap_or_default());
    if let Ok(event) = CustomEvent::new_with_event_init_dict(name, &options) {
        _ = lab.host.dispatch_event(&event);
    }
}

/// Shows a refusal, and tells listeners of it.
pub fn attempt(lab: &Lab, change: impl FnOnce(&mut Session) -> Result<()>) -> Result<()> {
    let result = lab.change(Change::ByItself, |session| {
        let result = change(session);
        session.notice = result.clone().err();
        result
    });
    result.inspect_err(|refusal| emit(lab, "bully-error", &Failure { message: refusal.to_string() }))
}

pub fn open(lab: &Lab, link: Result<Link>) {
    _ = attempt(lab, |session| {
        let is_first = session.is_fresh();
        session.open(&link?)?;
        session.view.is_embedded |= !lab.is_site;
        if is_first {
            session.player.forget_undo();
        }
        Ok(())
    });
}
