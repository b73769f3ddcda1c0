//! A counterexample on the stage, and the point that it is there to make.

use super::Command;
use super::session::Session;
use super::view::Page;
use crate::names::Named;
use crate::phrase::{Phrase, Result, phrase};
use crate::scenario::Ms;
use crate::scenario::link::Link;
use crate::scenario::parameter::Parameter;
use crate::sim::{Goal, Property, Sim};
use crate::study::check::Violation;
use crate::text::describe;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exhibit {
    pub property: Property,
    /// For an endless cycle: when its first lap begins, and how long a lap is.
    cycle: Option<(Ms, Ms)>,
}

impl Exhibit {
    const FROM: Parameter<Ms> = Parameter::time("cycle-from");
    const LAP: Parameter<Ms> = Parameter::time("cycle-lap");

    pub(super) fn read(link: &Link) -> Result<Option<Self>> {
        let cycle = link.read(Self::FROM)?.zip(link.read(Self::LAP)?);
        Ok(link.name("breaks")?.map(|property| Self { property, cycle }))
    }

    pub(super) fn write(self, link: &mut Link) {
        link.set("breaks", self.property.name());
        if let Some((from, lap)) = self.cycle {
            link.set(Self::FROM.name, from);
            link.set(Self::LAP.name, lap);
        }
    }

    /// How the property is broken, once the run has got that far.
    fn explain(self, sim: &Sim) -> Option<Phrase> {
        match self.cycle {
            Some((from, lap)) if sim.now() >= from + lap => Some(phrase!("convergence.cycle", from, lap)),
            _ => sim.is_broken(self.property).then(|| describe::property(sim, self.property)),
        }
    }
}

impl Session {
    /// Plays a counterexample, and stops where it shows.
    pub fn watch(&mut self, property: Property, violation: &Violation) {
        let mut sim = Sim::new(&violation.counterexample);
        while !sim.approach(Goal::time(violation.at), sim.steps() + 1, None) && !sim.is_broken(property) {}
        self.open_run_of(Page::Check, violation.counterexample.clone());
        let cycle = violation.repeats_every.map(|lap| (violation.at - lap, lap));
        self.exhibit = Some(Exhibit { property, cycle });
        self.send(if self.animates {
            Command::PlayTo(sim.moment())
        } else {
            Command::Seek(Goal::Moment(sim.moment()))
        });
    }

    /// The property that the counterexample on the stage breaks.
    pub fn exhibited(&self) -> Option<Property> {
        self.exhibit.map(|exhibit| exhibit.property)
    }

    /// The property to raise the alarm about, and how it is broken. A counterexample is about one only.
    pub fn alarm(&self) -> Option<(Property, Phrase)> {
        let sim = self.player.sim();
        match self.exhibit {
            Some(exhibit) => Some((exhibit.property, exhibit.explain(sim)?)),
            None => {
                let &property = Property::all().iter().find(|&&property| sim.is_alarming(property))?;
                Some((property, describe::property(sim, property)))
            }
        }
    }
}
