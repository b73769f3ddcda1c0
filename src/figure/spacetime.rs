//! The space-time diagram: a line for each process, time to the right, an arrow for each message.

use super::drawing::{Anchor, tick_step};
use super::labels::{Room, initial, shortened, text_width};
use super::signs::{Sign, band};
use super::traffic::reach;
use super::transcript::{Message, Transcript};
use super::{Drawing, Ink, Point, at};
use crate::phrase::phrase;
use crate::protocol::{Rank, Role};
use crate::scenario::Ms;
use crate::sim::{MessageId, Record};
use crate::text::{Lang, describe};

pub const MOST_PROCESSES: usize = 32;
pub const MOST_EVENTS: usize = 1_500;
const MOST_LABELS: usize = 250;

type Arrow<'a> = (&'a Message, (Point, Point));

pub struct Diagram<'a> {
    pub transcript: &'a Transcript,
    pub size: Point,
    /// The times at the two ends of the axis.
    pub window: (Ms, Ms),
    /// Nothing later is drawn.
    pub clock: f64,
    pub font: f32,
    pub lang: Lang,
    /// Leaves out all that a student is to work out.
    pub is_blank: bool,
    /// The selected message and those that led to it.
    pub chain: &'a [MessageId],
}

/// The corners of the area that the processes' lines fill, and each process's row.
pub struct Frame {
    near: Point,
    far: Point,
    rows: Vec<f32>,
    window: (Ms, Ms),
}

impl Frame {
    pub fn x(&self, time: f64) -> f32 {
        let share = (time - f64::from(self.window.0)) / f64::from((self.window.1 - self.window.0).max(1));
        self.near.x + (self.far.x - self.near.x) * share as f32
    }

    pub fn time_at(&self, x: f32) -> Ms {
        let share = f64::from(((x - self.near.x) / (self.far.x - self.near.x)).clamp(0.0, 1.0));
        self.window.0 + (share * f64::from(self.window.1 - self.window.0)).round() as Ms
    }

    fn half_row(&self) -> f32 {
        0.5 * (self.far.y - self.near.y) / self.rows.len() as f32
    }

    fn point(&self, rank: Rank, time: Ms) -> Point {
        at(self.x(time.into()), self.rows[usize::from(rank)])
    }
}

