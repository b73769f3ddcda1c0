//! Everything that a learner reads: translations, narration and lessons.

pub mod describe;
mod language;
pub mod lesson;
pub mod narration;

pub use language::Lang;
