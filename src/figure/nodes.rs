//! The processes and the state of the links: what changes only at an event.

use std::f32::consts::TAU;

use super::drawing::Form;
use super::labels::{Room, text_width};
use super::layout::{Captions, Layout};
use super::{Drawing, Ink, Point, at};
use crate::protocol::{Rank, Role};
use crate::sim::Sim;
use crate::text::{Lang, describe};

const CROWN: &[(f32, f32)] =
    &[(-0.8, 0.65), (-1.0, -0.6), (-0.42, -0.05), (0.0, -0.85), (0.42, -0.05), (1.0, -0.6), (0.8, 0.65)];
const HOURGLASS: &[(f32, f32)] =
    &[(-0.7, -0.85), (0.7, -0.85), (0.1, 0.0), (0.7, 0.85), (-0.7, 0.85), (-0.1, 0.0)];
const MOST_CUTS: usize = 64;
const MOST_LANDMARKS: usize = 2;

#[derive(Clone, Copy)]
pub struct Look {
    pub lang: Lang,
    /// Shows only who is down, for students to fill in the rest.
    pub is_blank: bool,
}

pub fn draw(sim: &Sim, layout: &Layout, look: Look) -> Drawing {
    Drawing {
        size: layout.size,
        shapes: layers(sim, layout, look).into_iter().flat_map(|layer| layer.shapes).collect(),
    }
}

/// The links, and then each process. Apart, a change to one leaves the others' elements alone.
pub fn layers(sim: &Sim, layout: &Layout, look: Look) -> Vec<Drawing> {
    let mut drawing = Drawing::new(layout.size);
    if sim.plan().is_ring() {
        ring(&mut drawing, layout);
    }
    partition(&mut drawing, sim, layout);
    for (from, to) in sim.links().cuts().take(MOST_CUTS) {
        let (start, end) = layout.lane(from, to);
        drawing.line(start, end, Ink::Danger, 1.5).dash(3.0, 5.0);
        drawing.dart(start.towards(end, 0.3), end - start, 10.0, Ink::Danger);
        drawing.cross(start.towards(end, 0.8), 6.0, Ink::Danger, 2.5);
    }
    let mut layers = vec![drawing];
    for rank in sim.plan().ranks() {
        let mut layer = Drawing::new(layout.size);
        process(&mut layer, sim, layout, rank, look);
        layers.push(layer);
    }
    layers
}

fn ring(drawing: &mut Drawing, layout: &Layout) {
    let next = layout.order.iter().cycle().skip(1);
    for (&from, &to) in layout.order.iter().zip(next).filter(|(from, to)| from != to) {
        let (start, end) = (layout.place(from), layout.place(to));
        drawing.line(start, end, Ink::Faint, (0.1 * layout.radius).max(1.5));
        let length = 0.42 * layout.radius;
        drawing.dart(
            start.towards(end, 0.5) + (end - start).unit() * (0.5 * length),
            end - start,
            length,
            Ink::Faint,
        );
    }
}

/// A wall between neighbours on different sides, and each side's letter and tint.
fn partition(drawing: &mut Drawing, sim: &Sim, layout: &Layout) {
    let (centre, radius, links) = (layout.centre(), layout.radius, sim.links());
    for (&rank, &next) in layout.order.iter().zip(layout.order.iter().cycle().skip(1)) {
        let Some(group) = links.group(rank) else { return };
        let place = layout.place(rank);
        drawing.circle(place, 1.42 * radius).fill(Ink::Series(group + 3)).opacity(0.16);
        if links.group(next) != Some(group) {
            let (between, along) = (place.towards(layout.place(next), 0.5), layout.place(next) - place);
            let outward = if (between - centre).length() < 1.0 {
                along.unit().right() * -2.0
            } else {
                (between - centre).unit()
            };
            drawing.line(centre, between + outward * (1.3 * radius), Ink::Danger, 2.5).dash(8.0, 7.0);
        }
    }
}

fn process(drawing: &mut Drawing, sim: &Sim, layout: &Layout, rank: Rank, look: Look) {
    let (place, radius, id) = (layout.place(rank), layout.radius, sim.plan().id(rank).to_string());
    let role = Some(sim.belief(rank).role)
        .filter(|&role| !look.is_blank || role == Role::Down)
        .unwrap_or(Role::Follower);
    let line = (radius / if role == Role::Leader { 9.0 } else { 16.0 }).max(1.2);
    let body = drawing.circle(place, radius).fill(Ink::Wash(role)).stroke(Ink::Edge(role), line);
    if role == Role::Down {
        body.dash(2.0 * line, 2.5 * line);
        // A cross with its middle left out, so that the id stays readable.
        for arm in [0.125, 0.375, 0.625, 0.875].map(Point::clock) {
            drawing.line(
                place + arm * (0.66 * radius),
                place + arm * (1.18 * radius),
                Ink::Danger,
                2.2 * line,
            );
        }
    }
    let size = (0.95 * radius).max(11.0).min(1.65 * radius / text_width(&id, 1.0));
    if size >= 7.0 {
        drawing.text(place, &id, size, if role == Role::Down { Ink::Muted } else { Ink::Text }).bold();
    }
    let is_mistaken = !look.is_blank && sim.is_misled(rank);
    if let Some((place, text, size)) = caption(sim, layout, rank, look.lang).filter(|_| !look.is_blank) {
        let ink = if is_mistaken || role == Role::Down { Ink::Danger } else { Ink::Edge(role) };
        let caption = drawing.text(place, &text, size, ink);
        if role != Role::Follower {
            caption.bold();
        }
    }
    let small = (0.33 * radius).max(4.5);
    badge(drawing, place + Point::clock(0.135) * (1.05 * radius), small, role);

    if is_mistaken {
        let corner = place + Point::clock(-0.135) * (1.05 * radius);
        drawing
            .glyph(corner, small, &[(0.0, -1.15), (1.1, 0.8), (-1.1, 0.8)], Ink::Danger)
            .stroke(Ink::Paper, 1.2);
        drawing.text(corner + at(0.0, 0.15 * small), "!", 1.3 * small, Ink::Paper).bold();
    }
    if let Some(group) = sim.links().group(rank).filter(|&group| group < 26 && radius > 12.0) {
        let corner = place + Point::clock(0.365) * (1.05 * radius);
        drawing.circle(corner, small).fill(Ink::Series(group + 3)).stroke(Ink::Paper, 1.2);
        drawing.text(corner, &char::from(b'A' + group as u8).to_string(), 1.3 * small, Ink::Paper).bold();
    }
}

