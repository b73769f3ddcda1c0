//! The one way from a scenario and options to a file, which the page and the command share.

use super::drawing::Anchor;
use super::labels::shortened;
use super::layout::{Layout, MOST_SHAPES};
use super::nodes::{self, Look};
use super::spacetime::{self, Diagram};
use super::traffic::Scene;
use super::transcript::Transcript;
use super::{Drawing, Ink, Palette, at, logs, phases, svg, tikz};
use crate::names::named;
use crate::phrase::{Phrase, Result, phrase};
use crate::scenario::link::Link;
use crate::scenario::{Ms, Scenario};
use crate::sim::history::Goal;
use crate::sim::{self, Moment, Sim};
use crate::text::Lang;

const MOST_ROWS: usize = 2_000_000;
/// Events times processes.
const MOST_CLOCK_ENTRIES: usize = 8_000_000;
/// The events that an export may run through to find where its window is.
const MOST_SKIPPED: u32 = 30_000_000;

named! {
    pub enum Format {
        Svg = "svg",
        Tikz = "tikz",
        Mermaid = "mermaid",
        Shiviz = "shiviz",
        Csv = "csv",
    }
}

named! {
    pub enum Figure {
        SpaceTime = "space-time",
        Topology = "topology",
        Phases = "phases",
    }
}

impl Format {
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Tikz)
    }

    pub fn extension(self) -> &'static str {
        ["svg", "tex", "mmd", "log", "csv"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    pub format: Format,
    pub figure: Figure,
    pub from: Ms,
    /// For a topology, the moment shown.
    pub to: Option<Ms>,
    pub shows_detection: bool,
    pub palette: Palette,
    pub is_blank: bool,
    pub lang: Lang,
}

impl Export {
    pub fn read(options: &Link) -> Result<Self> {
        let flag = |name| options.read(name, |field| field.flag());
        Ok(Self {
            format: options.read("format", |field| field.name())?.unwrap_or(Format::Svg),
            figure: options.read("figure", |field| field.name())?.unwrap_or(Figure::SpaceTime),
            from: options.read("from", |field| field.time())?.unwrap_or(0),
            to: options.read("to", |field| field.time())?,
            shows_detection: flag("heartbeats")?.unwrap_or(true),
            palette: if flag("greyscale")? == Some(true) { Palette::Grey } else { Palette::Light },
            is_blank: flag("blank")?.unwrap_or(false),
            lang: Lang::read(options.get("lang"))?,
        })
    }

    pub fn write(&self, scenario: &Scenario) -> Result<String> {
        match self.format {
            Format::Svg => {
                let name = self.lang.say(&Phrase::of("figure", self.figure));
                let title = if scenario.title.is_empty() { &name } else { &scenario.title };
                Ok(svg::file(&self.draw(scenario)?, title, self.palette))
            }
            Format::Tikz => Ok(tikz::file(&self.draw(scenario)?, self.palette)),
            Format::Csv => Ok(logs::csv(&self.transcript(scenario, MOST_ROWS)?)),
            Format::Shiviz => {
                let most = (MOST_CLOCK_ENTRIES / scenario.ids().len()).min(MOST_ROWS / 4);
                Ok(logs::shiviz(&self.transcript(scenario, most)?, self.lang))
            }
            Format::Mermaid => {
                let text =
                    logs::mermaid(&self.transcript(scenario, logs::MERMAID_CHARACTERS / 10)?, self.lang);
                let fits = text.chars().count() <= logs::MERMAID_CHARACTERS;
                if fits { Ok(text) } else { Err(phrase!("error.mermaid-size", logs::MERMAID_CHARACTERS)) }
            }
        }
    }

    /// The end of the window. A picture stops soon after the last thing that matters.
    fn end(&self, scenario: &Scenario) -> Result<Ms> {
        let end = match (self.to, scenario.until) {
            (Some(to), _) => to,
            (None, Some(until)) if !self.format.is_picture() || self.figure == Figure::Topology => until,
            _ => {
                let (sim, _) = sim::run_for(scenario, MOST_SKIPPED);
                let hop = sim.plan().hop_ms();
                let lively = if sim.last_activity() > self.from {
                    sim.last_activity() + hop
                } else {
                    self.from + 10 * hop
                };
                if self.format.is_picture() {
                    lively.min(scenario.until.unwrap_or(Ms::MAX))
                } else {
                    sim.now()
                }
            }
        };
        if end < self.from { Err(phrase!("error.window", self.from, end)) } else { Ok(end) }
    }

