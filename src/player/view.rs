//! How a run is shown. Links and the element's attributes use the same names.

use crate::names::{self, Named, named};
use crate::phrase::Result;
use crate::scenario::link::Link;
use crate::scenario::parameter::Parameter;
use crate::text::Lang;
pub use crate::text::lesson::Panel;

named! {
    #[derive(Default)]
    pub enum Page {
        #[default]
        Simulate = "simulate",
        Lessons = "lessons",
        Practice = "practice",
        Experiments = "experiments",
        Check = "check",
    }
}

named! {
    #[derive(Default)]
    pub enum Theme {
        #[default]
        Auto = "auto",
        Light = "light",
        Dark = "dark",
    }
}

impl Panel {
    pub fn changes_the_run(self) -> bool {
        matches!(self, Self::Faults | Self::Setup | Self::Compare)
    }
}

/// How much time the space-time diagram shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Zoom {
    /// Of the usual stretch, which follows the playhead.
    Doublings(i8),
    /// The whole run.
    Fit,
}

impl Zoom {
    pub const USUAL: Self = Self::Doublings(0);
    const PARAMETER: Parameter<Self> = Parameter::new("zoom", |field| match field.text() {
        Ok(_) => field.one_of(&["fit"], |name| name).map(|_| Self::Fit),
        Err(_) => field.number().map(|doublings| Self::USUAL.widened(doublings as i8)),
    });

    pub fn widened(self, doublings: i8) -> Self {
        let now = if let Self::Doublings(now) = self { now } else { 0 };
        Self::Doublings(now.saturating_add(doublings).clamp(-3, 8))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub page: Page,
    /// The one that is open.
    pub panel: Option<Panel>,
    /// The ones on offer.
    pub panels: Vec<Panel>,
    pub shows_detection: bool,
    pub zoom: Zoom,
    pub theme: Theme,
    /// `None`: the browser's.
    pub lang: Option<Lang>,
    /// Without the site's header.
    pub is_embedded: bool,
    /// The run can be watched but not changed.
    pub is_locked: bool,
    pub autoplays: bool,
    pub loops: bool,
}

impl Default for View {
    fn default() -> Self {
        Self {
            page: Page::Simulate,
            panel: None,
            panels: Panel::all().to_vec(),
            shows_detection: true,
            zoom: Zoom::USUAL,
            theme: Theme::Auto,
            lang: None,
            is_embedded: false,
            is_locked: false,
            autoplays: false,
            loops: false,
        }
    }
}

/// An option that is on when it is there without a value, as HTML attributes are.
fn switch(link: &Link, name: &'static str) -> Result<Option<bool>> {
    let is_bare = link.get(name).is_some_and(|value| value.is_empty() || value == name || value == "1");
    if is_bare { Ok(Some(true)) } else { link.read(Parameter::new(name, |field| field.flag())) }
}

impl View {
    pub fn read(link: &Link) -> Result<Self> {
        let has_no_panels =
            link.get("panels").is_some_and(|panels| panels.trim().eq_ignore_ascii_case("none"));
        Ok(Self {
            zoom: link.read(Zoom::PARAMETER)?.unwrap_or(Zoom::USUAL),
            page: link.name("page")?.unwrap_or_default(),
            panel: link.name("panel")?,
            panels: if has_no_panels {
                Vec::new()
            } else {
                link.names("panels")?.unwrap_or(Panel::all().to_vec())
            },
            shows_detection: switch(link, "heartbeats")?.unwrap_or(true),
            theme: link.name("theme")?.unwrap_or_default(),
            // A host page's `lang` may be one that we lack, which is no reason to refuse.
            lang: link.get("lang").and_then(Lang::find),
            is_embedded: switch(link, "embed")?.unwrap_or(false),
            is_locked: switch(link, "locked")?.unwrap_or(false),
            autoplays: switch(link, "autoplay")?.unwrap_or(false),
            loops: switch(link, "loop")?.unwrap_or(false),
        })
    }

    /// Adds what differs from the default.
    pub fn write(&self, link: &mut Link) {
        let panels = if self.panels.is_empty() { "none".into() } else { names::join(&self.panels, ",") };
        let zoom =
            if let Zoom::Doublings(doublings) = self.zoom { doublings.to_string() } else { "fit".into() };
        let options = [
            ("page", (self.page != Page::Simulate).then(|| self.page.name())),
            ("panel", self.panel.map(Named::name)),
            ("panels", (self.panels != Panel::all()).then_some(panels.as_str())),
            ("zoom", (self.zoom != Zoom::USUAL).then_some(zoom.as_str())),
            ("heartbeats", (!self.shows_detection).then_some("false")),
            ("theme", (self.theme != Theme::Auto).then(|| self.theme.name())),
            ("lang", self.lang.map(Lang::name)),
            ("embed", self.is_embedded.then_some("true")),
            ("locked", self.is_locked.then_some("true")),
            ("autoplay", self.autoplays.then_some("true")),
            ("loop", self.loops.then_some("true")),
        ];
        for (name, value) in options {
            value.into_iter().for_each(|value| link.set(name, value));
        }
    }

    /// The panels that can be opened.
    pub fn offered(&self) -> impl Iterator<Item = Panel> {
        self.panels.iter().copied().filter(move |&panel| !(self.is_locked && panel.changes_the_run()))
    }
}
