//! The work that the page gives to its worker, and what comes back.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::figure::File;
use crate::figure::bank::Bank;
use crate::figure::export::Export;
use crate::phrase::{Phrase, Result};
use crate::scenario::Scenario;
use crate::study::check::{Bounds, Model, Outcome};
use crate::study::sweep::{Results, Sweep};

#[derive(Serialize, Deserialize)]
pub enum Job {
    Check(CheckJob),
    Sweep(Sweep),
    Export(ExportJob),
    Bank(Bank),
}

#[derive(Serialize, Deserialize)]
pub enum Reply<Output> {
    /// The states or runs so far.
    Progress(u64),
    Done(Output),
    Refused(Phrase),
}

pub trait Work: Clone + PartialEq + 'static {
    type Output: Serialize + DeserializeOwned;

    fn into_job(self) -> Job;

    /// `report` takes the work done so far, and returns the seconds spent.
    fn perform(&self, report: &mut dyn FnMut(u64) -> f64) -> Result<Self::Output>;
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct CheckJob {
    pub scenario: Scenario,
    pub bounds: Bounds,
}

#[derive(Serialize, Deserialize)]
pub struct Checked {
    pub scope: Vec<Phrase>,
    pub outcome: Outcome,
}

impl Work for CheckJob {
    type Output = Checked;

    fn into_job(self) -> Job {
        Job::Check(self)
    }

    fn perform(&self, report: &mut dyn FnMut(u64) -> f64) -> Result<Checked> {
        let mut model = Model::new(&self.scenario, &self.bounds)?;
        let outcome = model.check(&mut |states| report(states) < self.bounds.seconds.into());
        Ok(Checked { scope: model.scope(), outcome })
    }
}

impl Work for Sweep {
    type Output = Results;

    fn into_job(self) -> Job {
        Job::Sweep(self)
    }

    fn perform(&self, report: &mut dyn FnMut(u64) -> f64) -> Result<Results> {
        self.run(|done| _ = report(done))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ExportJob {
    pub scenario: Scenario,
    pub export: Export,
}

impl Work for ExportJob {
    type Output = File;

    fn into_job(self) -> Job {
        Job::Export(self)
    }

    fn perform(&self, _: &mut dyn FnMut(u64) -> f64) -> Result<File> {
        self.export.write(&self.scenario)
    }
}

impl Work for Bank {
    type Output = File;

    fn into_job(self) -> Job {
        Job::Bank(self)
    }

    fn perform(&self, _: &mut dyn FnMut(u64) -> f64) -> Result<File> {
        self.write()
    }
}
