//! What is built on runs: facts about one, and searches, sweeps and exercises over many.

pub mod check;
pub mod exercise;
pub mod fact;
pub mod formula;
pub mod sweep;
