//! What is built on runs: facts about one, and searches, sweeps and exercises over many.

pub mod check;
pub mod exercise;
pub mod fact;
pub mod formula;
pub mod sweep;

crate::names::named! {
    /// The work that the page gives to its worker.
    pub enum Job {
        Check = "check",
        Sweep = "sweep",
        Export = "export",
        Bank = "bank",
    }
}
