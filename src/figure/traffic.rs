//! The messages on their way across the stage.

use super::labels::{Room, initial, text_width};
use super::layout::{Captions, Layout, MOST_SHAPES};
use super::{Drawing, Ink, Point, at, nodes};
use crate::protocol::{Kind, Rank};
use crate::scenario::Ms;
use crate::sim::{Loss, MessageId, Packet, Sim, Trace};
use crate::text::{Lang, describe};

/// Beyond this many in flight, messages are dots.
const MOST_DARTS: usize = 160;
const MOST_LABELS: usize = 48;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub sim: &'a Sim,
    pub layout: &'a Layout,
    /// The time shown, which may fall between milliseconds.
    pub clock: f64,
    pub lang: Lang,
    pub shows_detection: bool,
    pub selected: Option<MessageId>,
}

/// How far along its way a message gets. One that is lost on the way is seen not to arrive.
pub(super) fn reach(loss: Option<Loss>) -> f32 {
    if matches!(loss, None | Some(Loss::Down)) { 1.0 } else { 0.6 }
}

/// What will become of a message, as far as can be told now.
pub(super) fn prospect(sim: &Sim, packet: &Packet) -> Option<Loss> {
    packet.doom.or_else(|| sim.links().blocks(packet.from, packet.to).then_some(Loss::Cut))
}

