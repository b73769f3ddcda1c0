//! Values that users type or read, with one spelling for files, options and catalogue keys.

pub trait Named: Copy + PartialEq + 'static {
    fn all() -> &'static [Self];

    fn name(self) -> &'static str;

    /// Ignores letter case and surrounding spaces.
    fn parse(text: &str) -> Option<Self> {
        Self::all().iter().copied().find(|value| is_spelling_of(value.name(), text))
    }
}

pub fn is_spelling_of(name: &str, text: &str) -> bool {
    // Names with a hyphen are printed with a dash.
    let letters = text.trim().chars().map(|c| if c == '–' { '-' } else { c.to_ascii_lowercase() });
    name.chars().map(|c| c.to_ascii_lowercase()).eq(letters)
}

pub fn join<T: Named>(values: &[T], separator: &str) -> String {
    values.iter().map(|value| value.name()).collect::<Vec<_>>().join(separator)
}

/// Declares an enum that is `Named`.
#[macro_export]
macro_rules! named {
    ($(#[$meta:meta])* pub enum $type:ident { $($(#[$doc:meta])* $value:ident = $name:literal),+ $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(not(target_arch = "wasm32"), derive(schemars::JsonSchema))]
        $(#[$meta])*
        pub enum $type { $($(#[$doc])* #[serde(rename = $name)] $value),+ }

        impl $crate::names::Named for $type {
            fn all() -> &'static [Self] {
                &[$(Self::$value),+]
            }

            fn name(self) -> &'static str {
                match self { $(Self::$value => $name),+ }
            }
        }
    };
}
pub use named;

/// Has serde write and read a `Named` type as its name.
macro_rules! serde_by_name {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
                out.serialize_str($crate::names::Named::name(*self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
                let name = String::deserialize(input)?;
                $crate::names::Named::parse(&name).ok_or_else(|| serde::de::Error::custom(name))
            }
        }
    };
}
pub(crate) use serde_by_name;

/// Declares a part of a file format.
macro_rules! format_type {
    ($($item:item)+) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[cfg_attr(not(target_arch = "wasm32"), derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
        $item
    )+};
}
pub(crate) use format_type;
