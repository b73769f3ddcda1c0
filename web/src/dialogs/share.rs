//! A link, an embed or one offline file, each of which reopens what is on screen.

use std::rc::Rc;

use bully_lab::names::Named;
use bully_lab::phrase::phrase;
use bully_lab::player::links::SPEED_FACTORS;
use bully_lab::player::view::{Panel, Theme};
use bully_lab::text::Lang;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser::public_address;
use crate::dialogs::output::use_options;
use crate::files::{copy, download};
use crate::hooks::use_ui;
use crate::lab::Lab;
use crate::widgets::button::Button;
use crate::widgets::choice::{Checkbox, Choice, checkboxes, choices, or_none, select};
use crate::widgets::text::{copy_note, selectable};

#[component]
pub fn ShareForm() -> Html {
    let (ui, is_element) = (use_ui(), use_state(|| false));
    let session = ui.session();
    let options = use_options(|| session.usual_embedding());
    let (embedding, public) = (options.get(), public_address());
    let view = &embedding.view;
    // From a disk, nobody else has our address. What works there is the one file, beside the course's page.
    let address = public.clone().unwrap_or_else(|| session.single_file_name());
    let script_url = ui.lab.loader.script_url();
    let snippet = match script_url.as_ref().filter(|_| *is_element) {
        Some(script_url) => session.element_snippet(&embedding, script_url),
        None => session.frame_snippet(&embedding, &address),
    };
    let preview = session.embed_link(&embedding).to_string();

    let lab = Rc::clone(&ui.lab);
    let save_file = Callback::from(move |()| spawn_local(save_single_file(Rc::clone(&lab))));
    let choice = |value, name: &str| Choice {
        value,
        name: name.into(),
        label: ui.t(&format!("snippet.{name}")).into(),
    };
    let snippets = vec![choice(false, "iframe"), choice(true, "element")];
    let speeds = SPEED_FACTORS[1..5].iter().map(|&(value, label)| Choice {
        value,
        name: value.to_string(),
        label: label.into(),
    });
    let languages = or_none(ui.t("theme.auto"), choices(Lang::all(), |lang| lang.own_name().into()));
    let setter = is_element.setter();
    html! {
        <div class="stack">
            <p class="muted">{ ui.say(&if public.is_some() { phrase!("share.about") } else { phrase!("share.from-disk", &address) }) }</p>
            <Copyable name={ui.t("share.link")} button={ui.t("share.copy-link")} text={format!("{address}#{}", session.link())} rows=1 is_primary={public.is_some()}>
                <Button class={classes!(public.is_none().then_some("primary"))} label={ui.t("share.file")} onclick={save_file} />
            </Copyable>
            <h3>{ ui.t("share.embed") }</h3>
            <div class="columns">
                <div class="stack form">
                    <div class="fields">
                        if script_url.is_some() {
                            { select(ui.t("option.snippet"), snippets, *is_element, Callback::from(move |chosen| setter.set(chosen))) }
                        }
                        { select(ui.t("option.speed"), or_none(ui.t("share.same-speed"), speeds.collect()), embedding.speed_factor, options.edit(|it, factor| it.speed_factor = factor)) }
                        { select(ui.t("option.theme"), choices(Theme::all(), |theme| ui.name_of("theme", theme)), view.theme, options.edit(|it, theme| it.view.theme = theme)) }
                        { select(ui.t("option.lang"), languages, view.lang, options.edit(|it, lang| it.view.lang = lang)) }
                    </div>
                    <div class="row">
                        <Checkbox label={ui.t("option.autoplay")} checked={view.autoplays} onchange={options.edit(|it, is_on| it.view.autoplays = is_on)} />
                        <Checkbox label={ui.t("option.loop")} checked={view.loops} onchange={options.edit(|it, is_on| it.view.loops = is_on)} />
                        <Checkbox label={ui.t("option.locked")} checked={view.is_locked} onchange={options.edit(|it, is_on| it.view.is_locked = is_on)} />
                    </div>
                    { checkboxes(ui.t("option.panels"), choices(Panel::all(), |panel| ui.name_of("panel", panel)), &view.panels, options.edit(|it, panels| it.view.panels = panels)) }
                </div>
                <div class="stack results">
                    <Copyable name={ui.t("share.snippet")} button={ui.t("share.copy-snippet")} text={snippet} rows=2 />
                    <div class="embed-preview"><bully-sim key={preview.clone()} link={preview.clone()} /></div>
                </div>
            </div>
        </div>
    }
}

async fn save_single_file(lab: Rc<Lab>) {
    let page = lab.loader.single_file().await.ok();
    let file = page.and_then(|page| lab.session().single_file(&String::from(page)));
    match file {
        Some(file) => download(&lab, &file),
        None => lab.notify(Some(phrase!("error.single-file"))),
    }
}

#[derive(PartialEq, Properties)]
struct CopyableProps {
    name: &'static str,
    button: &'static str,
    text: AttrValue,
    rows: u8,
    #[prop_or_default]
    is_primary: bool,
    #[prop_or_default]
    children: Html,
}

#[component]
fn Copyable(props: &CopyableProps) -> Html {
    let (ui, copied) = (use_ui(), use_state(|| None::<(AttrValue, bool)>));
    let has_worked =
        copied.as_ref().filter(|(text, _)| *text == props.text).map(|&(_, has_worked)| has_worked);
    let text = props.text.clone();
    let onclick = Callback::from(move |()| {
        let (text, copied) = (text.clone(), copied.setter());
        spawn_local(async move { copied.set(Some((text.clone(), copy(&text).await))) });
    });
    html! {
        <div class="row copyable">
            { selectable(props.name, &props.text, props.rows) }
            <Button class={classes!(props.is_primary.then_some("primary"))} label={props.button} {onclick} />
            { props.children.clone() }
            { copy_note(&ui, has_worked) }
        </div>
    }
}
