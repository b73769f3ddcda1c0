//! The space-time diagram on screen. It is made by replaying its window, so it needs no trace.

use crate::dom::{Tag, div, picture, tag};
use crate::lab::{Area, State, Ui};
use crate::transport::{BACK, FORWARD};
use bully_lab::figure::Point;
use bully_lab::figure::spacetime::{Diagram, MOST_EVENTS, MOST_PROCESSES};
use bully_lab::figure::transcript::Transcript;
use bully_lab::phrase::phrase;
use bully_lab::player::Command;
use bully_lab::player::session::Selection;
use bully_lab::player::view::Page;
use bully_lab::scenario::{Ms, limits};
use bully_lab::sim::Moment;
use bully_lab::sim::history::Goal;

const PLUS: &str = "M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z";
const MINUS: &str = "M5 11h14v2H5z";

#[derive(Default)]
pub struct Window {
    /// Each step doubles the time shown.
    zoom_out: i32,
    /// Where it begins, if the user has moved it. While playing it follows the playhead.
    pinned: Option<Ms>,
}

/// The times at its two ends.
fn window(state: &State) -> (Ms, Ms) {
    let (player, own) = (&state.session.player, &state.diagram);
    let hops = (state.sizes[Area::Diagram as usize].x / 72.0).clamp(6.0, 12.0) as u64;
    // A lesson or an exercise speaks of its run from the start.
    let told = match state.session.view.page {
        Page::Lessons => state.session.course.as_ref().and_then(|course| course.current().at),
        Page::Practice => player.scenario().until,
        _ => None,
    };
    let told = told
        .map(|end| u64::from(end / player.sim().plan().hop_ms()) + 1)
        .filter(|&hops| hops <= 24 && own.zoom_out == 0);
    let hops = hops.max(told.unwrap_or(0));
    let span = ((hops * u64::from(player.sim().plan().hop_ms())) << (own.zoom_out + 3) >> 3)
        .clamp(4, limits::TIME_MS.into()) as Ms;
    let now = player.sim().now();
    let following = if told.is_some() && now <= span {
        0
    } else {
        (now + span / 3).saturating_sub(span) / (span / 4) * (span / 4)
    };
    let start = own.pinned.filter(|_| !player.is_playing()).unwrap_or(following);
    (start, start + span)
}

fn pan(state: &mut State, is_forward: bool) {
    let (start, end) = window(state);
    let moved = if is_forward { start + (end - start) / 2 } else { start.saturating_sub((end - start) / 2) };
    state.session.send(Command::Pause);
    state.diagram.pinned = Some(moved.min(state.session.player.span()));
}

fn zoom(state: &mut State, change: i32) {
    state.diagram.zoom_out = (state.diagram.zoom_out + change).clamp(-3, 8);
}

pub fn view(ui: Ui) -> Tag {
    if ui.sim().plan().ids.len() > MOST_PROCESSES {
        return tag("p", "muted").text(&ui.say(&phrase!("diagram.too-many", MOST_PROCESSES)));
    }
    let icon = |key, path, act: fn(&mut State)| ui.with_icon(ui.pressable("icon quiet", act), key, path);
    let follow = ui.pressable("quiet", |state| state.diagram.pinned = None).text(ui.t("diagram.follow"));
    let tools = div("row")
        .child(icon("diagram.earlier", BACK, |state| pan(state, false)))
        .child(icon("diagram.later", FORWARD, |state| pan(state, true)))
        .child(icon("diagram.zoom-out", MINUS, |state| zoom(state, 1)))
        .child(icon("diagram.zoom-in", PLUS, |state| zoom(state, -1)))
        .maybe(ui.state.diagram.pinned.map(|_| follow));
    let plot =
        div("plot").attr("role", "img").attr("aria-label", ui.t("diagram.name")).node(ui.moving(plot, None));
    div("diagram").child(ui.on_place(plot, ".plot", click)).maybe(ui.state.has_transport().then_some(tools))
}

/// `None` if the window holds too much to draw.
fn with_diagram<T>(ui: Ui, read: impl FnOnce(&Diagram) -> T) -> Option<T> {
    let (window, history, now) = (window(ui.state), ui.player().history(), ui.sim().moment());
    let (start, goal) = (history.fork(window.0.min(now.at)), Goal::Moment(now.min(Moment::end_of(window.1))));
    let transcript = Transcript::new(start, goal, ui.session().view.shows_detection, MOST_EVENTS)?;
    let chain: Vec<_> = match ui.session().selection {
        Some(Selection::Message(_, id)) => history
            .trace()
            .causes(id.cause)
            .take(200)
            .filter_map(|(_, record)| record.message())
            .chain([id])
            .collect(),
        _ => Vec::new(),
    };
    let size = ui.size(Area::Diagram);
    let font = (size.x / 38.0).min(size.y / 18.0).clamp(11.0, 22.0);
    Some(read(&Diagram {
        transcript: &transcript,
        size,
        window,
        clock: ui.clock,
        font,
        lang: ui.lang,
        is_blank: false,
        chain: &chain,
    }))
}

fn plot(ui: Ui) -> Tag {
    if ui.size(Area::Diagram).x < 100.0 {
        return div("");
    }
    let drawn = with_diagram(ui, |diagram| {
        let mut drawing = diagram.draw();
        diagram.playhead(&mut drawing);
        picture(&[drawing], ui.state.palette())
    });
    drawn.unwrap_or_else(|| ui.paragraph("muted", "diagram.too-busy"))
}

/// A click on a message selects it; any other click seeks.
fn click(ui: Ui, place: Point) -> Box<dyn Fn(&mut State)> {
    let hit = with_diagram(ui, |diagram| {
        (diagram.message_at(place), diagram.frame().time_at(place.x), diagram.window.0)
    });
    Box::new(move |state| {
        let Some((message, time, start)) = hit.filter(|_| state.has_transport()) else { return };
        state.session.send(Command::Pause);
        state.diagram.pinned = Some(start);
        state.session.selection = message.map(|message| Selection::Message(message.from, message.id));
        if message.is_none() {
            state.session.send(Command::Seek(Goal::time(time)));
        }
    })
}
