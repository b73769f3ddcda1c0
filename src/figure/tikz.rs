//! Shapes as a TikZ picture.

use super::drawing::{Anchor, Form, number};
use super::latex::{self, escape};
use super::{Drawing, Ink, Palette, Point, Shape};

/// The width of an A4 page's text, in points.
const WIDEST: f32 = 440.0;

/// A file that compiles by itself to a page of its own size. With `\input`, it shrinks to fit the line
/// and most of the page's height.
pub(super) fn file(drawing: &Drawing, palette: Palette) -> String {
    let picture = picture(drawing, palette);
    let (encodings, letters) = (latex::encodings(&picture), latex::letters(&picture));
    format!(
        r"% Compile this file, or \input it in a document that loads tikz.
\ifdefined\tikzpicture\def\bullyend{{%
\ifdim\wd0>\linewidth\setbox0=\hbox{{\resizebox{{\linewidth}}{{!}}{{\box0}}}}\fi
\ifdim\ht0>0.8\textheight\setbox0=\hbox{{\resizebox{{!}}{{0.8\textheight}}{{\box0}}}}\fi
\ifvmode\noindent\fi\box0 \endgroup}}\else
\documentclass{{article}}\usepackage{{tikz}}{encodings}
\def\bullyend{{\hoffset=-1in \voffset=-1in
\ifdefined\pagewidth\global\pagewidth=\wd0 \global\pageheight=\ht0
\else\global\pdfpagewidth=\wd0 \global\pdfpageheight=\ht0 \fi
\shipout\box0 \endgroup\end{{document}}}}
\begin{{document}}\fi
\begingroup\setbox0=\hbox\bgroup{letters}%
{picture}\egroup\bullyend%
"
    )
}

pub(super) fn picture(drawing: &Drawing, palette: Palette) -> String {
    let scale = (100.0 * WIDEST / drawing.size.x).min(70.0).floor() as u32;
    let mut pen = Pen { palette, scale: scale as f32 / 100.0, colours: Vec::new() };
    let body: String = drawing.shapes.iter().map(|shape| pen.shape(shape)).collect();
    let colours: String =
        pen.colours.iter().map(|hex| format!("\\definecolor{{c{hex}}}{{HTML}}{{{hex}}}\n")).collect();
    format!(
        "\\begin{{tikzpicture}}[x=0.{scale:02}pt,y=-0.{scale:02}pt,line cap=round,line join=round,inner sep=0.5pt]\n\
         {colours}\\useasboundingbox (0,0) rectangle {};\n{body}\\end{{tikzpicture}}%\n",
        point(drawing.size)
    )
}

fn point(point: Point) -> String {
    format!("({},{})", number(point.x), number(point.y))
}

struct Pen {
    palette: Palette,
    /// Points for each pixel.
    scale: f32,
    colours: Vec<String>,
}

impl Pen {
    fn colour(&mut self, ink: Ink) -> String {
        let hex = self.palette.hex(ink);
        if !self.colours.contains(&hex) {
            self.colours.push(hex.clone());
        }
        ["c", &hex].concat()
    }

    fn length(&self, pixels: f32) -> String {
        number(pixels * self.scale) + "pt"
    }

    fn shape(&mut self, shape: &Shape) -> String {
        let mut style = Vec::new();
        let path = match &shape.form {
            Form::Text { .. } => return self.text(shape),
            Form::Path(points) => {
                let points: Vec<String> = points.iter().copied().map(point).collect();
                points.join("--") + if shape.fill.is_some() { "--cycle" } else { "" }
            }
            Form::Circle { centre, radius } => {
                format!("{} circle ({})", point(*centre), self.length(*radius))
            }
            Form::Rect { corner, size } => format!("{} rectangle {}", point(*corner), point(*corner + *size)),
            &Form::Arc { centre, radius, share } => {
                let top = point(centre + Point::clock(0.0) * radius);
                format!("{top} arc (90:{}:{})", number(90.0 - 360.0 * share), self.length(radius))
            }
        };
        style.extend(shape.fill.map(|ink| format!("fill={}", self.colour(ink))));
        style.extend(
            shape
                .stroke
                .map(|(ink, width)| format!("draw={},line width={}", self.colour(ink), self.length(width))),
        );
        style.extend(
            shape
                .dash
                .map(|[on, off]| format!("dash pattern=on {} off {}", self.length(on), self.length(off))),
        );
        style.extend(
            (shape.opacity < 1.0).then(|| format!("opacity=0.{:02}", (100.0 * shape.opacity) as u32)),
        );
        format!("\\path[{}] {path};\n", style.join(","))
    }

    fn text(&mut self, shape: &Shape) -> String {
        let Form::Text { place, text, size, anchor, is_bold, degrees } = &shape.form else {
            return String::new();
        };
        let anchor = match anchor {
            Anchor::Start => "base west",
            Anchor::Middle => "base",
            Anchor::End => "base east",
        };
        let baseline = *place + Point::clock(0.5 + degrees / 360.0) * (0.35 * size);
        let halo = if shape.stroke.is_some() { ",fill=white" } else { "" };
        // Scaling a 10 pt font works with every font family; asking for odd sizes does not.
        format!(
            "\\node[anchor={anchor},rotate={},scale={}/10,text={}{halo},font=\\fontsize{{10}}{{10}}\\sffamily{}] at {} {{{}}};\n",
            number(-degrees),
            number(size * self.scale),
            self.colour(shape.fill.unwrap_or(Ink::Text)),
            if *is_bold { "\\bfseries" } else { "" },
            point(baseline),
            escape(text),
        )
    }
}
