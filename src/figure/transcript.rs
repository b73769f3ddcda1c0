//! A stretch of a run, with each message matched to its fate. Every figure and log is made from one.

use super::traffic::prospect;
use crate::phrase::{Phrase, phrase};
use crate::protocol::Kind;
use crate::scenario::{Action, Ms};
use crate::sim::{Goal, Links, Loss, MessageId, Packet, Record, Sim, What};
use crate::text::describe;
use crate::text::narration::narrate;

#[derive(Clone, Debug)]
pub struct Message {
    pub id: MessageId,
    /// Its kind, and what it carries.
    pub name: Phrase,
    pub sent_at: Ms,
    pub arrives_at: Ms,
    pub loss: Option<Loss>,
    /// False if it is still in flight at the end.
    pub has_ended: bool,
}

/// What a transcript is to hold.
#[derive(Clone, Copy)]
pub struct Scope {
    pub shows_detection: bool,
    /// Logs need only the events.
    pub has_messages: bool,
    /// Events and messages in flight together.
    pub most: usize,
}

pub struct Transcript {
    pub start: Sim,
    pub end: Sim,
    /// Each with its number.
    pub events: Vec<(u32, Record)>,
    /// In the order of sending.
    pub messages: Vec<Message>,
    /// Each state of the partition, from the time given.
    pub partitions: Vec<(Ms, Links)>,
    scope: Scope,
}

impl Message {
    fn in_flight(sim: &Sim, (arrives_at, packet): (Ms, &Packet)) -> Self {
        let (name, loss) = (describe::message(sim, packet), prospect(sim, packet));
        Self { id: packet.id(), name, sent_at: packet.sent_at, arrives_at, loss, has_ended: false }
    }
}

impl Transcript {
    /// `None` if it would hold too much, or if the run reaches a limit first.
    pub fn new(start: Sim, goal: Goal, scope: Scope) -> Option<Self> {
        let partitions = vec![(start.now(), start.links().clone())];
        let mut transcript =
            Self { end: start.clone(), start, events: Vec::new(), messages: Vec::new(), partitions, scope };
        let mut records = Vec::new();
        // One event at a time, to see each payload before it is gone, and the links after each fault.
        while !transcript.add_next(goal, &mut records) {
            // Hidden events cost time too, though far less.
            let all_events = (transcript.end.steps() - transcript.start.steps()) as usize;
            if transcript.events.len() > scope.most || all_events / 64 > scope.most {
                return None;
            }
        }
        let sim = &transcript.end;
        let flying = if scope.has_messages { sim.in_flight_count() } else { 0 };
        if transcript.events.len() + flying > scope.most || sim.overload().is_some() {
            return None;
        }
        let shown = sim.in_flight().take(flying).filter(|(_, packet)| transcript.shows(packet.kind));
        let flying: Vec<Message> = shown.map(|flight| Message::in_flight(sim, flight)).collect();
        transcript.messages.extend(flying);
        transcript.messages.sort_by_key(|message| message.id.number);
        Some(transcript)
    }

    /// Returns whether the goal is reached.
    fn add_next(&mut self, goal: Goal, records: &mut Vec<Record>) -> bool {
        let next = self.scope.has_messages.then(|| self.end.next_arrival()).flatten();
        let next = next
            .filter(|(_, packet)| self.shows(packet.kind))
            .map(|flight| Message::in_flight(&self.end, flight));
        let is_done = self.end.approach(goal, self.end.steps() + 1, Some(records));
        let Some(record) = records.pop() else { return is_done };
        if matches!(record.what, What::Fault(Action::Partition | Action::Heal)) {
            self.partitions.push((record.at, self.end.links().clone()));
        }
        let is_detection = record.kind().map_or(record.is_routine(), Kind::is_detection);
        if self.scope.shows_detection || !is_detection || record.role != record.was {
            self.events.push((self.end.steps(), record));
        }
        let ended = next.filter(|message| record.message() == Some(message.id));
        self.messages.extend(ended.map(|message| Message {
            loss: record.loss(),
            has_ended: true,
            ..message
        }));
        is_done
    }

    pub fn shows(&self, kind: Kind) -> bool {
        self.scope.shows_detection || !kind.is_detection()
    }

    pub fn event(&self, step: u32) -> Option<&Record> {
        self.events.binary_search_by_key(&step, |event| event.0).ok().map(|index| &self.events[index].1)
    }

    /// Which links are cut and when, which a sign cannot show.
    pub fn cuts(&self) -> Vec<Phrase> {
        let plan = self.start.plan();
        let earlier =
            self.start.links().cuts().map(|(from, to)| phrase!("say.fault.cut", plan.id(from), plan.id(to)));
        let mut notes: Vec<Phrase> = earlier.collect();
        for (_, record) in &self.events {
            if record.what == What::Fault(Action::Cut)
                || (record.what == What::Fault(Action::Heal) && !notes.is_empty())
            {
                notes.push(phrase!("figure.note", record.at, narrate(plan, record)));
            }
        }
        notes
    }

    /// What befalls single messages, which a student cannot work out from the rules.
    pub fn mishaps(&self) -> Vec<Phrase> {
        let plan = self.start.plan();
        let is_mishap = |record: &&Record| {
            matches!(record.what, What::Lost(_, Loss::Random) | What::Fault(Action::CrashAnnouncing))
        };
        let by_chance = self.events.iter().map(|(_, record)| record).filter(is_mishap);
        let is_shown = |kind: &str| plan.spec().kind_named(kind).is_some_and(|kind| self.shows(kind));
        let named = plan.scenario.messages.iter().filter(|message| is_shown(&message.kind));
        let named = named.map(|message| describe::fate(plan, message));
        named
            .chain(by_chance.map(|record| phrase!("figure.note", record.at, narrate(plan, record))))
            .collect()
    }
}
