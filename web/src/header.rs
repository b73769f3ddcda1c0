//! The site's pages and tools.

use bully_lab::figure::Palette;
use bully_lab::names::Named;
use bully_lab::player::view::{Page, Theme};
use bully_lab::text::Lang;
use yew::prelude::*;

use crate::dialogs::Dialog;
use crate::hooks::use_ui;
use crate::icons;
use crate::widgets::button::Button;
use crate::widgets::choice::{bare_select, choices};

#[derive(PartialEq, Properties)]
pub struct HeaderProps {
    pub on_open: Callback<Dialog>,
}

#[component]
pub fn Header(HeaderProps { on_open }: &HeaderProps) -> Html {
    let ui = use_ui();
    let session = ui.session();
    let tab = |&page: &Page| {
        let (current, onclick) = (
            (page == session.view.page).then_some("page"),
            ui.callback(move |session, _| session.go_to(page)),
        );
        html! { <button type="button" class="tab" aria-current={current} {onclick}>{ ui.name_of("page", page) }</button> }
    };
    let opener = |dialog: Dialog, is_possible: bool| {
        let onclick = is_possible.then(|| on_open.reform(move |()| dialog));
        html! { <Button class="quiet" label={ui.name_of("dialog", dialog)} {onclick} /> }
    };
    let on_language =
        ui.callback(|session, lang| (session.view.lang, session.progress.lang) = (Some(lang), Some(lang)));
    // The one asked for, so that the list does not jump back while its file is fetched.
    let language = session.view.lang.unwrap_or(ui.lang);
    let theme = match (ui.palette == Palette::Dark, ui.lab.prefers_dark.get()) {
        (true, true) => Theme::Light,
        (false, false) => Theme::Dark,
        _ => Theme::Auto,
    };
    html! {
        <header>
            <div class="brand">{ icons::icon(icons::CROWN) }<span>{ "Bully Lab" }</span></div>
            <nav>{ for Page::all().iter().map(tab) }</nav>
            <div class="tools">
                { opener(Dialog::Share, true) }
                { opener(Dialog::Export, session.shows_stage()) }
                { bare_select(ui.t("header.language"), choices(Lang::all(), |lang| lang.own_name().into()), language, on_language) }
                <Button class="quiet" icon={icons::HALF_MOON} label={ui.t("header.theme")} onclick={ui.action(move |session| session.view.theme = theme)} />
            </div>
        </header>
    }
}
