//! Faults of the network, and ways to select that need no pointer.

use std::rc::Rc;

use crate::actions::message_title;
use crate::dom::{Tag, div, tag};
use crate::lab::{State, Ui};
use bully_lab::phrase::{Result, phrase};
use bully_lab::player::Command;
use bully_lab::player::session::Selection;
use bully_lab::scenario::edit::{list_ids, parse_groups, parse_ids};
use bully_lab::scenario::{Action, Event, Id};
use bully_lab::sim::{Packet, Plan};
use bully_lab::text::describe;

const MOST_LISTED: usize = 40;

pub fn view(ui: Ui) -> Tag {
    let (sim, plan) = (ui.sim(), ui.sim().plan());
    let chaos = ui.checkbox(
        ui.t("faults.chaos"),
        sim.is_chaotic(),
        Rc::new(|state, is_on| {
            state.session.send(Command::Act(Event::new(0, if is_on { Action::Chaos } else { Action::Calm })))
        }),
    );
    let attempt = |key, act: fn(&mut State) -> Result<()>| {
        ui.button(key, move |state| state.session.notice = act(state).err())
    };
    let heal = (!sim.links().is_whole()).then(|| Command::Act(Event::new(0, Action::Heal)));
    div("stack")
        .child(ui.heading("h2", "faults.network"))
        .child(div("row").child(tag("p", "grow").text(&links(ui))).child(ui.command("faults.heal", heal)))
        .child(
            div("row end")
                .child(ui.draft("faults.groups", &halves(plan)))
                .child(attempt("faults.split", split)),
        )
        .child(
            div("row end")
                .child(ui.draft("faults.link", &first_link(plan)))
                .child(attempt("faults.cut", cut)),
        )
        .child(chaos)
        .child(ui.heading("h2", "faults.in-flight"))
        .child(in_flight(ui))
        .child(
            div("row end")
                .child(ui.draft("faults.process", &plan.ids[0].to_string()))
                .child(attempt("faults.select", select)),
        )
}

fn links(ui: Ui) -> String {
    let (plan, links) = (ui.sim().plan(), ui.sim().links());
    let cuts: Vec<String> =
        links.cuts().take(12).map(|(from, to)| format!("{}→{}", plan.id(from), plan.id(to))).collect();
    let mut sentences = Vec::new();
    sentences.extend(links.is_whole().then(|| phrase!("faults.whole")));
    sentences
        .extend((links.group_count() > 1).then(|| phrase!("faults.is-split", describe::groups(plan, links))));
    sentences.extend((!cuts.is_empty()).then(|| phrase!("faults.are-cut", cuts.join(", "))));
    ui.lang.say_all(&sentences)
}

/// The examples in the fields are what a button uses if nothing was typed.
fn halves(plan: &Plan) -> String {
    let (weak, strong) = plan.ids.split_at(plan.ids.len() / 2);
    [weak, strong].map(|ids| list_ids(ids, usize::MAX)).join(" | ")
}

fn first_link(plan: &Plan) -> String {
    format!("{}, {}", plan.ids[plan.ids.len() - 1], plan.ids[0])
}

fn typed(state: &State, key: &str, example: fn(&Plan) -> String) -> String {
    let typed = state.drafts.get(key).filter(|text| !text.trim().is_empty());
    typed.map_or_else(|| example(state.session.player.sim().plan()), str::to_owned)
}

fn split(state: &mut State) -> Result<()> {
    let groups = Some(parse_groups(&typed(state, "faults.groups", halves))?);
    state.session.player.apply(Command::Act(Event { groups, ..Event::new(0, Action::Partition) }))
}

fn cut(state: &mut State) -> Result<()> {
    let text = typed(state, "faults.link", first_link).replace(['-', '>', '→'], " ");
    let [from, to]: [Id; 2] = parse_ids(&text)?.try_into().map_err(|_| phrase!("error.two-ids"))?;
    state.session.player.apply(Command::Act(Event {
        from: Some(from),
        to: Some(to),
        ..Event::new(0, Action::Cut)
    }))
}

fn select(state: &mut State) -> Result<()> {
    let (text, plan) =
        (typed(state, "faults.process", |plan| plan.ids[0].to_string()), state.session.player.sim().plan());
    let rank = parse_ids(&text)?.first().and_then(|&id| plan.rank(id));
    let refusal = || {
        phrase!(
            "error.value",
            phrase!("faults.process"),
            &text,
            phrase!("allowed.id", list_ids(&plan.ids, 12))
        )
    };
    state.session.selection = Some(Selection::Process(rank.ok_or_else(refusal)?));
    Ok(())
}

fn in_flight(ui: Ui) -> Tag {
    if ui.sim().in_flight_count() == 0 {
        return ui.paragraph("muted", "faults.none-in-flight");
    }
    let button = |packet: &Packet| {
        let own = Some(Selection::Message(packet.from(), packet.id()));
        let button = ui.pressable("", move |state| {
            state.session.send(Command::Pause);
            state.session.selection = own;
        });
        button.state("aria-pressed", ui.session().selection == own).text(&ui.say(&message_title(
            ui,
            packet.from(),
            packet.id(),
        )))
    };
    div("row chips")
        .list(&mut ui.sim().in_flight().flat_map(|(_, packets)| packets).take(MOST_LISTED).map(button))
}
