//! JSON as people write it. `serde_json` parses; this keeps repeated keys so that they can be
//! refused, and makes every refusal name the field, what was found and what is allowed.

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess};
use serde::{Serialize, Serializer};

use super::limits;
use crate::names::{self, Named};
use crate::phrase::{Arg, Phrase, Result, phrase};

#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

pub fn decode(bytes: &[u8]) -> Result<&str> {
    within_size(bytes.len())?;
    std::str::from_utf8(bytes).map_err(|_| phrase!("error.encoding"))
}

fn within_size(bytes: usize) -> Result<()> {
    if bytes > limits::TEXT_BYTES { Err(phrase!("error.too-large")) } else { Ok(()) }
}

pub fn to_text(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

impl Json {
    pub fn parse(text: &str) -> Result<Self> {
        within_size(text.len())?;
        let text = text.trim_start_matches('\u{feff}');
        serde_json::from_str(text).map_err(|error| syntax_error(text, &error))
    }

    pub fn root(&self) -> Field<'_> {
        self.named("")
    }

    pub fn named<'a>(&'a self, name: &'a str) -> Field<'a> {
        Field { json: self, root: self, root_name: name }
    }

    /// The keys and indices that lead to `inner`, each key after a dot.
    fn path_to(&self, inner: &Self) -> Option<String> {
        match self {
            _ if std::ptr::eq(self, inner) => Some(String::new()),
            Self::List(items) => items
                .iter()
                .enumerate()
                .find_map(|(index, item)| item.path_to(inner).map(|rest| format!("[{index}]{rest}"))),
            Self::Object(fields) => fields
                .iter()
                .find_map(|(key, value)| value.path_to(inner).map(|rest| format!(".{key}{rest}"))),
            _ => None,
        }
    }

    /// Sets the field at a dotted path; `None` removes it.
    pub fn set(&mut self, path: &str, value: Option<Self>) {
        let Self::Object(fields) = self else {
            *self = Self::Object(Vec::new());
            return self.set(path, value);
        };
        let (key, rest) = path.split_once('.').unwrap_or((path, ""));
        let old = fields.iter().position(|(name, _)| name == key).map(|index| fields.remove(index).1);
        let new = if rest.is_empty() {
            value
        } else {
            let mut inner = old.unwrap_or(Self::Null);
            inner.set(rest, value);
            Some(inner)
        };
        fields.extend(new.map(|new| (key.to_owned(), new)));
    }

    /// One field, or one entry of a list of objects, to a line: the way the docs write scenarios.
    pub fn to_lines(&self) -> String {
        self.indented("\n") + "\n"
    }

    fn indented(&self, newline: &str) -> String {
        let inner = [newline, "  "].concat();
        let (open, lines, close): (_, Vec<String>, _) = match self {
            Self::Object(fields) if newline.len() == 1 => {
                let line = |(key, value): &(String, Self)| to_text(key) + ": " + &value.indented(&inner);
                ("{", fields.iter().map(line).collect(), "}")
            }
            Self::List(items) if matches!(items.first(), Some(Self::Object(_))) => {
                ("[", items.iter().map(to_text).collect(), "]")
            }
            _ => return to_text(self),
        };
        [open, &inner, &lines.join(&[",", &inner].concat()), newline, close].concat()
    }
}

