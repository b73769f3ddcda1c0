//! One button that starts a job or cancels it, and how the job is doing.

use std::rc::Rc;

use bully_lab::job::Work;
use bully_lab::phrase::Phrase;
use bully_lab::player::session::Session;
use yew::prelude::*;

use crate::hooks::Ui;
use crate::jobs::{Job, Status};
use crate::widgets::button::Button;

/// `work` is asked at the press, as a field that is left by that very press has only just been taken.
pub fn runner<W: Work>(
    ui: &Ui,
    job: &Job<W>,
    label: &'static str,
    work: fn(&Session) -> W,
    progress: impl Fn(u64) -> Phrase,
) -> Html {
    let status = job.status_of(&work(&ui.session()));
    let is_running = matches!(status, Some(Status::Running(_)));
    let (job, pressed, lab) = (job.clone(), ui.clone(), Rc::clone(&ui.lab));
    let onclick = Callback::from(move |()| {
        if is_running {
            job.cancel();
        } else if !pressed.goes_to_refused_field() {
            let work = work(&lab.session());
            job.start(work);
        }
    });
    let note = match status {
        Some(Status::Running(done)) => html! { <p class="muted">{ ui.say(&progress(done)) }</p> },
        Some(Status::Failed(refusal)) => html! { <p class="bad" role="alert">{ ui.say(&refusal) }</p> },
        _ => Html::default(),
    };
    html! {
        <div class="row">
            <Button class={classes!((!is_running).then_some("primary"))} label={if is_running { ui.t("cancel") } else { label }} {onclick} />
            { note }
        </div>
    }
}
