//! SplitMix64. Saved links replay through these exact numbers, so they are written here and not
//! taken from a crate whose ranges and shuffles may change.

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The draw number `key` of the stream `stream`, with no state between draws.
pub fn draw(stream: u64, key: u64) -> u64 {
    let mut bits = stream.wrapping_add(key.wrapping_add(1).wrapping_mul(GOLDEN));
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Maps the low half of a draw onto `min..=max`.
pub fn between(bits: u64, min: u32, max: u32) -> u32 {
    min + (((bits & 0xffff_ffff) * (u64::from(max - min) + 1)) >> 32) as u32
}

#[derive(Clone, Debug)]
pub struct Random {
    stream: u64,
    drawn: u64,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { stream: draw(0, seed), drawn: 0 }
    }

    pub fn between(&mut self, min: u32, max: u32) -> u32 {
        self.drawn += 1;
        between(draw(self.stream, self.drawn), min, max)
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.between(1, odds) == 1
    }

    /// One of `items`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.between(0, items.len() as u32 - 1) as usize]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.between(0, last as u32) as usize);
        }
    }
}
