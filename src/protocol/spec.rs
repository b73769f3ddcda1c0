//! All that views, reports, forms and exports know of an algorithm, as one scenario has set it up.

use super::{Kind, Label, Rank, Role, Rule, TimerId};
use crate::phrase::Phrase;
use crate::time::{Ms, Span};

#[derive(Clone, Debug, Default)]
pub struct Spec {
    /// The kinds of message that can occur, in the legend's order.
    pub kinds: Vec<KindSpec>,
    /// The roles of a process that is taking part in an election.
    pub busy_roles: Vec<Label>,
    /// The timers whose length can matter.
    pub timers: Vec<TimerSpec>,
    /// The rules in force, and no others.
    pub pseudocode: Vec<Line>,
    /// The rules in prose, for an exercise.
    pub summary: Vec<Phrase>,

    /// Whom a winner tells by itself.
    pub audience: Audience,
    /// A whole round of failure detection: if nobody is suspected in this long, the same round repeats.
    pub calm_ms: Ms,
    /// The longest that one election can take.
    pub election_ms: u64,
    pub caveats: Caveats,
}

#[derive(Clone, Debug, PartialEq)]
pub struct KindSpec {
    pub kind: Kind,
    pub label: Label,
}

#[derive(Clone, Debug)]
pub struct TimerSpec {
    pub id: TimerId,
    pub label: Label,
    pub length: Span,
    /// The field of `timing` that its length comes from, and that field's value.
    pub setting: Option<(&'static str, Span)>,
    /// At this length or less, a live process may be taken for dead.
    pub must_exceed: Ms,
    /// While it runs, the election is not over, however quiet things are.
    pub awaits_result: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Audience {
    #[default]
    Everyone,
    Weaker,
    Neighbour,
}

/// What an algorithm does not promise, each said where it happens so that it is not taken for a bug.
#[derive(Clone, Debug, Default)]
pub struct Caveats {
    /// An election has stopped for good.
    pub when_stalled: Option<Phrase>,
    /// The network has healed, and the sides keep their own leaders.
    pub when_divided: Option<Phrase>,
    /// The network loses messages at random.
    pub when_lossy: Option<Phrase>,
}

/// One line of pseudocode: a rule, or a procedure that rules call.
#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    Start(Phrase),
    Win(Phrase),
    Rule(&'static Rule, Phrase),
}

impl Line {
    pub fn of(rule: &'static Rule) -> Self {
        Self::Rule(rule, rule.phrase("rule"))
    }

    pub fn text(&self) -> &Phrase {
        let (Self::Start(text) | Self::Win(text) | Self::Rule(_, text)) = self;
        text
    }

    pub fn rule(&self) -> Option<&'static Rule> {
        if let Self::Rule(rule, _) = self { Some(rule) } else { None }
    }

    /// Whether this line ran in a step that fired `fired`, and took a process from `was` to `role`.
    pub fn ran(&self, fired: &Rule, was: Role, role: Role) -> bool {
        match self {
            Self::Start(_) => fired.starts,
            Self::Win(_) => role == Role::Leader && (was != Role::Leader || fired.starts),
            Self::Rule(rule, _) => *rule == fired,
        }
    }
}

impl KindSpec {
    pub const fn translated(kind: Kind, name: &'static str) -> Self {
        Self { kind, label: Label::translated(name) }
    }
}

impl TimerSpec {
    pub fn is_too_short(&self) -> bool {
        self.length.min() <= self.must_exceed
    }
}

impl Audience {
    pub fn size(self, winner: Rank, process_count: u16) -> u16 {
        match self {
            Self::Everyone => process_count - 1,
            Self::Weaker => winner,
            Self::Neighbour => 1,
        }
    }
}

impl Spec {
    pub fn kind_named(&self, name: &str) -> Option<Kind> {
        self.kinds.iter().find(|spec| spec.label.name == name).map(|spec| spec.kind)
    }

    pub fn kind(&self, kind: Kind) -> &Label {
        &self
            .kinds
            .iter()
            .find(|spec| spec.kind == kind)
            .expect("an algorithm lists the kinds it sends")
            .label
    }

    pub fn timer(&self, id: TimerId) -> &TimerSpec {
        self.timers.iter().find(|timer| timer.id == id).expect("an algorithm lists the timers it sets")
    }

    /// The busy roles, and then the three that every algorithm has.
    pub fn roles(&self) -> impl Iterator<Item = Role> {
        (0..self.busy_roles.len() as u8).map(Role::Busy).chain([Role::Leader, Role::Follower, Role::Down])
    }

    pub fn role(&self, role: Role) -> &Label {
        match role {
            Role::Down => const { &Label::translated("down") },
            Role::Follower => const { &Label::translated("follower") },
            Role::Leader => const { &Label::translated("leader") },
            Role::Busy(index) => &self.busy_roles[usize::from(index)],
        }
    }
}
