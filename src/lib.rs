//! Bully Lab: a simulator for teaching leader election. `docs/architecture.md` is the map.

pub mod names;
pub mod phrase;
pub mod random;
pub mod time;

pub mod algorithms;
pub mod figure;
pub mod job;
pub mod player;
pub mod protocol;
pub mod scenario;
pub mod sim;
pub mod study;
pub mod text;

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
