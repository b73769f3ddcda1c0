//! A stretch of a run, with each message matched to its fate. Every figure and log is made from one.

use super::traffic::prospect;
use crate::protocol::{Kind, Rank};
use crate::scenario::{Action, Ms};
use crate::sim::history::Goal;
use crate::sim::{Links, Loss, MessageId, Record, Sim, What};

#[derive(Clone, Copy, Debug)]
pub struct Message {
    pub id: MessageId,
    pub from: Rank,
    pub sent_at: Ms,
    pub arrives_at: Ms,
    /// The id that it carries round a ring.
    pub named: Option<Rank>,
    pub loss: Option<Loss>,
    /// False if it is still in flight at the end.
    pub has_ended: bool,
}

pub struct Transcript {
    pub start: Sim,
    pub end: Sim,
    /// Each with its number.
    pub events: Vec<(u32, Record)>,
    /// Each state of the partition, from the time given.
    pub partitions: Vec<(Ms, Links)>,
    shows_detection: bool,
}

impl Transcript {
    /// `None` if it would hold more than `most` events and messages in flight.
    pub fn new(start: Sim, goal: Goal, shows_detection: bool, most: usize) -> Option<Self> {
        let (mut sim, mut records, mut events) = (start.clone(), Vec::new(), Vec::new());
        let mut partitions = vec![(sim.now(), sim.links().clone())];
        let mut is_done = false;
        while !is_done {
            // One event at a time, to see the links as each partition leaves them.
            is_done = sim.approach(goal, sim.steps() + 1, Some(&mut records));
            let Some(record) = records.pop() else { continue };
            if matches!(record.what, What::Fault(Action::Partition | Action::Heal)) {
                partitions.push((record.at, sim.links().clone()));
            }
            let is_detection = record.kind().map_or(record.is_routine(), Kind::is_detection);
            if shows_detection || !is_detection || record.role != record.was {
                events.push((sim.steps(), record));
            }
            // Hidden events cost time too, though far less.
            if events.len() > most || (sim.steps() - start.steps()) as usize / 64 > most {
                return None;
            }
        }
        let is_small = events.len() + sim.in_flight_count() <= most;
        is_small.then_some(Self { start, end: sim, events, partitions, shows_detection })
    }

    pub fn event(&self, step: u32) -> Option<&Record> {
        self.events.binary_search_by_key(&step, |event| event.0).ok().map(|index| &self.events[index].1)
    }

    /// In the order of sending.
    pub fn messages(&self) -> Vec<Message> {
        let ended = self.events.iter().filter_map(|(_, record)| {
            let Record { other: from, sent_at, at: arrives_at, named, .. } = *record;
            Some(Message {
                id: record.message()?,
                from,
                sent_at,
                arrives_at,
                named,
                loss: record.loss(),
                has_ended: true,
            })
        });
        let mut messages: Vec<Message> = ended.collect();
        for (arrives_at, packets) in self.end.in_flight() {
            for packet in
                packets.iter().filter(|packet| self.shows_detection || !packet.kind().is_detection())
            {
                let (named, loss) =
                    (self.end.token(packet).map(|token| token.named), prospect(&self.end, packet));
                let (id, from, sent_at) = (packet.id(), packet.from(), packet.sent_at());
                messages.push(Message { id, from, sent_at, arrives_at, named, loss, has_ended: false });
            }
        }
        crate::order::sort_by_key(&mut messages, |message| message.id.order());
        messages
    }

    /// Its kind, and the id that it carries.
    pub fn name(&self, message: &Message, lang: crate::text::Lang) -> String {
        let name = lang.say(&crate::phrase::Phrase::of("kind", message.id.kind));
        let named = message.named.filter(|_| message.id.kind != Kind::Ack);
        named.map_or(name.clone(), |rank| format!("{name} {}", self.start.plan().id(rank)))
    }
}
