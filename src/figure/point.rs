//! Places and directions in pixels, with y pointing down.

use std::f32::consts::TAU;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

pub const fn at(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Add for Point {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        at(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        at(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        at(self.x * factor, self.y * factor)
    }
}

/// A Taylor series. It gives the same bits natively and in wasm, so the page and the command export the
/// same bytes, and `libm`'s handling of huge angles would add 2 KB to the download.
fn sine(turns: f32) -> f32 {
    let near = turns - turns.round();
    let angle = TAU * if near.abs() > 0.25 { 0.5f32.copysign(near) - near } else { near };
    angle
        * [110.0, 72.0, 42.0, 20.0, 6.0].iter().fold(1.0, |sum, divisor| 1.0 - sum * angle * angle / divisor)
}

impl Point {
    /// The direction `share` of a turn clockwise from straight up.
    pub fn clock(share: f32) -> Self {
        at(sine(share), -sine(share + 0.25))
    }

    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub fn unit(self) -> Self {
        if self.length() < 1e-3 { at(1.0, 0.0) } else { self * (1.0 / self.length()) }
    }

    /// A quarter turn clockwise.
    pub fn right(self) -> Self {
        at(-self.y, self.x)
    }

    #[inline(always)]
    pub fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    pub fn distance_to_segment(self, from: Self, to: Self) -> f32 {
        let (along, offset) = (to - from, self - from);
        let share =
            (offset.x * along.x + offset.y * along.y) / (along.x * along.x + along.y * along.y).max(1e-3);
        (self - from.towards(to, share.clamp(0.0, 1.0))).length()
    }
}
