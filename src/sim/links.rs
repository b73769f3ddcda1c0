//! Which links work.

use std::collections::BTreeSet;

use super::Fault;
use crate::protocol::Rank;
use crate::scenario::Action;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Links {
    /// Each process's group, numbered from 0; empty without a partition.
    groups: Vec<u16>,
    cuts: BTreeSet<(Rank, Rank)>,
}

impl Links {
    pub fn blocks(&self, from: Rank, to: Rank) -> bool {
        !self.is_whole() && (self.group(from) != self.group(to) || self.cuts.contains(&(from, to)))
    }

    pub fn is_whole(&self) -> bool {
        self.groups.is_empty() && self.cuts.is_empty()
    }

    pub fn group(&self, rank: Rank) -> Option<u16> {
        self.groups.get(usize::from(rank)).copied()
    }

    pub fn group_count(&self) -> u16 {
        self.groups.iter().max().map_or(1, |last| last + 1)
    }

    /// Each is one direction: the sender, and then the receiver.
    pub fn cuts(&self) -> impl Iterator<Item = (Rank, Rank)> {
        self.cuts.iter().copied()
    }

    /// Faults that are not about links change nothing.
    pub fn apply(&mut self, fault: &Fault, process_count: usize) {
        match fault.action {
            Action::Heal => *self = Self::default(),
            Action::Cut => _ = self.cuts.insert((fault.process, fault.other)),
            Action::Partition => {
                let named = fault.groups.iter().filter(|group| !group.is_empty());
                self.groups = vec![named.clone().count() as u16; process_count];
                for (number, group) in (0..).zip(named) {
                    group.iter().for_each(|&rank| self.groups[usize::from(rank)] = number);
                }
                if self.group_count() == 1 {
                    self.groups.clear();
                }
            }
            _ => {}
        }
    }

    pub(super) fn bytes(&self) -> usize {
        2 * self.groups.len() + 8 * self.cuts.len()
    }
}
