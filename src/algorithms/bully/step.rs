//! The table in `docs/model.md`, one arm for each cell.

use super::Bully;
use super::spec::*;
use crate::algorithms::common::*;
use crate::algorithms::detector::{self, Watch};
use crate::algorithms::timeouts;
use crate::protocol::Role::Follower;
use crate::protocol::{self, Input, Rank, Rule};

type Process<'a> = protocol::Process<'a, Watch, ()>;

impl Bully {
    /// Inlined into the loop that delivers a storm, which makes `run()` a sixth faster in wasm.
    #[inline(always)]
    pub(super) fn apply_rules(&self, p: &mut Process, input: Input<&()>) -> &'static Rule {
        match (input, p.role()) {
            (Input::Message { kind: ELECTION, from, .. }, ELECTING | WAITING) => {
                p.send(OK, from);
                ANSWER
            }
            (Input::Message { kind: ELECTION, from, .. }, _) => {
                p.send(OK, from);
                self.start(p, None);
                ANSWER_AND_START
            }

            (Input::Message { kind: OK, .. }, ELECTING) => {
                p.take_part(WAITING);
                p.wait_only_for(self.retries.then_some(timeouts::RESULT));
                YIELD
            }
            (Input::Message { kind: OK, .. }, _) => IGNORE_OK,

            (Input::Message { kind: COORDINATOR, from, .. }, _) if from > p.me || self.accepts_lower => {
                p.accept(Some(from));
                detector::watch(self.detector, p);
                if from > p.me { FOLLOW } else { FOLLOW_LOWER }
            }
            (Input::Message { kind: COORDINATOR, .. }, ELECTING | WAITING) => IGNORE_LOWER,
            (Input::Message { kind: COORDINATOR, .. }, _) => {
                self.start(p, None);
                CHALLENGE
            }

            (Input::Timer(_), ELECTING) => {
                self.win(p);
                WIN
            }
            (Input::Timer(_), WAITING) => {
                self.start(p, None);
                RETRY
            }

            (Input::Notice, Follower) => {
                self.start(p, p.leader());
                NOTICE
            }
            (Input::Notice, _) => IGNORE_NOTICE,

            (Input::Recover, _) => {
                self.start(p, None);
                RECOVER
            }
            (Input::Boot, _) => {
                detector::watch(self.detector, p);
                BOOT
            }

            (Input::Message { .. } | Input::Timer(_), _) => {
                let rule = detector::step(self.detector, p, input);
                if rule.starts {
                    self.start(p, p.leader());
                }
                rule
            }
        }
    }

    /// Asks every stronger process. The strongest waits too, which keeps an election at N² messages.
    fn start(&self, p: &mut Process, suspect: Option<Rank>) {
        let left_out = suspect.filter(|&suspect| self.skips_suspect && suspect > p.me).unwrap_or(self.count);
        let groups = [p.me + 1..left_out, left_out + 1..self.count];
        if self.announces_at_once && groups.iter().all(|group| group.is_empty()) {
            return self.win(p);
        }
        p.take_part(ELECTING);
        *p.state = Watch::default();
        for group in groups {
            p.send_to_all(ELECTION, group);
        }
        p.wait_only_for(Some(timeouts::ANSWER));
    }

    fn win(&self, p: &mut Process) {
        p.accept(Some(p.me));
        p.send_to_all(COORDINATOR, 0..p.me);
        if !self.announces_only_to_lower {
            p.send_to_all(COORDINATOR, p.me + 1..self.count);
        }
        detector::watch(self.detector, p);
    }
}
