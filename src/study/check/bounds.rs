//! How far a search goes.

use serde::{Deserialize, Serialize};

use crate::names::{self, named};
use crate::phrase::Result;
use crate::scenario::Ms;
use crate::scenario::link::Link;
use crate::scenario::parameter::Parameter;

named! {
    pub enum FaultKind {
        Crash = "crash",
        Recover = "recover",
        Suspect = "suspect",
        Lose = "lose",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub faults: u32,
    pub tick: Ms,
    pub kinds: Vec<FaultKind>,
    pub memory_mb: u32,
    pub seconds: u32,
}

impl Default for Bounds {
    fn default() -> Self {
        Self {
            faults: 2,
            tick: 50,
            kinds: vec![FaultKind::Crash, FaultKind::Recover],
            memory_mb: 1_024,
            seconds: 120,
        }
    }
}

impl Bounds {
    pub const FAULTS: Parameter<u32> = Parameter::new("faults", |field| field.whole(0..=16));
    pub const TICK: Parameter<Ms> = Parameter::new("tick", |field| field.duration());
    pub const MEMORY: Parameter<u32> = Parameter::new("memory", |field| field.whole(1..=1 << 20));
    pub const SECONDS: Parameter<u32> = Parameter::new("seconds", |field| field.whole(1..=1 << 20));

    /// With what `link` gives in place of its own.
    pub fn overlaid(self, link: &Link) -> Result<Self> {
        Ok(Self {
            faults: link.read(Self::FAULTS)?.unwrap_or(self.faults),
            tick: link.read(Self::TICK)?.unwrap_or(self.tick),
            kinds: link.names("kinds")?.unwrap_or(self.kinds),
            memory_mb: link.read(Self::MEMORY)?.unwrap_or(self.memory_mb),
            seconds: link.read(Self::SECONDS)?.unwrap_or(self.seconds),
        })
    }

    pub fn to_link(&self) -> Link {
        Link::default()
            .with(Self::FAULTS.name, self.faults)
            .with(Self::TICK.name, self.tick)
            .with("kinds", names::join(&self.kinds, ","))
            .with(Self::MEMORY.name, self.memory_mb)
            .with(Self::SECONDS.name, self.seconds)
    }
}
