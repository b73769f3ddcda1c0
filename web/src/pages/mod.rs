//! The pages other than the simulator.

pub mod check;
pub mod experiments;
pub mod lessons;
pub mod practice;
mod results;
