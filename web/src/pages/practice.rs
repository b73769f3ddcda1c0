//! One exercise, beside the stage.

use bully_lab::algorithms::Algorithm;
use bully_lab::names::Named;
use bully_lab::phrase::phrase;
use bully_lab::player::practice::Task;
use bully_lab::player::progress::{Place, Score};
use bully_lab::player::session::Session;
use bully_lab::study::exercise::{Challenge, Exercise, Level};
use yew::prelude::*;

use crate::hooks::{Ui, use_ui};
use crate::widgets::button::Button;
use crate::widgets::choice::{choices, select};
use crate::widgets::field::Prompt;

const PHONE_PX: i32 = 600;

#[derive(PartialEq, Properties)]
pub struct PracticeCardProps {
    pub on_bank: Callback<()>,
}

#[component]
pub fn PracticeCard(PracticeCardProps { on_bank }: &PracticeCardProps) -> Html {
    let ui = use_ui();
    let session = ui.session();
    let Some(practice) = session.open_practice() else { return Html::default() };
    let (place, mark) = (practice.place, practice.mark_for(session.player.scenario()));
    let Score { right, answered } = session.progress.score;
    let start = ui.callback(Session::start_practice);
    let levels = choices(Level::all(), |level| ui.name_of("level", level));
    let algorithms = choices(Algorithm::all(), |algorithm| ui.say(&algorithm.phrase()));
    let (task, assumed) = match &practice.task {
        Task::Question(exercise) => (question(&ui, exercise, mark.is_some()), Some(rules(&ui, exercise))),
        Task::Challenge(own) => (challenge(&ui, own, place, practice.mark.is_some()), None),
    };
    html! {
        <div class="task stack">
            // Keyed, so that what was typed for one exercise is not left in the next.
            <div class="stack"><div class="stack" key={[place.level.name(), place.algorithm.name(), &place.seed.to_string()].join(" ")}>{ task }</div></div>
            <div class="mark-sheet" role="status">
                if let Some(mark) = mark {
                    for (index, sentence) in mark.sentences.iter().enumerate() {
                        <p class={classes!((index == 0).then_some(if mark.is_right { "good" } else { "bad" }))}>{ ui.say(sentence) }</p>
                    }
                }
            </div>
            <div class="row">
                <Button class={classes!("onward", mark.map(|_| "primary"))} label={ui.t("practice.next")} inherits_focus=true onclick={start.reform(move |()| place.next())} />
                if answered > 0 {
                    <p class="muted">{ ui.say(&phrase!("practice.score", right, answered)) }</p>
                }
            </div>
            if !session.view.is_locked {
                <div class="fields">
                    { select(ui.t("option.level"), levels, place.level, start.reform(move |level| Place { level, ..place })) }
                    { select(ui.t("option.algorithm"), algorithms, place.algorithm, start.reform(move |algorithm| Place { algorithm, ..place })) }
                </div>
                }
            { assumed }
            if !session.view.is_locked {
                <div class="small"><Button class="link" label={ui.t("dialog.bank")} onclick={on_bank.clone()} /></div>
            }
            <p class="small muted">{ ui.t("practice.not-an-exam") }</p>
        </div>
    }
}

fn question(ui: &Ui, exercise: &Exercise, is_marked: bool) -> Html {
    let answer = ui.callback(|session, typed: AttrValue| session.answer(&typed));
    let choice = |(value, label): &(String, _)| {
        let value = AttrValue::from(value.clone());
        html! { <Button class="choice" label={ui.lang.say_arg(label)} onclick={answer.reform(move |()| value.clone())} /> }
    };
    let typed = answer.clone();
    let on_submit = move |text| {
        typed.emit(text);
        Ok(())
    };
    html! {
        <>
            <p class="question">{ ui.say(&exercise.question.text) }</p>
            <p>{ ui.lang.say_all(&exercise.setting) }</p>
            if !is_marked && exercise.question.choices.is_empty() {
                <Prompt label={ui.t("practice.answer")} button={ui.t("practice.check")} is_primary=true {on_submit} />
            } else if !is_marked {
                <div class="row">{ for exercise.question.choices.iter().map(choice) }</div>
            }
        </>
    }
}

fn rules(ui: &Ui, exercise: &Exercise) -> Html {
    let text = ui.lang.say_all(&exercise.rules);
    html! {
        // On a phone, they would push the run off the screen.
        <details class="small" open={ui.lab.root.client_width() >= PHONE_PX}>
            <summary>{ ui.say(&phrase!("practice.rules", exercise.scenario.variant_name())) }</summary>
            <ul class="points">{ for text.split_inclusive(". ").map(|rule| html! { <li>{ rule }</li> }) }</ul>
        </details>
    }
}

fn challenge(ui: &Ui, challenge: &Challenge, place: Place, was_judged: bool) -> Html {
    html! {
        <>
            <p class="question">{ ui.say(&challenge.text()) }</p>
            <p class="muted">{ ui.t("practice.how") }</p>
            <div class="row">
                <Button class="primary" label={ui.t("practice.judge")} onclick={ui.action(Session::judge_challenge)} />
                <Button label={ui.t("lessons.again")} onclick={ui.action(move |session| session.start_practice(place))} />
                if was_judged {
                    <Button label={ui.t("practice.solution")} onclick={ui.action(Session::show_solution)} />
                }
            </div>
        </>
    }
}
