//! The one way from a scenario and options to a file, which the page and the command share.

use serde::{Deserialize, Serialize};

use super::drawing::Anchor;
use super::labels::shortened;
use super::layout::{Layout, MOST_SHAPES};
use super::nodes::{self, Look};
use super::spacetime::{self, Diagram};
use super::traffic::Scene;
use super::transcript::{Scope, Transcript};
use super::{Drawing, File, Ink, Palette, at, legend, logs, phases, svg, tikz};
use crate::names::{Named, named};
use crate::phrase::{Phrase, Result, phrase};
use crate::scenario::parameter::Parameter;
use crate::scenario::{Ms, Scenario};
use crate::sim::{self, Goal, Moment, Sim};
use crate::text::Lang;

const MOST_ROWS: usize = 2_000_000;
/// With the header, this fills a sheet of Excel.
const SPREADSHEET_ROWS: usize = 1_048_575;
/// ShiViz takes a quarter of a minute to read this many, and four times that for twice as many.
const MOST_SHIVIZ_EVENTS: usize = 10_000;
/// Events times processes.
const MOST_CLOCK_ENTRIES: usize = 8_000_000;
const MERMAID_CHARACTERS: usize = 50_000;
const MOST_NOTES: usize = 40;
/// The events that an export may run through to find where its window is.
const MOST_SKIPPED: u32 = 30_000_000;

named! {
    #[derive(Default)]
    pub enum Format {
        #[default]
        Svg = "svg",
        Tikz = "tikz",
        Mermaid = "mermaid",
        Shiviz = "shiviz",
        Csv = "csv",
    }
}

named! {
    #[derive(Default)]
    pub enum Figure {
        #[default]
        SpaceTime = "space-time",
        Topology = "topology",
        Phases = "phases",
    }
}

