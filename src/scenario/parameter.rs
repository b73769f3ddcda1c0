//! One option of a tool. The command, the page's forms and links all read its text the same way.

use super::edit::typed_value;
use super::json::{Field, Json};
use crate::names::Named;
use crate::phrase::Result;

#[derive(Clone, Copy)]
pub struct Parameter<T> {
    pub name: &'static str,
    read: fn(&Field) -> Result<T>,
}

impl<T> Parameter<T> {
    pub const fn new(name: &'static str, read: fn(&Field) -> Result<T>) -> Self {
        Self { name, read }
    }

    pub fn parse(&self, text: &str) -> Result<T> {
        (self.read)(&typed_value(text).named(self.name))
    }

    /// Blank text is `None`.
    pub fn parse_optional(&self, text: &str) -> Result<Option<T>> {
        if text.trim().is_empty() { Ok(None) } else { self.parse(text).map(Some) }
    }
}

impl<T: Named> Parameter<T> {
    pub const fn named(name: &'static str) -> Self {
        Self::new(name, |field| field.name())
    }
}

impl Parameter<u32> {
    pub const fn count(name: &'static str) -> Self {
        Self::new(name, |field| field.count())
    }

    pub const fn time(name: &'static str) -> Self {
        Self::new(name, |field| field.time())
    }
}

/// Names separated by commas or spaces.
pub fn parse_names<T: Named>(option: &str, text: &str) -> Result<Vec<T>> {
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    words.map(|word| Json::Text(word.to_owned()).named(option).name()).collect()
}