impl Scene<'_> {
    /// Whether there are too many messages or processes to draw them as shapes.
    pub fn is_crowded(&self) -> bool {
        self.sim.in_flight_count() > MOST_DARTS || self.layout.places.len() > MOST_SHAPES
    }

    pub(super) fn shows(&self, kind: Kind) -> bool {
        self.shows_detection || !kind.is_detection()
    }

    pub(super) fn progress(&self, packet: &Packet, arrival: Ms) -> f32 {
        let share = (self.clock - f64::from(packet.sent_at)) as f32 / (arrival - packet.sent_at) as f32;
        share.min(1.0) * reach(prospect(self.sim, packet))
    }

    /// The visible messages in order of importance, each with where it left from and where it is.
    fn messages(&self) -> Vec<(Packet, Point, Point)> {
        let mut messages = Vec::new();
        if self.sim.in_flight_count() > MOST_DARTS {
            return messages;
        }
        for (arrival, packet) in self.sim.in_flight().filter(|(_, packet)| self.shows(packet.kind)) {
            let (start, end) = self.layout.lane(packet.from, packet.to);
            // A message that was just sent already stands clear of its sender.
            let head = (self.dart_length(packet.kind) / (end - start).length().max(1.0)).min(0.5);
            messages.push((
                *packet,
                start,
                start.towards(end, head + (1.0 - head) * self.progress(packet, arrival)),
            ));
        }
        messages.sort_by_key(|(packet, ..)| {
            (Some(packet.id()) != self.selected, !packet.kind.is_election(), packet.number)
        });
        messages
    }

    fn dart_length(&self, kind: Kind) -> f32 {
        let full = (1.2 * self.layout.font).min(self.layout.radius).max(8.0);
        if kind.is_election() { full } else { 0.68 * full }
    }

    pub fn message_at(&self, point: Point) -> Option<Packet> {
        let distance = |&(_, start, tip): &(Packet, Point, Point)| {
            let near_tip = (point - tip).length() - 2.5 * self.layout.font;
            near_tip.min(point.distance_to_segment(start, tip) - 6.0) as i32
        };
        self.messages().into_iter().filter(|it| distance(it) <= 0).min_by_key(distance).map(|it| it.0)
    }

    /// The messages, and then their names.
    pub fn draw(&self) -> [Drawing; 2] {
        let (messages, [mut drawing, mut names]) =
            (self.messages(), [(); 2].map(|()| Drawing::new(self.layout.size)));
        if messages.is_empty() {
            return [drawing, names];
        }
        let mut room = nodes::room(self.sim, self.layout, self.lang);
        let has_labels = messages.len() <= MOST_LABELS;
        let mut by_kind = messages.clone();
        by_kind.sort_by_key(|(packet, ..)| packet.kind.number);
        for &(packet, start, tip) in by_kind.iter().filter(|_| has_labels) {
            let is_selected = Some(packet.id()) == self.selected;
            let tail = tip - (tip - start).unit() * (0.6 * self.dart_length(packet.kind));
            let line = drawing.message_line(start, tail, packet.kind, if is_selected { 2.5 } else { 1.25 });
            line.opacity(if is_selected { 1.0 } else { 0.4 });
            room.block(tail, tail, 0.45 * self.dart_length(packet.kind));
        }
        for &(packet, start, tip) in &by_kind {
            let (length, ink) = (self.dart_length(packet.kind), Ink::Kind(packet.kind));
            let middle = tip - (tip - start).unit() * (0.55 * length);
            if Some(packet.id()) == self.selected {
                drawing.circle(middle, 0.95 * length).stroke(Ink::Selection, 2.5);
            }
            let dart = drawing.dart(tip, tip - start, length, ink);
            if packet.doom == Some(Loss::Dropped) {
                dart.fill(Ink::Paper).stroke(Ink::Danger, 1.8);
            }
        }
        let mut named: Vec<(Packet, Point)> = Vec::new();
        for &(packet, start, tip) in messages.iter().filter(|_| has_labels) {
            // One name is enough for a round of heartbeats, or for a fan that has not yet spread.
            let covers = |(other, place): &(Packet, Point)| {
                let is_beside =
                    other.cause == packet.cause && (*place - tip).length() < 4.0 * self.layout.font;
                other.kind == packet.kind && (is_beside || !packet.kind.is_election())
            };
            if !named.iter().any(covers)
                && self.label(&mut names, &mut room, &packet, (tip - start).unit(), tip)
            {
                named.push((packet, tip));
            }
        }
        [drawing, names]
    }

    /// Writes a message's name beside it, if it fits. Where processes have short captions, so do messages.
    fn label(
        &self,
        drawing: &mut Drawing,
        room: &mut Room,
        packet: &Packet,
        direction: Point,
        tip: Point,
    ) -> bool {
        let name = self.lang.say(&describe::message(self.sim, packet));
        let text = match self.layout.captions {
            Captions::Words => name,
            _ if packet.kind.is_election() => initial(&name),
            _ => return false,
        };
        let size = self.layout.font * if packet.kind.is_election() { 0.88 } else { 0.7 };
        let middle = tip - direction * (0.55 * self.dart_length(packet.kind));
        let inward = (self.layout.centre() - middle).unit();
        let clear =
            at(0.5 * text_width(&text, size), 0.6 * size) + at(0.7, 0.7) * self.dart_length(packet.kind);
        let (right, left) = (direction.right(), direction.right() * -1.0);
        let sides =
            [right, direction, left, inward, at(0.0, -1.0), at(0.0, 1.0), at(1.0, 0.0), at(-1.0, 0.0)];
        // On a ring's short links, only the middle of the stage has room.
        let further = [(inward, 1.5), (inward, 2.2)].into_iter().filter(|_| self.sim.plan().is_ring());
        let mut places =
            sides.map(|side| (side, 1.0)).into_iter().chain(further).map(|(side, stretch): (Point, f32)| {
                middle + side * (stretch * (clear.x / side.x.abs()).min(clear.y / side.y.abs()))
            });
        let Some(place) = places.find(|&place| room.claim(place, at(1.0, 0.0), &text, size)) else {
            return false;
        };
        drawing.text(place, &text, size, Ink::Kind(packet.kind)).bold().halo();
        true
    }

    /// A fading cross where each message has just died.
    pub fn deaths(&self, drawing: &mut Drawing, trace: &Trace) {
        let fade_ms = 0.9 * f64::from(self.sim.plan().hop_ms());
        let age = |at: Ms| ((self.clock - f64::from(at)) / fade_ms) as f32;
        for (_, record) in
            trace.back_from(self.sim.steps()).take(MOST_DARTS).take_while(|(_, it)| age(it.at) < 1.0)
        {
            if let Some(kind) = record.kind().filter(|&kind| record.loss().is_some() && self.shows(kind)) {
                let place = self.along(record.other, record.process, reach(record.loss()));
                let arm = 0.42 * self.dart_length(kind);
                drawing
                    .cross(place, arm, Ink::Danger, 0.45 * arm)
                    .opacity((2.0 - 2.0 * age(record.at)).min(1.0));
            }
        }
    }

    fn along(&self, from: Rank, to: Rank, share: f32) -> Point {
        let (start, end) = self.layout.lane(from, to);
        start.towards(end, share) - (end - start).unit() * (0.3 * self.layout.font)
    }
}
