//! The wasm of the page's worker: searches, sweeps, exports and question banks. It is a module of its
//! own so that a first visit need not download it.

use bully_lab::job::{Job, Reply, Work};
use bully_lab::names::Named;
use bully_lab::text::Lang;
use js_sys::{Date, Function};
use serde::Serialize;
use wasm_bindgen::prelude::*;

const PROGRESS_EVERY_MS: f64 = 100.0;

/// Gives `post` a `Reply` now and then, and at the end.
#[wasm_bindgen]
pub fn work(job: JsValue, post: &Function) -> Result<(), JsValue> {
    Lang::all().iter().for_each(|lang| lang.provide_built_in());
    match serde_wasm_bindgen::from_value(job)? {
        Job::Check(check) => perform(&check, post),
        Job::Sweep(sweep) => perform(&sweep, post),
        Job::Export(export) => perform(&export, post),
        Job::Bank(bank) => perform(&bank, post),
    }
}

fn perform<W: Work>(work: &W, post: &Function) -> Result<(), JsValue> {
    let send = |reply: Reply<W::Output>| {
        let message = reply.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?;
        post.call1(&JsValue::NULL, &message).map(drop)
    };
    let (started, mut reported) = (Date::now(), Date::now());
    let result = work.perform(&mut |done| {
        let now = Date::now();
        if now - reported > PROGRESS_EVERY_MS {
            reported = now;
            _ = send(Reply::Progress(done));
        }
        (now - started) / 1_000.0
    });
    send(result.map_or_else(Reply::Refused, Reply::Done))
}
