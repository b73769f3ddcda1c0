//! Every fault of the run, each of which can be moved or removed by itself.

use bully_lab::phrase::{Phrase, Result, phrase};
use bully_lab::player::Command;
use bully_lab::scenario::Scenario;
use bully_lab::scenario::edit::Entry;
use bully_lab::text::describe;
use yew::prelude::*;

use crate::hooks::{Ui, use_ui};
use crate::icons;
use crate::widgets::button::Button;
use crate::widgets::field::Field;

const PAGE: usize = 20;

#[component]
pub fn Script() -> Html {
    let (ui, shown) = (use_ui(), use_state(|| PAGE));
    let session = ui.session();
    let (scenario, plan) = (session.player.scenario(), session.player.sim().plan());
    let events = scenario.events.iter().enumerate().map(|(index, event)| {
        row(&ui, Entry::Event(index), &describe::event(event), Some(("faults.at", event.at)))
    });
    let messages = scenario.messages.iter().enumerate().map(|(index, message)| {
        let latency = message.latency.filter(|_| message.drop != Some(true));
        row(
            &ui,
            Entry::Message(index),
            &describe::fate(plan, message),
            latency.map(|ms| ("faults.takes", ms)),
        )
    });
    let count = scenario.events.len() + scenario.messages.len();
    let (setter, more) = (shown.setter(), *shown + PAGE);
    html! {
        <div class="script">
            <h2>{ ui.t("faults.of-run") }</h2>
            if count == 0 {
                <p class="muted">{ ui.t("faults.none") }</p>
            }
            <ul>{ for events.chain(messages).take(*shown) }</ul>
            if count > *shown {
                <Button label={ui.say(&phrase!("faults.more", count - *shown))} onclick={Callback::from(move |()| setter.set(more))} />
            }
        </div>
    }
}

fn revise<T: 'static>(
    ui: &Ui,
    change: impl Fn(&Scenario, T) -> Result<Scenario> + 'static,
) -> Callback<T, Result<()>> {
    ui.callback(move |session, input| {
        session.try_send(Command::Revise(Box::new(change(session.player.scenario(), input)?)))
    })
}

fn row(ui: &Ui, entry: Entry, name: &Phrase, time: Option<(&str, u32)>) -> Html {
    let remove = ui.action(move |session| {
        session.send(Command::Revise(Box::new(session.player.scenario().without(entry))))
    });
    let on_commit = revise(ui, move |scenario, text: AttrValue| scenario.with_time(entry, &text));
    html! {
        <li>
            <span class="grow">{ ui.say(name) }</span>
            if let Some((key, ms)) = time {
                <Field label={ui.t(key)} value={ms.to_string()} {on_commit} />
            }
            <Button icon={icons::CLOSE} label={ui.say(&phrase!("faults.remove", name.clone()))} onclick={remove} />
        </li>
    }
}
