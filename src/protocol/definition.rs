//! What a scenario may choose about an algorithm, and how those choices become a protocol.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{KindSpec, Label, Machine, Ring};
use crate::names::named;
use crate::time::Span;

pub struct Definition {
    pub label: Label,
    pub topology: Topology,
    /// The ones that it works with, the default first.
    pub detectors: &'static [Detector],
    /// Every kind that it can send, under any options.
    pub kinds: &'static [KindSpec],
    /// Every role that a process can have during an election.
    pub busy_roles: &'static [Label],
    /// The fields of `timing`.
    pub timeouts: &'static [Setting],
    /// The fields of `rules`.
    pub switches: &'static [Switch],
    /// The names that `rules` may be.
    pub presets: &'static [Preset],
    /// What side-by-side runs and sweeps offer, the default first.
    pub variants: &'static [Preset],
    pub recipe: Recipe,
    pub build: fn(Setup) -> Arc<dyn Machine>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topology {
    Complete,
    /// The order of `processes` matters.
    Ring,
}

impl Definition {
    pub fn is_ring(&self) -> bool {
        self.topology == Topology::Ring
    }
}

named! {
    pub enum Detector {
        Heartbeat = "heartbeat",
        Ping = "ping",
        Manual = "manual",
    }
}

#[derive(Debug, PartialEq)]
pub struct Setting {
    pub name: &'static str,
    pub may_be_range: bool,
}

#[derive(Debug, PartialEq)]
pub struct Switch {
    pub name: &'static str,
    /// What files call off and on. `None`: false and true.
    pub words: Option<[&'static str; 2]>,
    pub is_on_by_default: bool,
}

#[derive(Debug, PartialEq)]
pub struct Preset {
    pub name: &'static str,
    /// The switches that are not at their default.
    pub flipped: &'static [&'static Switch],
}

/// The timeouts that a scenario gives, by name.
pub type Timing = BTreeMap<&'static str, Span>;

/// A position for every switch.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    flipped: BTreeSet<&'static str>,
}

impl Rules {
    pub fn is_on(&self, switch: &Switch) -> bool {
        switch.is_on_by_default != self.flipped.contains(switch.name)
    }

    pub fn with(mut self, switch: &Switch, is_on: bool) -> Self {
        if is_on == switch.is_on_by_default {
            self.flipped.remove(switch.name);
        } else {
            self.flipped.insert(switch.name);
        }
        self
    }
}

impl Preset {
    pub fn rules(&self) -> Rules {
        Rules { flipped: self.flipped.iter().map(|switch| switch.name).collect() }
    }
}

/// What every process knows from the start.
pub struct Setup {
    pub ring: Ring,
    pub detector: Detector,
    pub rules: Rules,
    pub timing: Timing,
    /// From the smallest to the largest latency of any link.
    pub latency: Span,
}

/// How to make exercises. Links hold only a seed, so a recipe can never change.
pub struct Recipe {
    /// Whether the strongest is down at first. If not, nobody leads.
    pub begins_with_crash: bool,
    /// Above level 1, one of these is drawn.
    pub presets: &'static [&'static Preset],
    /// What levels 2 and 3 add to a lone starter.
    pub twists: [&'static [Twist]; 2],
    pub challenges: &'static [Challenge],
}

impl Recipe {
    pub const PLAIN: Self =
        Self { begins_with_crash: true, presets: &[], twists: [&[], &[]], challenges: &[] };
}

#[derive(Clone, Copy)]
pub enum Twist {
    SecondStarter,
    LateStarter,
    /// Before the first message has reached the victim.
    EarlyCrash,
    /// The would-be winner crashes, or a stronger process comes back.
    CrashOrRecovery,
}

named! {
    /// What a student is to bring about with one fault.
    pub enum Aim {
        TwoLeaders = "two-leaders",
        Crown = "crown",
        Stall = "stall",
    }
}

#[derive(Clone, Copy)]
pub struct Challenge {
    pub aim: Aim,
    pub rules: Option<&'static Preset>,
    pub begins_leaderless: bool,
}

impl Challenge {
    pub const fn to(aim: Aim) -> Self {
        Self { aim, rules: None, begins_leaderless: false }
    }
}
