//! Enums whose values users type or read, with one spelling for files, options and catalogue keys.

pub trait Named: Copy + PartialEq + 'static {
    const ALL: &'static [Self];
    const NAMES: &'static [&'static str];

    fn index(self) -> usize;

    fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    /// Ignores letter case and surrounding spaces.
    fn parse(text: &str) -> Option<Self> {
        position(Self::NAMES, text).map(|index| Self::ALL[index])
    }
}

pub fn position(names: &[&str], text: &str) -> Option<usize> {
    // The page and the docs write Chang–Roberts with a dash.
    let letters = text.trim().chars().map(|c| if c == '–' { '-' } else { c.to_ascii_lowercase() });
    names.iter().position(|name| name.chars().map(|c| c.to_ascii_lowercase()).eq(letters.clone()))
}

#[macro_export]
macro_rules! named {
    ($(#[$meta:meta])* pub enum $type:ident { $($(#[$doc:meta])* $value:ident = $name:literal),+ $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        #[cfg_attr(not(target_arch = "wasm32"), derive(schemars::JsonSchema))]
        $(#[$meta])*
        pub enum $type { $($(#[$doc])* #[serde(rename = $name)] $value),+ }

        impl $crate::names::Named for $type {
            const ALL: &'static [Self] = &[$(Self::$value),+];
            const NAMES: &'static [&'static str] = &[$($name),+];
            fn index(self) -> usize { self as usize }
        }
    };
}
pub use named;
