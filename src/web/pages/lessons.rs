//! The list of lessons, and the card that guides a learner through one.

use std::rc::Rc;

use crate::dom::{Tag, div, tag};
use crate::lab::{State, Ui};
use bully_lab::phrase::phrase;
use bully_lab::player::course::Course;
use bully_lab::player::view::Page;
use bully_lab::text::lesson::{BUILT_IN_COUNT, Lesson};

/// Where the focus goes when the button that had it is gone.
const ONWARD: &str = ".choices button, .onward";

fn starter(ui: Ui, class: &'static str, number: u32) -> Tag {
    let lab = Rc::clone(ui.lab);
    ui.pressable(class, move |state| {
        Lesson::built_in(number)
            .into_iter()
            .for_each(|lesson| state.session.start_lesson(Rc::new(lesson), 0));
        lab.focus.set(Some(ONWARD));
    })
}

pub fn index(ui: Ui) -> Tag {
    let card = |number: u32| {
        let title =
            Lesson::built_in(number).map(|lesson| lesson.title(ui.lang).to_owned()).unwrap_or_default();
        let about = tag("span", "muted").text(ui.t(&format!("lessons.about.{number}")));
        let text = div("").child(tag("b", "").text(&title)).child(about);
        tag("li", "").child(
            starter(ui, "card", number).child(tag("span", "number").text(&number.to_string())).child(text),
        )
    };
    let list = tag("ol", "cards").list(&mut (1..=BUILT_IN_COUNT).map(card));
    super::page(ui, "page.lessons", "lessons.introduction")
        .child(list)
        .child(div("row").child(ui.file_picker("lessons.open")))
}

pub fn card(ui: Ui, course: &Course) -> Tag {
    let (lesson, is_moving) = (&course.lesson, ui.player().is_playing());
    let go = |class, act: Box<dyn Fn(&mut State)>| {
        let lab = Rc::clone(ui.lab);
        ui.pressable(class, move |state| {
            act(state);
            lab.focus.set(Some(ONWARD));
        })
    };
    // The verdict on a prediction waits until the run has shown it.
    let is_revealing = course.feedback().is_some() && is_moving;
    let feedback = course
        .feedback()
        .filter(|_| !is_moving)
        .map(|(is_right, text)| tag("p", if is_right { "good" } else { "bad" }).text(&ui.say(&text)));
    let caption =
        if is_revealing { ui.t("lessons.watch").to_owned() } else { lesson.caption(course.step, ui.lang) };
    let ask = course.current().ask.as_ref().filter(|_| !is_revealing);
    let mut choices = ask.into_iter().flat_map(|ask| {
        ask.choices.iter().map(|choice| {
            let guess = choice.clone();
            go("choice", Box::new(move |state| state.session.next_step(Some(guess.clone()))))
                .text(&ui.lang.say_arg(&ask.fact.label(choice)))
        })
    });
    let next_number = lesson
        .number
        .map(|number| number + 1)
        .filter(|&next| next <= BUILT_IN_COUNT && !ui.session().view.is_embedded);
    let onward = match next_number {
        _ if is_revealing => {
            go("onward", Box::new(|state| state.session.finish_step())).text(ui.t("lessons.next"))
        }
        _ if ask.is_some() => {
            go("onward", Box::new(|state| state.session.next_step(None))).text(ui.t("lessons.skip"))
        }
        _ if !course.is_last() => {
            go("onward primary", Box::new(|state| state.session.next_step(None))).text(ui.t("lessons.next"))
        }
        Some(next) => starter(ui, "onward primary", next).text(ui.t("lessons.next-lesson")),
        None if ui.session().view.is_embedded => {
            let lesson = Rc::clone(lesson);
            go("onward", Box::new(move |state| state.session.start_lesson(Rc::clone(&lesson), 0)))
                .text(ui.t("lessons.again"))
        }
        None => go("onward primary", Box::new(|state| state.session.go_to(Page::Practice)))
            .text(ui.t("lessons.practise")),
    };
    let place = phrase!("lessons.place", lesson.title(ui.lang), course.step + 1, lesson.steps.len());
    let free = (!ui.session().view.is_locked)
        .then(|| ui.pressable("quiet", |state| state.session.play_freely(None)).text(ui.t("lessons.free")));
    let buttons = div("row")
        .child(tag("p", "muted grow").text(&ui.say(&place)))
        .maybe(free)
        .child(
            ui.pressable("quiet", |state| state.session.show_step(state.session.animates))
                .text(ui.t("lessons.replay")),
        )
        .child(ui.button("lessons.back", |state| state.session.previous_step()).attr_if(
            course.step == 0,
            "aria-disabled",
            "true",
        ))
        .child(onward);
    let words =
        div("words").attr("aria-live", "polite").maybe(feedback).child(tag("p", "caption").text(&caption));
    div("lesson")
        .child(div("lesson-step").child(words).child(div("row choices").list(&mut choices)))
        .child(buttons)
}
