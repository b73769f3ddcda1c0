//! Shapes as SVG elements, for the page to diff and for files.

pub use super::drawing::number;
use super::drawing::{Anchor, Form};
use super::{Drawing, Ink, Palette, Point, Shape};

pub const FONT: &str = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";

pub struct Element<'a> {
    pub tag: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    pub text: &'a str,
}

/// Longer paths are slow to paint.
const MOST_MERGED: usize = 16;

fn write_pair(text: &mut String, before: &str, point: Point) {
    text.extend([before, &pair(point)]);
}

fn pair(point: Point) -> String {
    [number(point.x), number(point.y)].join(" ")
}

/// What every element inherits from the root.
pub const ROOT_STYLE: [(&str, &str); 5] = [
    ("fill", "none"),
    ("stroke-linecap", "round"),
    ("stroke-linejoin", "round"),
    ("text-anchor", "middle"),
    ("paint-order", "stroke"),
];

/// Neighbouring lines, arrowheads and arcs of one style become one element, as each costs the browser time.
pub fn elements(drawing: &Drawing, palette: Palette) -> impl Iterator<Item = Element<'_>> {
    let can_merge = |shape: &Shape| {
        matches!(shape.form, Form::Path(_) | Form::Arc { .. })
            && (shape.fill.is_none() || shape.stroke.is_none())
    };
    let style = |shape: &Shape| (shape.fill, shape.stroke, shape.dash, shape.opacity);
    let runs = drawing.shapes.chunk_by(move |a, b| can_merge(a) && can_merge(b) && style(a) == style(b));
    runs.flat_map(|run| run.chunks(MOST_MERGED)).map(move |shapes| element(shapes, palette))
}

fn outline(shapes: &[Shape]) -> String {
    let mut text = String::with_capacity(48 * shapes.len());
    for shape in shapes {
        match shape.form {
            Form::Path(ref points) => {
                for (index, &point) in points.iter().enumerate() {
                    write_pair(&mut text, if index == 0 { "M" } else { "L" }, point);
                }
                text += if shape.fill.is_some() { "Z" } else { "" };
            }
            Form::Arc { centre, radius, share } => {
                write_pair(&mut text, "M", centre + Point::clock(0.0) * radius);
                write_pair(&mut text, "A", super::at(radius, radius));
                write_pair(
                    &mut text,
                    if share > 0.5 { " 0 1 1 " } else { " 0 0 1 " },
                    centre + Point::clock(share) * radius,
                );
            }
            _ => {}
        }
    }
    text
}

fn element(shapes: &[Shape], palette: Palette) -> Element<'_> {
    let shape = &shapes[0];
    let mut element = Element { tag: "path", attributes: Vec::with_capacity(8), text: "" };
    let mut set = |name, value| element.attributes.push((name, value));
    match &shape.form {
        Form::Path(_) | Form::Arc { .. } => set("d", outline(shapes)),
        Form::Circle { centre, radius } => {
            element.tag = "circle";
            [("cx", centre.x), ("cy", centre.y), ("r", *radius)]
                .into_iter()
                .for_each(|(name, it)| set(name, number(it)));
        }
        Form::Rect { corner, size } => {
            element.tag = "rect";
            let sides = [("x", corner.x), ("y", corner.y), ("width", size.x), ("height", size.y)];
            sides.into_iter().for_each(|(name, it)| set(name, number(it)));
        }
        Form::Text { place, text, size, anchor, is_bold, degrees } => {
            (element.tag, element.text) = ("text", text);
            // Only turned text gets a transform, as each costs the browser a paint layer.
            let mut origin = *place;
            if *degrees != 0.0 {
                set("transform", format!("translate({})rotate({})", pair(origin), number(*degrees)));
                origin = Point::default();
            }
            set("x", number(origin.x));
            set("y", number(origin.y + 0.35 * size));
            set("font-size", number(*size));
            if *is_bold {
                set("font-weight", "bold".into());
            }
            if *anchor != Anchor::Middle {
                set("text-anchor", if *anchor == Anchor::Start { "start" } else { "end" }.into());
            }
        }
    }
    let colour = |ink| ["#", &palette.hex(ink)].concat();
    shape.fill.into_iter().for_each(|ink| set("fill", colour(ink)));
    if let Some((ink, width)) = shape.stroke {
        set("stroke", colour(ink));
        // Strokes are painted first, so a fill covers the inner half of its outline.
        let is_covered = shape.fill.is_some() && !matches!(shape.form, Form::Text { .. });
        set("stroke-width", number(if is_covered { 2.0 * width } else { width }));
    }
    shape.dash.into_iter().for_each(|[on, off]| set("stroke-dasharray", pair(super::at(on, off))));
    if shape.opacity < 1.0 {
        // `opacity` would make the browser paint the shape on a surface of its own.
        let hundredths = (100.0 * shape.opacity) as u32;
        set(
            if shape.fill.is_some() { "fill-opacity" } else { "stroke-opacity" },
            format!("0.{hundredths:02}"),
        );
    }
    element
}

/// For the text of XML and HTML, and their quoted attributes.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '"' => escaped += "&quot;",
            // XML has no way to write these.
            _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => escaped.push(' '),
            _ => escaped.push(c),
        }
    }
    escaped
}

pub fn file(drawing: &Drawing, title: &str, palette: Palette) -> String {
    let (width, height) = (number(drawing.size.x.ceil()), number(drawing.size.y.ceil()));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"{FONT}\""
    );
    ROOT_STYLE.iter().for_each(|(name, value)| svg.extend([" ", name, "=\"", value, "\""]));
    svg.extend([">\n<title>", &escape(title), "</title>\n"]);
    svg.extend(["<rect width=\"100%\" height=\"100%\" fill=\"#", &palette.hex(Ink::Paper), "\"/>\n"]);
    for Element { tag, attributes, text } in elements(drawing, palette) {
        svg.extend(["<", tag]);
        attributes.iter().for_each(|(name, value)| svg.extend([" ", name, "=\"", value, "\""]));
        if text.is_empty() { svg += "/>\n" } else { svg.extend([">", &escape(text), "</", tag, ">\n"]) }
    }
    svg + "</svg>\n"
}
