//! Simulated time.

use crate::names::format_type;

/// Whole simulated milliseconds.
pub type Ms = u32;

/// No run goes on for longer: 7 days.
pub const END_OF_TIME: Ms = 7 * 24 * 3_600_000;

format_type! {
    /// A number, or an inclusive `[min, max]` drawn uniformly.
    #[derive(Copy, Eq, Hash, serde::Deserialize)]
    #[serde(untagged)]
    pub enum Span {
        Fixed(Ms),
        Range([Ms; 2]),
    }
}

impl Span {
    pub fn new(min: Ms, max: Ms) -> Self {
        if min == max { Self::Fixed(min) } else { Self::Range([min, max]) }
    }

    pub fn min(self) -> Ms {
        let (Self::Fixed(min) | Self::Range([min, _])) = self;
        min
    }

    pub fn max(self) -> Ms {
        let (Self::Fixed(max) | Self::Range([_, max])) = self;
        max
    }

    pub fn is_fixed(self) -> bool {
        self.min() == self.max()
    }
}

impl std::fmt::Display for Span {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.is_fixed() {
            write!(out, "{}", self.min())
        } else {
            write!(out, "{}–{}", self.min(), self.max())
        }
    }
}
