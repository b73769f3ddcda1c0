//! Running totals of roles and beliefs, so that judging a property after every event costs nothing.

use super::{Counts, News};
use crate::protocol::{Belief, Rank, Role};
use crate::scenario::Ms;

#[derive(Clone, Default)]
pub(super) struct Census {
    /// By rank: how many live processes name it.
    votes: Box<[u16]>,
    /// How many processes are named by anyone.
    named: i32,
    voters: i32,
    /// The sum of the ranks named, which tells the rank when all name the same one.
    vote_sum: i32,
    pub live: i32,
    pub leaders: i32,
    pub busy: i32,
    /// Whether the next event can bring news: a belief has changed, or the last message may land.
    is_unsure: bool,
    /// The last change of any role or belief.
    pub changed_at: Ms,
    pub most_leaders: i32,
    last_unanimous: Option<Rank>,
    pub has_rivals: bool,
    pub first_rivals_at: Option<Ms>,
    pub disagrees: bool,
    pub first_disagreement_at: Option<Ms>,
}

impl Census {
    pub fn new(count: usize) -> Self {
        Self { votes: vec![0; count].into(), ..Self::default() }
    }

    #[inline(never)]
    pub fn update(&mut self, before: Belief, after: Belief, now: Ms) {
        self.count(before, -1);
        self.count(after, 1);
        (self.is_unsure, self.changed_at) = (true, now);
    }

    #[inline(always)]
    fn count(&mut self, (role, leader): Belief, sign: i32) {
        self.live += sign * i32::from(role != Role::Down);
        self.leaders += sign * i32::from(role == Role::Leader);
        self.busy += sign * i32::from(role.is_busy());
        if let Some(leader) = leader {
            let votes = &mut self.votes[usize::from(leader)];
            self.named -= i32::from(*votes > 0);
            *votes = votes.wrapping_add_signed(sign as i16);
            self.named += i32::from(*votes > 0);
            self.voters += sign;
            self.vote_sum += sign * i32::from(leader);
        }
    }

    /// The process that every live one names. It may be down.
    pub fn unanimous(&self) -> Option<Rank> {
        (self.named == 1 && self.voters == self.live).then(|| (self.vote_sum / self.voters) as Rank)
    }

    /// Called after every event.
    #[inline(always)]
    pub fn judge(&mut self, now: Ms, counts: &Counts) -> News {
        if self.is_unsure { self.judge_anew(now, counts) } else { News::NONE }
    }

    #[inline(never)]
    fn judge_anew(&mut self, now: Ms, counts: &Counts) -> News {
        self.is_unsure = self.busy == 0 && self.named > 1;
        self.most_leaders = self.most_leaders.max(self.leaders);
        let has_rivals = self.leaders > 1;
        let disagrees = self.is_unsure && counts.election_in_flight() == 0;
        let unanimous = self.unanimous();
        let news = News::new(
            unanimous.is_some() && unanimous != self.last_unanimous,
            has_rivals && !self.has_rivals,
            disagrees && !self.disagrees,
        );
        (self.last_unanimous, self.has_rivals, self.disagrees) = (unanimous, has_rivals, disagrees);
        self.first_rivals_at = self.first_rivals_at.or(has_rivals.then_some(now));
        self.first_disagreement_at = self.first_disagreement_at.or(disagrees.then_some(now));
        news
    }
}
