//! Shapes in pixels, which the screen, SVG and TikZ each render.

use super::{Ink, Point, at};
use crate::protocol::{Class, Kind};

const MOST_FULL_ARROWS: usize = 250;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// Filled ones are closed.
    Path(Vec<Point>),
    Circle {
        centre: Point,
        radius: f32,
    },
    Rect {
        corner: Point,
        size: Point,
    },
    /// Clockwise from straight up, for `share` of a turn.
    Arc {
        centre: Point,
        radius: f32,
        share: f32,
    },
    /// Centred vertically on `place`. A stroke clears the background behind it.
    Text {
        place: Point,
        text: String,
        size: f32,
        anchor: Anchor,
        is_bold: bool,
        degrees: f32,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub form: Form,
    pub fill: Option<Ink>,
    pub stroke: Option<(Ink, f32)>,
    /// The lengths on and off.
    pub dash: Option<[f32; 2]>,
    pub opacity: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub size: Point,
    pub shapes: Vec<Shape>,
}

impl Shape {
    pub(super) fn fill(&mut self, ink: Ink) -> &mut Self {
        self.fill = Some(ink);
        self
    }

    pub(super) fn stroke(&mut self, ink: Ink, width: f32) -> &mut Self {
        self.stroke = Some((ink, width));
        self
    }

    pub(super) fn dash(&mut self, on: f32, off: f32) -> &mut Self {
        self.dash = Some([on, off]);
        self
    }

    pub(super) fn opacity(&mut self, opacity: f32) -> &mut Self {
        self.opacity = opacity;
        self
    }

    pub(super) fn halo(&mut self) -> &mut Self {
        self.stroke(Ink::Paper, 4.0)
    }

    pub(super) fn bold(&mut self) -> &mut Self {
        if let Form::Text { is_bold, .. } = &mut self.form {
            *is_bold = true;
        }
        self
    }

    pub(super) fn anchor(&mut self, to: Anchor) -> &mut Self {
        if let Form::Text { anchor, .. } = &mut self.form {
            *anchor = to;
        }
        self
    }

    /// Turns text to run along `direction`.
    pub(super) fn along(&mut self, direction: Point) -> &mut Self {
        if let Form::Text { degrees, .. } = &mut self.form {
            *degrees = libm::atan2f(direction.y, direction.x).to_degrees();
        }
        self
    }
}

impl Drawing {
    pub fn new(size: Point) -> Self {
        Self { size, shapes: Vec::new() }
    }

    pub(super) fn add(&mut self, form: Form) -> &mut Shape {
        self.shapes.push_mut(Shape { form, fill: None, stroke: None, dash: None, opacity: 1.0 })
    }

    pub(super) fn path(&mut self, points: &[Point]) -> &mut Shape {
        self.add(Form::Path(points.to_vec()))
    }

    pub(super) fn line(&mut self, from: Point, to: Point, ink: Ink, width: f32) -> &mut Shape {
        self.path(&[from, to]).stroke(ink, width)
    }

    /// A filled outline given in units of `scale` around `centre`.
    pub(super) fn glyph(
        &mut self,
        centre: Point,
        scale: f32,
        outline: &[(f32, f32)],
        ink: Ink,
    ) -> &mut Shape {
        self.add(Form::Path(outline.iter().map(|&(x, y)| centre + at(x, y) * scale).collect())).fill(ink)
    }

    pub(super) fn circle(&mut self, centre: Point, radius: f32) -> &mut Shape {
        self.add(Form::Circle { centre, radius })
    }

    pub(super) fn rect(&mut self, corner: Point, size: Point) -> &mut Shape {
        self.add(Form::Rect { corner, size })
    }

    pub(super) fn text(&mut self, place: Point, text: &str, size: f32, ink: Ink) -> &mut Shape {
        let text = text.to_owned();
        self.add(Form::Text { place, text, size, anchor: Anchor::Middle, is_bold: false, degrees: 0.0 })
            .fill(ink)
    }

    pub(super) fn cross(&mut self, centre: Point, arm: f32, ink: Ink, width: f32) -> &mut Shape {
        let [falling, rising] = [at(arm, arm), at(arm, -arm)];
        self.path(&[centre - falling, centre + falling, centre, centre - rising, centre + rising])
            .stroke(ink, width)
    }

    /// An arrowhead whose tip is at `tip`.
    pub(super) fn dart(&mut self, tip: Point, direction: Point, length: f32, ink: Ink) -> &mut Shape {
        let (back, side) = (direction.unit() * length, direction.unit().right() * (0.42 * length));
        self.path(&[tip, tip - back + side, tip - back * 0.75, tip - back - side]).fill(ink)
    }

    /// The line of a message. Its dashes tell the kinds apart without colour.
    pub(super) fn message_line(&mut self, from: Point, to: Point, kind: Kind, weight: f32) -> &mut Shape {
        let (width, dash) = match kind.class {
            Class::Request => (1.3, None),
            Class::Announcement => (2.2, None),
            Class::Answer => (1.3, Some([5.0, 3.5])),
            Class::Receipt => (0.8, Some([3.0, 3.0])),
            Class::Probe => (0.7, None),
            Class::Pulse | Class::Echo => (0.9, Some([1.0, 3.0])),
        };
        let line = self.line(from, to, Ink::Kind(kind), width * weight);
        line.dash = dash;
        line
    }

    /// Messages that each arrive at their end, or die there. Like shapes stay together, to be merged.
    pub(super) fn message_arrows(&mut self, arrows: &[(Point, Point, Kind, bool)]) {
        // A crowd is easier to read in hairlines, and much quicker to paint.
        let weight = if arrows.len() > MOST_FULL_ARROWS { 0.75 } else { 1.0 };
        let head = |kind: Kind| if kind.is_election() { 9.0 } else { 6.0 };
        for &(from, to, kind, is_lost) in arrows {
            self.message_line(
                from,
                to - (to - from).unit() * if is_lost { 0.0 } else { 0.6 * head(kind) },
                kind,
                weight,
            );
        }
        for &(from, to, kind, is_lost) in arrows {
            if is_lost {
                self.cross(to, 0.42 * head(kind), Ink::Danger, 1.8);
            } else {
                self.dart(to, to - from, head(kind), Ink::Kind(kind));
            }
        }
    }

    /// Adds `other` underneath.
    pub(super) fn append(&mut self, other: Self) {
        let top = self.size.y;
        self.size.y += other.size.y;
        self.place(other, at(0.0, top));
    }

    pub(super) fn place(&mut self, other: Self, offset: Point) {
        for mut shape in other.shapes {
            match &mut shape.form {
                Form::Path(points) => points.iter_mut().for_each(|point| *point = *point + offset),
                Form::Circle { centre: point, .. }
                | Form::Arc { centre: point, .. }
                | Form::Rect { corner: point, .. }
                | Form::Text { place: point, .. } => *point = *point + offset,
            }
            self.shapes.push(shape);
        }
    }
}

/// To one decimal place.
pub fn number(value: impl Into<f64>) -> String {
    // Adding zero turns -0 into 0.
    ((value.into() * 10.0).round() / 10.0 + 0.0).to_string()
}

/// A round distance between the marks of an axis, which gives at most `most` of them over `span`.
pub(super) fn tick_step(span: u32, most: f32) -> u32 {
    let steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u32.pow(power)));
    steps.into_iter().find(|&step| span as f32 <= step as f32 * most.max(1.0)).unwrap_or(1_000_000_000)
}
