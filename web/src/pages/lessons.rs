//! The list of lessons, and the card that guides a learner through one.

use std::rc::Rc;

use bully_lab::phrase::phrase;
use bully_lab::player::course::Course;
use bully_lab::player::session::Session;
use bully_lab::player::view::Page;
use bully_lab::text::lesson::{BUILT_IN_COUNT, Lesson};
use yew::prelude::*;

use crate::files::FilePicker;
use crate::hooks::{Ui, use_ui};
use crate::widgets::button::Button;

#[component]
pub fn LessonList() -> Html {
    let ui = use_ui();
    let lessons =
        use_memo((), |()| (1..=BUILT_IN_COUNT).flat_map(Lesson::built_in).map(Rc::new).collect::<Vec<_>>());
    let session = ui.session();
    let card = |(lesson, number): (&Rc<Lesson>, u32)| {
        let progress = session.progress.lessons.get(&lesson.key());
        let is_finished = progress.is_some_and(|progress| progress.is_finished);
        let place = match progress.map(|progress| progress.step + 1) {
            Some(step) if step > 1 && step < lesson.steps.len() => {
                Some(phrase!("lessons.resume", step, lesson.steps.len()))
            }
            _ => is_finished.then(|| phrase!("lessons.finished")),
        };
        let opened = Rc::clone(lesson);
        html! {
            <li>
                <button type="button" class="card" onclick={ui.callback(move |session, _| session.resume_lesson(Rc::clone(&opened)))}>
                    <span class={classes!("number", is_finished.then_some("finished"))}>{ number }</span>
                    <span class="grow">
                        <b>{ lesson.title(ui.lang) }</b>
                        <span class="muted">{ ui.t(&format!("lessons.about.{number}")) }</span>
                    </span>
                    if let Some(place) = place {
                        <span class="place">{ ui.say(&place) }</span>
                    }
                </button>
            </li>
        }
    };
    html! {
        <div class="page">
            <h2>{ ui.t("page.lessons") }</h2>
            <p class="lead">{ ui.t("lessons.introduction") }</p>
            <ol class="cards">{ for lessons.iter().zip(1..).map(card) }</ol>
            if !session.view.is_locked {
                <div class="row"><FilePicker label={ui.t("lessons.open")} /></div>
            }
        </div>
    }
}

#[component]
pub fn LessonCard() -> Html {
    let ui = use_ui();
    let session = ui.session();
    let Some(course) = session.open_course() else { return Html::default() };
    let (lesson, feedback) = (&course.lesson, session.feedback());
    // The verdict on a prediction waits until the run has shown it.
    let is_revealing = feedback.is_some() && session.player.is_playing();
    let caption =
        if is_revealing { ui.t("lessons.watch").to_owned() } else { lesson.caption(course.step, ui.lang) };
    // Each turn has new buttons, so that the focus goes on to a prediction and not past it.
    let turn = format!("{} {is_revealing}", course.step);
    let ask = course.current().ask.as_ref().filter(|_| !is_revealing);
    let choices = ask
        .into_iter()
        .flat_map(|ask| ask.choices.iter().map(|choice| (choice.clone(), ask.fact.label(choice))));
    let choices = choices.map(|(guess, label)| {
        let key = format!("{turn} {guess}");
        let onclick = ui.action(move |session| session.next_step(Some(guess.clone())));
        html! { <Button {key} class="choice" label={ui.lang.say_arg(&label)} inherits_focus=true {onclick} /> }
    });
    let (key, is_primary, onward) = match ask {
        _ if is_revealing => ("lessons.next", false, ui.action(Session::finish_step)),
        Some(_) => ("lessons.skip", false, ui.action(|session| session.next_step(None))),
        None if !course.is_last() => ("lessons.next", true, ui.action(|session| session.next_step(None))),
        None => after_the_end(&ui, course, session.view.is_embedded),
    };
    html! {
        <div class="lesson">
            <div class="lesson-step">
                <div class="words" aria-live="polite">
                    if let Some((is_right, text)) = feedback.filter(|_| !is_revealing) {
                        <p class={if is_right { "good" } else { "bad" }}>{ ui.say(&text) }</p>
                    }
                    <p class="caption">{ caption }</p>
                </div>
                <div class="row choices">{ for choices }</div>
            </div>
            <div class="row">
                <p class="muted grow">{ ui.say(&phrase!("lessons.place", lesson.title(ui.lang), course.step + 1, lesson.steps.len())) }</p>
                if !session.view.is_locked {
                    <Button class="quiet" label={ui.t("lessons.free")} onclick={ui.action(Session::leave_lesson)} />
                }
                <Button class="quiet" label={ui.t("lessons.replay")} onclick={ui.action(|session| session.show_step(session.animates))} />
                <Button label={ui.t("lessons.back")} onclick={(course.step > 0).then(|| ui.action(Session::previous_step))} />
                <span><Button key={turn.clone()} class={classes!("onward", is_primary.then_some("primary"))} label={ui.t(key)} inherits_focus=true onclick={onward} /></span>
            </div>
        </div>
    }
}

/// The last step's button: its label's key, whether it stands out, and what it does.
fn after_the_end(ui: &Ui, course: &Course, is_embedded: bool) -> (&'static str, bool, Callback<()>) {
    let start = |lesson: Rc<Lesson>| ui.action(move |session| session.start_lesson(Rc::clone(&lesson), 0));
    match course.lesson.number.filter(|&number| number < BUILT_IN_COUNT) {
        _ if is_embedded => ("lessons.again", false, start(Rc::clone(&course.lesson))),
        Some(number) => {
            let next = move |session: &mut Session| {
                _ = Lesson::built_in(number + 1).map(|next| session.resume_lesson(Rc::new(next)))
            };
            ("lessons.next-lesson", true, ui.action(next))
        }
        None => ("lessons.practise", true, ui.action(|session| session.go_to(Page::Practice))),
    }
}
