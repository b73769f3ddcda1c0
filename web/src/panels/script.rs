//! Every fault of the run, each of which can be moved or removed by itself.

use std::cell::RefCell;
use std::rc::Rc;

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

/// The faults in the order of their rows. One that is moved keeps its row, so it stays under the
/// pointer and the focus.
struct Listing {
    revision: u32,
    scenario: Scenario,
}

impl Listing {
    fn rows(&self) -> [usize; 2] {
        [self.scenario.events.len(), self.scenario.messages.len()]
    }
}

#[component]
pub fn Script() -> Html {
    let (ui, shown) = (use_ui(), use_state(|| PAGE));
    let session = ui.session();
    let (player, plan) = (&session.player, session.player.sim().plan());
    let fresh = || Listing { revision: player.revision(), scenario: player.scenario().clone() };
    let listing = use_mut_ref(fresh);
    if listing.borrow().revision != player.revision() {
        listing.replace(fresh());
    }
    let scenario = &listing.borrow().scenario;
    let events = scenario.events.iter().enumerate().map(|(index, event)| {
        row(&ui, &listing, Entry::Event(index), &describe::event(event), Some(("faults.at", event.at)))
    });
    let messages = scenario.messages.iter().enumerate().map(|(index, message)| {
        let latency = message.latency.filter(|_| message.drop != Some(true));
        row(
            &ui,
            &listing,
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
    listing: &Rc<RefCell<Listing>>,
    change: impl Fn(&Scenario, T) -> Result<Scenario> + 'static,
) -> Callback<T, Result<()>> {
    let (listing, rows) = (Rc::clone(listing), listing.borrow().rows());
    ui.callback(move |session, input| {
        // A row that is still on screen after its list has changed no longer names its fault.
        if (listing.borrow().revision, listing.borrow().rows()) != (session.player.revision(), rows) {
            return Ok(());
        }
        let scenario = change(&listing.borrow().scenario, input)?;
        session.try_send(Command::Revise(Box::new(scenario.clone())))?;
        listing.replace(Listing { revision: session.player.revision(), scenario });
        Ok(())
    })
}

fn row(
    ui: &Ui,
    listing: &Rc<RefCell<Listing>>,
    entry: Entry,
    name: &Phrase,
    time: Option<(&str, u32)>,
) -> Html {
    let (remover, reporter) =
        (revise(ui, listing, move |scenario, ()| Ok(scenario.without(entry))), ui.clone());
    let remove = Callback::from(move |()| reporter.report(remover.emit(())));
    let on_commit = revise(ui, listing, move |scenario, text: AttrValue| scenario.with_time(entry, &text));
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
