//! Text leaving and entering the page: downloads, the clipboard and the file picker.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{
    Blob, CanvasRenderingContext2d, HtmlCanvasElement, HtmlElement, HtmlImageElement, HtmlInputElement, Url,
};
use yew::virtual_dom::ListenerKind::onchange;

use super::dom::{Tag, tag};
use super::lab::{Lab, State, Ui};
use super::{document, window};
use bully_lab::phrase::phrase;
use bully_lab::scenario::{json, limits};

/// Print needs more pixels than a screen.
const PNG_SCALE: u32 = 3;

type Reaction = Box<dyn Fn(&mut State, Option<JsValue>)>;

/// Calls `react` with the promise's value, or with `None` if it is rejected.
pub fn when_settled(lab: &Rc<Lab>, promise: Result<Promise, JsValue>, react: Reaction) {
    let lab = Rc::clone(lab);
    wasm_bindgen_futures::spawn_local(async move {
        let value = match promise {
            Ok(promise) => wasm_bindgen_futures::JsFuture::from(promise).await.ok(),
            Err(_) => None,
        };
        lab.update(&mut |state| react(state, value.clone()));
    });
}

fn save(name: &str, url: &str) -> Result<(), JsValue> {
    let anchor: HtmlElement = document().create_element("a")?.unchecked_into();
    anchor.set_attribute("href", url)?;
    anchor.set_attribute("download", name)?;
    anchor.click();
    Ok(())
}

/// A frame may block this without a word, so the text is always shown as well.
pub fn download(name: &str, text: &str) {
    let blob = Blob::new_with_str_sequence(&Array::of1(&text.into()));
    if let Ok(url) = blob.and_then(|blob| Url::create_object_url_with_blob(&blob)) {
        _ = save(name, &url);
        Timeout::new(30_000, move || _ = Url::revoke_object_url(&url)).forget();
    }
}

pub fn download_png(name: &str, image: &HtmlImageElement) -> Result<(), JsValue> {
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    let (width, height) = (PNG_SCALE * image.natural_width(), PNG_SCALE * image.natural_height());
    canvas.set_width(width);
    canvas.set_height(height);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.unwrap_or_default().unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(image, 0.0, 0.0, width.into(), height.into())?;
    save(name, &canvas.to_data_url()?)
}

fn write_clipboard(text: &str) -> Result<Promise, JsValue> {
    let clipboard = js_sys::Reflect::get(&window().navigator(), &"clipboard".into())?;
    let write: js_sys::Function = js_sys::Reflect::get(&clipboard, &"writeText".into())?.unchecked_into();
    Ok(write.call1(&clipboard, &text.into())?.unchecked_into())
}

impl Ui<'_> {
    pub fn copy_button(self, key: &str, text: impl Fn(&State) -> String + 'static) -> Tag {
        let lab = Rc::clone(self.lab);
        let copy = Rc::new(move |_: &_| {
            let promise = write_clipboard(&text(&lab.state.borrow()));
            when_settled(&lab, promise, Box::new(|state, done| state.copied = Some(done.is_some())));
        });
        self.bare_button("", copy).text(self.t(key))
    }

    /// Text that can be selected and copied by hand.
    pub fn selectable(self, key: &str, text: &str, rows: &str) -> Tag {
        let area =
            tag("textarea", "code").attr("readonly", "").attr("rows", rows).attr("aria-label", self.t(key));
        area.attr("spellcheck", "false").value(text)
    }

    /// Opens a scenario or a lesson.
    pub fn file_picker(self, key: &str) -> Tag {
        let lab = Rc::clone(self.lab);
        let pick = Rc::new(move |event: &web_sys::Event| {
            let Some(input) = event.target().map(JsCast::unchecked_into::<HtmlInputElement>) else { return };
            let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
            // So that the same file can be opened again once it is corrected.
            input.set_value("");
            let start = file
                .slice_with_i32_and_i32(0, limits::TEXT_BYTES as i32 + 1)
                .map(|start| start.array_buffer());
            let open = move |state: &mut State, buffer: Option<JsValue>| {
                let bytes = buffer.map(|buffer| Uint8Array::new(&buffer).to_vec()).ok_or(phrase!(
                    "error.read",
                    file.name(),
                    "–"
                ));
                state.session.notice =
                    bytes.and_then(|bytes| state.session.open_text(json::decode(&bytes)?)).err();
                if state.session.notice.is_none() {
                    state.drafts = Default::default();
                }
            };
            lab.touch();
            when_settled(&lab, start, Box::new(open));
        });
        let input = tag("input", "unseen")
            .attr("type", "file")
            .attr("accept", ".json,.txt,application/json")
            .on(onchange, pick);
        tag("label", "button").text(self.t(key)).child(input)
    }
}
