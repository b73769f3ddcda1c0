//! The page and the element. `static/shell.js` loads this and calls what is exported here.

mod actions;
mod address;
mod app;
mod dialogs;
mod dom;
mod driver;
mod element;
mod files;
mod jobs;
mod keys;
mod lab;
mod languages;
mod mount;
mod pages;
mod panels;
mod part;
mod stage;
mod transport;
mod widgets;

use serde::Serialize;
use wasm_bindgen::prelude::*;

use bully_lab::phrase::Phrase;
use bully_lab::scenario::Scenario;
use bully_lab::sim::Report;

#[wasm_bindgen]
extern "C" {
    /// What only the script that loaded us can do.
    pub type Loader;

    /// Gives `job` to a new worker, and returns a function that cancels it.
    #[wasm_bindgen(method)]
    fn start(this: &Loader, job: &str, on_news: &JsValue) -> js_sys::Function;

    /// Resolves to the text of a file that is beside the script, or inside `bully.html`.
    #[wasm_bindgen(method)]
    fn text(this: &Loader, file: &str) -> js_sys::Promise;

    /// Resolves to the text of `bully.html`.
    #[wasm_bindgen(method, js_name = singleFile)]
    fn single_file(this: &Loader) -> js_sys::Promise;

    #[wasm_bindgen(method, getter, js_name = scriptUrl)]
    fn script_url(this: &Loader) -> String;
}

fn main() {}

/// Has `report` told of any panic, so that the page can explain itself.
#[wasm_bindgen(js_name = onPanic)]
pub fn on_panic(report: js_sys::Function) {
    thread_local!(static REPORT: std::cell::OnceCell<js_sys::Function> = const { std::cell::OnceCell::new() });
    REPORT.with(|slot| _ = slot.set(report));
    yew::set_custom_panic_hook(Box::new(|panic| {
        REPORT.with(|slot| {
            _ = slot.get().map(|report| report.call1(&JsValue::NULL, &panic.to_string().into()))
        });
    }));
}

/// Input arrives as JSON text, because only our own reader can see a misspelt field.
#[wasm_bindgen]
pub fn run(scenario: &str) -> Result<JsValue, JsValue> {
    to_js(&Report::of_run(&Scenario::parse(scenario).map_err(thrown)?))
}

fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

fn thrown(refusal: Phrase) -> JsValue {
    js_sys::Error::new(&refusal.to_string()).into()
}

fn window() -> web_sys::Window {
    web_sys::window().unwrap_throw()
}

/// The host page, if this is a frame.
fn parent() -> Option<web_sys::Window> {
    window().parent().ok().flatten().filter(|parent| *parent != window())
}

fn document() -> web_sys::Document {
    window().document().unwrap_throw()
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn real_ms() -> f64;
}
