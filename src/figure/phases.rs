//! An election as textbooks print it: a small picture for each wave of messages.

use super::labels::shortened;
use super::layout::Layout;
use super::nodes::{self, Look};
use super::traffic::reach;
use super::transcript::{Message, Transcript};
use super::{Drawing, Ink, at};
use crate::phrase::phrase;
use crate::scenario::edit::list_ids;
use crate::sim::Goal;

pub const MOST_PANELS: usize = 24;
const PANEL: f32 = 230.0;
const CAPTION: f32 = 30.0;

/// `None` if there would be too many panels.
pub(super) fn draw(transcript: &Transcript, look: Look) -> Option<Drawing> {
    let phases = phases(transcript);
    let count = phases.len().max(1);
    let columns = count.min(if count > 9 { 4 } else { 3 });
    let mut drawing =
        Drawing::new(at(PANEL * columns as f32, (PANEL + CAPTION) * count.div_ceil(columns) as f32));
    let layout = Layout::snug(transcript.start.plan(), at(PANEL, PANEL));
    if phases.is_empty() {
        drawing.place(nodes::draw(&transcript.end, &layout, look), at(0.0, 0.0));
    }
    for (index, messages) in phases.iter().enumerate().take(MOST_PANELS) {
        let corner = at(PANEL * (index % columns) as f32, (PANEL + CAPTION) * (index / columns) as f32);
        drawing.place(panel(transcript, &layout, messages, char::from(b'a' + index as u8), look), corner);
    }
    (count <= MOST_PANELS).then_some(drawing)
}

fn panel(
    transcript: &Transcript,
    layout: &Layout,
    messages: &[&Message],
    letter: char,
    look: Look,
) -> Drawing {
    let mut sim = transcript.start.clone();
    sim.approach(
        Goal::Step(messages.iter().map(|message| message.id.cause).max().unwrap_or(0)),
        u32::MAX,
        None,
    );
    let mut drawing = nodes::draw(&sim, layout, look);
    let mut caption = format!("({letter})");
    if !look.is_blank {
        for message in messages {
            let (from, to) = layout.lane(message.id.from, message.id.to);
            drawing.message_arrows(&[(
                from,
                from.towards(to, reach(message.loss)),
                message.id.kind,
                message.loss.is_some(),
            )]);
        }
        let mut senders = sim.plan().ids_of(messages.iter().map(|message| message.id.from));
        senders.sort_unstable();
        senders.dedup();
        let name = match messages {
            [only] => only.name.clone(),
            _ => sim.plan().spec().kind(messages[0].id.kind).phrase("kind"),
        };
        caption = look.lang.say(&phrase!("figure.phase", caption, name, list_ids(&senders, 5)));
    }
    drawing.text(at(0.5 * PANEL, PANEL + 6.0), &shortened(&caption, 12.0, PANEL), 12.0, Ink::Text);
    drawing
}

/// A reply or a forwarded message is one wave after what caused it; a timeout or a fault starts a new
/// wave. Each kind in each wave is a phase.
fn phases(transcript: &Transcript) -> Vec<Vec<&Message>> {
    let mut waves: Vec<(u32, &Message)> = Vec::new();
    for message in transcript.messages.iter().filter(|message| message.id.kind.is_election()) {
        let trigger = transcript.event(message.id.cause).and_then(|record| record.message());
        let caused_by = waves.iter().find(|(_, earlier)| Some(earlier.id) == trigger).map(|(wave, _)| *wave);
        let latest =
            || waves.iter().filter(|(_, it)| it.sent_at < message.sent_at).map(|(wave, _)| *wave).max();
        waves.push((caused_by.or_else(latest).map_or(0, |wave| wave + 1), message));
    }
    let key =
        |(wave, message): &(u32, &Message)| (*wave, !message.id.kind.is_reply(), message.id.kind.number);
    waves.sort_by_key(key);
    waves
        .chunk_by(|a, b| key(a) == key(b))
        .map(|phase| phase.iter().map(|(_, message)| *message).collect())
        .collect()
}
