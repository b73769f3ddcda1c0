//! The processes and the messages between them, and the legend.

use std::rc::Rc;

use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use super::dom::{Tag, div, picture, tag};
use super::lab::{Area, Lab, State, Ui};
use bully_lab::figure::Drawing;
use bully_lab::figure::dots::Dots;
use bully_lab::figure::layout::{Layout, MOST_SHAPES};
use bully_lab::figure::nodes::{self, Look};
use bully_lab::figure::svg::number;
use bully_lab::figure::traffic::Scene;
use bully_lab::names::Named;
use bully_lab::phrase::phrase;
use bully_lab::player::session::Selection;
use bully_lab::protocol::{Detector, Kind, Rank};
use bully_lab::sim::Plan;
use bully_lab::sim::history::History;
use bully_lab::text::describe;

/// For the run, and for its rival.
#[derive(Default)]
pub struct Caches {
    layouts: [Option<(Rc<Plan>, Rc<Layout>)>; 2],
    /// With whether they have been painted since they were last shown.
    dots: [(Dots, bool); 2],
}

const CANVASES: [&str; 2] = ["figure:first-child canvas", "figure:nth-child(2) canvas"];

fn history<'a>(ui: Ui<'a>, side: usize) -> &'a History {
    ui.player().rival().filter(|_| side == 1).map_or(ui.player().history(), |(_, rival)| rival)
}

/// `None` until the stage has a size.
fn layout(ui: Ui, side: usize) -> Option<Rc<Layout>> {
    let (plan, size) = (history(ui, side).sim().plan(), ui.size(Area::Stage));
    let cached = &mut ui.lab.caches.borrow_mut().layouts[side];
    if !cached.as_ref().is_some_and(|(own, layout)| Rc::ptr_eq(own, plan) && layout.size == size) {
        *cached = (size.x.min(size.y) >= 60.0).then(|| (Rc::clone(plan), Rc::new(Layout::new(plan, size))));
    }
    cached.as_ref().map(|(_, layout)| Rc::clone(layout))
}

fn scene<'a>(ui: Ui<'a>, side: usize, layout: &'a Layout) -> Scene<'a> {
    let selected = match ui.session().selection {
        Some(Selection::Message(_, id)) if side == 0 => Some(id),
        _ => None,
    };
    let shows_detection = ui.session().view.shows_detection;
    Scene { sim: history(ui, side).sim(), layout, clock: ui.clock, lang: ui.lang, shows_detection, selected }
}

pub fn view(ui: Ui) -> Tag {
    let rival = ui.player().rival().map(|_| figure(ui, 1, |ui| moving(ui, 1)));
    div("stages").child(figure(ui, 0, |ui| moving(ui, 0))).maybe(rival)
}

fn figure(ui: Ui, side: usize, moving_part: fn(Ui) -> Tag) -> Tag {
    let sim = history(ui, side).sim();
    let caption = ui.player().rival().map(|_| {
        let [messages, acks] = [sim.counts().cost(), sim.counts().sent[Kind::Ack.index()]];
        let cost =
            phrase!(if acks > 0 { "compare.cost-with-acks" } else { "compare.cost" }, messages - acks, acks);
        let outcome = match sim.leader() {
            Some(_) if sim.counts().cost() > 0 => {
                phrase!("compare.settled", describe::status(sim), sim.settled_at())
            }
            None if sim.counts().cost() == 0
                && sim.plan().protocol.detector == Detector::Manual
                && sim.is_settled() =>
            {
                phrase!("compare.unnoticed")
            }
            _ => describe::status(sim),
        };
        let name = tag("b", "").text(&ui.say(&sim.plan().scenario.variant_name()));
        tag("figcaption", "")
            .child(name)
            .child(div("").text(&ui.say(&cost)))
            .child(div("").text(&ui.say(&outcome)))
    });
    let mut stage = div("stage");
    if let Some(layout) = layout(ui, side) {
        let has_shapes = layout.places.len() <= MOST_SHAPES;
        let look = Look { lang: ui.lang, is_blank: false };
        let mut still = if has_shapes { nodes::layers(sim, &layout, look) } else { Vec::new() };
        let mut signs = Drawing::new(layout.size);
        if !has_shapes {
            nodes::landmarks(&mut signs, sim, &layout);
        }
        if let Some(Selection::Process(rank)) = ui.session().selection {
            nodes::selection(&mut signs, &layout, rank);
        }
        still.push(signs);
        // Timers pass under the processes' badges, and messages over the links.
        let (links, processes) = still.split_at(usize::from(has_shapes));
        let surface =
            if side == 0 { ui.on_place(div("surface"), ".stage", select_at) } else { div("surface") };
        let mut controls =
            layout.order.iter().filter(|_| has_shapes && side == 0).map(|&rank| control(ui, &layout, rank));
        stage = stage
            .child(picture(links, ui.state.palette()))
            .node(ui.moving(moving_part, None))
            .child(picture(processes, ui.state.palette()))
            .child(surface)
            .list(&mut controls);
    }
    tag("figure", "").maybe(caption).child(stage)
}

