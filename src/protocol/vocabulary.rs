//! The kinds of message, roles, timers and rules that an algorithm declares.

use std::borrow::Cow;

use crate::phrase::Phrase;

/// A process's place among the ids in ascending order, so a higher rank is stronger.
pub type Rank = u16;

/// What something is called in files, and what a reader sees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub name: Cow<'static, str>,
    /// `None`: the catalogues have it, under its name.
    pub text: Option<Cow<'static, str>>,
}

impl Label {
    pub const fn translated(name: &'static str) -> Self {
        Self { name: Cow::Borrowed(name), text: None }
    }

    pub const fn worded(name: &'static str, text: &'static str) -> Self {
        Self { name: Cow::Borrowed(name), text: Some(Cow::Borrowed(text)) }
    }

    pub fn phrase(&self, group: &str) -> Phrase {
        self.text.as_deref().map_or_else(|| Phrase::in_group(group, &self.name), Phrase::text)
    }
}

/// What a kind of message is for. It decides how the kind is counted and drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    Request,
    Answer,
    Announcement,
    /// Confirms that a message arrived.
    Receipt,
    /// A sign of life that nobody asked for.
    Pulse,
    /// Asks for a sign of life.
    Probe,
    Echo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kind {
    /// Unique in its algorithm. It feeds the random draws, so it can never change.
    pub number: u8,
    pub class: Class,
}

impl Kind {
    pub const MOST: usize = 32;

    pub const fn new(number: u8, class: Class) -> Self {
        assert!((number as usize) < Self::MOST);
        Self { number, class }
    }

    /// Failure detection, which goes on for ever.
    pub fn is_detection(self) -> bool {
        matches!(self.class, Class::Pulse | Class::Probe | Class::Echo)
    }

    /// The kinds that `agreement` waits for and that textbooks count.
    pub fn is_election(self) -> bool {
        matches!(self.class, Class::Request | Class::Answer | Class::Announcement)
    }

    pub fn is_reply(self) -> bool {
        matches!(self.class, Class::Answer | Class::Receipt | Class::Echo)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Role {
    #[default]
    Down,
    Follower,
    Leader,
    /// Taking part in an election, in the role with this index in `Spec::busy_roles`.
    Busy(u8),
}

impl Role {
    pub fn is_busy(self) -> bool {
        matches!(self, Self::Busy(_))
    }
}

/// The default is that of a process that is down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Belief {
    pub role: Role,
    pub leader: Option<Rank>,
}

/// Unique in its algorithm. It feeds the random draws, so it can never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimerId(pub u8);

/// One way in which a step can go. It drives the pseudocode and the narration.
#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    pub name: &'static str,
    /// `None`: the catalogues have it, under its name.
    text: Option<&'static str>,
    /// Housekeeping, which the narration and "next moment" pass over.
    pub is_routine: bool,
    /// Whether it starts an election.
    pub starts: bool,
    /// Whether an exercise may ask about it. No two such rules of one algorithm may read alike.
    pub is_askable: bool,
}

impl Rule {
    pub const fn new(name: &'static str) -> Self {
        Self { name, text: None, is_routine: false, starts: false, is_askable: false }
    }

    pub const fn worded(self, text: &'static str) -> Self {
        Self { text: Some(text), ..self }
    }

    pub const fn routine(self) -> Self {
        Self { is_routine: true, ..self }
    }

    pub const fn starting(self) -> Self {
        Self { starts: true, ..self }
    }

    pub const fn askable(self) -> Self {
        Self { is_askable: true, ..self }
    }

    pub fn phrase(&self, group: &str) -> Phrase {
        self.text.map_or_else(|| Phrase::in_group(group, self.name), Phrase::text)
    }
}
