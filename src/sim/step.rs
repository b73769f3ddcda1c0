//! A process takes a step, and what it did is carried out.

use super::agenda::FULL_SHEAF;
use super::meaning::arrival;
use super::network::TIMER_DRAWS;
use super::{Loss, News, Packet, Record, Sim, Sink, Timer, What};
use crate::protocol::{Class, Input, Kind, Rank, Rule, Stimulus, TimerChange, TimerId};
use crate::random::{between, draw};
use crate::scenario::limits;

/// From here on, one batch could pass the limit on messages in flight.
const NEARLY_FLOODED: usize = limits::IN_FLIGHT - FULL_SHEAF * 2 * limits::PROCESSES as usize;

impl Sim {
    /// Ends at least one, and at most `most`, of the messages that are due.
    pub(super) fn deliver_due(&mut self, most: u32, sink: &mut Sink) {
        let is_each_watched = sink.is_some()
            || self.census.may_have_news()
            || self.faults.may_interrupt()
            || self.in_flight_count() > NEARLY_FLOODED;
        let first = self.network.agenda.open_due();
        let (was, subject) =
            (self.belief(first.to).role, sink.as_ref().and_then(|_| self.processes.subject(first.payload)));
        let loss = first.doom.or_else(|| arrival(&self.network.links, first.from, first.to, was));
        let rule = match loss {
            Some(loss) => {
                self.processes.release(first.payload);
                self.end_messages(1, Some(loss));
                None
            }
            None => self.deliver_batch(if is_each_watched { 1 } else { most as usize }),
        };
        let news = self.judge();
        if let Some(records) = sink {
            let Packet { number, cause, sent_at, from: other, to, kind, .. } = first;
            let what = loss.map_or(What::Delivered(kind), |loss| What::Lost(kind, loss));
            records.push(Record {
                other,
                sent_at,
                cause,
                number,
                subject,
                rule,
                ..self.record(what, to, was, news)
            });
        }
    }

    /// Returns the rule of the last step, which is the only one that can change a belief or a timer.
    fn deliver_batch(&mut self, most: usize) -> Option<&'static Rule> {
        let (packets, links) = (self.network.agenda.due(most), &self.network.links);
        let is_blocked = |packet: &Packet| links.blocks(packet.from, packet.to);
        let open = if links.is_whole() { None } else { packets.iter().position(is_blocked) };
        let delivery = self.processes.deliver(
            &packets[..open.unwrap_or(packets.len())],
            &mut self.beliefs,
            &mut self.effects,
        );
        let (last, first_step) = (packets[delivery.count - 1].to, self.steps + 1);
        self.end_messages(delivery.count, None);
        self.carry_out(last, first_step);
        delivery.rule
    }

    fn end_messages(&mut self, count: usize, loss: Option<Loss>) {
        self.steps += count as u32;
        if self.network.end_due(count, loss) {
            self.last_arrival = self.now;
        }
    }

    pub(super) fn expire(&mut self, rank: Rank, timer: Timer, sink: &mut Sink) {
        self.steps += 1;
        let before = self.belief(rank);
        let rule = self.give(rank, Stimulus::Input(Input::Timer(timer.id)));
        let news = self.judge();
        if let Some(records) = sink {
            let record = self.record(What::Timeout(timer.id), rank, before.role, news);
            let other = before.leader.unwrap_or(rank);
            records.push(Record { other, sent_at: timer.set_at, cause: timer.cause, rule, ..record });
        }
    }

    pub(super) fn give(&mut self, me: Rank, stimulus: Stimulus) -> Option<&'static Rule> {
        let rule = self.processes.step(me, &mut self.beliefs[usize::from(me)], stimulus, &mut self.effects);
        self.carry_out(me, self.steps);
        rule
    }

    /// The steps from `first_step` on have been taken, the last by `me`.
    fn carry_out(&mut self, me: Rank, first_step: u32) {
        if let Some(before) = self.effects.earlier_belief.take().filter(|&before| before != self.belief(me)) {
            self.census.update(before, self.belief(me), self.now);
        }
        if self.faults.may_interrupt() {
            for sending in self.effects.sendings.iter_mut().filter(|it| it.kind.class == Class::Announcement)
            {
                self.faults.cut_short(me, &mut sending.to);
            }
        }
        if !self.effects.sendings.is_empty() {
            self.network.launch(&self.plan, &self.effects.sendings, first_step);
            self.effects.sendings.clear();
        }
        if !self.effects.timers.is_empty() {
            self.change_timers(me);
        }
    }

    fn change_timers(&mut self, rank: Rank) {
        let mut changes = std::mem::take(&mut self.effects.timers);
        for change in changes.drain(..) {
            match change {
                TimerChange::Set(id) => self.set_timer(rank, id),
                TimerChange::Cancel(id) => self.timers.cancel(rank, id),
                TimerChange::CancelAll => self.timers.cancel_all(rank),
            }
        }
        self.effects.timers = changes;
    }

    fn set_timer(&mut self, rank: Rank, id: TimerId) {
        let span = self.plan.spec().timer(id).length;
        let bits =
            draw(self.network.draws, TIMER_DRAWS | u64::from(id.0) << 32 | u64::from(self.plan.id(rank)));
        self.timers.set(rank, id, self.now, between(bits, span.min(), span.max()), self.steps);
    }

    /// Called after every event.
    pub(super) fn judge(&mut self) -> News {
        if !self.census.may_have_news() {
            return News::NONE;
        }
        let is_quiet = self.total(Kind::is_election).in_flight() == 0;
        self.census.judge(self.now, is_quiet)
    }
}
