//! Keeps labels off each other and off the processes.

use super::{Point, at};

/// An estimate that errs on the wide side for bold sans-serif text.
pub(super) fn text_width(text: &str, size: f32) -> f32 {
    let width = |c: char| match c {
        ' ' | ',' | '.' | ':' | 'i' | 'l' | 'I' | '(' | ')' | '|' => 0.34,
        _ if c >= '\u{2e80}' => 1.05,
        'А'..='Я' => 0.85,
        'а'..='я' => 0.71,
        _ if c.is_uppercase() => 0.76,
        _ => 0.63,
    };
    text.chars().map(width).sum::<f32>() * size
}

/// `text`, cut with an ellipsis to fit `width`.
pub(super) fn shortened(text: &str, size: f32, width: f32) -> String {
    let mut room = width;
    let mut fits = |c: &char| {
        room -= text_width(c.encode_utf8(&mut [0; 4]), size);
        room > 0.0
    };
    let kept: String = text.chars().take_while(&mut fits).collect();
    if kept.len() < text.len() { kept + "…" } else { kept }
}

/// `text` in lines of at most `width`, broken at spaces.
pub(super) fn wrapped(text: &str, size: f32, width: f32) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive(' ') {
        match lines.last_mut().filter(|line| 0.9 * text_width(&[line, word].concat(), size) <= width) {
            Some(line) => *line += word,
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

/// A message's name with only the first letter of its kind.
pub(super) fn initial(name: &str) -> String {
    name.chars().take(1).chain(name.chars().skip_while(|&c| c != ' ')).collect()
}

/// The places that are taken, each a line with a thickness.
#[derive(Clone)]
pub(super) struct Room {
    size: Point,
    taken: Vec<(Point, Point, f32)>,
}

impl Room {
    pub fn new(size: Point) -> Self {
        Self { size, taken: Vec::new() }
    }

    pub fn block(&mut self, from: Point, to: Point, radius: f32) {
        self.taken.push((from, to, radius));
    }

    /// Takes the place of a text centred on `centre`, if it is free.
    pub fn claim(&mut self, centre: Point, direction: Point, text: &str, size: f32) -> bool {
        let radius = 0.58 * size;
        let half = direction * (0.5 * text_width(text, size) - 0.5 * radius).max(0.0);
        let (from, to) = (centre - half, centre + half);
        let is_inside = |point: Point| {
            let far = self.size - at(radius, radius);
            point.x >= radius && point.y >= radius && point.x <= far.x && point.y <= far.y
        };
        let clashes = |&(a, b, other): &(Point, Point, f32)| {
            let is_near = (a.towards(b, 0.5) - centre).length()
                < (b - a).length() / 2.0 + half.length() + radius + other;
            let probes = || (0..=8).map(|eighth| from.towards(to, eighth as f32 / 8.0));
            is_near && probes().any(|probe| probe.distance_to_segment(a, b) < radius + other)
        };
        let is_free = is_inside(from) && is_inside(to) && !self.taken.iter().any(clashes);
        if is_free {
            self.block(from, to, radius);
        }
        is_free
    }
}
