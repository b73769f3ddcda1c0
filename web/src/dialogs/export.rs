//! A figure or a log of the run on the stage.

use bully_lab::figure::export::{Export, Figure, Format};
use bully_lab::job::ExportJob;
use bully_lab::names::Named;
use yew::prelude::*;

use crate::dialogs::output::{Output, use_options};
use crate::hooks::use_ui;
use crate::widgets::choice::{Checkbox, choices, select};
use crate::widgets::field::{Field, text_or_blank};

#[component]
pub fn ExportForm() -> Html {
    let ui = use_ui();
    let session = ui.session();
    let options = use_options(|| session.export_on_screen());
    let (chosen, is_secret) =
        (options.get(), session.open_practice().is_some_and(|practice| practice.is_secret()));
    let (format, is_picture) = (chosen.format, chosen.format.is_picture());
    let export = Export { is_blank: chosen.is_blank && format.can_be_blank(), lang: ui.lang, ..chosen };
    // Anything but a blank diagram would give an open exercise's answer away.
    let formats: Vec<_> =
        Format::all().iter().copied().filter(|format| !is_secret || format.is_picture()).collect();
    let figures = choices(Figure::all(), |figure| ui.name_of("figure", figure));
    let on_from = options.edit(|export, text: AttrValue| {
        Export::FROM.parse_optional(&text).map(|from| export.from = from.unwrap_or(0))
    });
    let on_to = options.edit(|export, text: AttrValue| {
        Export::TO.parse_optional(&text).map(|to| (export.to, export.nth) = (to, None))
    });
    html! {
        <div class="columns">
            <div class="stack form">
                { select(ui.t("option.format"), choices(&formats, |format| ui.name_of("format", format)), format, options.edit(|export, format| export.format = format)) }
                if is_picture && !is_secret {
                    { select(ui.t("option.figure"), figures, export.figure, options.edit(|export, figure| export.figure = figure)) }
                }
                <div class="fields">
                    if !export.shows_one_moment() {
                        <Field label={ui.t("option.from")} value={export.from.to_string()} on_commit={on_from} />
                    }
                    <Field label={ui.t(if export.shows_one_moment() { "faults.at" } else { "option.to" })} value={text_or_blank(export.to)} on_commit={on_to} />
                </div>
                <Checkbox label={ui.t("option.heartbeats")} checked={export.shows_detection} onchange={options.edit(|export, is_on| export.shows_detection = is_on)} />
                if is_picture {
                    <Checkbox label={ui.t("option.greyscale")} checked={export.is_greyscale} onchange={options.edit(|export, is_on| export.is_greyscale = is_on)} />
                }
                if is_secret {
                    <p class="muted">{ ui.t("export.secret") }</p>
                } else if format.can_be_blank() {
                    <Checkbox label={ui.t("option.blank")} checked={export.is_blank} onchange={options.edit(|export, is_on| export.is_blank = is_on)} />
                }
            </div>
            <Output<ExportJob> work={ExportJob { scenario: session.player.scenario().clone(), export }} {is_picture} />
        </div>
    }
}
