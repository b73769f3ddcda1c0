//! The rules that can fire, and the pseudocode that lists them.

use super::{Algorithm, AnnounceTo, Detector, LowerCoordinator, Protocol, Role};
use crate::names::{Named, named};
use crate::phrase::{Phrase, phrase};

named! {
    pub enum Rule {
        Boot = "boot",
        Notice = "notice",
        IgnoreNotice = "ignore-notice",
        Recover = "recover",
        Retry = "retry",

        AnswerAndStart = "answer-and-start",
        Answer = "answer",
        Yield = "yield",
        IgnoreOk = "ignore-ok",
        Follow = "follow",
        FollowLower = "follow-lower",
        Challenge = "challenge",
        IgnoreLower = "ignore-lower",
        Win = "win",

        Beat = "beat",
        HearLeader = "hear-leader",
        HearStronger = "hear-stronger",
        Silence = "silence",
        NoLeader = "no-leader",
        Ping = "ping",
        Pong = "pong",
        HearPong = "hear-pong",
        NoPong = "no-pong",
        IgnoreDetection = "ignore-detection",

        Forward = "forward",
        Replace = "replace",
        Swallow = "swallow",
        OwnIdBack = "own-id-back",
        Relay = "relay",
        LapDone = "lap-done",

        Collect = "collect",
        ListBack = "list-back",
        Dispute = "dispute",
        Acknowledged = "acknowledged",
        IgnoreAck = "ignore-ack",
        StepOver = "step-over",
        EndLap = "end-lap",
    }
}

impl Rule {
    /// Housekeeping, which the narration and "next moment" pass over.
    pub fn is_routine(self) -> bool {
        use Rule::*;
        matches!(
            self,
            Beat | HearLeader | Ping | Pong | HearPong | IgnoreDetection | Acknowledged | IgnoreAck
        )
    }

    /// Whether it runs Start.
    pub fn starts(self) -> bool {
        use Rule::*;
        matches!(
            self,
            Notice | Recover | Retry | AnswerAndStart | Challenge | Silence | NoLeader | NoPong | Dispute
        )
    }
}

/// One line of pseudocode: a rule, or a procedure that rules call.
#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    Start(Phrase),
    Win(Phrase),
    Rule(Rule, Phrase),
}

impl Line {
    pub fn text(&self) -> &Phrase {
        let (Self::Start(text) | Self::Win(text) | Self::Rule(_, text)) = self;
        text
    }

    /// Whether this line ran in a step that fired `fired` and ended in `role`.
    pub fn ran(&self, fired: Rule, role: Role) -> bool {
        match self {
            Self::Start(_) => fired.starts(),
            Self::Win(_) => role == Role::Leader && (fired == Rule::Win || fired.starts()),
            Self::Rule(rule, _) => *rule == fired,
        }
    }
}

impl Protocol {
    /// The rules in force, and no others.
    pub fn pseudocode(&self) -> Vec<Line> {
        use Rule::*;
        let (mut lines, own): (_, &[Rule]) = match self.algorithm {
            Algorithm::Bully => (self.bully_pseudocode(), &[]),
            Algorithm::Ring => (
                vec![Line::Start(phrase!("code.start.ring"))],
                &[
                    Collect,
                    ListBack,
                    Relay,
                    Dispute,
                    LapDone,
                    Acknowledged,
                    IgnoreAck,
                    StepOver,
                    EndLap,
                    Retry,
                ],
            ),
            Algorithm::ChangRoberts => (
                vec![Line::Start(phrase!("code.start.chang-roberts"))],
                &[Forward, Replace, Swallow, OwnIdBack, Relay, LapDone],
            ),
        };
        let detection: &[Rule] = match self.detector {
            Detector::Heartbeat => &[Beat, HearLeader, HearStronger, Silence, NoLeader, IgnoreDetection],
            Detector::Ping => &[Ping, Pong, HearPong, NoPong, NoLeader, IgnoreDetection],
            Detector::Manual => &[],
        };
        lines.extend([own, &[Notice, IgnoreNotice, Recover], detection].concat().into_iter().map(line));
        lines
    }

    fn bully_pseudocode(&self) -> Vec<Line> {
        use Rule::*;
        let rules = self.rules;
        let asked = phrase!(if rules.skip_suspect { "code.ask.unsuspected" } else { "code.ask.all" });
        let start = if rules.announce_at_once { "code.start.at-once" } else { "code.start.bully" };
        let win = if rules.announce_to == AnnounceTo::All { "code.win.all" } else { "code.win.lower" };
        let mut lines = vec![Line::Start(phrase!(start, asked)), Line::Win(phrase!(win))];
        lines.extend([AnswerAndStart, Answer].map(line));
        lines.push(if rules.retry { line(Yield) } else { Line::Rule(Yield, phrase!("code.yield.for-ever")) });
        lines.extend([IgnoreOk, Win].map(line));
        lines.extend(rules.retry.then(|| line(Retry)));
        lines.push(line(Follow));
        match rules.lower_coordinator {
            LowerCoordinator::Accept => lines.push(line(FollowLower)),
            LowerCoordinator::Challenge => lines.extend([Challenge, IgnoreLower].map(line)),
        }
        lines
    }
}

fn line(rule: Rule) -> Line {
    Line::Rule(rule, Phrase::in_group("rule", rule.name()))
}
