//! Pictures and exports. Geometry is computed once, as a `Drawing`, which the screen, SVG and TikZ
//! each render.

pub mod bank;
pub mod chart;
pub mod dots;
mod drawing;
pub mod export;
mod labels;
mod latex;
pub mod layout;
mod legend;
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

/// What an export makes.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct File {
    pub name: String,
    pub text: String,
    /// The picture as SVG, if it is one.
    pub preview: Option<String>,
    /// What whoever opens it should know.
    pub warning: Option<crate::phrase::Phrase>,
}

impl File {
    pub fn new(name: String, text: String) -> Self {
        Self { name, text, preview: None, warning: None }
    }
}
