//! Explains a count of messages to a student who got it wrong.

use std::collections::BTreeMap;

use crate::phrase::{Phrase, phrase};
use crate::protocol::{Class, Kind};
use crate::sim::{Record, Sim};

#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    /// Who sent how many.
    senders: Option<Phrase>,
    /// The counts that the usual mistakes give, the likeliest first.
    mistakes: Vec<(u32, Phrase)>,
}

impl Tally {
    /// `records` are those of the whole run.
    pub(super) fn of(sim: &Sim, records: &[Record], kind: Kind) -> Self {
        let (plan, count) = (sim.plan(), sim.count(kind));
        let mut by_sender = BTreeMap::new();
        for record in records.iter().filter(|record| record.kind() == Some(kind)) {
            *by_sender.entry(plan.id(record.other)).or_insert(0u32) += 1;
        }
        let entries = by_sender.iter().map(|(&id, &sent)| phrase!("tally.sender", id, sent));
        let starter = plan.scenario.events.first().and_then(|event| event.process);

        let mut mistakes = vec![(count.delivered, phrase!("tally.delivered"))];
        if plan.is_ring() && kind.class == Class::Announcement {
            mistakes.push((count.sent.saturating_sub(1), phrase!("tally.last-hop")));
        }
        let own = starter.and_then(|id| by_sender.get(&id)).filter(|_| kind.class == Class::Request);
        mistakes.extend(own.map(|&sent| (sent, phrase!("tally.starter"))));
        mistakes.push((sim.total(Kind::is_election).sent, phrase!("tally.all-kinds")));
        Self { senders: (count.sent > 0).then(|| phrase!("tally.senders", Phrase::list(entries))), mistakes }
    }

    pub fn explain(&self, wrong_count: u32) -> Vec<Phrase> {
        let mistake = self.mistakes.iter().find(|(count, _)| *count == wrong_count).map(|(_, text)| text);
        mistake.into_iter().chain(&self.senders).cloned().collect()
    }
}
