//! Running totals of roles and beliefs, so that judging a property after every event costs nothing.

use super::News;
use super::meaning::Standing;
use crate::protocol::{Belief, Rank, Role};
use crate::scenario::Ms;

#[derive(Clone, Default)]
pub(super) struct Census {
    pub standing: Standing,
    /// By rank: how many live processes name it.
    votes: Vec<u16>,
    /// How many processes are named by anyone.
    named: i16,
    voters: i16,
    /// The sum of the ranks named, which tells the rank when all name the same one.
    vote_sum: i32,
    live: i16,
    /// Whether the next event can bring news: a belief has changed, or the last message may land.
    is_unsure: bool,
    /// The last change of any role or belief.
    pub changed_at: Ms,
    pub most_leaders: u16,
    last_unanimous: Option<Rank>,
    pub has_rivals: bool,
    pub first_rivals_at: Option<Ms>,
    pub disagrees: bool,
    pub first_disagreement_at: Option<Ms>,
}

impl Census {
    pub fn new(count: usize) -> Self {
        Self { votes: vec![0; count], ..Self::default() }
    }

    pub fn update(&mut self, before: Belief, after: Belief, now: Ms) {
        self.count(before, -1);
        self.count(after, 1);
        (self.standing.is_divided, self.is_unsure, self.changed_at) = (self.named > 1, true, now);
    }

    fn count(&mut self, Belief { role, leader }: Belief, sign: i16) {
        let Standing { leaders, busy, .. } = &mut self.standing;
        *leaders = leaders.wrapping_add_signed(sign * i16::from(role == Role::Leader));
        *busy = busy.wrapping_add_signed(sign * i16::from(role.is_busy()));
        self.live += sign * i16::from(role != Role::Down);
        if let Some(leader) = leader {
            let votes = &mut self.votes[usize::from(leader)];
            self.named -= i16::from(*votes > 0);
            *votes = votes.wrapping_add_signed(sign);
            self.named += i16::from(*votes > 0);
            self.voters += sign;
            self.vote_sum += i32::from(sign) * i32::from(leader);
        }
    }

    /// The process that every live one names. It may be down.
    pub fn unanimous(&self) -> Option<Rank> {
        (self.named == 1 && self.voters == self.live)
            .then(|| (self.vote_sum / i32::from(self.voters)) as Rank)
    }

    pub fn may_have_news(&self) -> bool {
        self.is_unsure
    }

    /// `is_quiet`: whether no message of an election is in flight.
    pub fn judge(&mut self, now: Ms, is_quiet: bool) -> News {
        self.is_unsure = self.standing.breaks_agreement(|| true);
        self.most_leaders = self.most_leaders.max(self.standing.leaders);
        let has_rivals = self.standing.breaks_one_leader();
        let disagrees = self.standing.breaks_agreement(|| is_quiet);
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
