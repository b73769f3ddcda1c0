//! Text leaving and entering the page: downloads, the clipboard and the file picker.

use std::rc::Rc;

use bully_lab::figure::File;
use bully_lab::phrase::{self, phrase};
use bully_lab::scenario::{json, limits};
use gloo_timers::callback::Timeout;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, CanvasRenderingContext2d, HtmlCanvasElement, HtmlElement, HtmlImageElement};
use web_sys::{HtmlInputElement, Url};
use yew::prelude::*;

use crate::browser::{document, is_sandboxed};
use crate::hooks::use_ui;
use crate::lab::Lab;

/// Print needs more pixels than a screen.
const PNG_SCALE: u32 = 3;
/// A browser may fetch a download's address only after it has asked where to save it.
const DOWNLOAD_KEPT_MS: u32 = 30_000;

#[wasm_bindgen]
extern "C" {
    /// It throws where the page is not secure, and is rejected where a frame is not allowed to.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    async fn write_clipboard(text: &str) -> Result<(), JsValue>;
}

/// Returns whether it worked.
pub async fn copy(text: &str) -> bool {
    write_clipboard(text).await.is_ok()
}

fn save(lab: &Lab, name: &str, url: &str) -> Result<(), JsValue> {
    let anchor: HtmlElement = document().create_element("a")?.unchecked_into();
    anchor.set_attribute("href", url)?;
    anchor.set_attribute("download", name)?;
    anchor.click();
    if is_sandboxed() {
        lab.notify(Some(phrase!("download-blocked")));
    }
    Ok(())
}

pub fn download(lab: &Lab, file: &File) {
    let blob = Blob::new_with_str_sequence(&Array::of1(&file.text.as_str().into()));
    if let Ok(url) = blob.and_then(|blob| Url::create_object_url_with_blob(&blob)) {
        _ = save(lab, &file.name, &url);
        Timeout::new(DOWNLOAD_KEPT_MS, move || _ = Url::revoke_object_url(&url)).forget();
    }
}

pub fn svg_url(svg: &str) -> String {
    format!("data:image/svg+xml,{}", js_sys::encode_uri_component(svg))
}

pub async fn download_png(lab: &Lab, file: &File) -> Result<(), JsValue> {
    let image = HtmlImageElement::new()?;
    image.set_src(&svg_url(file.preview.as_deref().unwrap_or_default()));
    JsFuture::from(image.decode()).await?;
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    let (width, height) = (PNG_SCALE * image.natural_width(), PNG_SCALE * image.natural_height());
    canvas.set_width(width);
    canvas.set_height(height);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.unwrap_or_default().unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(
        &image,
        0.0,
        0.0,
        width.into(),
        height.into(),
    )?;
    let stem = file.name.rsplit_once('.').map_or(file.name.as_str(), |(stem, _)| stem);
    save(lab, &format!("{stem}.png"), &canvas.to_data_url()?)
}

async fn read(file: &web_sys::File) -> phrase::Result<Vec<u8>> {
    let unreadable = |_| phrase!("error.read", file.name(), "–");
    let start = file.slice_with_i32_and_i32(0, limits::TEXT_BYTES as i32 + 1).map_err(unreadable)?;
    Ok(Uint8Array::new(&JsFuture::from(start.array_buffer()).await.map_err(unreadable)?).to_vec())
}

#[derive(PartialEq, Properties)]
pub struct FilePickerProps {
    pub label: AttrValue,
    #[prop_or_default]
    pub on_opened: Callback<()>,
}

/// Opens a scenario or a lesson.
#[component]
pub fn FilePicker(FilePickerProps { label, on_opened }: &FilePickerProps) -> Html {
    let (lab, on_opened) = (use_ui().lab, on_opened.clone());
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        // So that the same file can be opened again once it is corrected.
        input.set_value("");
        let (lab, on_opened) = (Rc::clone(&lab), on_opened.clone());
        spawn_local(async move {
            let bytes = read(&file).await;
            let result = lab.update(|session| session.open_text(json::decode(&bytes?)?));
            if result.is_ok() {
                on_opened.emit(());
            }
            lab.notify(result.err());
        });
    };
    html! {
        <label class="button">
            { label }
            <input class="unseen" type="file" accept=".json,.txt,application/json" {onchange} />
        </label>
    }
}
