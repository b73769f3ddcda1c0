//! Pictures and exports. Geometry is computed once, as a `Drawing`, which the screen, SVG and TikZ
//! each render.

pub mod bank;
pub mod chart;
pub mod dots;
mod drawing;
pub mod export;
mod labels;
pub mod layout;
mod logs;
pub mod nodes;
mod palette;
mod phases;
mod point;
mod signs;
pub mod spacetime;
pub mod svg;
mod tikz;
pub mod traffic;
pub mod transcript;

pub use drawing::{Drawing, Shape};
pub use palette::{Ink, Palette};
pub use point::{Point, at};
