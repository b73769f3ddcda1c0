//! Catalogues of `key = text` lines. `{0}` is an argument, and `{0|one|many}` is the word that
//! goes with its number.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use crate::names::{self, Named, serde_by_name};
use crate::phrase::{Arg, Phrase, Result, Wording, phrase};

/// `LANGUAGES`, each with its code and its own name, and their `TEXTS`.
mod built_in {
    include!(concat!(env!("OUT_DIR"), "/languages.rs"));
}
use built_in::{LANGUAGES, TEXTS};

type Catalogue = HashMap<&'static str, &'static str>;
static CATALOGUES: [OnceLock<Catalogue>; LANGUAGES.len()] = [const { OnceLock::new() }; LANGUAGES.len()];
const ENGLISH: &str = TEXTS[0];

fn entries(text: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    text.lines().filter_map(|line| line.split_once(" = "))
}

/// The default is English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lang(usize);

/// Its name is its tag, such as `pt-BR`.
impl Named for Lang {
    fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Lang>> = LazyLock::new(|| (0..LANGUAGES.len()).map(Lang).collect());
        &ALL
    }

    fn name(self) -> &'static str {
        LANGUAGES[self.0].0
    }
}
serde_by_name!(Lang);

impl Lang {
    /// What its speakers call it.
    pub fn own_name(self) -> &'static str {
        LANGUAGES[self.0].1
    }

    /// The language for a tag such as `pt`, `pt-PT` or `ru_RU`.
    pub fn find(tag: &str) -> Option<Self> {
        let primary =
            |tag: &str| tag.trim().split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase();
        Self::parse(tag)
            .or_else(|| Self::all().iter().copied().find(|lang| primary(lang.name()) == primary(tag)))
    }

    pub fn read(tag: &str) -> Result<Self> {
        let allowed = || phrase!("allowed.one-of", names::join(Self::all(), ", "));
        Self::find(tag).ok_or_else(|| phrase!("error.value", "lang", tag, allowed()))
    }

    /// Every key and text, in file order.
    pub fn entries(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        entries(TEXTS[self.0])
    }

    /// In wasm, a language other than English must be provided, which keeps its text out of the download.
    pub fn is_provided(self) -> bool {
        self.catalogue().is_some()
    }

    pub fn provide(self, text: String) {
        CATALOGUES[self.0].get_or_init(|| entries(text.leak()).collect());
    }

    pub fn provide_built_in(self) {
        CATALOGUES[self.0].get_or_init(|| self.entries().collect());
    }

    fn catalogue(self) -> Option<&'static Catalogue> {
        if cfg!(not(target_arch = "wasm32")) {
            self.provide_built_in();
        } else if self == Self::default() {
            CATALOGUES[0].get_or_init(|| entries(ENGLISH).collect());
        }
        CATALOGUES[self.0].get()
    }

    pub fn lookup(self, key: &str) -> Option<&'static str> {
        self.catalogue()?.get(key).copied()
    }

    /// The text of a key, which the catalogue test guarantees to exist.
    pub fn get(self, key: &str) -> &'static str {
        let text = self.lookup(key).or_else(|| Self::default().lookup(key));
        debug_assert!(text.is_some(), "no catalogue has the key {key}");
        text.unwrap_or("⟦missing text⟧")
    }

    pub fn say(self, phrase: &Phrase) -> String {
        let template = match &phrase.wording {
            Wording::Key(key) => self.get(key),
            Wording::Text(text) => text,
        };
        self.fill(template, &|name| Some(self.say_arg(phrase.args.get(name.parse::<usize>().ok()?)?)))
    }

    pub fn say_arg(self, arg: &Arg) -> String {
        match arg {
            Arg::Text(text) => text.clone(),
            Arg::Phrase(phrase) => self.say(phrase),
        }
    }

    pub fn say_all(self, phrases: &[Phrase]) -> String {
        phrases.iter().map(|phrase| self.say(phrase)).collect::<Vec<_>>().join(" ")
    }

    /// Replaces the placeholders that `value_of` knows. Other braces stay as they are.
    pub fn fill(self, mut template: &str, value_of: &dyn Fn(&str) -> Option<String>) -> String {
        let mut text = String::new();
        while let Some((before, rest)) = template.split_once('{') {
            text += before;
            // No further than the next brace, so that a text full of `{` is read once.
            let end = rest.find(['{', '}']).filter(|&end| rest[end..].starts_with('}'));
            let (inside, after) = end.map_or(("", rest), |end| (&rest[..end], &rest[end + 1..]));
            let (name, forms) = inside.split_once('|').unwrap_or((inside, ""));
            let Some(value) = value_of(name) else {
                text.push('{');
                template = rest;
                continue;
            };
            let form = || forms.split('|').take(self.plural(value.parse().unwrap_or(0)) + 1).last();
            text += if forms.is_empty() { &value } else { form().unwrap_or_default() };
            template = after;
        }
        text + template
    }

    fn plural(self, count: u64) -> usize {
        match self.get("language.plurals") {
            "none" => 0,
            "zero-one, other" => usize::from(count > 1),
            "one, few, many" => match (count % 10, count % 100) {
                (_, 11..=14) => 2,
                (1, _) => 0,
                (2..=4, _) => 1,
                _ => 2,
            },
            _ => usize::from(count != 1),
        }
    }
}

/// In English, as the command and `run()` report errors.
impl std::fmt::Display for Phrase {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&Lang::default().say(self))
    }
}

impl std::error::Error for Phrase {}
