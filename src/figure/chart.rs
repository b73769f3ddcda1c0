//! The results of a sweep, as a chart and as CSV.

use super::drawing::{Anchor, number, tick_step};
use super::labels::{shortened, text_width};
use super::{Drawing, Ink, Point, at};
use crate::names::Named;
use crate::phrase::{Phrase, phrase};
use crate::study::sweep::{Measure, Sample, Sweep};
use crate::text::Lang;

/// The width of a chart that is saved, as opposed to shown.
pub const FILE_WIDTH: f32 = 760.0;
const FONT: f32 = 14.0;
/// A shape for each series, so that colour is not the only difference.
const MARKERS: [&[(f32, f32)]; 6] = [
    &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    &[(0.0, -1.3), (1.2, 0.9), (-1.2, 0.9)],
    &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)],
    &[(0.0, 1.3), (1.2, -0.9), (-1.2, -0.9)],
    &[(1.3, 0.0), (-0.9, 1.2), (-0.9, -1.2)],
    &[(-1.3, 0.0), (0.9, 1.2), (0.9, -1.2)],
];

pub struct Chart {
    pub drawing: Drawing,
    /// Each point's place, and a run that is typical of it.
    points: Vec<(Point, usize)>,
}

struct Scale {
    /// The bottom left and top right corners of the plot.
    origin: Point,
    far: Point,
    values: (u32, u32),
    highest: u32,
}

impl Scale {
    fn place(&self, value: u32, measured: f64) -> Point {
        let across = (value - self.values.0) as f32 / (self.values.1 - self.values.0).max(1) as f32;
        let up = (measured / f64::from(self.highest)).min(1.0) as f32;
        at(self.origin.towards(self.far, across).x, self.origin.towards(self.far, up).y)
    }
}

impl Chart {
    pub fn new(sweep: &Sweep, samples: &[Sample], measure: Measure, width: f32, lang: Lang) -> Self {
        let mut chart = Self { drawing: Drawing::default(), points: Vec::new() };
        let height = (0.5 * width).clamp(260.0, 380.0);
        let most = samples.iter().map(|sample| sample[measure.index()]).max().unwrap_or(0).max(1);
        let step = tick_step(most, 6.0);
        let highest = most.next_multiple_of(step);
        let origin = at(text_width(&highest.to_string(), FONT) + FONT, height - 3.4 * FONT);
        let values = (sweep.values[0], sweep.values[sweep.values.len() - 1]);
        let scale = Scale { origin, far: at(width - 1.4 * FONT, 2.6 * FONT), values, highest };
        let drawing = &mut chart.drawing;
        drawing.size = at(width, height);
        for level in (0..=highest).step_by(step as usize) {
            let left = scale.place(values.0, level.into());
            drawing.line(
                left,
                at(scale.far.x, left.y),
                if level == 0 { Ink::Muted } else { Ink::Faint },
                1.0,
            );
            drawing.text(left - at(8.0, 0.0), &level.to_string(), 0.9 * FONT, Ink::Muted).anchor(Anchor::End);
        }
        let step = tick_step(values.1 - values.0, width / 70.0);
        for value in (values.0.next_multiple_of(step)..=values.1).step_by(step as usize) {
            drawing.text(scale.place(value, 0.0) + at(0.0, FONT), &value.to_string(), 0.9 * FONT, Ink::Muted);
        }
        let axis_names = [Phrase::of("measure", measure), Phrase::of("axis", sweep.axis)];
        let [measured, varied] = axis_names.map(|name| shortened(&lang.say(&name), FONT, width - FONT));
        drawing.text(at(4.0, FONT), &measured, FONT, Ink::Text).bold().anchor(Anchor::Start);
        drawing.text(at(0.5 * width, origin.y + 2.5 * FONT), &varied, FONT, Ink::Text);
        for series in 0..sweep.series.len() {
            chart.series(sweep, samples, series, measure, &scale, lang);
        }
        chart
    }

