//! A lesson is data: scenarios, captions and predictions. `docs/lessons.md` gives the format.

use std::collections::HashMap;
use std::rc::Rc;

use super::Lang;
use crate::names::named;
use crate::phrase::{Result, phrase};
use crate::scenario::json::{Field, Json, to_text};
use crate::scenario::{Id, Ms, Scenario};
use crate::sim::{Plan, Sim};
use crate::study::fact::{self, Fact};

const BUILT_IN: [&str; 8] = [
    include_str!("../../static/lessons/1.json"),
    include_str!("../../static/lessons/2.json"),
    include_str!("../../static/lessons/3.json"),
    include_str!("../../static/lessons/4.json"),
    include_str!("../../static/lessons/5.json"),
    include_str!("../../static/lessons/6.json"),
    include_str!("../../static/lessons/7.json"),
    include_str!("../../static/lessons/8.json"),
];
pub const BUILT_IN_COUNT: u32 = BUILT_IN.len() as u32;
const MOST_STEPS: usize = 200;
/// A lesson is run through as it is read, to check its claims, and that must not freeze the page.
const MOST_EVENTS: u32 = 5_000_000;
/// One event can send thousands. Setting a run up counts too, by the memory that it takes.
const MOST_MESSAGES: usize = 13_000_000;
const BYTES_PER_MESSAGE: usize = 16;

named! {
    /// The views beside the stage.
    pub enum Panel {
        Diagram = "diagram",
        Rules = "rules",
        Log = "log",
        State = "state",
        Faults = "faults",
        Compare = "compare",
        Setup = "setup",
    }
}

#[derive(Clone, Debug)]
pub struct Lesson {
    /// `None` for a teacher's own.
    pub number: Option<u32>,
    /// The text that it was read from, for links.
    pub source: String,
    title: Texts,
    pub scenarios: Vec<Scenario>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// Its index in `Lesson::scenarios`.
    pub scenario: usize,
    /// The step plays up to this time. `None`: it stands before the first event.
    pub at: Option<Ms>,
    say: Texts,
    /// The facts that its captions quote, with their values at `at`.
    quoted: HashMap<Fact, String>,
    /// The facts that its author vouches for. The reader has checked them.
    pub claims: Vec<(Fact, String)>,
    pub panel: Option<Panel>,
    pub select: Option<Id>,
    pub ask: Option<Prediction>,
}

/// A question about how things will stand at the next step.
#[derive(Clone, Debug)]
pub struct Prediction {
    pub fact: Fact,
    pub choices: Vec<String>,
    pub answer: String,
}

/// The run at the step being read, and the work that all its steps have taken.
#[derive(Default)]
struct Rehearsal {
    sim: Option<Sim>,
    events: u32,
    messages: usize,
}

/// A text in one language or several.
#[derive(Clone, Debug)]
struct Texts(Vec<(Option<Lang>, String)>);

impl Texts {
    fn read(field: &Field) -> Result<Self> {
        match field.json {
            Json::Object(texts) if !texts.is_empty() => {
                let text = |(tag, text): (&str, Field)| Ok((Lang::find(tag), text.text()?.to_owned()));
                field.entries()?.into_iter().map(text).collect::<Result<_>>().map(Self)
            }
            _ => Ok(Self(vec![(None, field.text()?.to_owned())])),
        }
    }

    fn get(&self, lang: Lang) -> &str {
        &self.0.iter().find(|(own, _)| *own == Some(lang)).unwrap_or(&self.0[0]).1
    }
}

impl Lesson {
    /// Numbered from 1.
    pub fn built_in(number: u32) -> Result<Self> {
        let source = BUILT_IN.get((number as usize).wrapping_sub(1));
        let refusal =
            || phrase!("error.value", "lesson", number, phrase!("allowed.whole", 1u32, BUILT_IN_COUNT));
        Ok(Self { number: Some(number), ..Self::parse(source.ok_or_else(refusal)?)? })
    }

    pub fn parse(source: &str) -> Result<Self> {
        let json = Json::parse(source)?;
        let file = json.root();
        file.read("version", Field::version)?;
        file.object(&["version", "title", "steps"])?;
        let title = Texts::read(&file.need("title")?)?;
        let mut lesson =
            Self { number: None, source: to_text(&json), title, scenarios: vec![], steps: vec![] };
        let fields = file.need("steps")?.list(MOST_STEPS)?;
        if fields.is_empty() {
            return Err(phrase!("error.missing", "steps[0]"));
        }
        let (mut rehearsal, mut open_question) = (Rehearsal::default(), None::<Field>);
        for field in &fields {
            field.object(&["scenario", "at", "say", "claims", "ask", "panel", "select"])?;
            let (sim, at) = lesson.run_to(field, &mut rehearsal)?;
            if let (Some(ask), Some(step)) = (open_question, lesson.steps.last_mut()) {
                step.ask = Some(prediction(&ask, sim)?);
            }
            open_question = field.get("ask");
            lesson.steps.push(step(field, sim, lesson.scenarios.len() - 1, at)?);
        }
        open_question.map_or(Ok(lesson), |ask| Err(phrase!("error.lesson-last-ask", ask.place())))
    }

