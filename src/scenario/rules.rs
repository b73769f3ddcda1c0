//! The `rules` field: a preset, or switches laid over the defaults.

use serde::{Serialize, Serializer};

use super::Scenario;
use super::json::{Field, Json};
use crate::algorithms::{Algorithm, Variant};
use crate::names::Named;
use crate::phrase::{Phrase, Result, phrase};
use crate::protocol::{Preset, Rules, Switch};

/// Any algorithm's are allowed, so that a scenario keeps them when its algorithm is changed.
#[derive(Clone, Debug, PartialEq)]
pub enum RuleChoice {
    Preset(&'static Preset),
    Switches(Vec<(&'static Switch, bool)>),
}

impl RuleChoice {
    pub(super) fn presets() -> Vec<&'static Preset> {
        Algorithm::gather(Algorithm::all(), |definition| definition.presets)
    }

    pub(super) fn switches() -> Vec<&'static Switch> {
        Algorithm::gather(Algorithm::all(), |definition| definition.switches)
    }

    pub(super) fn read(field: &Field) -> Result<Self> {
        if !matches!(field.json, Json::Object(_)) {
            let presets = Self::presets();
            let names: Vec<&str> = presets.iter().map(|preset| preset.name).collect();
            let refuse = |_| field.refuse(phrase!("allowed.rules", names.join(", ")));
            return field
                .one_of(&presets, |preset| preset.name)
                .map(|preset| Self::Preset(preset))
                .map_err(refuse);
        }
        field.object(&Self::switches().iter().map(|switch| switch.name).collect::<Vec<_>>())?;
        let mut positions = Vec::new();
        for switch in Self::switches() {
            let position = |field: &Field| match switch.words {
                Some(words @ [_, on]) => field.one_of(&words, |word| word).map(|&word| word == on),
                None => field.flag(),
            };
            positions.extend(field.read(switch.name, position)?.map(|is_on| (switch, is_on)));
        }
        Ok(Self::Switches(positions))
    }
}

impl Serialize for RuleChoice {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        let entry = |&(switch, is_on): &(&'static Switch, bool)| {
            (
                switch.name,
                switch.words.map_or(Json::Bool(is_on), |words| Json::Text(words[usize::from(is_on)].into())),
            )
        };
        match self {
            Self::Preset(preset) => out.serialize_str(preset.name),
            Self::Switches(positions) => out.collect_map(positions.iter().map(entry)),
        }
    }
}

impl Scenario {
    pub fn rules(&self) -> Rules {
        match &self.rules {
            None => Rules::default(),
            Some(RuleChoice::Preset(preset)) => preset.rules(),
            Some(RuleChoice::Switches(positions)) => {
                positions.iter().fold(Rules::default(), |rules, &(switch, is_on)| rules.with(switch, is_on))
            }
        }
    }

    /// The preset that the rules equal, however they were written.
    pub fn preset(&self) -> Option<&'static Preset> {
        self.algorithm.presets.iter().find(|preset| preset.rules() == self.rules())
    }

    /// Writes `rules` in the shortest way.
    pub fn with_rules(&self, rules: &Rules) -> Self {
        let preset = self.algorithm.presets.iter().find(|preset| preset.rules() == *rules);
        let positions = self.algorithm.switches.iter().map(|switch| (switch, rules.is_on(switch)));
        let flipped = positions.filter(|(switch, is_on)| *is_on != switch.is_on_by_default).collect();
        let choice = preset.map_or(RuleChoice::Switches(flipped), RuleChoice::Preset);
        Self { rules: (*rules != Rules::default()).then_some(choice), ..self.clone() }
    }

    pub fn with_variant(&self, variant: Variant) -> Self {
        self.with_algorithm(variant.algorithm).with_rules(&variant.rules())
    }

    /// What to call its algorithm and rules.
    pub fn variant_name(&self) -> Phrase {
        let (own, switches) = (self.rules(), self.algorithm.switches);
        let is_this = |variant: &Variant| {
            switches.iter().all(|switch| variant.rules().is_on(switch) == own.is_on(switch))
        };
        let found = self.algorithm.variants().into_iter().find(is_this);
        found.map_or_else(|| phrase!("variant.custom", self.algorithm.phrase()), Variant::phrase)
    }
}
