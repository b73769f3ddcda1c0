//! What one process does with one input. Nothing here knows the time, draws a number or can see
//! another process, and the simulator, the checker and the page all run this same code.

mod bully;
mod chang_roberts;
pub mod cost;
mod detector;
mod hops;
mod options;
mod ring;
mod rule;
mod token;

use std::ops::Range;

pub use hops::{Hops, MOST_AWAITED};
pub use options::{Algorithm, AnnounceTo, Detector, LowerCoordinator, Preset, Rules};
pub use rule::{Line, Rule};
pub use token::{Ring, Token};

use crate::names::named;

/// A process's place among the ids in ascending order, so a higher rank is stronger.
pub type Rank = u16;

named! {
    #[derive(Default)]
    pub enum Kind {
        #[default]
        Election = "election",
        Ok = "ok",
        Coordinator = "coordinator",
        Heartbeat = "heartbeat",
        Ping = "ping",
        Pong = "pong",
        Ack = "ack",
    }
}

impl Kind {
    pub const COUNT: usize = 7;

    /// Failure detection, which goes on for ever.
    #[inline(always)]
    pub fn is_detection(self) -> bool {
        matches!(self, Self::Heartbeat | Self::Ping | Self::Pong)
    }

    /// The kinds that `agreement` waits for and that textbooks count.
    #[inline(always)]
    pub fn is_election(self) -> bool {
        matches!(self, Self::Election | Self::Ok | Self::Coordinator)
    }

    pub fn is_reply(self) -> bool {
        matches!(self, Self::Ok | Self::Pong | Self::Ack)
    }
}

named! {
    #[derive(Default)]
    pub enum Role {
        #[default]
        Down = "down",
        Follower = "follower",
        Electing = "electing",
        Waiting = "waiting",
        Leader = "leader",
    }
}

impl Role {
    pub fn is_busy(self) -> bool {
        matches!(self, Self::Electing | Self::Waiting)
    }
}

named! {
    pub enum Timeout {
        Answer = "answer",
        Coordinator = "coordinator",
        Period = "period",
        Silence = "silence",
        /// `coordinator` once for each process: time for a message to go round a ring.
        Lap = "lap",
    }
}

/// A role, and the leader that goes with it.
pub type Belief = (Role, Option<Rank>);

/// All that a process remembers. The default is what a crash leaves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub role: Role,
    pub leader: Option<Rank>,
    pub awaits_pong: bool,
    pub unacknowledged: Hops,
}

#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    /// Time 0, with the leader that everyone begins with.
    Boot(Option<Rank>),
    Recover,
    Notice,
    Timer,
    Message {
        kind: Kind,
        from: Rank,
    },
    /// A message that carries ids round a ring.
    Token {
        kind: Kind,
        from: Rank,
        token: &'a Token,
    },
}

/// All that a process can do to the world.
pub trait Effects {
    fn send(&mut self, kind: Kind, to: Rank);
    fn pass(&mut self, kind: Kind, to: Rank, token: Token);
    /// Replaces the process's one timer; `None` clears it.
    fn arm(&mut self, timeout: Option<Timeout>);
    /// Tells whoever watches the run, and no other process.
    fn note_change(&mut self, _before: Belief, _after: Belief) {}

    #[inline(always)]
    fn send_to_all(&mut self, kind: Kind, group: Range<Rank>) {
        for to in group {
            self.send(kind, to);
        }
    }
}

/// What every process knows from the start.
#[derive(Clone, Debug)]
pub struct Protocol {
    pub algorithm: Algorithm,
    pub rules: Rules,
    pub detector: Detector,
    pub ring: Ring,
}

impl Protocol {
    /// Gives one input to the live process `me`, and returns the rule that fired.
    #[inline(always)]
    pub fn step(&self, me: Rank, state: &mut State, input: Input, effects: &mut impl Effects) -> Rule {
        let mut process = Process { protocol: self, me, state, effects };
        match self.algorithm {
            Algorithm::Bully => bully::step(&mut process, input),
            Algorithm::Ring => ring::step(&mut process, input),
            Algorithm::ChangRoberts => chang_roberts::step(&mut process, input),
        }
    }

    /// The kinds of message that can occur, in the legend's order.
    pub fn kinds(&self) -> Vec<Kind> {
        let own: &[Kind] = match self.algorithm {
            Algorithm::Bully => &[Kind::Election, Kind::Ok, Kind::Coordinator],
            Algorithm::Ring => &[Kind::Election, Kind::Coordinator, Kind::Ack],
            Algorithm::ChangRoberts => &[Kind::Election, Kind::Coordinator],
        };
        [own, self.detector.kinds()].concat()
    }

    /// The timeouts whose length can matter.
    pub fn timeouts(&self) -> Vec<Timeout> {
        let own: &[Timeout] = match self.algorithm {
            Algorithm::Bully if !self.rules.retry => &[Timeout::Answer],
            Algorithm::Bully | Algorithm::Ring => &[Timeout::Answer, Timeout::Coordinator],
            Algorithm::ChangRoberts => &[],
        };
        [own, self.detector.timeouts()].concat()
    }

    /// How many COORDINATORs `winner` itself sends.
    pub fn announcements(&self, winner: Rank) -> u16 {
        match (self.algorithm, self.rules.announce_to) {
            (Algorithm::Bully, AnnounceTo::All) => self.ring.size() - 1,
            (Algorithm::Bully, AnnounceTo::Lower) => winner,
            _ => 1,
        }
    }
}

/// One process during one step.
struct Process<'a, E> {
    protocol: &'a Protocol,
    me: Rank,
    state: &'a mut State,
    effects: &'a mut E,
}

impl<E: Effects> Process<'_, E> {
    #[inline(always)]
    fn take_role(&mut self, role: Role, leader: Option<Rank>) {
        let before = (self.state.role, self.state.leader);
        (self.state.role, self.state.leader, self.state.awaits_pong) = (role, leader, false);
        // Spelt out: a build for size would call the comparison of tuples.
        if role != before.0 || leader.unwrap_or(Rank::MAX) != before.1.unwrap_or(Rank::MAX) {
            self.effects.note_change(before, (role, leader));
        }
    }

    /// Follows `leader`, or leads if that is this process.
    #[inline(always)]
    fn accept(&mut self, leader: Option<Rank>) {
        self.take_role(if leader == Some(self.me) { Role::Leader } else { Role::Follower }, leader);
    }
}
