//! The limits of `docs/scenario.md`.

use super::{Id, Ms};

pub const PROCESSES: u32 = 2_048;
pub const ID: Id = 999_999;
pub const TEXT_BYTES: usize = 4 << 20;
/// Each of `events`, `messages` and `links`.
pub const LIST_ENTRIES: usize = 20_000;
pub const DURATION_MS: Ms = 3_600_000;
pub const TIME_MS: Ms = crate::time::END_OF_TIME;
pub const IN_FLIGHT: usize = 8_000_000;
pub const EVENTS: u32 = 200_000_000;
