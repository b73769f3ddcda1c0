//! The choices that published descriptions of the algorithms leave open.

use super::{Kind, Timeout};
use crate::names::named;

named! {
    #[derive(Default)]
    pub enum Algorithm {
        #[default]
        Bully = "bully",
        Ring = "ring",
        ChangRoberts = "chang-roberts",
    }
}

impl Algorithm {
    /// The detectors that it works with, the default first.
    pub fn detectors(self) -> &'static [Detector] {
        match self {
            Self::Bully => &[Detector::Heartbeat, Detector::Ping, Detector::Manual],
            Self::Ring => &[Detector::Ping, Detector::Manual],
            Self::ChangRoberts => &[Detector::Manual],
        }
    }

    /// Whether the order of `processes` matters.
    pub fn uses_ring(self) -> bool {
        self != Self::Bully
    }

    /// Whether `Rules` apply.
    pub fn has_switches(self) -> bool {
        self == Self::Bully
    }

    pub fn tolerates_crashes(self) -> bool {
        self != Self::ChangRoberts
    }
}

named! {
    pub enum Detector {
        Heartbeat = "heartbeat",
        Ping = "ping",
        Manual = "manual",
    }
}

impl Detector {
    pub(super) fn kinds(self) -> &'static [Kind] {
        match self {
            Self::Heartbeat => &[Kind::Heartbeat],
            Self::Ping => &[Kind::Ping, Kind::Pong],
            Self::Manual => &[],
        }
    }

    pub(super) fn timeouts(self) -> &'static [Timeout] {
        match self {
            Self::Heartbeat => &[Timeout::Period, Timeout::Silence],
            Self::Ping => &[Timeout::Period],
            Self::Manual => &[],
        }
    }
}

named! {
    pub enum AnnounceTo {
        All = "all",
        Lower = "lower",
    }
}

named! {
    pub enum LowerCoordinator {
        Challenge = "challenge",
        Accept = "accept",
    }
}

named! {
    pub enum Preset {
        Standard = "standard",
        Wikipedia = "wikipedia",
        Classroom = "classroom",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub skip_suspect: bool,
    pub announce_at_once: bool,
    pub announce_to: AnnounceTo,
    pub lower_coordinator: LowerCoordinator,
    pub retry: bool,
}

impl Preset {
    pub fn rules(self) -> Rules {
        let standard = Rules {
            skip_suspect: false,
            announce_at_once: false,
            announce_to: AnnounceTo::All,
            lower_coordinator: LowerCoordinator::Challenge,
            retry: true,
        };
        match self {
            Self::Standard => standard,
            Self::Wikipedia => {
                Rules { announce_at_once: true, lower_coordinator: LowerCoordinator::Accept, ..standard }
            }
            Self::Classroom => Rules {
                skip_suspect: true,
                announce_at_once: true,
                announce_to: AnnounceTo::Lower,
                ..standard
            },
        }
    }
}
