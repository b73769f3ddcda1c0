//! The rules of `docs/model.md`.

use super::spec::*;
use super::{RingElection, State, Token};
use crate::algorithms::common::*;
use crate::algorithms::detector::{self, Watch};
use crate::algorithms::timeouts::{ANSWER, LAP};
use crate::protocol::{self, Input, Kind, Rule};

type Process<'a> = protocol::Process<'a, State, Option<Token>>;

impl RingElection {
    pub(super) fn apply_rules(&self, p: &mut Process, input: Input<&Option<Token>>) -> &'static Rule {
        match input {
            Input::Message { kind: ACK, from, payload: Some(receipt) } => {
                if !p.state.unacknowledged.acknowledge(from, receipt) {
                    return IGNORE_ACK;
                }
                self.rearm(p);
                ACKNOWLEDGED
            }
            Input::Message { kind, from, payload: Some(token) } => {
                p.send_with(ACK, from, Some(token.receipt()));
                if kind == ELECTION { self.collect(p, token) } else { self.learn(p, token) }
            }
            Input::Timer(_) if !p.state.unacknowledged.is_empty() => self.step_over(p),
            Input::Timer(_) if p.role() == ELECTING => self.start(p, RETRY),
            Input::Notice if p.role() == ELECTING => IGNORE_NOTICE,
            Input::Notice => self.start(p, NOTICE),
            Input::Recover => self.start(p, RECOVER),
            Input::Boot => {
                detector::watch(self.detector, p);
                BOOT
            }
            Input::Timer(_) | Input::Message { .. } => {
                let rule = detector::step(self.detector, p, input);
                if rule.starts { self.start(p, rule) } else { rule }
            }
        }
    }

    fn start(&self, p: &mut Process, rule: &'static Rule) -> &'static Rule {
        p.take_part(ELECTING);
        self.pass_on(p, ELECTION, Token::list_of(p.me));
        rule
    }

    fn collect(&self, p: &mut Process, list: &Token) -> &'static Rule {
        if let Some(longer) = list.adding(p.me, &self.ring) {
            p.take_part(ELECTING);
            self.pass_on(p, ELECTION, longer);
            return COLLECT;
        }
        p.accept(Some(list.named));
        self.pass_on(p, COORDINATOR, Token::naming(list.named, p.me));
        LIST_BACK
    }

    fn learn(&self, p: &mut Process, news: &Token) -> &'static Rule {
        if news.origin == p.me {
            return LAP_DONE;
        }
        // A list made before a stronger process came back must not outlive the newer one.
        if news.named < p.me || Some(news.named) < p.leader() {
            return self.start(p, DISPUTE);
        }
        p.accept(Some(news.named));
        self.pass_on(p, COORDINATOR, news.clone());
        RELAY
    }

    fn pass_on(&self, p: &mut Process, kind: Kind, token: Token) {
        let to = self.ring.next(p.me);
        p.send_with(kind, to, Some(token.clone()));
        p.state.unacknowledged.add(kind, to, token);
        p.state.watch = Watch::default();
        self.rearm(p);
    }

    fn step_over(&self, p: &mut Process) -> &'static Rule {
        let mut rule = END_LAP;
        let mut hops = std::mem::take(&mut p.state.unacknowledged);
        hops.time_out(|hop| {
            let is_lap_over = hop.kind == COORDINATOR && hop.to == hop.token.origin;
            if !is_lap_over {
                hop.to = self.ring.next(hop.to);
                p.send_with(hop.kind, hop.to, Some(hop.token.clone()));
                rule = STEP_OVER;
            }
            !is_lap_over
        });
        p.state.unacknowledged = hops;
        self.rearm(p);
        rule
    }

    /// Times only the most urgent wait: an ACK, then the result, then the detector.
    fn rearm(&self, p: &mut Process) {
        if !p.state.unacknowledged.is_empty() {
            if p.state.unacknowledged.start_timing() {
                p.wait_only_for(Some(ANSWER));
            }
        } else if p.role() == ELECTING {
            p.wait_only_for(Some(LAP));
        } else {
            detector::watch(self.detector, p);
        }
    }
}