/// The sign of a role, so that colour is never the only one.
fn badge(drawing: &mut Drawing, centre: Point, radius: f32, role: Role) {
    if matches!(role, Role::Follower | Role::Down) {
        return;
    }
    let radius = if role == Role::Leader { 1.2 * radius } else { radius };
    drawing.circle(centre, radius).fill(Ink::Edge(role)).stroke(Ink::Paper, 1.5);
    match role {
        Role::Leader => drawing.glyph(centre, 0.62 * radius, CROWN, Ink::Paper),
        Role::Busy(1..) => drawing.glyph(centre, 0.62 * radius, HOURGLASS, Ink::Paper),
        _ => drawing.text(centre, "?", 1.5 * radius, Ink::Paper).bold(),
    };
}

/// Its place, text and size.
fn caption(sim: &Sim, layout: &Layout, rank: Rank, lang: Lang) -> Option<(Point, String, f32)> {
    let (place, clear) = (layout.place(rank), 1.3 * layout.radius);
    let outward = place - layout.centre();
    match layout.captions {
        Captions::Words => {
            let text = lang.say(&describe::belief(sim, rank));
            let size = layout.font.min(9.0 * layout.font / text_width(&text, 1.0));
            let half = 0.5 * text_width(&text, size);
            let side = if outward.y < -1.0 { -1.0 } else { 1.0 };
            let x = place.x.min(layout.size.x - half).max(half);
            Some((at(x, place.y + side * (clear + 0.65 * size)), text, size))
        }
        Captions::Short => {
            let leader = sim.belief(rank).leader.filter(|&leader| leader != rank)?;
            let text = format!("→{}", sim.plan().id(leader));
            let size = (0.85 * layout.font).min(2.8 * layout.font / text_width(&text, 1.0));
            let reach = at(clear + 0.5 * text_width(&text, size), clear + 0.6 * size);
            Some((place + at(outward.unit().x * reach.x, outward.unit().y * reach.y), text, size))
        }
        Captions::None => None,
    }
}

/// The space that labels may use, once the processes and their captions are in it.
pub(super) fn room(sim: &Sim, layout: &Layout, lang: Lang) -> Room {
    let mut room = Room::new(layout.size);
    for rank in sim.plan().ranks() {
        room.block(layout.place(rank), layout.place(rank), 1.42 * layout.radius);
        if let Some((place, text, size)) = caption(sim, layout, rank, lang) {
            let half = at(0.5 * text_width(&text, size) - 0.4 * size, 0.0);
            room.block(place - half, place + half, 0.6 * size);
        }
    }
    room
}

/// Each process's next timer, as an arc that shrinks. `clock` may fall between milliseconds.
pub fn timers(drawing: &mut Drawing, sim: &Sim, layout: &Layout, clock: f64) {
    for rank in sim.plan().ranks() {
        let Some(timer) = sim.timers(rank).first() else { continue };
        let share = ((f64::from(timer.deadline) - clock) / f64::from(timer.deadline - timer.set_at)) as f32;
        // In whole pixels, so that a slow timer needs no painting in most frames.
        let radius = 1.17 * layout.radius;
        let share = ((share * TAU * radius).round() / (TAU * radius)).clamp(0.0, 0.999);
        let arc = Form::Arc { centre: layout.place(rank), radius, share };
        drawing.add(arc).stroke(Ink::Edge(sim.belief(rank).role), (0.085 * layout.radius).max(1.5));
    }
}

/// Among dots, a crown and an id for each of the strongest few leaders.
pub fn landmarks(drawing: &mut Drawing, sim: &Sim, layout: &Layout) {
    for rank in sim.in_role(Role::Leader).into_iter().rev().take(MOST_LANDMARKS) {
        let (place, size) = (layout.place(rank), 1.3 * layout.font);
        let sign = place + (layout.centre() - place).unit() * (3.5 * size);
        drawing.line(place, sign, Ink::Edge(Role::Leader), 2.0);
        badge(drawing, sign, 0.8 * size, Role::Leader);
        let side = if sign.y > layout.centre().y { -1.0 } else { 1.0 };
        drawing
            .text(sign + at(0.0, side * 1.7 * size), &sim.plan().id(rank).to_string(), size, Ink::Text)
            .bold()
            .halo();
    }
}

pub fn selection(drawing: &mut Drawing, layout: &Layout, rank: Rank) {
    let radius = (1.34 * layout.radius).max(7.0);
    drawing.circle(layout.place(rank), radius).stroke(Ink::Selection, 2.5);
}
