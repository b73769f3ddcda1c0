//! Work that could hold up the page runs in a worker.

use std::cell::RefCell;
use std::rc::Rc;

use bully_lab::job::{Reply, Work};
use bully_lab::phrase::{Phrase, phrase};
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use crate::browser::to_js;
use crate::hooks::use_ui;
use crate::lab::Lab;

pub enum Status<Output> {
    /// With the states or runs so far.
    Running(u64),
    Done(Rc<Output>),
    Failed(Phrase),
}

struct Attempt<W: Work> {
    work: W,
    status: Status<W::Output>,
    _worker: Worker,
}

struct Worker {
    cancel: js_sys::Function,
    _on_reply: Closure<dyn FnMut(JsValue)>,
}

impl Drop for Worker {
    fn drop(&mut self) {
        _ = self.cancel.call0(&JsValue::NULL);
    }
}

/// The latest job of one kind. It goes on, and its result stays, while its page is not shown.
#[derive(Clone)]
pub struct Job<W: Work> {
    lab: Rc<Lab>,
    latest: Rc<RefCell<Option<Attempt<W>>>>,
}

#[hook]
pub fn use_job<W>() -> Job<W>
where
    W: Work,
{
    let lab = use_ui().lab;
    Job { latest: lab.kept(), lab }
}

impl<W: Work> Job<W> {
    pub fn start(&self, work: W) {
        let (lab, latest) = (Rc::downgrade(&self.lab), Rc::downgrade(&self.latest));
        let on_reply = Closure::new(move |reply| {
            let (Some(lab), Some(latest)) = (lab.upgrade(), latest.upgrade()) else { return };
            if let Some(attempt) = &mut *latest.borrow_mut() {
                attempt.status = match serde_wasm_bindgen::from_value(reply) {
                    Ok(Reply::Progress(done)) => Status::Running(done),
                    Ok(Reply::Done(output)) => Status::Done(Rc::new(output)),
                    Ok(Reply::Refused(refusal)) => Status::Failed(refusal),
                    Err(_) => Status::Failed(phrase!("error.worker")),
                };
            }
            lab.refresh();
        });
        let cancel =
            self.lab.loader.start(&to_js(&work.clone().into_job()).unwrap_throw(), on_reply.as_ref());
        let worker = Worker { cancel, _on_reply: on_reply };
        self.latest.replace(Some(Attempt { work, status: Status::Running(0), _worker: worker }));
        self.lab.refresh();
    }

    pub fn cancel(&self) {
        self.latest.take();
        self.lab.refresh();
    }

    /// What was last asked for, and how it stands.
    pub fn latest(&self) -> Option<(W, Status<W::Output>)> {
        let latest = self.latest.borrow();
        let Attempt { work, status, .. } = latest.as_ref()?;
        let status = match status {
            Status::Running(done) => Status::Running(*done),
            Status::Done(output) => Status::Done(Rc::clone(output)),
            Status::Failed(refusal) => Status::Failed(refusal.clone()),
        };
        Some((work.clone(), status))
    }

    /// `None` unless `work` is what was last asked for.
    pub fn status_of(&self, work: &W) -> Option<Status<W::Output>> {
        self.latest().filter(|(latest, _)| latest == work).map(|(_, status)| status)
    }
}
