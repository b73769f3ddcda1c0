//! The page and the element. `static/shell.js` loads this and calls what is exported here.

mod app;
mod browser;
mod dialogs;
mod element;
mod files;
mod header;
mod hooks;
mod icons;
mod jobs;
mod lab;
mod pages;
mod panels;
mod picture;
mod runtime;
mod scenario_form;
mod widgets;
mod workbench;

use bully_lab::scenario::Scenario;
use bully_lab::sim::Report;
use wasm_bindgen::prelude::*;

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
    browser::to_js(&Report::of_run(&Scenario::parse(scenario).map_err(browser::thrown)?))
}
