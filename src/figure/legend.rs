//! What stands under an exported figure: its key, and the faults that no sign can tell in full.

use super::drawing::Anchor;
use super::labels::{text_width, wrapped};
use super::signs::{Sign, band};
use super::transcript::Transcript;
use super::{Drawing, Ink, Point, at};
use crate::phrase::{Phrase, phrase};
use crate::protocol::Role;
use crate::sim::Record;
use crate::text::Lang;

const FONT: f32 = 11.7;

/// Entries that flow in rows.
struct Key {
    drawing: Drawing,
    next: Point,
    lang: Lang,
}

impl Key {
    /// Writes `name`, and returns where its sample goes.
    fn entry(&mut self, name: &Phrase) -> (Point, Point) {
        let text = self.lang.say(name);
        let width = text_width(&text, FONT) + 3.9 * FONT;
        if self.next.x + width > self.drawing.size.x && self.next.x > FONT {
            self.next = at(FONT, self.next.y + 1.7 * FONT);
        }
        let place = self.next;
        self.drawing.text(place + at(2.9 * FONT, 0.0), &text, FONT, Ink::Text).anchor(Anchor::Start);
        (self.drawing.size.y, self.next.x) = (place.y + 1.3 * FONT, place.x + width);
        (place, place + at(2.4 * FONT, 0.0))
    }
}

/// The lines, bands and signs that occur. A blank figure lists all that could, so as to give nothing away.
pub(super) fn key(transcript: &Transcript, is_blank: bool, width: f32, lang: Lang) -> Drawing {
    let (spec, records) =
        (transcript.start.plan().spec(), || transcript.events.iter().map(|(_, record)| record));
    let mut key = Key { drawing: Drawing::new(at(width, 0.0)), next: at(FONT, FONT), lang };
    for kind in transcript.start.plan().kinds().filter(|&kind| transcript.shows(kind)) {
        if is_blank || transcript.messages.iter().any(|message| message.id.kind == kind) {
            let (from, to) = key.entry(&spec.kind(kind).phrase("kind"));
            key.drawing.message_arrows(&[(from, to, kind, false)]);
        }
    }
    for role in spec.roles().filter(|&role| role != Role::Follower) {
        let occurs =
            records().any(|record| record.role == role) || !transcript.start.in_role(role).is_empty();
        if occurs || (is_blank && role != Role::Down) {
            let (from, to) = key.entry(&spec.role(role).phrase("role"));
            band(&mut key.drawing, from, to.x, role, 0.9 * FONT);
        }
    }
    let signs = [
        (Sign::Notice, "figure.notice"),
        (Sign::Timeout, "figure.timeout"),
        (Sign::Crash, "figure.crash"),
        (Sign::Recover, "figure.recover"),
        (Sign::Cut, "figure.cut"),
    ];
    let shown = |record: &Record| Sign::of(record).or(record.loss().map(|_| Sign::Crash));
    for (sign, name) in signs {
        let is_possible = sign == Sign::Crash || (sign == Sign::Timeout && !spec.timers.is_empty());
        if (is_blank && is_possible) || records().any(|record| shown(record) == Some(sign)) {
            let (_, to) = key.entry(&phrase!(name));
            sign.draw(&mut key.drawing, to - at(0.5 * FONT, 0.0), 0.5 * FONT);
        }
    }
    key.drawing
}

pub(super) fn notes(notes: &[Phrase], width: f32, lang: Lang) -> Drawing {
    let mut drawing = Drawing::new(at(width, 0.0));
    for line in notes.iter().flat_map(|note| wrapped(&lang.say(note), FONT, width - 3.0 * FONT)) {
        drawing.text(at(FONT, drawing.size.y + 0.6 * FONT), &line, FONT, Ink::Text).anchor(Anchor::Start);
        drawing.size.y += 1.45 * FONT;
    }
    drawing
}
