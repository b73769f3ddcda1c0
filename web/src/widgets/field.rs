//! Fields of text. What has been typed is the field's own until it is taken.

use std::cell::RefCell;
use std::rc::Rc;

use bully_lab::phrase::Result;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::hooks::use_ui;
use crate::widgets::button::Button;

#[derive(Clone, Default, PartialEq)]
pub enum Draft {
    #[default]
    None,
    Typing(AttrValue),
    /// It stays on screen until the `Ui` has another version, and with it the value that came of it.
    Taken(AttrValue, u32),
    /// It stays to be corrected, for as long as the value that it was to replace does.
    Refused {
        text: AttrValue,
        instead_of: AttrValue,
    },
}

pub fn text_or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Inputs and text areas both have a `value`.
fn text_of(event: &Event) -> AttrValue {
    event.target_unchecked_into::<HtmlInputElement>().value().into()
}

#[derive(PartialEq, Properties)]
pub struct FieldProps {
    pub label: AttrValue,
    pub value: AttrValue,
    /// Takes the text, on Enter or on leaving the field.
    pub on_commit: Callback<AttrValue, Result<()>>,
    #[prop_or_default]
    pub placeholder: Option<AttrValue>,
    #[prop_or_default]
    pub is_multiline: bool,
    /// Where to hold the draft, if it is to outlast the field.
    #[prop_or_default]
    pub draft: Option<Rc<RefCell<Draft>>>,
}

#[component]
pub fn Field(props: &FieldProps) -> Html {
    let (ui, render, own_draft) = (use_ui(), use_force_update(), use_mut_ref(Draft::default));
    let draft = props.draft.clone().unwrap_or(own_draft);
    let (value, is_refused) = match &*draft.borrow() {
        Draft::Typing(text) => (text.clone(), false),
        Draft::Taken(text, version) if *version == ui.version => (text.clone(), false),
        Draft::Refused { text, instead_of } if *instead_of == props.value => (text.clone(), true),
        _ => (props.value.clone(), false),
    };
    let set_draft = Callback::from(move |new| {
        draft.replace(new);
        render.force_update();
    });
    let oninput = set_draft.reform(|event: InputEvent| Draft::Typing(text_of(&event)));
    let onchange = {
        let (ui, label, value, on_commit) =
            (ui.clone(), props.label.clone(), props.value.clone(), props.on_commit.clone());
        move |event: Event| {
            let text = text_of(&event);
            ui.report(Ok(()));
            set_draft.emit(match on_commit.emit(text.clone()) {
                Ok(()) => Draft::Taken(text, ui.version),
                Err(refusal) => {
                    ui.report(Err(refusal.about(&label)));
                    Draft::Refused { text, instead_of: value.clone() }
                }
            });
        }
    };
    let (placeholder, invalid) = (props.placeholder.clone(), is_refused.then_some("true"));
    html! {
        <label class="field">
            <span>{ &props.label }</span>
            if props.is_multiline {
                <textarea class="code" rows="3" spellcheck="false" aria-invalid={invalid} {value} {placeholder} {oninput} {onchange} />
            } else {
                <input spellcheck="false" autocomplete="off" aria-invalid={invalid} {value} {placeholder} {oninput} {onchange} />
            }
            if is_refused {
                <small class="unapplied">{ ui.t("setup.unapplied") }</small>
            }
        </label>
    }
}

#[derive(PartialEq, Properties)]
pub struct PromptProps {
    pub label: AttrValue,
    pub button: AttrValue,
    pub on_submit: Callback<AttrValue, Result<()>>,
    /// Shown, and submitted, while nothing is typed.
    #[prop_or_default]
    pub example: AttrValue,
    #[prop_or_default]
    pub is_primary: bool,
}

/// A field and the button that acts on it. Enter presses the button.
#[component]
pub fn Prompt(props: &PromptProps) -> Html {
    let (ui, typed) = (use_ui(), use_state(AttrValue::default));
    let text = if typed.trim().is_empty() { props.example.clone() } else { (*typed).clone() };
    let (label, on_submit) = (props.label.clone(), props.on_submit.clone());
    let submit = Callback::from(move |()| {
        ui.report(Ok(()));
        if let Err(refusal) = on_submit.emit(text.clone()) {
            ui.report(Err(refusal.about(&label)));
        }
    });
    let onkeydown = {
        let submit = submit.clone();
        move |press: KeyboardEvent| {
            if press.key() == "Enter" {
                // Or the same press would go on to a button that takes the focus.
                press.prevent_default();
                submit.emit(());
            }
        }
    };
    let setter = typed.setter();
    let oninput = move |event: InputEvent| setter.set(text_of(&event));
    html! {
        <div class="row end">
            <label class="field">
                <span>{ &props.label }</span>
                <input autocomplete="off" placeholder={&props.example} value={&*typed} {oninput} {onkeydown} />
            </label>
            <Button class={classes!(props.is_primary.then_some("primary"))} label={&props.button} onclick={submit} />
        </div>
    }
}
