//! The narration, and the controls that move through time.

use std::rc::Rc;

use super::dom::{Tag, div, tag};
use super::lab::Ui;
use super::part::stamp;
use bully_lab::figure::svg::number;
use bully_lab::phrase::phrase;
use bully_lab::player::Command;
use bully_lab::protocol::Role;
use bully_lab::scenario::Ms;
use bully_lab::sim::history::Goal;
use bully_lab::sim::{Property, What};
use bully_lab::text::describe;

const RESTART: &str = "M12 5V2L7 6l5 4V7a5.5 5.5 0 1 1-5.5 5.5h-2A7.5 7.5 0 1 0 12 5z";
const PREVIOUS: &str = "M5 6h2v12H5zm14 0v12L8 12z";
pub const BACK: &str = "M15.4 6.4 14 5l-7 7 7 7 1.4-1.4L9.8 12z";
pub const FORWARD: &str = "M8.6 6.4 10 5l7 7-7 7-1.4-1.4 5.6-5.6z";
const NEXT: &str = "M17 6h2v12h-2zM5 6v12l11-6z";
const PLAY: &str = "M8 5v14l11-7z";
const PAUSE: &str = "M6.5 5h4v14h-4zm7 0h4v14h-4z";
const UNDO: &str = "M9 5 3 10l6 5v-4h6a3.5 3.5 0 0 1 0 7h-3v2h3a5.5 5.5 0 0 0 0-11H9z";
const REDO: &str = "m15 5 6 5-6 5v-4H9a3.5 3.5 0 0 0 0 7h3v2H9A5.5 5.5 0 0 1 9 9h6z";

/// Multiples of the usual speed, in quarters.
const SPEEDS: [(u32, &str); 8] =
    [(1, "¼×"), (2, "½×"), (4, "1×"), (8, "2×"), (16, "4×"), (40, "10×"), (400, "100×"), (4_000, "1000×")];

pub fn narration(ui: Ui) -> Tag {
    let (player, sim) = (ui.player(), ui.sim());
    let sentence =
        if player.is_busy() { phrase!("transport.working", sim.now()) } else { player.narration() };
    let class = match sim.leader() {
        Some(_) => "status good",
        None if sim.in_role(Role::Leader).len() > 1 || sim.is_settled() => "status bad",
        None => "status",
    };
    let status = tag("p", class).text(&ui.say(&describe::status(sim)));
    div("story").child(tag("p", "narration").text(&ui.say(&sentence))).child(status)
}

pub fn controls(ui: Ui) -> Tag {
    let player = ui.player();
    let edits = (ui.state.can_act() && (player.can_undo() || player.can_redo())).then(|| {
        let undo = icon(ui, "icon", "transport.undo", UNDO, player.can_undo().then_some(Command::Undo));
        let redo = icon(ui, "icon", "transport.redo", REDO, player.can_redo().then_some(Command::Redo));
        div("row edits").child(undo).child(redo)
    });
    let timeline = div("timeline")
        .node(ui.moving(marks, Some(|ui| stamp(placed_marks(ui)))))
        .node(ui.moving(playhead, Some(|ui| stamp((shown_time(ui), ui.player().span())))));
    div("transport")
        .node(ui.steady(moves, |ui| ui.player().is_playing().into()))
        .child(timeline)
        .maybe(edits)
        .node(ui.steady(speed, |ui| (ui.player().speed() / ui.player().usual_speed()).to_bits()))
}

fn icon(ui: Ui, class: &'static str, key: &str, path: &str, command: Option<Command>) -> Tag {
    ui.with_icon(ui.sender(class, command), key, path)
}