    fn series(
        &mut self,
        sweep: &Sweep,
        samples: &[Sample],
        series: usize,
        measure: Measure,
        scale: &Scale,
        lang: Lang,
    ) {
        let (drawing, ink) = (&mut self.drawing, Ink::Series(series as u16));
        let points: Vec<_> =
            (0..sweep.values.len()).map(|value| sweep.point(samples, series, value, measure)).collect();
        let curve = |of: &dyn Fn(usize) -> f64| -> Vec<Point> {
            sweep.values.iter().enumerate().map(|(index, &value)| scale.place(value, of(index))).collect()
        };
        if measure != Measure::TwoLeaders && points.iter().any(|point| point.min != point.max) {
            let mut outline = curve(&|index| points[index].min.into());
            outline.extend(curve(&|index| points[index].max.into()).into_iter().rev());
            drawing.path(&outline).fill(ink).opacity(0.16);
        }
        let means = curve(&|index| points[index].mean);
        drawing.path(&means).stroke(ink, 2.5);
        let size = (0.35 * (scale.far.x - scale.origin.x) / points.len() as f32).clamp(1.2, 4.5);
        for (point, &place) in points.iter().zip(&means) {
            drawing.glyph(place, size, MARKERS[series], ink);
            if point.cut_short > 0 {
                drawing.cross(place - at(0.0, 13.0), 4.0, Ink::Danger, 2.0);
            }
            self.points.push((place, point.typical_run));
        }
        let formulas: Vec<_> = (0..points.len()).map(|value| sweep.formula(series, value, measure)).collect();
        let name = formulas.iter().flatten().last().map(|(name, _)| name);
        let predicted = |(formula, &value): (&Option<(String, f64)>, &u32)| {
            formula
                .as_ref()
                .filter(|formula| Some(&formula.0) == name)
                .map(|formula| scale.place(value, formula.1))
        };
        let predicted: Vec<Point> = formulas.iter().zip(&sweep.values).filter_map(predicted).collect();
        let mut legend = Legend { drawing, lang };
        let (from, to) = legend.row(&sweep.series_name(series));
        legend.drawing.line(from, to, ink, 2.5);
        legend.drawing.glyph(from.towards(to, 0.5), 4.5, MARKERS[series], ink);
        if let Some(name) = name.filter(|_| predicted.len() > 1) {
            let (from, to) = legend.row(&phrase!("chart.formula", name));
            for line in [&[from, to][..], &predicted] {
                legend.drawing.path(line).stroke(Ink::Text, 1.2).dash(3.0, 4.0);
            }
        }
        let total = |count: fn(&crate::study::sweep::Point) -> u32| points.iter().map(count).sum::<u32>();
        let runs = points.len() * sweep.seeds as usize;
        if total(|point| point.cut_short) > 0 {
            let (from, to) = legend.row(&phrase!("chart.cut-short", total(|point| point.cut_short), runs));
            legend.drawing.cross(from.towards(to, 0.5), 4.0, Ink::Danger, 2.0);
        }
        if total(|point| point.leaderless) > 0 {
            legend.row(&phrase!("chart.leaderless", total(|point| point.leaderless), runs));
        }
    }

    /// The run behind the point nearest to `place`, if one is near.
    pub fn run_at(&self, place: Point) -> Option<usize> {
        let distance = |(point, _): &&(Point, usize)| (*point - place).length() as u32;
        self.points.iter().filter(|it| distance(it) <= 24).min_by_key(distance).map(|&(_, run)| run)
    }
}

/// Rows added under the chart.
struct Legend<'a> {
    drawing: &'a mut Drawing,
    lang: Lang,
}

impl Legend<'_> {
    /// Writes the text, on two lines if need be, and returns where its sample goes.
    fn row(&mut self, text: &Phrase) -> (Point, Point) {
        let (text, size) = (self.lang.say(text), 0.92 * FONT);
        let (y, room) = (self.drawing.size.y + 0.6 * FONT, self.drawing.size.x - 48.0);
        let mut lines = vec![String::new()];
        for word in text.split_inclusive(' ') {
            match lines.last_mut().filter(|line| 0.9 * text_width(&[line, word].concat(), size) <= room) {
                Some(line) => *line += word,
                None => lines.push(word.to_owned()),
            }
        }
        for line in lines {
            self.drawing
                .text(at(44.0, self.drawing.size.y + 0.6 * FONT), &line, size, Ink::Text)
                .anchor(Anchor::Start);
            self.drawing.size.y += 1.45 * FONT;
        }
        (at(8.0, y), at(36.0, y))
    }
}

/// A row for each series and value. Every cell is a number or one of our own names.
pub fn csv(sweep: &Sweep, samples: &[Sample]) -> String {
    let mut text = format!("variant,case,{},runs,cut_short,leaderless", sweep.axis.name());
    for name in &Measure::NAMES[..Measure::TwoLeaders.index()] {
        text += &format!(",{name}_mean,{name}_min,{name}_max");
    }
    text += ",two_leaders_percent\n";
    for (series, (variant, case)) in sweep.series.iter().enumerate() {
        for (index, value) in sweep.values.iter().enumerate() {
            let point = |measure| sweep.point(samples, series, index, measure);
            let shared = point(Measure::TwoLeaders);
            let (variant, case, runs) = (variant.name(), case.name(), sweep.seeds);
            text += &format!("{variant},{case},{value},{runs},{},{}", shared.cut_short, shared.leaderless);
            for point in Measure::ALL[..Measure::TwoLeaders.index()].iter().map(|&measure| point(measure)) {
                text += &format!(",{},{},{}", number(point.mean), point.min, point.max);
            }
            text += &format!(",{}\n", number(shared.mean));
        }
    }
    text
}
