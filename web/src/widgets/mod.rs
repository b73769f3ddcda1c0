//! Controls and small pieces that several views use. Each keeps its element from one render to the next.

pub mod button;
pub mod choice;
pub mod field;
pub mod runner;
pub mod text;