impl Diagram<'_> {
    pub fn frame(&self) -> Frame {
        let plan = self.transcript.start.plan();
        let widest = text_width(&plan.ids[plan.ids.len() - 1].to_string(), 1.1 * self.font);
        let (near, far) =
            (at(widest + 1.6 * self.font, 1.5 * self.font), self.size - at(1.6, 2.2) * self.font);

        let mut rows = vec![0.0; plan.ids.len()];
        for (seat, rank) in plan.ranks().enumerate() {
            // The strongest is on top, so that requests climb.
            let rank = if plan.is_ring() { plan.ring.clockwise()[seat] } else { plan.ranks().end - 1 - rank };
            rows[usize::from(rank)] = near.y + (far.y - near.y) * (seat as f32 + 0.5) / plan.ids.len() as f32;
        }
        Frame { near, far, rows, window: self.window }
    }

    pub fn draw(&self) -> Drawing {
        let (mut drawing, frame) = (Drawing::new(self.size), self.frame());
        self.axis(&mut drawing, &frame);
        self.partitions(&mut drawing, &frame);
        for rank in self.transcript.start.plan().ranks() {
            self.lifeline(&mut drawing, &frame, rank);
        }
        let mut room = Room::new(self.size);
        let messages = if self.is_blank { &[] } else { &*self.transcript.messages };
        let arrows: Vec<_> =
            messages.iter().filter_map(|message| Some((message, self.arrow(&frame, message)?))).collect();
        for &(_, (from, to)) in arrows.iter().filter(|(message, _)| self.chain.contains(&message.id)) {
            drawing.line(from, to, Ink::Selection, 8.0).opacity(0.35);
        }
        let stroke = |&(message, (from, to)): &Arrow| {
            (from, to, message.id.kind, message.has_ended && message.loss.is_some())
        };
        let mut strokes: Vec<_> = arrows.iter().map(stroke).collect();
        strokes.sort_by_key(|&(.., kind, is_lost)| (is_lost, kind.number));
        drawing.message_arrows(&strokes);
        for (_, record) in &self.transcript.events {
            self.mark(&mut drawing, &frame, &mut room, record);
        }
        let named: Vec<Arrow> =
            arrows.into_iter().filter(|(message, _)| message.id.kind.is_election()).collect();
        if named.len() <= MOST_LABELS {
            drawing.place(self.labels(&named, &room), at(0.0, 0.0));
        }
        drawing
    }

    /// All in one style: whole names if most of them fit, and otherwise initials.
    fn labels(&self, arrows: &[Arrow], room: &Room) -> Drawing {
        // A send to a group is one fan of arrows, and needs one name.
        let fans = || arrows.chunk_by(|(a, _), (b, _)| (a.id.cause, &a.name) == (b.id.cause, &b.name));
        let write = |is_short| {
            let (mut labels, mut room) = (Drawing::default(), room.clone());
            for fan in fans() {
                fan.iter().any(|arrow| self.label(&mut labels, &mut room, arrow, is_short, arrows));
            }
            labels
        };
        let whole = write(false);
        if 2 * whole.shapes.len() >= fans().count() { whole } else { write(true) }
    }

    /// The message drawn nearest to `point`, if any is near.
    pub fn message_at(&self, point: Point) -> Option<MessageId> {
        let frame = self.frame();
        let distance = |message: &Message| {
            self.arrow(&frame, message)
                .map(|(from, to)| (point.distance_to_segment(from, to) as u32, message.id))
        };
        let near = self.transcript.messages.iter().filter_map(distance).filter(|&(pixels, _)| pixels < 5);
        near.min_by_key(|&(pixels, _)| pixels).map(|(_, id)| id)
    }

    pub fn playhead(&self, drawing: &mut Drawing) {
        let frame = self.frame();
        let x = frame.x(self.clock);
        if (frame.near.x..=frame.far.x).contains(&x) {
            drawing.line(at(x, frame.near.y - 4.0), at(x, frame.far.y), Ink::Text, 1.5);
            drawing.dart(at(x, frame.near.y), at(0.0, 1.0), 10.0, Ink::Text);
        }
    }

    fn end(&self) -> f64 {
        self.clock.min(self.window.1.into()).max(self.window.0.into())
    }

    fn axis(&self, drawing: &mut Drawing, frame: &Frame) {
        let (first, last) = self.window;
        let room = text_width(&last.to_string(), self.font) + 2.0 * self.font;
        let step = tick_step(last - first, (frame.far.x - frame.near.x) / room);
        for time in (first.next_multiple_of(step)..=last).step_by(step as usize) {
            let x = frame.x(time.into());
            drawing.line(at(x, frame.near.y), at(x, frame.far.y + 4.0), Ink::Faint, 0.8);
            let text = if time == first.next_multiple_of(step) {
                self.lang.say(&phrase!("ms", time))
            } else {
                time.to_string()
            };
            let half = 0.5 * text_width(&text, 0.9 * self.font);
            drawing.text(
                at(x.min(self.size.x - half).max(half), frame.far.y + 1.1 * self.font),
                &text,
                0.9 * self.font,
                Ink::Muted,
            );
        }
    }

    fn partitions(&self, drawing: &mut Drawing, frame: &Frame) {
        let (plan, changes) = (self.transcript.start.plan(), &self.transcript.partitions);
        for (index, (since, links)) in
            changes.iter().enumerate().filter(|(_, (_, links))| links.group_count() > 1)
        {
            let until = changes.get(index + 1).map_or(self.end(), |(time, _)| f64::from(*time));
            let (left, right) = (frame.x((*since).into()), frame.x(until));
            let half_row = frame.half_row();
            for rank in plan.ranks() {
                let (corner, group) =
                    (at(left, frame.rows[usize::from(rank)] - half_row), links.group(rank).unwrap_or(0));
                let shade =
                    drawing.rect(corner, at(right - left, 2.0 * half_row)).fill(Ink::Series(group + 3));
                shade.opacity(if group % 2 == 0 { 0.07 } else { 0.17 });
            }
            let text = self.lang.say(&phrase!("figure.partition", describe::groups(plan, links)));
            let text = shortened(&text, 0.9 * self.font, right - left - self.font);
            drawing
                .text(at(left + 3.0, frame.near.y - 0.7 * self.font), &text, 0.9 * self.font, Ink::Muted)
                .anchor(Anchor::Start);
        }
    }

    fn lifeline(&self, drawing: &mut Drawing, frame: &Frame, rank: Rank) {
        let (start, y) = (&self.transcript.start, frame.rows[usize::from(rank)]);
        let size = (1.1 * self.font).min(2.0 * frame.half_row());
        let id = start.plan().id(rank).to_string();
        drawing.text(at(frame.near.x - 0.9 * self.font, y), &id, size, Ink::Text).bold().anchor(Anchor::End);
        let shown = |role| if self.is_blank && role != Role::Down { Role::Follower } else { role };
        let (mut since, mut role) = (frame.near.x, shown(start.belief(rank).role));
        for (_, record) in self.transcript.events.iter().filter(|(_, it)| it.process == rank) {
            if shown(record.role) != role {
                band(drawing, at(since, y), frame.x(record.at.into()), role, 0.8 * size);
                (since, role) = (frame.x(record.at.into()), shown(record.role));
            }
        }
        band(drawing, at(since, y), frame.x(self.end()), role, 0.8 * size);
        if frame.x(self.end()) < frame.far.x {
            drawing.line(at(frame.x(self.end()), y), at(frame.far.x, y), Ink::Faint, 1.0);
        }
    }

    /// The part of a message's arrow that lies in the window and in the past.
    fn arrow(&self, frame: &Frame, message: &Message) -> Option<(Point, Point)> {
        let from = frame.point(message.id.from, message.sent_at);
        let whole = frame.point(message.id.to, message.arrives_at);
        // One that is lost on the way ends between two rows. On a row, its cross would read as a crash.
        let short = if reach(message.loss) < 1.0 { frame.half_row().copysign(whole.y - from.y) } else { 0.0 };
        let to = at(whole.x, whole.y - short);
        let share = |time: f64| {
            ((time - f64::from(message.sent_at)) / f64::from(message.arrives_at - message.sent_at)) as f32
        };
        let (first, last) = (share(self.window.0.into()).max(0.0), share(self.end()).min(1.0));
        (last > first).then(|| (from.towards(to, first), from.towards(to, last)))
    }

    /// Writes a message's name, or its initial, where no other arrow crosses. Returns whether it fitted.
    fn label(
        &self,
        drawing: &mut Drawing,
        room: &mut Room,
        arrow: &Arrow,
        is_short: bool,
        others: &[Arrow],
    ) -> bool {
        let &(message, (from, to)) = arrow;
        let (name, size, direction) = (self.lang.say(&message.name), 0.8 * self.font, (to - from).unit());
        // An initial sits on its line, so that it cannot be taken for a neighbour's.
        let (text, heading, sides): (String, _, &[f32]) =
            if is_short { (initial(&name), at(1.0, 0.0), &[0.0]) } else { (name, direction, &[-0.8, 0.8]) };
        let (half, length) = (0.5 * text_width(&text, size), (to - from).length());
        let is_clear = |place: Point| {
            let probes = [-0.9, -0.3, 0.3, 0.9].map(|share| place + heading * (share * half));
            let crosses = |(a, b)| probes.iter().any(|probe| probe.distance_to_segment(a, b) < 0.6 * size);
            others.iter().all(|&(other, line)| other.id == message.id || !crosses(line))
        };
        let shares =
            [0.5, 0.68, 0.32, 0.8, 0.2f32].into_iter().filter(|it| half + 7.0 < length * it.min(1.0 - it));
        let mut places = shares.flat_map(|share| {
            sides.iter().map(move |side| from.towards(to, share) + direction.right() * (side * size))
        });
        let place = places.find(|&place| is_clear(place) && room.claim(place, heading, &text, size));
        place
            .map(|place| {
                drawing.text(place, &text, size, Ink::Kind(message.id.kind)).bold().halo().along(heading)
            })
            .is_some()
    }

    fn mark(&self, drawing: &mut Drawing, frame: &Frame, room: &mut Room, record: &Record) {
        let Some(sign) = Sign::of(record).filter(|&sign| !(self.is_blank && sign == Sign::Timeout)) else {
            return;
        };
        let place = frame.point(record.process, record.at);
        sign.draw(drawing, place, 0.5 * self.font);
        room.block(place, place, 0.6 * self.font);
    }
}