impl Format {
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Tikz)
    }

    pub fn can_be_blank(self) -> bool {
        self.is_picture() || self == Self::Mermaid
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Tikz => "tex",
            Self::Mermaid => "mmd",
            Self::Shiviz => "log",
            Self::Csv => "csv",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Export {
    pub format: Format,
    pub figure: Figure,
    pub from: Ms,
    /// For a topology, the moment shown.
    pub to: Option<Ms>,
    /// How many events of the millisecond `to` have happened. `None`: all.
    pub nth: Option<u32>,
    pub shows_detection: bool,
    pub is_greyscale: bool,
    pub is_blank: bool,
    pub lang: Lang,
}

impl Default for Export {
    fn default() -> Self {
        let (format, figure, lang) = Default::default();
        Self {
            format,
            figure,
            from: 0,
            to: None,
            nth: None,
            shows_detection: true,
            is_greyscale: false,
            is_blank: false,
            lang,
        }
    }
}

impl Export {
    pub const FROM: Parameter<Ms> = Parameter::time("from");
    pub const TO: Parameter<Ms> = Parameter::time("to");

    pub fn shows_one_moment(&self) -> bool {
        self.format.is_picture() && self.figure == Figure::Topology
    }

    pub fn write(&self, scenario: &Scenario) -> Result<File> {
        if self.is_blank && !self.format.can_be_blank() {
            return Err(phrase!("error.no-blank"));
        }
        let file = |text| File::new(self.file_name(scenario), text);
        match self.format {
            Format::Svg | Format::Tikz => {
                let (drawing, palette) =
                    (self.draw(scenario)?, if self.is_greyscale { Palette::Grey } else { Palette::Light });
                let name = self.lang.say(&Phrase::of("figure", self.figure));
                let picture = svg::file(
                    &drawing,
                    if scenario.title.is_empty() { &name } else { &scenario.title },
                    palette,
                );
                let text =
                    if self.format == Format::Svg { picture.clone() } else { tikz::file(&drawing, palette) };
                Ok(File { preview: Some(picture), ..file(text) })
            }
            Format::Csv => {
                let transcript = self.transcript(scenario, MOST_ROWS)?;
                let rows = transcript.events.len();
                let warning = (rows > SPREADSHEET_ROWS)
                    .then(|| phrase!("export.past-spreadsheet", rows, SPREADSHEET_ROWS));
                Ok(File { warning, ..file(logs::csv(&transcript)) })
            }
            Format::Shiviz => {
                let transcript = self.transcript(
                    scenario,
                    (MOST_CLOCK_ENTRIES / scenario.ids().len()).min(MOST_SHIVIZ_EVENTS),
                )?;
                if transcript.events.is_empty() {
                    return Err(phrase!("error.no-events"));
                }
                Ok(file(logs::shiviz(&transcript, self.lang)))
            }
            Format::Mermaid => {
                let text = logs::mermaid(&self.transcript(scenario, MERMAID_CHARACTERS / 10)?, self.look());
                let fits = text.chars().count() <= MERMAID_CHARACTERS;
                if fits { Ok(file(text)) } else { Err(phrase!("error.mermaid-size", MERMAID_CHARACTERS)) }
            }
        }
    }

    fn file_name(&self, scenario: &Scenario) -> String {
        let what = if self.format.is_picture() { self.figure.name() } else { self.format.name() };
        let moment =
            self.to.filter(|_| self.shows_one_moment()).map_or(String::new(), |at| format!("-{at}ms"));
        let blank = if self.is_blank { "-blank" } else { "" };
        format!("{}-{what}{moment}{blank}.{}", scenario.file_stem(), self.format.extension())
    }

    fn look(&self) -> Look {
        Look { lang: self.lang, is_blank: self.is_blank }
    }

    /// The end of the window. A picture stops soon after the last thing that matters.
    fn end(&self, scenario: &Scenario) -> Result<Moment> {
        let at = match (self.to, scenario.until) {
            (Some(at), _) => return Ok(Moment { at, nth: self.nth.unwrap_or(u32::MAX) }),
            (None, Some(until)) if !self.format.is_picture() || self.shows_one_moment() => until,
            _ => {
                let (sim, _) =
                    sim::run_within(scenario, MOST_SKIPPED).ok_or(phrase!("error.run-long", MOST_SKIPPED))?;
                let (last, hop) = (sim.last_activity(), sim.plan().hop_ms());
                let lively = if last > self.from { last + hop } else { self.from + 10 * hop };
                if self.format.is_picture() {
                    lively.min(scenario.until.unwrap_or(Ms::MAX))
                } else {
                    sim.now()
                }
            }
        };
        Ok(Moment::end_of(at.min(crate::scenario::limits::TIME_MS)))
    }

    fn run_to(scenario: &Scenario, moment: Moment) -> Result<Sim> {
        let mut sim = Sim::new(scenario);
        let has_arrived = sim.approach(Goal::Moment(moment), MOST_SKIPPED, None) && sim.now() == moment.at;
        if has_arrived { Ok(sim) } else { Err(phrase!("error.window-late", MOST_SKIPPED)) }
    }

    fn transcript(&self, scenario: &Scenario, most: usize) -> Result<Transcript> {
        let end = self.end(scenario)?;
        if end.at < self.from {
            return Err(phrase!("error.window", self.from, end.at));
        }
        let start = Self::run_to(scenario, Moment { at: self.from, nth: 0 })?;
        let scope =
            Scope { shows_detection: self.shows_detection, has_messages: self.format.can_be_blank(), most };
        Transcript::new(start, Goal::Moment(end), scope).ok_or(phrase!("error.too-busy", most))
    }

    pub fn draw(&self, scenario: &Scenario) -> Result<Drawing> {
        let count = scenario.ids().len();
        let most = if self.figure == Figure::Topology { MOST_SHAPES } else { spacetime::MOST_PROCESSES };
        if count > most {
            return Err(phrase!("error.too-crowded", count, most));
        }
        let drawing = match self.figure {
            Figure::Topology => self.topology(&Self::run_to(scenario, self.end(scenario)?)?)?,
            Figure::SpaceTime => {
                let transcript = self.transcript(scenario, spacetime::MOST_EVENTS)?;
                self.annotated(self.space_time(&transcript), &transcript, transcript.cuts())?
            }
            Figure::Phases => {
                let transcript = Self { shows_detection: false, ..self.clone() }
                    .transcript(scenario, spacetime::MOST_EVENTS)?;
                let strip = phases::draw(&transcript, self.look())
                    .ok_or(phrase!("error.too-many-phases", phases::MOST_PANELS))?;
                self.annotated(strip, &transcript, Vec::new())?
            }
        };
        Ok(titled(drawing, &scenario.title))
    }

    fn annotated(
        &self,
        mut drawing: Drawing,
        transcript: &Transcript,
        mut notes: Vec<Phrase>,
    ) -> Result<Drawing> {
        if self.is_blank {
            notes.extend(transcript.mishaps());
        }
        if notes.len() > MOST_NOTES {
            return Err(phrase!("error.too-many-notes", notes.len(), MOST_NOTES));
        }
        drawing.append(legend::notes(&notes, drawing.size.x, self.lang));
        Ok(drawing)
    }

    fn topology(&self, sim: &Sim) -> Result<Drawing> {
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
        drawing.place(nodes::draw(sim, &layout, self.look()), at(0.0, 0.0));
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
        let (window, clock, lang, is_blank) =
            ((self.from, end.max(self.from + 1)), end.into(), self.lang, self.is_blank);
        let mut drawing =
            Diagram { transcript, size, window, clock, font: 13.0, lang, is_blank, chain: &[] }.draw();
        drawing.append(legend::key(transcript, is_blank, size.x, lang));
        drawing
    }
}

fn titled(drawing: Drawing, title: &str) -> Drawing {
    if title.is_empty() {
        return drawing;
    }
    let mut page = Drawing::new(at(drawing.size.x, 28.0));
    page.text(at(12.0, 17.0), &shortened(title, 15.0, drawing.size.x - 36.0), 15.0, Ink::Text)
        .bold()
        .anchor(Anchor::Start);
    page.append(drawing);
    page
}
