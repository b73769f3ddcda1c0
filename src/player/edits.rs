//! What the user does to a run, kept apart from the scenario that they began with so that acting in
//! the past can drop their later deeds and keep the author's script.

use std::collections::VecDeque;
use std::rc::Rc;

use super::{Errand, Player};
use crate::phrase::{Result, phrase};
use crate::protocol::{Class, Rank, Role};
use crate::scenario::{Action, Event, Ms, NamedMessage, Scenario, limits};
use crate::sim::history::{History, LONG_TRACE};
use crate::sim::{Goal, MessageId, Moment, Plan};

const UNDO_LEVELS: usize = 100;
/// Scenarios can be large, so the levels share a budget of events and named messages too.
const UNDO_ENTRIES: usize = 60_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MessageFate {
    Drop,
    Delay(Ms),
    /// Undoes a drop or a random loss.
    LetThrough,
}

#[derive(Clone)]
enum Deed {
    /// With its place among the events.
    Event(usize, Event),
    /// Replaces the entry for that message; one with no fate only removes it.
    Message(NamedMessage),
}

#[derive(Clone)]
pub(super) struct Draft {
    base: Rc<Scenario>,
    deeds: Vec<(Moment, Deed)>,
}

impl Draft {
    pub fn new(mut base: Scenario) -> Self {
        base.sort_events();
        Self { base: Rc::new(base), deeds: Vec::new() }
    }

    fn scenario(&self) -> Scenario {
        let mut scenario = Scenario::clone(&self.base);
        for (moment, deed) in &self.deeds {
            scenario.until = scenario.until.filter(|&until| until >= moment.at);
            match deed {
                Deed::Event(index, event) => scenario.events.insert(*index, event.clone()),
                Deed::Message(message) => {
                    scenario.messages.retain(|other| other.key() != message.key());
                    scenario.messages.extend(
                        (message.drop.is_some() || message.latency.is_some()).then(|| message.clone()),
                    );
                }
            }
        }
        scenario
    }

    fn entries(&self) -> usize {
        let base = &self.base;
        let members: usize =
            base.events.iter().flat_map(|event| event.groups.iter().flatten()).map(Vec::len).sum();
        self.deeds.len() + base.events.len() + base.messages.len() + base.network.links.len() + members / 16
    }
}

#[derive(Default)]
pub(super) struct Undo {
    past: VecDeque<(Draft, Moment)>,
    future: VecDeque<(Draft, Moment)>,
}

impl Player {
    pub fn can_undo(&self) -> bool {
        !self.undo.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undo.future.is_empty()
    }

    pub fn forget_undo(&mut self) {
        self.undo = Undo::default();
    }

    /// Makes `earlier` what an undo goes back to.
    pub(super) fn remember(&mut self, earlier: &Self) {
        self.undo = Undo { past: [(earlier.draft.clone(), earlier.destination())].into(), ..Undo::default() };
    }

    /// Frees the caches of a run that is off the stage. It finds its place again when next woken.
    pub(super) fn shed_history(&mut self) {
        self.adopt(Goal::Moment(self.destination()), false);
    }

    fn replace_draft(&mut self, draft: Draft) {
        let moment = self.sim().moment();
        let past = &mut self.undo.past;
        past.push_back((std::mem::replace(&mut self.draft, draft), moment));
        let entries =
            |past: &VecDeque<(Draft, Moment)>| past.iter().map(|(draft, _)| draft.entries()).sum::<usize>();
        while past.len() > UNDO_LEVELS || (past.len() > 1 && entries(past) > UNDO_ENTRIES) {
            past.pop_front();
        }
        self.undo.future.clear();
    }

    pub(super) fn travel(&mut self, is_back: bool) {
        let moment = self.sim().moment();
        let Undo { past, future } = &mut self.undo;
        let (from, to) = if is_back { (past, future) } else { (future, past) };
        let Some((draft, then)) = from.pop_back() else { return };
        to.push_back((std::mem::replace(&mut self.draft, draft), moment));
        self.pace.pause();
        self.adopt(Goal::Moment(then), false);
    }

    pub(super) fn load(&mut self, scenario: Scenario, goal: Goal) {
        self.replace_draft(Draft::new(scenario));
        self.pace.pause();
        self.adopt(goal, false);
    }

    /// Runs the draft up to `goal`: from here if only the future has changed, else from the start.
    fn adopt(&mut self, goal: Goal, keeps_past: bool) {
        let plan = Rc::new(Plan::new(&self.draft.scenario()));
        if keeps_past {
            self.history.change_future(&plan);
        } else {
            self.history = History::new(plan, LONG_TRACE);
        }
        self.revision += 1;
        self.compare(self.rival.as_ref().map(|(variant, _)| *variant));
        self.start(Errand::Seek(goal));
    }

