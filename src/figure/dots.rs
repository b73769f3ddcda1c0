//! A crowded stage as pixels: a million messages cost a few milliseconds this way.

use super::layout::MOST_SHAPES;
use super::traffic::Scene;
use super::{Ink, Palette, Point};

use crate::protocol::{Kind, Role};

/// Beyond this many, an even sample is drawn. A stage has fewer pixels than that anyway.
const MOST_DOTS: usize = 300_000;

/// RGBA, one pixel for each of the layout's.
#[derive(Default)]
pub struct Dots {
    pixels: Vec<[u8; 4]>,
    width: usize,
}

impl Dots {
    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn paint(&mut self, scene: &Scene, palette: Palette) {
        let (sim, layout) = (scene.sim, scene.layout);
        let colour = |ink| {
            let [red, green, blue] = palette.rgb(ink);
            [red, green, blue, 255]
        };
        self.width = (layout.size.x as usize).max(1);
        self.pixels.clear();
        self.pixels.resize(self.width * (layout.size.y as usize).max(1), [0; 4]);
        let mut colours = [[0; 4]; Kind::MOST];
        sim.plan().kinds().for_each(|kind| colours[usize::from(kind.number)] = colour(Ink::Kind(kind)));
        let count = sim.in_flight_count();
        let (stride, side) = (
            count.div_ceil(MOST_DOTS).max(1),
            if count > 20_000 { 1 } else { 2 + usize::from(count < 2_000) },
        );
        sim.in_flight().step_by(stride).filter(|(_, packet)| scene.shows(packet.kind)).for_each(
            |(arrival, packet)| {
                let place = layout
                    .place(packet.from)
                    .towards(layout.place(packet.to), scene.progress(packet, arrival));
                self.square(place, side, colours[usize::from(packet.kind.number)]);
            },
        );
        for rank in sim.plan().ranks().filter(|_| layout.places.len() > MOST_SHAPES) {
            let (place, role) = (layout.place(rank), sim.belief(rank).role);
            // The few that matter most stand out by size as well as colour.
            let is_rare = role == Role::Leader || (role == Role::Down && sim.plan().leader == Some(rank));
            let ink = if role == Role::Down { Ink::Danger } else { Ink::Edge(role) };
            self.disc(
                place,
                if is_rare { layout.radius.max(4.0) } else { layout.radius },
                role == Role::Down,
                colour(ink),
            );
        }
    }

    fn square(&mut self, corner: Point, side: usize, colour: [u8; 4]) {
        let first = corner.y as usize * self.width + corner.x as usize;
        if side == 1 {
            self.pixels.get_mut(first).into_iter().for_each(|pixel| *pixel = colour);
            return;
        }
        for row in (0..side).map(|row| first + row * self.width) {
            self.pixels.get_mut(row..row + side).into_iter().for_each(|pixels| pixels.fill(colour));
        }
    }

    fn disc(&mut self, centre: Point, radius: f32, is_hollow: bool, [red, green, blue, _]: [u8; 4]) {
        let span = |middle: f32| (middle - radius - 1.0) as usize..=(middle + radius + 1.0) as usize;
        for (x, y) in span(centre.y).flat_map(|y| span(centre.x).map(move |x| (x, y))) {
            let depth = radius + 0.5 - (super::at(x as f32 + 0.5, y as f32 + 0.5) - centre).length();
            let cover = if is_hollow { depth.min(2.6 - depth) } else { depth }.clamp(0.0, 1.0);
            if let Some(pixel) = self.pixels.get_mut(y * self.width + x).filter(|_| cover > 0.0) {
                *pixel = [red, green, blue, pixel[3].max((255.0 * cover) as u8)];
            }
        }
    }
}