fn control(ui: Ui, layout: &Layout, rank: Rank) -> Tag {
    let (own, place, diameter) =
        (Some(Selection::Process(rank)), layout.place(rank), (2.0 * layout.radius).max(24.0));
    let [left, top, diameter] = [place.x - diameter / 2.0, place.y - diameter / 2.0, diameter].map(number);
    ui.pressable("process", move |state| state.session.selection = own)
        .attr("aria-label", &ui.say(&describe::process(ui.sim(), rank)))
        .state("aria-pressed", ui.session().selection == own)
        .attr("style", &format!("left:{left}px;top:{top}px;width:{diameter}px;height:{diameter}px"))
}

fn select_at(ui: Ui, place: bully_lab::figure::Point) -> Box<dyn Fn(&mut State)> {
    let found = layout(ui, 0).and_then(|layout| {
        let message = scene(ui, 0, &layout)
            .message_at(place)
            .map(|packet| Selection::Message(packet.from(), packet.id()));
        message.or(layout.process_at(place).map(Selection::Process))
    });
    Box::new(move |state| {
        state.session.selection = found;
        // A message would be gone before anything could be done to it.
        if matches!(found, Some(Selection::Message(..))) && state.has_transport() {
            state.session.send(bully_lab::player::Command::Pause);
        }
    })
}

fn moving(ui: Ui, side: usize) -> Tag {
    let Some(layout) = layout(ui, side) else { return div("") };
    let (scene, palette) = (scene(ui, side, &layout), ui.state.palette());
    let mut timers = Drawing::new(layout.size);
    if layout.places.len() <= MOST_SHAPES {
        nodes::timers(&mut timers, scene.sim, &layout, ui.clock);
        scene.deaths(&mut timers, history(ui, side).trace());
    }
    let (dots, is_fresh) = &mut ui.lab.caches.borrow_mut().dots[side];
    *is_fresh = scene.is_crowded();
    let mut layers = vec![timers];
    if *is_fresh {
        dots.paint(&scene, palette)
    } else {
        layers.extend(scene.draw())
    }
    let [width, height] = [layout.size.x, layout.size.y].map(number);
    let canvas = is_fresh
        .then(|| tag("canvas", "").attr("width", &width).attr("height", &height).state("aria-hidden", true));
    div("moving").maybe(canvas).child(picture(&layers, palette))
}

/// Copies freshly painted dots to their canvas, now that it exists.
pub fn show_dots(lab: &Lab) {
    for ((dots, is_fresh), selector) in
        lab.caches.borrow_mut().dots.iter_mut().zip(CANVASES).filter(|((_, it), _)| *it)
    {
        let canvas = lab.find(selector).map(JsCast::unchecked_into::<HtmlCanvasElement>);
        let context = canvas.and_then(|canvas| canvas.get_context("2d").ok().flatten());
        let image = ImageData::new_with_u8_clamped_array(Clamped(dots.bytes()), dots.width() as u32);
        if let (Some(context), Ok(image)) = (context, image) {
            *is_fresh = context
                .unchecked_into::<CanvasRenderingContext2d>()
                .put_image_data(&image, 0.0, 0.0)
                .is_err();
        }
    }
}

pub fn legend(ui: Ui) -> Tag {
    let shows_detection = ui.session().view.shows_detection;
    let entry = |kind: Kind| {
        let entry = if kind.is_detection() {
            let toggle = ui.pressable("entry", |state| state.session.view.shows_detection ^= true);
            toggle.state("aria-pressed", shows_detection).attr("title", ui.t("legend.toggle"))
        } else {
            tag("span", "entry")
        };
        let count = tag("b", "").text(&ui.sim().counts().sent[kind.index()].to_string());
        entry
            .attr("style", &format!("--ink:var(--{})", kind.name()))
            .text(&(ui.name_of("kind", kind) + " "))
            .child(count)
    };
    let mut entries = ui.sim().plan().protocol.kinds().into_iter().map(entry);
    div("legend").attr("role", "group").attr("aria-label", ui.t("legend.name")).list(&mut entries)
}
