//! Small questions to the browser, and values on their way to JavaScript.

use bully_lab::figure::{Point, at};
use bully_lab::phrase::Phrase;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, MouseEvent, Window};

#[wasm_bindgen]
extern "C" {
    /// What only the script that loaded us can do.
    pub type Loader;

    /// Gives `job` to a new worker, and returns a function that cancels it.
    #[wasm_bindgen(method)]
    pub fn start(this: &Loader, job: &JsValue, on_reply: &JsValue) -> js_sys::Function;

    /// The text of a file that is beside the script, or inside `bully.html`.
    #[wasm_bindgen(method, catch)]
    pub async fn text(this: &Loader, file: &str) -> Result<js_sys::JsString, JsValue>;

    /// The text of `bully.html`.
    #[wasm_bindgen(method, catch, js_name = singleFile)]
    pub async fn single_file(this: &Loader) -> Result<js_sys::JsString, JsValue>;

    /// Where another page can import the script from, if anywhere.
    #[wasm_bindgen(method, getter, js_name = scriptUrl)]
    pub fn script_url(this: &Loader) -> Option<String>;

    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    pub fn real_ms() -> f64;
}

pub fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

pub fn thrown(refusal: Phrase) -> JsValue {
    js_sys::Error::new(&refusal.to_string()).into()
}

pub fn window() -> Window {
    web_sys::window().unwrap_throw()
}

pub fn document() -> Document {
    window().document().unwrap_throw()
}

/// The host page, if this is a frame.
pub fn parent() -> Option<Window> {
    window().parent().ok().flatten().filter(|parent| *parent != window())
}

/// The page's address without its fragment, if others could open it.
pub fn public_address() -> Option<String> {
    let address = window().location().href().ok().filter(|address| address.starts_with("http"))?;
    address.split('#').next().map(str::to_owned)
}

/// A sandbox takes a page's origin away, and may then drop its downloads without a word.
pub fn is_sandboxed() -> bool {
    window().origin() == "null" && window().location().protocol().is_ok_and(|protocol| protocol != "file:")
}

/// Where in `area` a click was, in its own pixels.
pub fn place_of(click: &MouseEvent, area: &Element) -> Point {
    let bounds = area.get_bounding_client_rect();
    // A slide deck may have scaled us.
    let scale = f64::from(area.client_width()) / bounds.width();
    let (x, y) = (f64::from(click.client_x()) - bounds.left(), f64::from(click.client_y()) - bounds.top());
    at((x * scale) as f32, (y * scale) as f32)
}

/// Scrolls the nearest `scroller` as little as shows `element`. `scrollIntoView` would scroll a host page too.
pub fn reveal(element: &Element, scroller: &str) {
    const MARGIN_PX: f64 = 8.0;
    if let Some(scroller) = around(element, scroller) {
        let (own, window) = (element.get_bounding_client_rect(), scroller.get_bounding_client_rect());
        let (least, most) =
            (own.bottom() + MARGIN_PX - window.bottom(), own.top() - MARGIN_PX - window.top());
        scroller.scroll_by_with_x_and_y(0.0, least.max(0.0).min(most));
    }
}

/// The innermost element that an event is about, even inside a shadow root.
pub fn inner_target(event: &web_sys::Event) -> Option<Element> {
    event.composed_path().get(0).dyn_into().ok()
}

/// The nearest element round `element`, or itself, that matches `selector`.
pub fn around(element: &Element, selector: &str) -> Option<Element> {
    element.closest(selector).ok().flatten()
}
