//! The results of a sweep, as a chart and as CSV.

use super::drawing::{Anchor, number, tick_step};
use super::labels::{shortened, text_width, wrapped};
use super::{Drawing, File, Ink, Palette, Point, at, svg};
use crate::names::Named;
use crate::phrase::{Phrase, phrase};
use crate::study::sweep::{Measure, Results, Row};
use crate::text::Lang;

/// The width of a chart that is saved, as opposed to shown.
const FILE_WIDTH: f32 = 760.0;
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
    /// Each point's place, and the index of its row.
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
    pub fn new(results: &Results, measure: Measure, width: f32, lang: Lang) -> Self {
        let Results { sweep, rows } = results;
        let mut chart = Self { drawing: Drawing::default(), points: Vec::new() };
        let height = (0.5 * width).clamp(260.0, 380.0);
        let most = rows.iter().map(|row| row.point(measure).max).max().unwrap_or(0).max(1);
        let step = tick_step(most, 6.0);
        let highest = most.next_multiple_of(step);
        let origin = at(text_width(&highest.to_string(), FONT) + FONT, height - 3.4 * FONT);
        let values = (rows[0].cell.value, rows[rows.len() - 1].cell.value);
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
        let axis_names = [sweep.measure_name(measure), Phrase::of("axis", sweep.axis)];
        let [measured, varied] = axis_names.map(|name| shortened(&lang.say(&name), FONT, width - FONT));
        drawing.text(at(4.0, FONT), &measured, FONT, Ink::Text).bold().anchor(Anchor::Start);
        drawing.text(at(0.5 * width, origin.y + 2.5 * FONT), &varied, FONT, Ink::Text);
        for (number, rows) in (0..).zip(results.by_series()) {
            chart.series(number, rows, measure, &scale);
            chart.legend(number, rows, measure, sweep.seeds, lang);
        }
        chart
    }

    fn series(&mut self, number: u16, rows: &[Row], measure: Measure, scale: &Scale) {
        let (drawing, ink) = (&mut self.drawing, Ink::Series(number));
        let curve = |of: fn(&crate::study::sweep::Point) -> f64| -> Vec<Point> {
            rows.iter().map(|row| scale.place(row.cell.value, of(row.point(measure)))).collect()
        };
        if measure != Measure::TwoLeaders
            && rows.iter().any(|row| row.point(measure).min != row.point(measure).max)
        {
            let mut outline = curve(|point| point.min.into());
            outline.extend(curve(|point| point.max.into()).into_iter().rev());
            drawing.path(&outline).fill(ink).opacity(0.16);
        }
        let means = curve(|point| point.mean);
        drawing.path(&means).stroke(ink, 2.5);
        let size = (0.35 * (scale.far.x - scale.origin.x) / rows.len() as f32).clamp(1.2, 4.5);
        for (row, &place) in rows.iter().zip(&means) {
            drawing.glyph(place, size, MARKERS[usize::from(number)], ink);
            if row.cut_short > 0 {
                drawing.cross(place - at(0.0, 13.0), 4.0, Ink::Danger, 2.0);
            }
            self.points.push((place, self.points.len()));
        }
        if let Some((_, predictions)) = formula(rows, measure) {
            let line: Vec<Point> =
                predictions.into_iter().map(|(value, sent)| scale.place(value, sent)).collect();
            drawing.path(&line).stroke(Ink::Text, 1.2).dash(3.0, 4.0);
        }
    }

    fn legend(&mut self, number: u16, rows: &[Row], measure: Measure, seeds: u32, lang: Lang) {
        let (mut legend, ink) = (Legend { drawing: &mut self.drawing, lang }, Ink::Series(number));
        let (from, to) = legend.row(&rows[0].cell.series.name());
        legend.drawing.line(from, to, ink, 2.5);
        legend.drawing.glyph(from.towards(to, 0.5), 4.5, MARKERS[usize::from(number)], ink);
        if let Some((text, _)) = formula(rows, measure) {
            let (from, to) = legend.row(&phrase!("chart.formula", text));
            legend.drawing.line(from, to, Ink::Text, 1.2).dash(3.0, 4.0);
        }
        let total = |count: fn(&Row) -> u32| rows.iter().map(count).sum::<u32>();
        let (cut_short, leaderless) = (total(|row| row.cut_short), total(|row| row.leaderless));
        let runs = rows.len() * seeds as usize;
        if cut_short > 0 {
            let (from, to) = legend.row(&phrase!("chart.cut-short", cut_short, runs));
            legend.drawing.cross(from.towards(to, 0.5), 4.0, Ink::Danger, 2.0);
        }
        if leaderless > 0 {
            legend.row(&phrase!("chart.leaderless", leaderless, runs));
        }
    }

    /// The index of the row whose point is nearest to `place`, if one is near.
    pub fn row_at(&self, place: Point) -> Option<usize> {
        let distance = |(point, _): &&(Point, usize)| (*point - place).length() as u32;
        self.points.iter().filter(|it| distance(it) <= 24).min_by_key(distance).map(|&(_, row)| row)
    }
}

/// The formula that the series ends with, and its predictions, if it covers enough points for a line.
fn formula(rows: &[Row], measure: Measure) -> Option<(&str, Vec<(u32, f64)>)> {
    let terms = || rows.iter().filter_map(|row| Some((row.cell.value, row.point(measure).formula.as_ref()?)));
    let (_, last) = terms().next_back()?;
    let predictions: Vec<_> =
        terms().filter(|(_, term)| term.text == last.text).map(|(value, term)| (value, term.value)).collect();
    (predictions.len() > 1).then_some((&last.text, predictions))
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
        for line in wrapped(&text, size, room) {
            self.drawing
                .text(at(44.0, self.drawing.size.y + 0.6 * FONT), &line, size, Ink::Text)
                .anchor(Anchor::Start);
            self.drawing.size.y += 1.45 * FONT;
        }
        (at(8.0, y), at(36.0, y))
    }
}

fn file_name(Results { sweep, .. }: &Results, ending: &str) -> String {
    format!("sweep-{}-by-{}{ending}", crate::names::join(&sweep.variants, "-"), sweep.axis.name())
}

pub fn picture(results: &Results, measure: Measure, lang: Lang) -> File {
    let (chart, title) =
        (Chart::new(results, measure, FILE_WIDTH, lang), lang.say(&results.sweep.measure_name(measure)));
    File::new(
        file_name(results, &format!("-{}.svg", measure.name())),
        svg::file(&chart.drawing, &title, Palette::Light),
    )
}

/// A row for each series and value. Every cell is a number or one of our own names.
pub fn csv(results: &Results) -> File {
    let mut measures = results.sweep.measures();
    measures.retain(|&measure| measure != Measure::TwoLeaders);
    let mut text = format!("variant,case,{},runs,cut_short,leaderless", results.sweep.axis.name());
    for name in measures.iter().map(|measure| measure.name()) {
        text += &format!(",{name}_mean,{name}_min,{name}_max");
    }
    text += ",two_leaders_percent\n";
    for row @ Row { cell, cut_short, leaderless, .. } in &results.rows {
        let (variant, case, runs) =
            (cell.series.variant.name(), cell.series.case.name(), results.sweep.seeds);
        text += &format!("{variant},{case},{},{runs},{cut_short},{leaderless}", cell.value);
        for point in measures.iter().map(|&measure| row.point(measure)) {
            text += &format!(",{},{},{}", number(point.mean), point.min, point.max);
        }
        text += &format!(",{}\n", number(row.point(Measure::TwoLeaders).mean));
    }
    File::new(file_name(results, ".csv"), text)
}
