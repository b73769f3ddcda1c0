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
    fn add(self, other: Self) -> Self {
        at(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        at(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        at(self.x * factor, self.y * factor)
    }
}

impl Point {
    /// The direction `share` of a turn clockwise from straight up.
    pub fn clock(share: f32) -> Self {
        // Unlike the host's, these give the same bits natively and in wasm, so exports are the same bytes.
        at(libm::sinf(TAU * share), -libm::cosf(TAU * share))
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
