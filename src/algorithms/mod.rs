//! The built-in algorithms: a folder and a line of `BUILT_IN` for each. The folders are private, so
//! the rest of the program can know an algorithm only by its `Definition` and its `Spec`.

mod bully;
mod chang_roberts;
mod ring;

mod common;
mod detector;
mod handle;
pub mod timeouts;

pub use handle::{Algorithm, Variant};

/// The first is the default.
static BUILT_IN: &[Algorithm] = &[
    Algorithm::new(&bully::DEFINITION),
    Algorithm::new(&ring::DEFINITION),
    Algorithm::new(&chang_roberts::DEFINITION),
];
