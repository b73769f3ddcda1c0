//! The forms of Experiments and Check. Links hold them, under the names of the command's options.

use crate::job::CheckJob;
use crate::names::Named;
use crate::phrase::Result;
use crate::scenario::Scenario;
use crate::scenario::link::Link;
use crate::scenario::parameter::Parameter;
use crate::study::check::Bounds;
use crate::study::sweep::{Experiment, Measure, Sweep};

#[derive(Clone, Debug, PartialEq)]
pub struct ExperimentForm {
    pub sweep: Sweep,
    pub measure: Measure,
}

impl From<Experiment> for ExperimentForm {
    fn from(experiment: Experiment) -> Self {
        let (sweep, measure) = experiment.options();
        Self { sweep, measure }
    }
}

impl Default for ExperimentForm {
    fn default() -> Self {
        Experiment::BestAndWorst.into()
    }
}

impl ExperimentForm {
    pub(super) fn read(link: &Link) -> Result<Self> {
        let Self { sweep, measure } = Self::default();
        Ok(Self { sweep: sweep.overlaid(link)?, measure: link.name("measure")?.unwrap_or(measure) })
    }

    pub(super) fn to_link(&self) -> Link {
        self.sweep.to_link().with("measure", self.measure.name())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CheckForm {
    pub bounds: Bounds,
    /// Whether the run's own events and named messages are part of the search.
    pub keeps_script: bool,
}

impl Default for CheckForm {
    /// A tab has less memory, and less patience, than a terminal.
    fn default() -> Self {
        Self { bounds: Bounds { memory_mb: 512, seconds: 60, ..Bounds::default() }, keeps_script: true }
    }
}

impl CheckForm {
    const SCRIPT: Parameter<bool> = Parameter::new("script", |field| field.flag());

    pub(super) fn read(link: &Link) -> Result<Self> {
        Ok(Self {
            bounds: Self::default().bounds.overlaid(link)?,
            keeps_script: link.read(Self::SCRIPT)?.unwrap_or(true),
        })
    }

    pub(super) fn to_link(&self) -> Link {
        self.bounds.to_link().with(Self::SCRIPT.name, self.keeps_script)
    }

    pub fn job(&self, scenario: &Scenario) -> CheckJob {
        let mut scenario = scenario.clone();
        if !self.keeps_script {
            (scenario.events, scenario.messages) = Default::default();
        }
        CheckJob { scenario, bounds: self.bounds.clone() }
    }
}
