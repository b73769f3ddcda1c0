//! A file that a worker makes from a dialog's options, and the buttons that take it away.

use std::cell::RefCell;
use std::rc::Rc;

use bully_lab::figure::File;
use bully_lab::job::Work;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::files::{copy, download, download_png, svg_url};
use crate::hooks::{Ui, use_ui};
use crate::jobs::{Status, use_job};
use crate::widgets::button::Button;
use crate::widgets::text::{copy_note, selectable};

/// A text area is slow with more, and the download has it all.
const MOST_SHOWN_BYTES: usize = 1 << 20;

/// A dialog's options. A press reads them at once, as the field that it leaves has only just been taken.
pub struct Options<T> {
    value: Rc<RefCell<T>>,
    ui: Ui,
}

#[hook]
pub fn use_options<T, F>(first: F) -> Options<T>
where
    T: 'static,
    F: FnOnce() -> T,
{
    Options { value: use_mut_ref(first), ui: use_ui() }
}

impl<T: Clone + 'static> Options<T> {
    pub fn get(&self) -> T {
        self.value.borrow().clone()
    }

    pub fn edit<Input: 'static, R: 'static>(&self, change: fn(&mut T, Input) -> R) -> Callback<Input, R> {
        let value = Rc::clone(&self.value);
        self.ui.callback(move |_, input| change(&mut value.borrow_mut(), input))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Wish {
    Download,
    Png,
    Copy,
}

#[derive(PartialEq, Properties)]
pub struct OutputProps<W: PartialEq> {
    pub work: W,
    #[prop_or_default]
    pub is_picture: bool,
}

/// A button that is pressed before its file is ready acts as soon as it is.
#[component]
pub fn Output<W: Work<Output = File>>(props: &OutputProps<W>) -> Html {
    let (ui, job, wish, copied) = (use_ui(), use_job::<W>(), use_mut_ref(|| None), use_state(|| None));
    let (starter, uncopy) = (job.clone(), copied.setter());
    use_effect_with(props.work.clone(), move |work| {
        uncopy.set(None);
        starter.start(work.clone());
        move || starter.cancel()
    });
    let status = job.status_of(&props.work);
    let file = if let Some(Status::Done(file)) = &status { Some(Rc::clone(file)) } else { None };
    let is_ready = matches!(status, Some(Status::Done(_) | Status::Failed(_)));
    let due = wish.borrow_mut().take_if(|_| is_ready).zip(file.clone());
    let (lab, set_copied) = (Rc::clone(&ui.lab), copied.setter());
    use_effect(move || {
        let Some((wish, file)) = due else { return };
        spawn_local(async move {
            match wish {
                Wish::Download => download(&lab, &file),
                Wish::Png => _ = download_png(&lab, &file).await,
                Wish::Copy => set_copied.set(Some(copy(&file.text).await)),
            }
        });
    });
    let ask_for = |wanted: Wish| {
        let (ui, wish) = (ui.clone(), Rc::clone(&wish));
        Callback::from(move |()| {
            wish.replace((!ui.goes_to_refused_field()).then_some(wanted));
            ui.lab.refresh();
        })
    };
    html! {
        <div class="stack results">
            <div class="row">
                <Button class="primary" label={ui.t("export.download")} onclick={ask_for(Wish::Download)} />
                if props.is_picture {
                    <Button label={ui.t("export.png")} onclick={ask_for(Wish::Png)} />
                }
                <Button label={ui.t("export.copy")} onclick={ask_for(Wish::Copy)} />
                { copy_note(&ui, *copied) }
            </div>
            if let Some(file) = file {
                { contents(&ui, &file) }
            } else if let Some(Status::Failed(refusal)) = status {
                <p class="bad" role="alert">{ ui.say(&refusal) }</p>
            } else {
                <p class="muted">{ ui.t("export.working") }</p>
            }
        </div>
    }
}

fn contents(ui: &Ui, file: &File) -> Html {
    let shown = &file.text[..file.text.floor_char_boundary(MOST_SHOWN_BYTES)];
    html! {
        <>
            if let Some(warning) = &file.warning {
                <p class="warning">{ ui.say(warning) }</p>
            }
            if let Some(svg) = &file.preview {
                <img class="preview" alt={ui.t("export.preview")} src={svg_url(svg)} />
            }
            { selectable(ui.t("export.text"), shown.to_owned(), if file.preview.is_some() { 3 } else { 14 }) }
            if shown.len() < file.text.len() {
                <p class="muted">{ ui.t("export.cut") }</p>
            }
        </>
    }
}
