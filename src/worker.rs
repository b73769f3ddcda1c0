//! The wasm of the page's worker: searches, sweeps, exports and question banks. It is a module of its
//! own so that a first visit need not download it. A job is a link: its options and its scenario.

use bully_lab::figure::bank::Bank;
use bully_lab::figure::export::{Export, Format};
use bully_lab::names::Named;
use bully_lab::phrase::{self, Phrase};
use bully_lab::scenario::Scenario;
use bully_lab::scenario::link::Link;
use bully_lab::sim::Property;
use bully_lab::study::Job;
use bully_lab::study::check::{Bounds, Model};
use bully_lab::study::sweep::{Sample, Sweep};
use bully_lab::text::Lang;
use js_sys::{Array, Date, Function, Uint32Array};
use wasm_bindgen::prelude::*;

fn main() {}

/// Calls `progress` with a count now and then, and returns the result or, as a string, the refusal.
#[wasm_bindgen]
pub fn work(job: &str, progress: &Function) -> JsValue {
    let job = Link::parse(job).unwrap_or_default();
    let lang = Lang::read(job.get("lang")).unwrap_or_default();
    lang.provide_built_in();
    let (started, mut reported) = (Date::now(), Date::now());
    let mut report = |done: u64| {
        let now = Date::now();
        if now - reported > 100.0 {
            reported = now;
            _ = progress.call1(&JsValue::NULL, &(done as f64).into());
        }
        (now - started) / 1_000.0
    };
    let refused = |refusal: Phrase| lang.say(&refusal).into();
    perform(&job, &mut report).unwrap_or_else(refused)
}

/// `report` takes the work done, and returns the seconds spent.
fn perform(job: &Link, report: &mut dyn FnMut(u64) -> f64) -> phrase::Result<JsValue> {
    let scenario = job.scenario()?.unwrap_or(Scenario::of(1));
    let texts = match job.read("job", |field| field.name())?.unwrap_or(Job::Export) {
        Job::Sweep => {
            let sweep = Sweep::read(job)?;
            let sample = |run| {
                report(run as u64);
                sweep.sample(run)
            };
            let samples: Vec<Sample> = (0..sweep.runs()).map(sample).collect();
            return Ok(Uint32Array::from(samples.as_flattened()).into());
        }
        Job::Check => check(job, &scenario, report)?,
        Job::Bank => {
            let bank = Bank::read(job)?;
            vec![bank.write()?, bank.extension().to_owned()]
        }
        Job::Export => {
            let export = Export::read(job)?;
            let text = export.write(&scenario)?;
            let preview = match export.format {
                Format::Svg => Some(text.clone()),
                format if format.is_picture() => {
                    Some(Export { format: Format::Svg, ..export.clone() }.write(&scenario)?)
                }
                _ => None,
            };
            [text, export.format.extension().to_owned()].into_iter().chain(preview).collect()
        }
    };
    Ok(texts.iter().map(JsValue::from).collect::<Array>().into())
}

/// The scope of the search; then, for each property, the verdict, its explanation, and the
/// counterexample as a link.
fn check(job: &Link, scenario: &Scenario, report: &mut dyn FnMut(u64) -> f64) -> phrase::Result<Vec<String>> {
    let (bounds, lang) = (Bounds::read(job)?, Lang::read(job.get("lang"))?);
    let model = Model::new(scenario, &bounds)?;
    let outcome = model.check(&mut |states| report(states) < bounds.seconds.into());
    let mut texts = vec![lang.say_all(&model.scope())];
    for &property in Property::ALL {
        let finding = outcome.finding(property);
        let link = finding
            .counterexample
            .as_ref()
            .zip(finding.at)
            .map(|(run, at)| Link::default().with("scenario", &run.to_json()).with("t", &at.to_string()));
        texts.extend([
            finding.verdict.name().into(),
            lang.say(&outcome.explain(property)),
            link.unwrap_or_default().to_string(),
        ]);
    }
    Ok(texts)
}