    fn run_to(scenario: &Scenario, moment: Moment) -> Result<Sim> {
        let mut sim = Sim::new(scenario);
        let has_arrived = sim.approach(Goal::Moment(moment), MOST_SKIPPED, None) && sim.now() == moment.at;
        if has_arrived { Ok(sim) } else { Err(phrase!("error.window-late", MOST_SKIPPED)) }
    }

    fn transcript(&self, scenario: &Scenario, most: usize) -> Result<Transcript> {
        let (end, start) = (self.end(scenario)?, Self::run_to(scenario, Moment { at: self.from, nth: 0 })?);
        Transcript::new(start, Goal::time(end), self.shows_detection, most)
            .ok_or(phrase!("error.too-busy", most))
    }

    pub fn draw(&self, scenario: &Scenario) -> Result<Drawing> {
        let (count, look) = (scenario.ids().len(), Look { lang: self.lang, is_blank: self.is_blank });
        let most = if self.figure == Figure::Topology { MOST_SHAPES } else { spacetime::MOST_PROCESSES };
        if count > most {
            return Err(phrase!("error.too-crowded", count, most));
        }
        let drawing = match self.figure {
            Figure::Topology => {
                self.topology(&Self::run_to(scenario, Moment::end_of(self.end(scenario)?))?, look)?
            }
            Figure::SpaceTime => self.space_time(&self.transcript(scenario, spacetime::MOST_EVENTS)?),
            Figure::Phases => {
                let quiet = Self { shows_detection: false, ..self.clone() };
                let transcript = quiet.transcript(scenario, spacetime::MOST_EVENTS)?;
                phases::draw(&transcript, look)
                    .ok_or(phrase!("error.too-many-phases", phases::MOST_PANELS))?
            }
        };
        Ok(titled(drawing, &scenario.title))
    }

    fn topology(&self, sim: &Sim, look: Look) -> Result<Drawing> {
        let layout = Layout::new(sim.plan(), at(560.0, 440.0));
        let (clock, shows_detection) = (sim.now().into(), self.shows_detection);
        let scene = Scene { sim, layout: &layout, clock, lang: self.lang, shows_detection, selected: None };
        let mut drawing = Drawing::new(layout.size);
        if !self.is_blank {
            if scene.is_crowded() {
                return Err(phrase!("error.too-many-in-flight", sim.in_flight_count()));
            }
            nodes::timers(&mut drawing, sim, &layout, clock);
        }
        drawing.place(nodes::draw(sim, &layout, look), at(0.0, 0.0));
        if !self.is_blank {
            scene.draw().into_iter().for_each(|layer| drawing.place(layer, at(0.0, 0.0)));
        }
        Ok(drawing)
    }

    fn space_time(&self, transcript: &Transcript) -> Drawing {
        let (plan, end) = (transcript.start.plan(), transcript.end.now());
        let hops = (end - self.from) as f32 / plan.hop_ms() as f32;
        let rows = plan.ids.len() as f32;
        let size =
            at((hops * 90.0).clamp(640.0, 900.0), (rows * 46.0).clamp(140.0, 400.0).max(rows * 22.0) + 48.0);
        let (window, clock) = ((self.from, end.max(self.from + 1)), end.into());
        let diagram = Diagram {
            transcript,
            size,
            window,
            clock,
            font: 13.0,
            lang: self.lang,
            is_blank: self.is_blank,
            chain: &[],
        };
        let mut drawing = diagram.draw();
        if !self.is_blank {
            let key = diagram.key();
            drawing.size.y += key.size.y + 4.0;
            drawing.place(key, at(0.0, size.y));
        }
        drawing
    }
}

fn titled(drawing: Drawing, title: &str) -> Drawing {
    if title.is_empty() {
        return drawing;
    }
    let mut page = Drawing::new(drawing.size + at(0.0, 28.0));
    page.text(at(12.0, 17.0), &shortened(title, 15.0, drawing.size.x - 36.0), 15.0, Ink::Text)
        .bold()
        .anchor(Anchor::Start);
    page.place(drawing, at(0.0, 28.0));
    page
}
