//! The bands and signs of a space-time diagram, and the key that explains them.

use super::drawing::Anchor;
use super::labels::text_width;
use super::spacetime::Diagram;
use super::{Drawing, Ink, Point, at};
use crate::phrase::{Phrase, phrase};
use crate::protocol::Role;
use crate::scenario::Action;
use crate::sim::{Record, What};

pub(super) fn band(drawing: &mut Drawing, from: Point, right: f32, role: Role, height: f32) {
    let (to, corner, size) = (at(right, from.y), from - at(0.0, 0.5 * height), at(right - from.x, height));
    match role {
        _ if right <= from.x => return,
        Role::Follower => drawing.line(from, to, Ink::Muted, 1.3),
        Role::Down => drawing.line(from, to, Ink::Danger, 1.3).dash(1.0, 5.0),
        Role::Leader => drawing.rect(corner, size).fill(Ink::Wash(role)).stroke(Ink::Edge(role), 1.8),
        Role::Electing => drawing.rect(corner, size).fill(Ink::Wash(role)).stroke(Ink::Edge(role), 0.7),
        Role::Waiting => {
            drawing.rect(corner, size).fill(Ink::Wash(role)).stroke(Ink::Edge(role), 0.8).dash(3.0, 3.0)
        }
    };
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sign {
    Notice,
    Timeout,
    Crash,
    Recover,
}

impl Sign {
    pub fn of(record: &Record) -> Option<Self> {
        match record.what {
            What::Timeout(_) if !record.is_routine() => Some(Self::Timeout),
            What::Fault(Action::Crash) if record.was != record.role => Some(Self::Crash),
            What::Fault(Action::Recover) if record.rule.is_some() => Some(Self::Recover),
            What::Fault(Action::Notice) if record.rule.is_some() => Some(Self::Notice),
            _ => None,
        }
    }

    pub fn draw(self, drawing: &mut Drawing, place: Point, radius: f32) {
        match self {
            Self::Notice => {
                drawing.glyph(place, radius, &[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)], Ink::Text)
            }
            Self::Recover => drawing.glyph(place, radius, &[(0.0, -1.1), (1.0, 0.8), (-1.0, 0.8)], Ink::Text),
            Self::Crash => drawing.cross(place, radius, Ink::Danger, 3.0),
            Self::Timeout => {
                drawing.circle(place, radius).fill(Ink::Paper).stroke(Ink::Text, 1.2);
                drawing
                    .path(&[place - at(0.0, 0.65 * radius), place, place + at(0.5 * radius, 0.0)])
                    .stroke(Ink::Text, 1.2)
            }
        };
    }
}

impl Diagram<'_> {
    /// A key to the lines, bands and signs that occur, in rows `size.x` wide.
    pub fn key(&self) -> Drawing {
        let (transcript, font) = (self.transcript, 0.9 * self.font);
        let mut drawing = Drawing::new(at(self.size.x, 0.0));
        let mut next = at(font, font);
        let mut entry = |drawing: &mut Drawing, name: Phrase| {
            let text = self.lang.say(&name);
            let width = text_width(&text, font) + 3.9 * font;
            if next.x + width > self.size.x && next.x > font {
                next = at(font, next.y + 1.7 * font);
            }
            drawing.text(next + at(2.9 * font, 0.0), &text, font, Ink::Text).anchor(Anchor::Start);
            drawing.size.y = next.y + font;
            let place = next;
            next.x += width;
            (place, place + at(2.4 * font, 0.0))
        };
        let messages = transcript.messages();
        for kind in transcript
            .start
            .plan()
            .protocol
            .kinds()
            .into_iter()
            .filter(|&kind| messages.iter().any(|it| it.id.kind == kind))
        {
            let (from, to) = entry(&mut drawing, Phrase::of("kind", kind));
            drawing.message_arrows(&[(from, to, kind, false)]);
        }
        let occurs = |role| {
            transcript.events.iter().any(|(_, it)| it.role == role)
                || !transcript.start.in_role(role).is_empty()
        };
        for role in
            [Role::Electing, Role::Waiting, Role::Leader, Role::Down].into_iter().filter(|&role| occurs(role))
        {
            let (from, to) = entry(&mut drawing, Phrase::of("role", role));
            band(&mut drawing, from, to.x, role, 0.9 * font);
        }
        for (sign, name) in [
            (Sign::Notice, "figure.notice"),
            (Sign::Timeout, "figure.timeout"),
            (Sign::Crash, "figure.crash"),
            (Sign::Recover, "figure.recover"),
        ] {
            let shown = |record: &Record| Sign::of(record).or(record.loss().map(|_| Sign::Crash));
            if transcript.events.iter().any(|(_, record)| shown(record) == Some(sign)) {
                let (_, to) = entry(&mut drawing, phrase!(name));
                sign.draw(&mut drawing, to - at(0.5 * font, 0.0), 0.5 * font);
            }
        }
        drawing
    }
}
