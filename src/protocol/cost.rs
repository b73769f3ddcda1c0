//! The textbook's message counts, and the elections that they are about.

use serde::{Deserialize, Serialize};

use super::{Kind, Rank};
use crate::phrase::Phrase;

/// One undisturbed election: reliable links, timeouts long enough, and no fault once it has begun.
pub struct Election {
    /// Ascending.
    pub down: Vec<Rank>,
    /// The processes that start together, ascending.
    pub starters: Vec<Rank>,
    /// Whom the starters followed.
    pub leader: Option<Rank>,
    pub has_fixed_latency: bool,
    /// Whether the mean over all orders of the ring is wanted, and not this order's count.
    pub is_averaged: bool,
}

/// An expression in N, and its value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub text: String,
    pub value: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    pub terms: Vec<(Kind, Term)>,
    /// Their sum, as a textbook would write it.
    pub total: String,
    /// What a letter other than N stands for.
    pub legend: Option<Phrase>,
    /// Whether it is a mean over many runs, which no single one need equal.
    pub is_mean: bool,
}

impl Formula {
    pub fn new<const COUNT: usize>(terms: [(Kind, &str, f64); COUNT]) -> Self {
        let written: Vec<&str> = terms.iter().map(|term| term.1).filter(|&text| text != "0").collect();
        let terms = terms.map(|(kind, text, value)| (kind, Term { text: text.into(), value }));
        Self { terms: terms.into(), total: written.join(" + "), legend: None, is_mean: false }
    }

    pub fn adding_up_to(self, total: &str) -> Self {
        Self { total: total.into(), ..self }
    }

    pub fn with_legend(self, legend: Phrase) -> Self {
        Self { legend: Some(legend), ..self }
    }

    pub fn term(&self, kind: Kind) -> Option<&Term> {
        self.terms.iter().find(|(own, _)| *own == kind).map(|(_, term)| term)
    }

    pub fn sum(&self) -> Term {
        Term { text: self.total.clone(), value: self.terms.iter().map(|(_, term)| term.value).sum() }
    }
}