    /// Brings the run to a step's scenario and time, and returns both.
    fn run_to<'a>(&mut self, field: &Field, rehearsal: &'a mut Rehearsal) -> Result<(&'a Sim, Option<Ms>)> {
        let mut at = field.read("at", Field::time)?;
        if let Some(scenario) = field.read("scenario", Scenario::read)? {
            self.scenarios.push(scenario);
            rehearsal.sim = None;
        } else {
            at = at.or(self.steps.last().and_then(|step| step.at));
        }
        let Some(scenario) = self.scenarios.last() else {
            return Err(phrase!("error.missing", "steps[0].scenario"));
        };
        let plan =
            rehearsal.sim.as_ref().map_or_else(|| Rc::new(Plan::new(scenario)), |sim| Rc::clone(sim.plan()));
        rehearsal.sim.take_if(|sim| at.is_some_and(|at| at < sim.now()));
        let sim = rehearsal.sim.get_or_insert_with(|| {
            let sim = Sim::of(plan);
            rehearsal.messages += sim.bytes() / BYTES_PER_MESSAGE;
            sim
        });
        let (steps, sent) = (sim.steps(), sim.total(|_| true).sent);
        let has_arrived = at.is_none_or(|at| sim.advance(at, steps + MOST_EVENTS - rehearsal.events, None));
        rehearsal.events += sim.steps() - steps;
        rehearsal.messages += (sim.total(|_| true).sent - sent) as usize;
        if !has_arrived || rehearsal.messages > MOST_MESSAGES {
            return Err(phrase!("error.lesson-long", field.place(), MOST_EVENTS, MOST_MESSAGES));
        }
        Ok((sim, at))
    }

    fn translated<'a>(&self, part: &str, own: &'a Texts, lang: Lang) -> &'a str {
        let translation = self.number.and_then(|number| lang.lookup(&format!("lesson.{number}.{part}")));
        translation.unwrap_or(own.get(lang))
    }

    /// What a learner's progress in it is kept under.
    pub fn key(&self) -> String {
        let checksum = || self.source.bytes().fold(0, |sum, byte| crate::random::draw(sum, byte.into()));
        self.number.map_or_else(|| format!("{:016x}", checksum()), |number| number.to_string())
    }

    pub fn title(&self, lang: Lang) -> &str {
        self.translated("title", &self.title, lang)
    }

    /// The caption of a step, counted from 0, with its placeholders still in it.
    pub fn template(&self, step: usize, lang: Lang) -> &str {
        self.translated(&(step + 1).to_string(), &self.steps[step].say, lang)
    }

    pub fn caption(&self, step: usize, lang: Lang) -> String {
        lang.fill(self.template(step, lang), &|name| {
            let fact = Fact::parse(name)?;
            Some(lang.say_arg(&fact.label(self.steps[step].quoted.get(&fact)?)))
        })
    }
}

/// The values of facts at one step. Each is worked out once, however often it is asked for.
struct Facts<'a> {
    sim: &'a Sim,
    known: HashMap<Fact, String>,
}

impl<'a> Facts<'a> {
    fn of(sim: &'a Sim) -> Self {
        Self { sim, known: HashMap::new() }
    }

    fn find(&mut self, name: &str) -> Option<(Fact, String)> {
        let fact = Fact::parse(name)?;
        let value = self.known.get(&fact).cloned().or_else(|| fact.value(self.sim))?;
        self.known.insert(fact, value.clone());
        Some((fact, value))
    }

    fn need(&mut self, name: &str, field: &Field) -> Result<(Fact, String)> {
        self.find(name).ok_or_else(|| {
            phrase!("error.value", field.place(), name, phrase!("allowed.one-of", fact::NAMES))
        })
    }
}

fn step(field: &Field, sim: &Sim, scenario: usize, at: Option<Ms>) -> Result<Step> {
    let say = Texts::read(&field.need("say")?)?;
    let names = say
        .0
        .iter()
        .flat_map(|(_, text)| text.split('{').skip(1).filter_map(|rest| rest.split(['|', '}']).next()));
    let mut facts = Facts::of(sim);
    let quoted = names.filter_map(|name| facts.find(name)).collect();
    let mut claims = Vec::new();
    for (name, claim) in field.get("claims").map_or(Ok(Vec::new()), |claims| claims.entries())? {
        let (fact, truth) = facts.need(name, &claim)?;
        if value(&claim) != truth {
            return Err(phrase!("error.lesson-claim", claim.place(), value(&claim), truth));
        }
        claims.push((fact, truth));
    }
    let select = field.read("select", Field::count)?;
    if select.is_some_and(|id| sim.plan().rank(id).is_none()) {
        return Err(field
            .need("select")?
            .refuse(phrase!("allowed.id", crate::scenario::edit::list_ids(&sim.plan().ids, 12))));
    }

    Ok(Step {
        scenario,
        at,
        quoted,
        say,
        claims,
        panel: field.read("panel", Field::name)?,
        select,
        ask: None,
    })
}

fn prediction(ask: &Field, sim: &Sim) -> Result<Prediction> {
    ask.object(&["fact", "choices"])?;
    let (name, listed) = (ask.need("fact")?, ask.need("choices")?);
    let (fact, answer) = Facts::of(sim).need(name.text()?, &name)?;
    let choices: Vec<String> = listed.list(8)?.iter().map(value).collect();
    if !choices.contains(&answer) || !choices.iter().all(|choice| fact.can_be(choice)) {
        return Err(listed.refuse(phrase!("allowed.choices", answer)));
    }
    Ok(Prediction { fact, choices, answer })
}

/// A claimed or offered value, spelt as `Fact::value` spells it.
fn value(field: &Field) -> String {
    match field.json {
        Json::Null => fact::NOBODY.to_owned(),
        Json::Text(text) => text.trim().to_ascii_lowercase(),
        other => to_text(other),
    }
}
