//! Faults of the network, and ways to select that need no pointer.

use bully_lab::phrase::{Result, phrase};
use bully_lab::player::Command;
use bully_lab::player::session::{Selection, Session};
use bully_lab::scenario::edit::{list_ids, parse_groups, parse_ids};
use bully_lab::scenario::{Action, Event, Id};
use bully_lab::sim::{Packet, Sim};
use bully_lab::text::describe;
use yew::prelude::*;

use crate::hooks::{Ui, use_ui};
use crate::panels::script::Script;
use crate::widgets::button::Button;
use crate::widgets::choice::Checkbox;
use crate::widgets::field::Prompt;

const MOST_MESSAGES: usize = 40;
const MOST_CUTS: usize = 12;

#[component]
pub fn FaultsPanel() -> Html {
    let ui = use_ui();
    let session = ui.session();
    let (sim, ids) = (session.player.sim(), &session.player.sim().plan().ids);
    let heal = (!sim.links().is_whole()).then(|| ui.command(Command::Act(Event::new(0, Action::Heal))));
    let on_chaos = ui.callback(|session, is_on| {
        session.send(Command::Act(Event::new(0, if is_on { Action::Chaos } else { Action::Calm })))
    });
    let halves =
        <[_; 2]>::from(ids.split_at(ids.len() / 2)).map(|half| list_ids(half, usize::MAX)).join(" | ");
    html! {
        <div class="stack">
            <h2>{ ui.t("faults.network") }</h2>
            <div class="row"><p class="grow">{ links(&ui, sim) }</p><Button label={ui.t("faults.heal")} onclick={heal} /></div>
            <Prompt label={ui.t("faults.groups")} button={ui.t("faults.split")} example={halves} on_submit={ui.callback(split)} />
            <Prompt label={ui.t("faults.link")} button={ui.t("faults.cut")} example={format!("{}, {}", ids[ids.len() - 1], ids[0])} on_submit={ui.callback(cut)} />
            <Checkbox label={ui.t("faults.chaos")} checked={sim.is_chaotic()} onchange={on_chaos} />
            <Script />
            <h2>{ ui.t("faults.in-flight") }</h2>
            if sim.in_flight_count() == 0 {
                <p class="muted">{ ui.t("faults.none-in-flight") }</p>
            } else {
                <div class="row chips">{ for sim.in_flight().take(MOST_MESSAGES).map(|(_, packet)| chip(&ui, &session, packet)) }</div>
            }
            <Prompt label={ui.t("faults.process")} button={ui.t("faults.select")} example={ids[0].to_string()} on_submit={ui.callback(select)} />
        </div>
    }
}

fn links(ui: &Ui, sim: &Sim) -> String {
    let (plan, links) = (sim.plan(), sim.links());
    let cuts: Vec<_> =
        links.cuts().take(MOST_CUTS).map(|(from, to)| format!("{}→{}", plan.id(from), plan.id(to))).collect();
    let sentences = [
        links.is_whole().then(|| phrase!("faults.whole")),
        (links.group_count() > 1).then(|| phrase!("faults.is-split", describe::groups(plan, links))),
        (!cuts.is_empty()).then(|| phrase!("faults.are-cut", cuts.join(", "))),
    ];
    ui.lang.say_all(&sentences.into_iter().flatten().collect::<Vec<_>>())
}

fn chip(ui: &Ui, session: &Session, packet: &Packet) -> Html {
    let own = Some(Selection::Message(packet.id()));
    let onclick = ui.action(move |session| {
        session.send(Command::Pause);
        session.selection = own;
    });
    let label = ui.say(&describe::message_title(session.player.sim(), packet.id()));
    html! { <Button key={packet.number} {label} is_pressed={session.selection == own} {onclick} /> }
}

fn split(session: &mut Session, text: AttrValue) -> Result<()> {
    session.try_send(Command::Act(Event {
        groups: Some(parse_groups(&text)?),
        ..Event::new(0, Action::Partition)
    }))
}

fn cut(session: &mut Session, text: AttrValue) -> Result<()> {
    let [from, to]: [Id; 2] =
        parse_ids(&text.replace(['-', '>', '→'], " "))?.try_into().map_err(|_| phrase!("error.two-ids"))?;
    session.try_send(Command::Act(Event { from: Some(from), to: Some(to), ..Event::new(0, Action::Cut) }))
}

fn select(session: &mut Session, text: AttrValue) -> Result<()> {
    session.selection = Some(Selection::Process(session.player.sim().plan().typed_rank(&text)?));
    Ok(())
}