    /// Records a deed done now, in place of those done later.
    fn commit(&mut self, deed: Deed) -> Result<()> {
        let (now, scenario) = (self.sim().moment(), self.scenario());
        let (list, length) = match deed {
            Deed::Event(..) => ("events", scenario.events.len()),
            Deed::Message(_) => ("messages", scenario.messages.len()),
        };
        if length >= limits::LIST_ENTRIES {
            return Err(phrase!("error.too-many", list, length + 1, limits::LIST_ENTRIES));
        }
        // An event is itself a step, so one done at this very moment still lies ahead.
        let is_message = |deed: &Deed| matches!(deed, Deed::Message(_));
        let mut draft = self.draft.clone();
        let kept = draft
            .deeds
            .iter()
            .take_while(|(then, deed)| *then < now || (*then == now && is_message(deed)))
            .count();
        let later = draft.deeds.split_off(kept);
        let keeps_past = !is_message(&deed) && !later.iter().any(|(_, deed)| is_message(deed));
        let is_overruled = |other: &Deed| matches!((&deed, other), (Deed::Message(new), Deed::Message(old)) if new.key() == old.key());
        self.displaced = later.iter().filter(|(_, other)| !is_overruled(other)).count();
        let goal = Moment { nth: now.nth + u32::from(!is_message(&deed)), ..now };
        draft.deeds.push((now, deed));
        self.replace_draft(draft);
        self.adopt(Goal::Moment(goal), keeps_past);
        Ok(())
    }

    pub(super) fn act(&mut self, event: Event) -> Result<()> {
        let sim = self.sim();
        let (at, index) = (sim.now(), sim.script_cursor());
        let previous = self.scenario().events[..index].last().filter(|previous| previous.at == at);
        let after = sim.handled_now().max(previous.map_or(0, |previous| previous.after));
        let event = Event { at, after, ..event };
        Scenario {
            processes: self.scenario().processes.clone(),
            events: vec![event.clone()],
            ..Scenario::of(0)
        }
        .validated()?;
        self.commit(Deed::Event(index, event))?;
        self.is_stepping = !self.is_playing();
        Ok(())
    }

    pub(super) fn crash_announcing(&mut self, rank: Rank) -> Result<()> {
        let sim = self.sim();
        let Some(&id) = sim.plan().ids.get(usize::from(rank)) else { return Ok(()) };
        let event = Event::on(0, Action::CrashAnnouncing, id);
        let is_announcement = |id: &MessageId| (id.kind.class, id.from) == (Class::Announcement, rank);
        let announced =
            sim.in_flight().map(|(_, packet)| packet.id()).find(is_announcement).map(|id| id.cause);
        let Some(step) = announced.filter(|_| sim.belief(rank).role != Role::Down) else {
            return self.act(event);
        };
        self.history.seek(Goal::Step(step));
        let Moment { at, nth } = self.sim().moment();
        self.history.seek(Goal::Moment(Moment { at, nth: nth - 1 }));
        self.act(event)?;
        self.start(Errand::Seek(Goal::time(at)));
        Ok(())
    }

    pub(super) fn decide(&mut self, id: MessageId, fate: MessageFate) -> Result<()> {
        let sim = self.sim();
        let (arrival, packet) = sim.find(id).ok_or(phrase!("error.not-in-flight"))?;
        let nth = Some(self.history.nth(id)).filter(|&nth| nth > 1);
        let (from, to) = (sim.plan().id(packet.from), sim.plan().id(packet.to));
        let mut message = NamedMessage {
            kind: sim.plan().spec().kind(id.kind).name.to_string(),
            from,
            to,
            nth,
            drop: None,
            latency: None,
        };
        let planned = self.scenario().messages.iter().find(|other| other.key() == message.key());
        let latency = (arrival - packet.sent_at).min(limits::DURATION_MS);
        // A named message skips its link's queue, so its latency is pinned to keep it where it is.
        let is_usual = sim.plan().latency(packet.from, packet.to) == crate::scenario::Span::Fixed(latency);
        message.latency = (!is_usual).then_some(latency);
        let is_lossy = self.scenario().network.loss > 0.0;
        match fate {
            MessageFate::Drop => message.drop = Some(true),
            MessageFate::Delay(extra) => {
                message.drop = planned.and_then(|it| it.drop);
                message.latency = Some(latency.saturating_add(extra).min(limits::DURATION_MS));
            }
            MessageFate::LetThrough => message.drop = is_lossy.then_some(false),
        }
        self.commit(Deed::Message(message))
    }
}
