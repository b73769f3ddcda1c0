//! A sentence in no language yet. Any module can make one; `text` puts it into words.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::names::Named;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Phrase {
    pub wording: Wording,
    pub args: Vec<Arg>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wording {
    /// An entry of the catalogues.
    Key(Cow<'static, str>),
    /// A user's own words, the same in every language.
    Text(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arg {
    Text(String),
    Phrase(Phrase),
}

/// The refusals whose first argument is the path of a field.
const PLACED_ERRORS: [&str; 5] =
    ["error.value", "error.missing", "error.unknown-field", "error.repeated-field", "error.too-many"];

/// Every refusal is a sentence for the user.
pub type Result<T> = std::result::Result<T, Phrase>;

impl Phrase {
    pub fn new(key: &'static str) -> Self {
        Self { wording: Wording::Key(key.into()), args: Vec::new() }
    }

    pub fn text(text: &str) -> Self {
        Self { wording: Wording::Text(text.into()), args: Vec::new() }
    }

    /// The entry `group.name`.
    pub fn of(group: &str, value: impl Named) -> Self {
        Self::in_group(group, value.name())
    }

    pub fn in_group(group: &str, name: &str) -> Self {
        Self { wording: Wording::Key([group, ".", name].concat().into()), args: Vec::new() }
    }

    /// `items` with commas between them, or a dash for none.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        items
            .into_iter()
            .reduce(|list, item| Self::new("list").with(list).with(item))
            .unwrap_or_else(|| Self::text("–"))
    }

    /// Fills the next placeholder: `{0}`, then `{1}`, and so on.
    pub fn with(mut self, arg: impl Into<Arg>) -> Self {
        self.args.push(arg.into());
        self
    }

    /// If this refuses a value, calls the field that held it `label`, as a form does. Any place within
    /// the field, such as `[2].at`, stays.
    pub fn about(mut self, label: &str) -> Self {
        let is_about_place = matches!(&self.wording, Wording::Key(key) if PLACED_ERRORS.contains(&&**key));
        if let (true, Some(Arg::Text(place))) = (is_about_place, self.args.first_mut()) {
            *place = [label, &place[place.find('[').unwrap_or(place.len())..]].concat();
        }
        self
    }
}

impl From<Phrase> for Arg {
    fn from(phrase: Phrase) -> Self {
        Self::Phrase(phrase)
    }
}

macro_rules! arg_from {
    ($($type:ty),+) => {$(
        impl From<$type> for Arg {
            fn from(value: $type) -> Self {
                Self::Text(value.to_string())
            }
        }
    )+};
}
arg_from!(&str, String, &String, u32, u64, usize);

#[macro_export]
macro_rules! make_phrase {
    ($key:expr $(, $arg:expr)* $(,)?) => { $crate::phrase::Phrase::new($key)$(.with($arg))* };
}
pub use make_phrase as phrase;
