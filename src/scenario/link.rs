//! The part of a link after `#`: `name=value` pairs joined by `&`.
//!
//! `scenario=` holds percent-encoded JSON. `v1=` holds the same JSON deflated, with a checksum
//! (zlib), in URL-safe base64. A later packing takes a new name, so old links keep their meaning.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::TINFLStatus;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::json;
use super::parameter::{Parameter, parse_names};
use super::{Scenario, limits};
use crate::names::Named;
use crate::phrase::{Result, phrase};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b',');

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pairs: Vec<(String, String)>,
}

impl Link {
    pub fn parse(fragment: &str) -> Result<Self> {
        // Percent-encoding can triple the longest scenario.
        if fragment.len() > 3 * limits::TEXT_BYTES + 1_000 {
            return Err(phrase!("error.too-large"));
        }
        let mut link = Self::default();
        for pair in
            fragment.trim().trim_start_matches('#').split('&').filter(|pair| !pair.is_empty()).take(64)
        {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            let value = percent_decode_str(value).decode_utf8().map_err(|_| phrase!("error.link-damaged"))?;
            link.set(name, value);
        }
        Ok(link)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.pairs.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// Reads an option as the same text in a form would be read.
    pub fn read<T>(&self, parameter: Parameter<T>) -> Result<Option<T>> {
        parameter.parse_optional(self.get(parameter.name).unwrap_or_default())
    }

    /// Reads an option that is one name.
    pub fn name<T: Named>(&self, name: &'static str) -> Result<Option<T>> {
        self.read(Parameter::named(name))
    }

    /// Reads an option that lists names.
    pub fn names<T: Named>(&self, name: &str) -> Result<Option<Vec<T>>> {
        self.get(name).map(|text| parse_names(name, text)).transpose()
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.set(name, value);
        self
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.remove(name);
        self.pairs.push((name.to_owned(), value.to_string()));
    }

    pub fn remove(&mut self, name: &str) {
        self.pairs.retain(|(key, _)| key != name);
    }

    pub fn pairs(&self) -> &[(String, String)] {
        &self.pairs
    }

    pub fn scenario(&self) -> Result<Option<Scenario>> {
        if let Some(text) = self.get("scenario") {
            return Scenario::parse(text).map(Some);
        }
        if let Some(packed) = self.get("v1") {
            return Scenario::parse(&unpack(packed)?).map(Some);
        }
        let is_version = |name: &str| name.strip_prefix('v').is_some_and(|rest| rest.parse::<u32>().is_ok());
        match self.pairs.iter().find(|(name, _)| is_version(name)) {
            Some((name, _)) => Err(phrase!("error.link-version", name)),
            None => Ok(None),
        }
    }

    pub fn set_scenario(&mut self, scenario: &Scenario) {
        self.set("v1", pack(&scenario.to_json()));
    }
}

impl std::fmt::Display for Link {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        for (index, (name, value)) in self.pairs.iter().enumerate() {
            let [name, value] = [name, value].map(|text| utf8_percent_encode(text, ESCAPED));
            write!(out, "{}{name}={value}", if index == 0 { "" } else { "&" })?;
        }
        Ok(())
    }
}

pub fn pack(text: &str) -> String {
    URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 6))
}

pub fn unpack(packed: &str) -> Result<String> {
    let damaged = || phrase!("error.link-damaged");
    let deflated = URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
    match miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&deflated, limits::TEXT_BYTES + 1) {
        Ok(bytes) => json::decode(&bytes).map(str::to_owned),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(phrase!("error.too-large")),
        Err(_) => Err(damaged()),
    }
}