fn syntax_error(text: &str, error: &serde_json::Error) -> Phrase {
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    // serde_json counts bytes, and editors count characters.
    let column = line.char_indices().take_while(|&(offset, _)| offset < error.column()).count();
    let detail = error.to_string();
    let detail = detail.split(" at line ").next().unwrap_or_default();
    let cause = match line.chars().nth(column.saturating_sub(1)) {
        _ if text.trim().is_empty() => return phrase!("error.empty"),
        _ if detail == "trailing comma" => phrase!("syntax.trailing-comma"),
        _ if line.contains(['“', '”', '„', '‘', '’', '«']) && !line.contains('"') => {
            phrase!("syntax.curly-quotes")
        }
        _ if error.is_eof() => phrase!("syntax.cut-short"),
        Some('/' | '#') => phrase!("syntax.comment"),
        Some('“' | '”' | '„' | '‘' | '’' | '«' | '»') => phrase!("syntax.curly-quotes"),
        Some('\'') => phrase!("syntax.single-quotes"),
        Some('\u{a0}' | '\u{200b}' | '\u{202f}' | '\u{3000}') => phrase!("syntax.odd-space"),
        Some('`') => phrase!("syntax.fence"),
        Some('"' | '{' | '[' | '0'..='9') if detail.starts_with("expected `,`") => phrase!("syntax.no-comma"),
        _ if detail == "expected ident" => phrase!("syntax.bare-word"),
        Some(first)
            if first.is_ascii_alphabetic() && matches!(detail, "expected value" | "key must be a string") =>
        {
            phrase!("syntax.bare-word")
        }
        _ => phrase!("syntax.other", detail),
    };
    phrase!("error.syntax", error.line(), column.max(1), cause)
}

/// A value inside a document. Its path is worked out only for a refusal.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub json: &'a Json,
    root: &'a Json,
    root_name: &'a str,
}

impl<'a> Field<'a> {
    pub fn refuse(&self, allowed: Phrase) -> Phrase {
        phrase!("error.value", self.place(), excerpt(&to_text(self.json)), allowed)
    }

    pub fn place(&self) -> Arg {
        let path = self.path("");
        if path.is_empty() { phrase!("error.top-level").into() } else { (&path).into() }
    }

    fn path(&self, ending: &str) -> String {
        let path = [self.root_name, &self.root.path_to(self.json).unwrap_or_default(), ending].concat();
        path.strip_prefix('.').unwrap_or(&path).to_owned()
    }

    pub fn is_null(&self) -> bool {
        *self.json == Json::Null
    }

    /// Refuses fields other than `allowed`, and repeated ones.
    pub fn object(&self, allowed: &[&str]) -> Result<()> {
        let mut seen = vec![false; allowed.len()];
        for (key, field) in self.entries()? {
            let Some(index) = allowed.iter().position(|name| names::is_spelling_of(name, key)) else {
                return Err(phrase!("error.unknown-field", excerpt(&field.path("")), allowed.join(", ")));
            };
            if std::mem::replace(&mut seen[index], true) {
                return Err(phrase!("error.repeated-field", field.place()));
            }
        }
        Ok(())
    }

    pub fn entries(&self) -> Result<Vec<(&'a str, Self)>> {
        let Json::Object(fields) = self.json else { return Err(self.refuse(phrase!("allowed.object"))) };
        Ok(fields.iter().map(|(key, json)| (key.as_str(), self.child(json))).collect())
    }

    fn child(&self, json: &'a Json) -> Self {
        Self { json, ..*self }
    }

    /// The field, even if it is `null`.
    pub fn given(&self, key: &str) -> Option<Self> {
        let Json::Object(fields) = self.json else { return None };
        let found = fields.iter().find(|(name, _)| name.trim().eq_ignore_ascii_case(key));
        found.map(|(_, json)| self.child(json))
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        self.given(key).filter(|field| !field.is_null())
    }

    pub fn need(&self, key: &str) -> Result<Self> {
        self.given(key).ok_or_else(|| phrase!("error.missing", self.path(&[".", key].concat())))
    }

    /// Reads an optional field.
    pub fn read<T>(&self, key: &str, read: impl Fn(&Self) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(|field| read(&field)).transpose()
    }

    pub fn list(&self, most: usize) -> Result<Vec<Self>> {
        let Json::List(items) = self.json else { return Err(self.refuse(phrase!("allowed.list"))) };
        if items.len() > most {
            return Err(phrase!("error.too-many", self.place(), items.len(), most));
        }
        Ok(items.iter().map(|json| self.child(json)).collect())
    }

