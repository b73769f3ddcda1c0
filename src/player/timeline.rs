//! The stretches of time that the timeline, the diagram and an export show.

use super::Player;
use super::session::Session;
use super::view::Zoom;
use crate::figure::export::Export;
use crate::scenario::{Ms, Scenario, limits};
use crate::sim;

/// How far to look ahead for the end of a run: a few milliseconds' work.
const MOST_FORESEEN_EVENTS: u32 = 100_000;
const SHORTEST_TIMELINE_HOPS: u32 = 8;
/// A diagram of more than this is too narrow to read.
const MOST_FITTED_HOPS: u32 = 24;

/// When the last thing that matters happens, as far as a quick look can tell.
pub(super) fn foreseen_end(scenario: &Scenario) -> Ms {
    let scripted = scenario.events.iter().map(|event| event.at).max().unwrap_or(0);
    sim::run_within(scenario, MOST_FORESEEN_EVENTS).map_or(scripted, |(sim, end)| {
        if end.is_some_and(sim::End::is_cut_short) { scripted } else { sim.last_activity().max(scripted) }
    })
}

impl Player {
    /// A little after the last thing that matters, in this run or its rival.
    fn story_end(&self) -> Ms {
        let hop = self.sim().plan().hop_ms();
        let rival = || self.rival().map_or(0, |(_, rival)| foreseen_end(&rival.sim().plan().scenario));
        (*self.foreseen.get_or_init(|| foreseen_end(self.scenario()).max(rival())) / hop + 2) * hop
    }

    /// The length of the timeline. Past the end of the story it grows in jumps, so that its marks stay put.
    pub fn span(&self) -> Ms {
        let furthest = self.history.furthest_time().max(self.destination().at);
        let story = self.story_end().max(SHORTEST_TIMELINE_HOPS * self.sim().plan().hop_ms());
        let grown = story.saturating_mul(furthest.div_ceil(story).next_power_of_two());
        self.scenario().until.filter(|&until| until >= furthest.max(1)).unwrap_or(grown.min(limits::TIME_MS))
    }
}

impl Session {
    /// The times at the two ends of a diagram that has room for `hops`, as it follows the playhead.
    pub fn diagram_window(&self, hops: u32) -> (Ms, Ms) {
        let (now, hop) = (self.player.sim().now(), self.player.sim().plan().hop_ms());
        let Zoom::Doublings(doublings) = self.view.zoom else {
            return (0, self.player.story_end().max(now.next_multiple_of(hop)));
        };
        // A lesson or an exercise speaks of its run from the start.
        let told = match self.open_course() {
            Some(course) => course.current().at,
            None => self.open_practice().and(self.player.scenario().until),
        };
        let told = told.map(|end| end / hop + 1).filter(|&hops| hops <= MOST_FITTED_HOPS && doublings == 0);
        let unzoomed = f64::from(hops.max(told.unwrap_or(0)) * hop);
        let span = ((unzoomed * 2f64.powi(doublings.into())) as Ms).clamp(4, limits::TIME_MS);
        let start = if told.is_some() && now <= span {
            0
        } else {
            (now + span / 3).saturating_sub(span) / (span / 4) * (span / 4)
        };
        (start, start + span)
    }

    /// One doubling wider or narrower than the diagram that is on screen.
    pub fn zoom_by(&self, doublings: i8, hops: u32) -> Zoom {
        if self.view.zoom != Zoom::Fit {
            return self.view.zoom.widened(doublings);
        }
        let (usual, (_, fitted)) = (hops * self.player.sim().plan().hop_ms(), self.diagram_window(hops));
        let nearest = (f64::from(fitted) / f64::from(usual)).log2().round() as i8;
        Zoom::USUAL.widened(nearest + doublings)
    }

    /// An export of all that has mattered, up to the moment on screen. Before the first event, it is of
    /// the whole run. While an exercise is open, it is of the blank diagram.
    pub fn export_on_screen(&self) -> Export {
        let (sim, trace) = (self.player.sim(), self.player.history().trace());
        let (moment, hop) = (sim.moment(), sim.plan().hop_ms());
        let shown = Export { shows_detection: self.view.shows_detection, ..Export::default() };
        if self.open_practice().is_some_and(|practice| practice.is_secret()) {
            // Rounded up, so that the axis does not give away when the election ends.
            let to = self.player.scenario().until.map(|until| (until + 1).next_multiple_of(1_000));
            return Export { to, is_blank: true, ..shown };
        }
        if moment.at == 0 {
            return shown;
        }
        let first = (trace.start() + 1..=sim.steps())
            .filter_map(|step| trace.get(step))
            .find(|record| !record.is_routine());
        let from = first.map_or(moment.at.saturating_sub(10 * hop), |record| record.at).saturating_sub(hop);
        // A short lead-in shows what was being waited for.
        let from = if from <= 10 * hop { 0 } else { from / hop * hop };
        Export { from, to: Some(moment.at), nth: Some(moment.nth), ..shown }
    }
}
