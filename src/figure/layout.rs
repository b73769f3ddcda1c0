//! Where the processes stand: on an ellipse that fills the space, never overlapping.

use super::{Point, at};
use crate::protocol::Rank;
use crate::sim::Plan;

/// Up to this many, processes are shapes and controls. Beyond it they are dots.
pub const MOST_SHAPES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Captions {
    Words,
    /// Only whom each follows.
    Short,
    None,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub size: Point,
    /// By rank.
    pub places: Vec<Point>,
    /// The ranks, clockwise.
    pub order: Vec<Rank>,
    pub radius: f32,
    pub captions: Captions,
    /// For captions and the names of messages.
    pub font: f32,
}

impl Layout {
    pub fn new(plan: &Plan, size: Point) -> Self {
        let order = if plan.is_ring() { plan.ring.clockwise().to_vec() } else { plan.ranks().collect() };
        let font = (size.x.min(1.25 * size.y) / 36.0).clamp(11.5, 26.0);
        let mut layout = Self {
            size,
            places: vec![Point::default(); order.len()],
            order,
            radius: 0.0,
            captions: Captions::Words,
            font,
        };
        let largest = (size.x.min(size.y) / 14.5).clamp(16.0, 64.0);
        // The ring of a timer and the badge of a role stand outside the radius.
        let fits = |spacing: f32| (spacing / 2.9).min(largest);
        let margin = at((1.3 * largest).max(3.6 * font), 1.3 * largest + 1.5 * font);
        let spacing = layout.arrange(margin, 1, 0.0);
        layout.radius = fits(spacing);
        if spacing >= 6.0 * font || layout.places.len() <= 6 {
            return layout;
        }
        let radius = layout.radius;
        let spacing = layout.arrange(at(1.3 * radius + 3.0 * font, 1.3 * radius + 1.4 * font), 1, 0.0);
        (layout.radius, layout.captions) = (fits(spacing).min(radius), Captions::Short);
        if spacing < 36.0 {
            layout.crowd();
        }
        layout
    }

    /// With no room left for captions.
    pub(super) fn snug(plan: &Plan, size: Point) -> Self {
        let mut layout = Self::new(plan, size);
        let spacing = layout.arrange(at(28.0, 28.0), 1, 0.0);
        Self { radius: (spacing / 3.2).min(15.0), captions: Captions::None, ..layout }
    }

    /// Uses as many rows as it takes to keep each process a 24 px target, or each dot apart.
    fn crowd(&mut self) {
        let wanted: f32 = if self.places.len() <= MOST_SHAPES { 30.0 } else { 4.0 };
        let (margin, most_rows) =
            (at(18.0, 18.0), (self.size.x.min(self.size.y) / 4.0 / wanted).max(1.0) as usize);
        let rows =
            (1..most_rows).find(|&rows| self.arrange(margin, rows, wanted) >= wanted).unwrap_or(most_rows);
        (self.radius, self.captions) = ((0.4 * self.arrange(margin, rows, wanted)).min(15.0), Captions::None);
    }

    /// Places the processes and returns the least distance between two.
    fn arrange(&mut self, margin: Point, rows: usize, row_gap: f32) -> f32 {
        let (count, centre) = (self.order.len(), self.centre());
        let room = at((centre.x - margin.x).max(10.0), (centre.y - margin.y).max(10.0));
        let reach = at(room.x.min(1.9 * room.y), room.y.min(1.4 * room.x));
        // Equal steps along the curve, so that a wide ellipse does not crowd its ends.
        let curve = |step: usize| Point::clock(step as f32 / 360.0);
        let stretch = |direction: Point, inset: f32| {
            at(direction.x * (reach.x - inset), direction.y * (reach.y - inset))
        };
        let mut lengths = vec![0.0];
        for step in 0..360 {
            lengths
                .push(lengths[step] + (stretch(curve(step + 1), 0.0) - stretch(curve(step), 0.0)).length());
        }
        for (seat, &rank) in self.order.iter().enumerate() {
            // Without the spare seats, the last process would stand next to the first, in the same row.
            let seats = count.next_multiple_of(rows);
            let wanted = ((seat + 1) % seats) as f32 / seats as f32 * lengths[360];
            let step = lengths.partition_point(|&length| length <= wanted).clamp(1, 360) - 1;
            let degrees = step as f32 + (wanted - lengths[step]) / (lengths[step + 1] - lengths[step]);
            let turn = degrees / 360.0 + if count == 2 { 0.25 } else { 0.0 };
            let offset = stretch(Point::clock(turn), (seat % rows) as f32 * row_gap * 1.1);
            self.places[usize::from(rank)] = if count == 1 { centre } else { centre + offset };
        }
        let place = |seat: usize| self.places[usize::from(self.order[seat % count])];
        let nearest =
            |seat| (1..(rows + 1).min(count)).map(move |ahead| (place(seat + ahead) - place(seat)).length());
        (0..count).flat_map(nearest).fold(f32::MAX, f32::min)
    }

    pub fn centre(&self) -> Point {
        self.size * 0.5
    }

    pub fn place(&self, rank: Rank) -> Point {
        self.places[usize::from(rank)]
    }

    /// The process under `point`.
    pub fn process_at(&self, point: Point) -> Option<Rank> {
        let distance = |rank: &Rank| (self.place(*rank) - point).length() as u32;
        let nearest = self.order.iter().copied().min_by_key(distance);
        nearest.filter(|rank| distance(rank) as f32 <= self.radius.max(12.0))
    }

    /// The way of a message, from edge to edge. It keeps to the right, so a reply has its own lane.
    pub fn lane(&self, from: Rank, to: Rank) -> (Point, Point) {
        let (start, end) = (self.place(from), self.place(to));
        if from == to {
            let below = start + at(0.0, 1.6 * self.radius + 2.0 * self.font);
            return (below - at(self.radius, 0.0), below + at(self.radius, 0.0));
        }
        let direction = (end - start).unit();
        let (inset, aside) = (direction * (1.22 * self.radius), direction.right() * (0.24 * self.radius));
        (start + inset + aside, end - inset + aside)
    }
}