    /// An optional list, which is empty when absent.
    pub fn list_at(&self, key: &str, most: usize) -> Result<Vec<Self>> {
        self.get(key).map_or(Ok(Vec::new()), |field| field.list(most))
    }

    pub fn whole(&self, range: RangeInclusive<u32>) -> Result<u32> {
        match *self.json {
            Json::Number(n) if n == f64::from(n as u32) && range.contains(&(n as u32)) => Ok(n as u32),
            _ => Err(self.refuse(phrase!("allowed.whole", *range.start(), *range.end()))),
        }
    }

    pub fn count(&self) -> Result<u32> {
        self.whole(0..=u32::MAX)
    }

    pub fn number(&self) -> Result<f64> {
        match *self.json {
            Json::Number(number) => Ok(number),
            _ => Err(self.refuse(phrase!("allowed.number"))),
        }
    }

    pub fn flag(&self) -> Result<bool> {
        match *self.json {
            Json::Bool(flag) => Ok(flag),
            _ => Err(self.refuse(phrase!("allowed.flag"))),
        }
    }

    pub fn text(&self) -> Result<&'a str> {
        match self.json {
            Json::Text(text) => Ok(text),
            _ => Err(self.refuse(phrase!("allowed.text"))),
        }
    }

    pub fn name<T: Named>(&self) -> Result<T> {
        self.one_of(T::all(), |value| value.name()).copied()
    }

    pub fn one_of<'b, T>(&self, choices: &'b [T], name: impl Fn(&T) -> &str) -> Result<&'b T> {
        // Some names, such as the levels of exercises, are numbers.
        let text = self.text().map_or_else(|_| to_text(self.json), str::to_owned);
        choices.iter().find(|choice| names::is_spelling_of(name(choice), &text)).ok_or_else(|| {
            let allowed: Vec<&str> = choices.iter().map(name).collect();
            self.refuse(phrase!("allowed.one-of", allowed.join(", ")))
        })
    }
}

fn excerpt(text: &str) -> String {
    let shown: String = text.chars().take(60).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(60).is_some() { shown + "…" } else { shown }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Self::Null => out.serialize_unit(),
            Self::Bool(flag) => out.serialize_bool(*flag),
            Self::Number(n) if *n == *n as i64 as f64 => out.serialize_i64(*n as i64),
            Self::Number(n) => out.serialize_f64(*n),
            Self::Text(text) => out.serialize_str(text),
            Self::List(items) => out.collect_seq(items),
            Self::Object(fields) => out.collect_map(fields.iter().map(|(key, value)| (key, value))),
        }
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        input.deserialize_any(Visitor)
    }
}

struct Visitor;
type Visited<E> = std::result::Result<Json, E>;

impl<'de> de::Visitor<'de> for Visitor {
    type Value = Json;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("JSON")
    }
    fn visit_unit<E>(self) -> Visited<E> {
        Ok(Json::Null)
    }
    fn visit_bool<E>(self, flag: bool) -> Visited<E> {
        Ok(Json::Bool(flag))
    }
    fn visit_i64<E>(self, n: i64) -> Visited<E> {
        Ok(Json::Number(n as f64))
    }
    fn visit_u64<E>(self, n: u64) -> Visited<E> {
        Ok(Json::Number(n as f64))
    }
    fn visit_f64<E>(self, n: f64) -> Visited<E> {
        Ok(Json::Number(n))
    }
    fn visit_str<E>(self, text: &str) -> Visited<E> {
        Ok(Json::Text(text.to_owned()))
    }
    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Visited<A::Error> {
        let mut items = Vec::new();
        while let Some(item) = input.next_element()? {
            items.push(item);
        }
        Ok(Json::List(items))
    }
    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Visited<A::Error> {
        let mut fields = Vec::new();
        while let Some(field) = input.next_entry()? {
            fields.push(field);
        }
        Ok(Json::Object(fields))
    }
}
