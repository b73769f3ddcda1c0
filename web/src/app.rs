//! The whole view: the header, the page under it, and any dialog over them.

use std::rc::Rc;

use bully_lab::figure::{Ink, Palette};
use bully_lab::names::Named;
use bully_lab::player::Command;
use bully_lab::player::view::Page;
use bully_lab::protocol::Role;
use yew::prelude::*;

use crate::dialogs::{Dialog, Modal};
use crate::header::Header;
use crate::hooks::{Ui, use_ui};
use crate::lab::Lab;
use crate::pages::check::CheckPage;
use crate::pages::experiments::ExperimentsPage;
use crate::pages::lessons::LessonList;
use crate::widgets::text::Notice;
use crate::workbench::Workbench;

#[derive(Properties)]
pub struct AppProps {
    /// `None` while the app waits to be used by another element.
    pub lab: Option<Rc<Lab>>,
}

impl PartialEq for AppProps {
    fn eq(&self, other: &Self) -> bool {
        self.lab.as_ref().map(Rc::as_ptr) == other.lab.as_ref().map(Rc::as_ptr)
    }
}

/// Makes a new context whenever the lab asks to be rendered.
#[component]
pub fn App(AppProps { lab }: &AppProps) -> Html {
    let (render, version) = (use_force_update(), use_mut_ref(|| 0u32));
    let identity = lab.as_ref().map(|lab| Rc::as_ptr(lab) as usize);
    use_memo(identity, |_| lab.as_ref().map(|lab| lab.renders.subscribe(move |()| render.force_update())));
    let Some((lab, lang)) = lab.as_ref().and_then(|lab| Some((lab, lab.lang.get()?))) else {
        return Html::default();
    };
    let version = version.replace_with(|version| version.wrapping_add(1));
    let context = Ui { lab: Rc::clone(lab), lang, palette: lab.palette(), version };
    html! {
        <ContextProvider<Ui> key={identity.unwrap_or_default()} {context}><Screen /></ContextProvider<Ui>>
    }
}

#[component]
fn Screen() -> Html {
    let (ui, dialog) = (use_ui(), use_state(|| None));
    let lab = Rc::clone(&ui.lab);
    use_effect(move || lab.rendered.emit(()));
    let (opener, closer) = (dialog.setter(), dialog.setter());
    let on_open = ui.callback(move |session, dialog: Dialog| {
        session.send(Command::Pause);
        session.notice = None;
        opener.set(Some(dialog));
    });
    let session = ui.session();
    let page = match session.view.page {
        _ if session.shows_stage() => html! { <Workbench on_bank={on_open.reform(|()| Dialog::Bank)} /> },
        Page::Experiments => html! { <ExperimentsPage /> },
        Page::Check => html! { <CheckPage /> },
        _ => html! { <LessonList /> },
    };
    html! {
        <div class={classes!("lab", (ui.palette == Palette::Dark).then_some("dark"))} lang={ui.lang.name()} tabindex="-1" style={colours(ui.palette)}>
            <style>{ AttrValue::Static(include_str!("../../static/style.css")) }</style>
            if !session.view.is_embedded {
                <Header {on_open} />
            }
            <@{if ui.lab.is_site { "main" } else { "div" }} class="body">
                if ui.lab.is_site {
                    <h1 class="unseen">{ "Bully Lab" }</h1>
                }
                if dialog.is_none() {
                    <Notice />
                }
                { page }
            </@>
            if let Some(dialog) = *dialog {
                <Modal {dialog} on_close={move |()| closer.set(None)} />
            }
        </div>
    }
}

/// The stylesheet takes its inks from the figures' palette, so that the two cannot drift apart.
fn colours(palette: Palette) -> String {
    let inks = [
        ("paper", Ink::Paper),
        ("text", Ink::Text),
        ("muted", Ink::Muted),
        ("faint", Ink::Faint),
        ("danger", Ink::Danger),
        ("good", Ink::Good),
        ("crown", Ink::Edge(Role::Leader)),
        ("selection", Ink::Selection),
    ];
    inks.map(|(name, ink)| format!("--{name}:#{};", palette.hex(ink))).concat()
}
