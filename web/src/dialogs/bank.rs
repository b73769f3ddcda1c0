//! A bank of exercises.

use bully_lab::algorithms::Algorithm;
use bully_lab::figure::bank::{Bank, BankFormat};
use bully_lab::names::Named;
use bully_lab::study::exercise::{Level, Syllabus};
use yew::prelude::*;

use crate::dialogs::output::{Output, use_options};
use crate::hooks::use_ui;
use crate::widgets::choice::{checkboxes, choices, select};
use crate::widgets::field::Field;

fn whole_bank() -> Bank {
    Bank {
        syllabus: Syllabus { levels: Level::all().to_vec(), algorithms: Algorithm::all().to_vec() },
        ..Bank::default()
    }
}

#[component]
pub fn BankForm() -> Html {
    let (ui, options) = (use_ui(), use_options(whole_bank));
    let bank = Bank { lang: ui.lang, ..options.get() };
    let formats = choices(BankFormat::all(), |format| ui.name_of("format", format));
    let levels = choices(Level::all(), |level| ui.name_of("level", level));
    let algorithms = choices(Algorithm::all(), |algorithm| ui.say(&algorithm.phrase()));
    let on_count =
        options.edit(|bank, text: AttrValue| Bank::COUNT.parse(&text).map(|count| bank.count = count));
    let on_seed = options.edit(|bank, text: AttrValue| Bank::SEED.parse(&text).map(|seed| bank.seed = seed));
    html! {
        <div class="columns">
            <div class="stack form">
                { select(ui.t("option.format"), formats, bank.format, options.edit(|bank, format| bank.format = format)) }
                <div class="fields">
                    <Field label={ui.t("option.count")} value={bank.count.to_string()} on_commit={on_count} />
                    <Field label={ui.t("option.seed")} value={bank.seed.to_string()} on_commit={on_seed} />
                </div>
                { checkboxes(ui.t("option.level"), levels, &bank.syllabus.levels, options.edit(|bank, levels| bank.syllabus.levels = levels)) }
                { checkboxes(ui.t("option.algorithm"), algorithms, &bank.syllabus.algorithms, options.edit(|bank, all| bank.syllabus.algorithms = all)) }
            </div>
            <Output<Bank> work={bank} />
        </div>
    }
}
