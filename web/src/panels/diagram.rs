//! The space-time diagram on screen. It is made by replaying its window, so it needs no trace.

use bully_lab::figure::Point;
use bully_lab::figure::spacetime::{Diagram, MOST_EVENTS, MOST_PROCESSES};
use bully_lab::figure::transcript::{Scope, Transcript};
use bully_lab::phrase::phrase;
use bully_lab::player::Command;
use bully_lab::player::session::Selection;
use bully_lab::player::view::Zoom;
use bully_lab::scenario::Ms;
use bully_lab::sim::{Goal, Moment};
use yew::prelude::*;

use crate::browser::place_of;
use crate::hooks::{Ui, use_clock, use_size, use_ui};
use crate::icons;
use crate::picture::picture;
use crate::widgets::button::Button;

const HOP_PIXELS: f32 = 72.0;
const MOST_CAUSES: usize = 200;

/// A window that the user has moved. It holds only until the run moves, so it cannot be left behind.
#[derive(Clone, Copy, PartialEq)]
struct Pin {
    start: Ms,
    revision: u32,
    moment: Moment,
}

#[component]
pub fn DiagramPanel() -> Html {
    let (ui, node, pin) = (use_ui(), use_node_ref(), use_mut_ref(|| None::<Pin>));
    let size = use_size(&node);
    let session = ui.session();
    let (player, zoom) = (&session.player, session.view.zoom);
    let hops = (size.x / HOP_PIXELS).clamp(6.0, 12.0) as u32;
    let (start, end) = session.diagram_window(hops);
    let (span, now) = (end - start, player.destination());
    let has_moved = |pin: &mut Pin| pin.moment != now && !(pin.start..=pin.start + span).contains(&now.at);
    pin.borrow_mut()
        .take_if(|pin| pin.revision != player.revision() || player.is_playing() || has_moved(pin));
    let pinned = pin.borrow().map(|pin| pin.start);
    let start = pinned.unwrap_or(start);

    let pin_at = ui.callback(move |session, start: Option<Ms>| {
        if start.is_some() {
            session.send(Command::Pause);
        }
        pin.replace(start.map(|start| Pin {
            start,
            revision: session.player.revision(),
            moment: session.player.destination(),
        }));
    });
    let zoom_to = |zoom: Zoom| {
        let unpin = pin_at.clone();
        ui.action(move |session| session.view.zoom = zoom).reform(move |()| unpin.emit(None))
    };
    let pan_to =
        |moved: Ms| (moved != start && moved <= now.at).then(|| pin_at.reform(move |()| Some(moved)));
    let is_following = pinned.is_none() && zoom != Zoom::Fit;
    html! {
        <div class="diagram">
            <div class="plot" ref={node} role="img" aria-label={ui.t("diagram.name")}>
                if player.sim().plan().ids.len() > MOST_PROCESSES {
                    <p class="muted">{ ui.say(&phrase!("diagram.too-many", MOST_PROCESSES)) }</p>
                } else if size.x > HOP_PIXELS {
                    <Plot {size} window={(start, start + span)} on_click={pin_at.reform(move |()| (zoom != Zoom::Fit).then_some(start))} />
                }
            </div>
            if session.has_transport() {
                <div class="row">
                    <Button icon={icons::BACK} label={ui.t("diagram.earlier")} repeats=true onclick={pan_to(start.saturating_sub(span / 2))} />
                    <Button icon={icons::FORWARD} label={ui.t("diagram.later")} repeats=true onclick={pan_to(start + span / 2)} />
                    <Button icon={icons::MINUS} label={ui.t("diagram.zoom-out")} repeats=true onclick={zoom_to(session.zoom_by(1, hops))} />
                    <Button icon={icons::PLUS} label={ui.t("diagram.zoom-in")} repeats=true onclick={zoom_to(session.zoom_by(-1, hops))} />
                    <span class="grow" />
                    <Button class="quiet" label={ui.t("diagram.follow")} is_pressed={is_following} onclick={zoom_to(zoom.widened(0))} />
                    <Button class="quiet" label={ui.t("diagram.fit")} is_pressed={zoom == Zoom::Fit} onclick={zoom_to(Zoom::Fit)} />
                </div>
            }
        </div>
    }
}

#[derive(Clone, PartialEq, Properties)]
struct PlotProps {
    size: Point,
    window: (Ms, Ms),
    on_click: Callback<()>,
}

/// `None` if the window holds too much to draw.
fn with_diagram<T>(
    ui: &Ui,
    &PlotProps { size, window, .. }: &PlotProps,
    read: impl FnOnce(&Diagram) -> T,
) -> Option<T> {
    let session = ui.session();
    let (history, now) = (session.player.history(), session.player.sim().moment());
    let (start, goal) = (history.fork(window.0.min(now.at)), Goal::Moment(now.min(Moment::end_of(window.1))));
    let scope =
        Scope { shows_detection: session.view.shows_detection, has_messages: true, most: MOST_EVENTS };
    let transcript = &Transcript::new(start, goal, scope)?;
    let chain: &Vec<_> = &match session.selection {
        Some(Selection::Message(id)) => {
            let causes = history.trace().causes(id.cause).take(MOST_CAUSES);
            causes.filter_map(|(_, record)| record.message()).chain([id]).collect()
        }
        _ => Vec::new(),
    };
    let font = (size.x / 38.0).min(size.y / 18.0).clamp(11.0, 22.0);
    Some(read(&Diagram {
        transcript,
        size,
        window,
        clock: ui.lab.clock(),
        font,
        lang: ui.lang,
        is_blank: false,
        chain,
    }))
}

#[component]
fn Plot(props: &PlotProps) -> Html {
    let (ui, _) = (use_ui(), use_clock());
    let drawn = with_diagram(&ui, props, |diagram| {
        let mut drawing = diagram.draw();
        diagram.playhead(&mut drawing);
        picture(vec![drawing], ui.palette)
    });
    let Some(drawn) = drawn else { return html! { <p class="muted">{ ui.t("diagram.too-busy") }</p> } };
    let props = props.clone();
    // A click on a message selects it; any other click seeks.
    let onclick = move |click: MouseEvent| {
        let place = place_of(&click, &click.target_unchecked_into());
        let hit = with_diagram(&ui, &props, |diagram| {
            (diagram.message_at(place), diagram.frame().time_at(place.x))
        });
        let Some((message, time)) = hit.filter(|_| ui.session().has_transport()) else { return };
        ui.lab.update(|session| {
            session.selection = message.map(Selection::Message);
            if message.is_none() {
                session.pause_at(Goal::time(time));
            } else {
                session.send(Command::Pause);
            }
        });
        props.on_click.emit(());
    };
    html! { <>{ drawn }<div class="surface" {onclick} /></> }
}
