//! The description of a run. These types write the file and generate its JSON Schema; `read`
//! makes them from text, and is the only place that validates.

pub mod edit;
pub mod json;
pub mod limits;
pub mod link;
pub mod parameter;
mod read;
mod rules;
#[cfg(not(target_arch = "wasm32"))]
mod schema;

pub use rules::RuleChoice;

use crate::algorithms::Algorithm;
use crate::names::{Named, format_type, named};
use crate::protocol::{Detector, Timing};
pub use crate::time::{Ms, Span};

pub type Id = u32;

pub const VERSION: u32 = 1;

format_type! {
    /// One run of a leader election. Times are whole simulated milliseconds.
    pub struct Scenario {
        #[cfg_attr(not(target_arch = "wasm32"), schemars(with = "Option<u32>", range(min = 1, max = 1)))]
        pub version: u32,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        pub title: String,
        #[serde(default, skip_serializing_if = "is_default")]
        pub algorithm: Algorithm,
        pub processes: Processes,
        /// The processes that are down at time 0.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub down: Vec<Id>,
        /// Whom everyone follows at time 0. Omitted: the highest id, even if it is down. `null`: nobody.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub leader: Option<Option<Id>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub rules: Option<RuleChoice>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub detector: Option<Detector>,
        /// An omitted timeout is derived from the largest latency, and is always long enough.
        #[serde(default, skip_serializing_if = "is_default")]
        #[cfg_attr(not(target_arch = "wasm32"), schemars(schema_with = "schema::timing"))]
        pub timing: Timing,
        #[serde(default, skip_serializing_if = "is_default")]
        pub network: Network,
        /// Default 1.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub seed: Option<u32>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub events: Vec<Event>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub messages: Vec<NamedMessage>,
        /// Events at exactly this time still happen. Omitted: the run ends when it has settled.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub until: Option<Ms>,
    }

    /// A count N, meaning the ids 1 to N, or the ids in ring order.
    #[serde(untagged)]
    pub enum Processes {
        Count(u32),
        Ids(Vec<Id>),
    }

    #[derive(Default)]
    pub struct Network {
        /// Default 100.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub latency: Option<Span>,
        /// The chance, from 0 to 1, that a message is lost.
        #[serde(default, skip_serializing_if = "is_default")]
        pub loss: f64,
        /// Default true.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub fifo: Option<bool>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub links: Vec<Link>,
    }

    /// One direction of one link, with a latency of its own.
    pub struct Link {
        pub from: Id,
        pub to: Id,
        pub latency: Span,
    }

    pub struct Event {
        pub at: Ms,
        /// How many deliveries and timeouts of that millisecond come first.
        #[serde(default, skip_serializing_if = "is_default")]
        pub after: u32,
        #[serde(rename = "do")]
        pub action: Action,
        /// For `notice`, `crash`, `crash-announcing` and `recover`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub process: Option<Id>,
        /// For `crash-announcing`: how many messages of the announcement get out. Default: half, rounded down.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub sends: Option<u32>,
        /// For `partition`. Processes that it does not name form one more group.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub groups: Option<Vec<Vec<Id>>>,
        /// For `cut`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub from: Option<Id>,
        /// For `cut`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub to: Option<Id>,
    }

    /// The fate of the `nth` (default 1) message of one kind on one link.
    pub struct NamedMessage {
        #[cfg_attr(not(target_arch = "wasm32"), schemars(schema_with = "schema::kind"))]
        pub kind: String,
        pub from: Id,
        pub to: Id,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub nth: Option<u32>,
        /// `true` loses it; `false` spares it from random loss.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub drop: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub latency: Option<Ms>,
    }
}

named! {
    pub enum Action {
        Notice = "notice",
        Crash = "crash",
        CrashAnnouncing = "crash-announcing",
        Recover = "recover",
        Partition = "partition",
        Cut = "cut",
        Heal = "heal",
        Chaos = "chaos",
        Calm = "calm",
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Scenario {
    /// The ids 1 to `count`, with every default.
    pub fn of(count: u32) -> Self {
        Self {
            version: VERSION,
            title: String::new(),
            algorithm: Algorithm::default(),
            processes: Processes::Count(count),
            down: Vec::new(),
            leader: None,
            rules: None,
            detector: None,
            timing: Timing::default(),
            network: Network::default(),
            seed: None,
            events: Vec::new(),
            messages: Vec::new(),
            until: None,
        }
    }

    /// The ids in ring order.
    pub fn ids(&self) -> Vec<Id> {
        match &self.processes {
            Processes::Count(count) => (1..=*count).collect(),
            Processes::Ids(ids) => ids.clone(),
        }
    }

    pub fn sorted_ids(&self) -> Vec<Id> {
        let mut ids = self.ids();
        ids.sort_unstable();
        ids
    }

    pub fn detector(&self) -> Detector {
        self.detector.unwrap_or(self.algorithm.detectors[0])
    }

    pub fn seed(&self) -> u32 {
        self.seed.unwrap_or(1)
    }

    /// Puts the events in the order in which they happen.
    pub fn sort_events(&mut self) {
        self.events.sort_by_key(Event::order);
    }

    /// A name for its files that every file system takes.
    pub fn file_stem(&self) -> String {
        let words = self.title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(48).collect();
        if stem.is_empty() { format!("{}-{}", self.algorithm.name(), self.ids().len()) } else { stem }
    }

    pub fn to_json(&self) -> String {
        json::to_text(self)
    }
}

impl Network {
    pub fn latency(&self) -> Span {
        self.latency.unwrap_or(Span::Fixed(100))
    }

    pub fn is_fifo(&self) -> bool {
        self.fifo.unwrap_or(true)
    }

    /// From the smallest to the largest latency of any link.
    pub fn extremes(&self) -> Span {
        let widen = |all: Span, link: &Link| {
            Span::new(all.min().min(link.latency.min()), all.max().max(link.latency.max()))
        };
        self.links.iter().fold(self.latency(), widen)
    }
}

impl Event {
    pub fn new(at: Ms, action: Action) -> Self {
        Self { at, after: 0, action, process: None, sends: None, groups: None, from: None, to: None }
    }

    pub fn on(at: Ms, action: Action, process: Id) -> Self {
        Self { process: Some(process), ..Self::new(at, action) }
    }

    pub fn order(&self) -> (Ms, u32) {
        (self.at, self.after)
    }
}

impl NamedMessage {
    pub fn nth(&self) -> u32 {
        self.nth.unwrap_or(1)
    }

    /// Which message it names.
    pub fn key(&self) -> (&str, Id, Id, u32) {
        (&self.kind, self.from, self.to, self.nth())
    }
}
