//! Small values that stand for an algorithm, and for an algorithm with its rules.

use std::ops::Deref;
use std::sync::LazyLock;

use super::BUILT_IN;
use crate::names::{Named, serde_by_name};
use crate::phrase::Phrase;
use crate::protocol::{Definition, KindSpec, Preset, Rules};

#[derive(Clone, Copy)]
pub struct Algorithm(&'static Definition);

impl Algorithm {
    pub const fn new(definition: &'static Definition) -> Self {
        Self(definition)
    }

    pub fn definition(self) -> &'static Definition {
        self.0
    }

    pub fn phrase(self) -> Phrase {
        self.label.phrase("algorithm")
    }

    /// The default first. An algorithm that lists none is its own only variant.
    pub fn variants(self) -> Vec<Variant> {
        match self.0.variants {
            [] => vec![Variant { algorithm: self, preset: None }],
            presets => {
                presets.iter().map(|preset| Variant { algorithm: self, preset: Some(preset) }).collect()
            }
        }
    }

    /// What any of `algorithms` declares in one list of its definition, each once.
    pub fn gather<T: PartialEq>(
        algorithms: &[Self],
        list: fn(&'static Definition) -> &'static [T],
    ) -> Vec<&'static T> {
        let mut gathered = Vec::new();
        for item in algorithms.iter().flat_map(|algorithm| list(algorithm.0)) {
            if !gathered.contains(&item) {
                gathered.push(item);
            }
        }
        gathered
    }

    /// The kinds of message of the built-in algorithms.
    pub fn all_kinds() -> Vec<&'static KindSpec> {
        let mut kinds = Self::gather(Self::all(), |definition| definition.kinds);
        kinds.sort_by_key(|spec| spec.kind.number);
        kinds
    }
}

impl Deref for Algorithm {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        self.0
    }
}

impl Default for Algorithm {
    fn default() -> Self {
        BUILT_IN[0]
    }
}

impl PartialEq for Algorithm {
    fn eq(&self, other: &Self) -> bool {
        self.label == other.label
    }
}

impl std::fmt::Debug for Algorithm {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.name())
    }
}

impl Named for Algorithm {
    fn all() -> &'static [Self] {
        BUILT_IN
    }

    fn name(self) -> &'static str {
        &self.0.label.name
    }
}
serde_by_name!(Algorithm);

/// An algorithm and its rules: what side-by-side runs and sweeps compare.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variant {
    pub algorithm: Algorithm,
    preset: Option<&'static Preset>,
}

impl Variant {
    pub fn rules(self) -> Rules {
        self.preset.map(Preset::rules).unwrap_or_default()
    }

    pub fn phrase(self) -> Phrase {
        self.preset.map_or_else(|| self.algorithm.phrase(), |preset| Phrase::in_group("variant", preset.name))
    }
}

impl Default for Variant {
    fn default() -> Self {
        Self::all()[0]
    }
}

impl Named for Variant {
    fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Variant>> =
            LazyLock::new(|| BUILT_IN.iter().flat_map(|algorithm| algorithm.variants()).collect());
        &ALL
    }

    fn name(self) -> &'static str {
        self.preset.map_or(self.algorithm.name(), |preset| preset.name)
    }
}
serde_by_name!(Variant);
