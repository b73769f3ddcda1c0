//! The bands and signs of a space-time diagram.

use super::{Drawing, Ink, Point, at};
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
        Role::Busy(0) => drawing.rect(corner, size).fill(Ink::Wash(role)).stroke(Ink::Edge(role), 0.7),
        Role::Busy(_) => {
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
    /// A link from this process is cut.
    Cut,
}

impl Sign {
    pub fn of(record: &Record) -> Option<Self> {
        match record.what {
            What::Timeout(_) if !record.is_routine() => Some(Self::Timeout),
            What::Fault(Action::Crash) if record.was != record.role => Some(Self::Crash),
            What::Fault(Action::Recover) if record.rule.is_some() => Some(Self::Recover),
            What::Fault(Action::Notice) if record.rule.is_some() => Some(Self::Notice),
            What::Fault(Action::Cut) => Some(Self::Cut),
            _ => None,
        }
    }

    pub fn draw(self, drawing: &mut Drawing, place: Point, radius: f32) {
        match self {
            Self::Notice => {
                drawing.glyph(place, radius, &[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)], Ink::Text)
            }
            Self::Recover => drawing.glyph(place, radius, &[(0.0, -1.1), (1.0, 0.8), (-1.0, 0.8)], Ink::Text),
            Self::Cut => drawing
                .rect(place - at(0.8, 0.8) * radius, at(1.6, 1.6) * radius)
                .fill(Ink::Paper)
                .stroke(Ink::Danger, 1.8),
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
