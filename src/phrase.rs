//! A sentence in no language yet. Any module can make one; `text` puts it into words.

use std::borrow::Cow;

use crate::names::Named;

#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub key: Cow<'static, str>,
    pub args: Vec<Arg>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Arg {
    Text(String),
    Phrase(Phrase),
}

/// Every refusal is a sentence for the user.
pub type Result<T> = std::result::Result<T, Phrase>;

impl Phrase {
    #[inline(never)]
    pub fn new(key: &'static str) -> Self {
        Self { key: key.into(), args: Vec::new() }
    }

    /// The entry `group.name`.
    pub fn of(group: &str, value: impl Named) -> Self {
        Self::in_group(group, value.name())
    }

    #[inline(never)]
    pub fn in_group(group: &str, name: &str) -> Self {
        Self { key: [group, ".", name].concat().into(), args: Vec::new() }
    }

    /// Fills the next placeholder: `{0}`, then `{1}`, and so on.
    #[inline(never)]
    pub fn with(mut self, arg: impl Into<Arg>) -> Self {
        self.args.push(arg.into());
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