fn moves(ui: Ui) -> Tag {
    let button = |key, path, command| icon(ui, "icon", key, path, Some(command));
    let toggle = match ui.player().is_playing() {
        true => icon(ui, "icon play", "transport.pause", PAUSE, Some(Command::Pause)),
        false => icon(ui, "icon play", "transport.play", PLAY, Some(Command::Play)),
    };
    div("row moves")
        .child(button("transport.restart", RESTART, Command::Seek(Goal::Step(0))))
        .child(button("transport.previous", PREVIOUS, Command::PreviousMoment))
        .child(button("transport.back", BACK, Command::Back))
        .child(toggle)
        .child(button("transport.step", FORWARD, Command::Step))
        .child(button("transport.next", NEXT, Command::NextMoment))
}

fn speed(ui: Ui) -> Tag {
    let quarters = 4.0 * ui.player().speed() / ui.player().usual_speed();
    let mut choices: Vec<_> =
        SPEEDS.iter().map(|(quarters, label)| (quarters.to_string(), (*label).to_owned())).collect();
    let listed = SPEEDS.iter().find(|(own, _)| (f64::from(*own) / quarters - 1.0).abs() < 0.01);
    choices.extend(listed.is_none().then(|| (String::new(), number(quarters / 4.0) + "×")));
    let select = ui.select(
        choices,
        &listed.map_or(String::new(), |(quarters, _)| quarters.to_string()),
        Rc::new(|state, quarters| {
            let player = &mut state.session.player;
            let speed = quarters
                .parse::<u32>()
                .map_or(player.speed(), |quarters| player.usual_speed() * f64::from(quarters) / 4.0);
            player.apply(Command::Speed(speed.min(1e6)))
        }),
    );
    select.attr("aria-label", ui.t("transport.speed"))
}

/// In rising order of importance.
const MARKS: [&str; 3] = ["mark fault", "mark crown", "mark breach"];

/// For each half per cent of the timeline, a bit for each of `MARKS`: faults, done or still to come,
/// new leaders and violations.
fn placed_marks(ui: Ui) -> [u8; 201] {
    let (player, span, mut places) = (ui.player(), u64::from(ui.player().span()), [0; 201]);
    let mut mark = |at: Ms, kind: u8| {
        if u64::from(at) <= span {
            places[((200 * u64::from(at) + span / 2) / span) as usize] |= 1 << kind;
        }
    };
    for (_, record) in player.history().marks() {
        let is_fault = matches!(record.what, What::Fault(_));
        mark(record.at, if record.news.broke().is_some() { 2 } else { u8::from(!is_fault) });
    }
    player
        .scenario()
        .events
        .iter()
        .skip(ui.sim().script_cursor())
        .take(100)
        .for_each(|event| mark(event.at, 0));
    ui.sim().broken_at(Property::Convergence).into_iter().for_each(|at| mark(at, 2));
    places
}

fn marks(ui: Ui) -> Tag {
    let mut marks = div("marks").attr("title", ui.t("transport.marks"));
    let places = placed_marks(ui);
    for (kind, class) in MARKS.into_iter().enumerate() {
        let mark =
            |place: usize| tag("i", class).attr("style", &format!("left:{}%", number(place as f32 / 2.0)));
        marks = marks.list(&mut (0..places.len()).filter(|&place| places[place] >> kind & 1 != 0).map(mark));
    }
    marks
}

fn shown_time(ui: Ui) -> Ms {
    let now = if ui.player().is_busy() { ui.player().destination().at } else { ui.clock as Ms };
    // While playing, the last digit would only flicker, and would cost a layout every frame.
    if ui.player().is_moving() { now - now % (ui.sim().plan().hop_ms() / 10).max(1) } else { now }
}

fn playhead(ui: Ui) -> Tag {
    let shown = shown_time(ui);
    let time = ui.say(&phrase!("ms", shown));
    let slider = ui.slider(|state, ms| {
        [Command::Pause, Command::Seek(Goal::time(ms))].into_iter().for_each(|it| state.session.send(it))
    });
    let slider =
        slider.attr("max", &ui.player().span().to_string()).attr("aria-label", ui.t("transport.time"));
    div("playhead")
        .child(slider.attr("value", &shown.to_string()).value(&shown.to_string()))
        .child(tag("span", "clock").text(&time))
}
