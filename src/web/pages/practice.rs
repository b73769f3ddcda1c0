//! One exercise, beside the stage.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use yew::virtual_dom::ListenerKind::onkeydown;

use crate::dialogs::Dialog;
use crate::dom::{Tag, div, tag};
use crate::lab::{State, Ui};
use bully_lab::names::Named;
use bully_lab::phrase::phrase;
use bully_lab::player::practice::{Practice, Task};
use bully_lab::protocol::Algorithm;
use bully_lab::study::exercise::{Challenge, Exercise, Level};

const ANSWER: &str = "practice.answer";

fn start(state: &mut State, level: Level, algorithm: Algorithm, seed: u32) {
    state.session.start_practice(Practice::new(level, algorithm, seed));
    state.drafts.remove(ANSWER);
}

pub fn view(ui: Ui, practice: &Practice) -> Tag {
    let &Practice { level, algorithm, seed, .. } = practice;
    let levels = ui.select(
        ui.choices("level", Level::NAMES),
        level.name(),
        Rc::new(move |state, name| {
            start(state, Level::parse(name).unwrap_or(level), algorithm, seed);
            Ok(())
        }),
    );
    let algorithms = ui.select(
        ui.choices("algorithm", Algorithm::NAMES),
        algorithm.name(),
        Rc::new(move |state, name| {
            start(state, level, Algorithm::parse(name).unwrap_or(algorithm), seed);
            Ok(())
        }),
    );
    let (task, assumed) = match &practice.task {
        Task::Question(exercise) => {
            (question(ui, exercise, practice.mark.is_some()), Some(rules(ui, exercise)))
        }
        Task::Challenge(own) => (challenge(ui, own, practice), None),
    };
    let mark = practice
        .mark
        .as_ref()
        .map(|(is_right, text)| tag("p", if *is_right { "good" } else { "bad" }).text(&ui.say(text)));
    let lab = Rc::clone(ui.lab);
    let next =
        ui.pressable(if practice.mark.is_some() { "onward primary" } else { "onward" }, move |state| {
            start(state, level, algorithm, seed.wrapping_add(1));
            lab.focus.set(Some(".question"));
        });
    let (right, answered) = ui.session().score;
    let score = tag("p", "muted").text(&ui.say(&phrase!("practice.score", right, answered)));
    let bank = ui
        .pressable("quiet", |state| Dialog::Bank.open(state))
        .attr("data-opens", Dialog::Bank.name())
        .text(ui.t("dialog.bank"));
    div("task stack")
        .child(
            div("fields")
                .child(ui.labelled("option.level", levels))
                .child(ui.labelled("option.algorithm", algorithms)),
        )
        .child(task)
        .child(div("").attr("role", "status").maybe(mark))
        .child(div("row").child(next.text(ui.t("practice.next"))).maybe((answered > 0).then_some(score)))
        .child(div("small aside").child(bank))
        .maybe(assumed)
        .child(ui.paragraph("small muted", "practice.not-an-exam"))
}

fn prompt(text: &str) -> Tag {
    tag("p", "question").attr("tabindex", "-1").text(text)
}

fn question(ui: Ui, exercise: &Exercise, is_marked: bool) -> Tag {
    let answering = |typed: Option<String>| {
        let lab = Rc::clone(ui.lab);
        move |state: &mut State| {
            state.session.answer(typed.as_deref().or(state.drafts.get(ANSWER)).unwrap_or_default());
            lab.focus.set(state.session.notice.is_none().then_some(".onward"));
        }
    };
    let answers = if exercise.question.choices.is_empty() {
        let submit = answering(None);
        let on_enter = ui.handler(Rc::new(move |state, event| {
            if event.unchecked_ref::<web_sys::KeyboardEvent>().key() == "Enter" {
                // Or the same press would go on to the button that takes the focus.
                event.prevent_default();
                submit(state);
            }
        }));
        let check = ui.pressable("primary", answering(None)).text(ui.t("practice.check"));
        div("row end").child(ui.draft(ANSWER, "").on(onkeydown, on_enter)).child(check)
    } else {
        let choice = |(value, label): &(String, _)| {
            ui.pressable("choice", answering(Some(value.clone()))).text(&ui.lang.say_arg(label))
        };
        div("row").list(&mut exercise.question.choices.iter().map(choice))
    };
    div("stack")
        .child(tag("p", "").text(&ui.lang.say_all(&exercise.setting)))
        .child(prompt(&ui.say(&exercise.question.text)))
        .maybe((!is_marked).then_some(answers))
}

fn rules(ui: Ui, exercise: &Exercise) -> Tag {
    let summary =
        tag("summary", "").text(&ui.say(&phrase!("practice.rules", exercise.scenario.variant_name())));
    let mut paragraphs = exercise.rules.iter().map(|rule| tag("p", "muted").text(&ui.say(rule)));
    // On a phone, they would push the run off the screen.
    tag("details", "small")
        .attr_if(ui.lab.root.client_width() >= 600, "open", "")
        .child(summary)
        .list(&mut paragraphs)
}

fn challenge(ui: Ui, challenge: &Challenge, practice: &Practice) -> Tag {
    let &Practice { level, algorithm, seed, .. } = practice;
    let buttons = div("row")
        .child(ui.pressable("primary", |state| state.session.judge_challenge()).text(ui.t("practice.judge")))
        .child(ui.button("lessons.again", move |state| start(state, level, algorithm, seed)))
        .maybe(
            practice
                .mark
                .as_ref()
                .map(|_| ui.button("practice.solution", |state| state.session.show_solution())),
        );
    div("stack")
        .child(prompt(&ui.say(&challenge.text())))
        .child(ui.paragraph("muted", "practice.how"))
        .child(buttons)
}
