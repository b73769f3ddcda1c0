use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use bully_lab::names::Named;
use bully_lab::phrase::Phrase;
use bully_lab::text::Lang;

/// The names in braces, without their plural forms.
pub fn placeholders(text: &str) -> BTreeSet<&str> {
    let inside = text.split('{').skip(1).filter_map(|rest| rest.split('}').next());
    inside.filter(|name| !name.contains(['|', '"'])).collect()
}

fn catalogue(lang: Lang) -> BTreeMap<&'static str, &'static str> {
    let is_lesson_text =
        |key: &str| key.strip_prefix("lesson.").is_some_and(|rest| rest.starts_with(char::is_numeric));
    lang.entries().filter(|(key, _)| !is_lesson_text(key)).collect()
}

#[test]
fn every_language_has_the_same_entries_and_placeholders() {
    assert_eq!(Lang::all()[0].name(), "en");
    let english = catalogue(Lang::default());
    for &lang in Lang::all() {
        let own = catalogue(lang);
        let odd: Vec<_> = english
            .keys()
            .chain(own.keys())
            .filter(|key| english.contains_key(*key) != own.contains_key(*key))
            .collect();
        assert!(odd.is_empty(), "{} lacks or adds {odd:?}", lang.name());
        assert_eq!(
            lang.entries().count(),
            lang.entries().collect::<BTreeMap<_, _>>().len(),
            "{} repeats a key",
            lang.name()
        );
        let rule = own["language.plurals"];
        assert!(["none", "one, other", "zero-one, other", "one, few, many"].contains(&rule));
        for (key, text) in &own {
            assert_eq!(placeholders(text), placeholders(english[key]), "{} {key}", lang.name());
        }
        for (key, text) in lang.entries() {
            let plurals = text
                .split('{')
                .skip(1)
                .filter_map(|rest| rest.split('}').next())
                .filter(|it| it.contains('|'));
            plurals.for_each(|plural| {
                assert_eq!(plural.matches('|').count(), rule.split(", ").count(), "{} {key}", lang.name())
            });
        }
    }
}

fn source(folder: &Path) -> String {
    let read = |path: std::path::PathBuf| {
        if path.is_dir() { source(&path) } else { std::fs::read_to_string(path).unwrap() }
    };
    std::fs::read_dir(folder).unwrap().map(|entry| read(entry.unwrap().path())).collect()
}

#[test]
fn the_source_and_the_catalogue_have_the_same_keys() {
    let (source, english) =
        (source(Path::new("src")) + &source(Path::new("web")), catalogue(Lang::default()));
    // `build.rs` reads the language's name.
    let literals: BTreeSet<&str> = source.split('"').chain(["language.name"]).collect();
    let group = |key: &'static str| key.rsplit_once('.').map_or(key, |(group, _)| group);
    let is_named =
        |key: &'static str| literals.contains(group(key)) && literals.contains(&key[group(key).len() + 1..]);
    // Such as `["setup.", path].concat()` and `format!("lessons.about.{number}")`.
    let is_joined = |key: &'static str| {
        key.strip_prefix("setup.").is_some_and(|path| literals.contains(path.trim_start_matches("timing.")))
            || source.contains(&format!("\"{}.{{", group(key)))
    };
    let unused: Vec<_> =
        english.keys().filter(|key| !literals.contains(*key) && !is_named(key) && !is_joined(key)).collect();
    assert!(unused.is_empty(), "unused: {unused:?}");
    let groups: BTreeSet<&str> = english.keys().map(|key| group(key)).collect();
    let looks_like_key = |text: &&&str| {
        text.rsplit_once('.')
            .is_some_and(|(group, name)| groups.contains(group) && !name.is_empty() && !name.starts_with('{'))
    };
    let missing: Vec<_> = literals
        .iter()
        .filter(looks_like_key)
        .filter(|key| !english.contains_key(*key) && !groups.contains(*key))
        .collect();
    assert!(missing.is_empty(), "missing: {missing:?}");
}

#[test]
fn plurals_follow_each_language() {
    let forms = |tag, counts: &[u32]| {
        let lang = Lang::find(tag).unwrap();
        counts.iter().map(|count| lang.fill("{0|a|b|c}", &|_| Some(count.to_string()))).collect::<String>()
    };
    assert_eq!(forms("en-GB", &[0, 1, 2]), "bab");
    assert_eq!(forms("pt", &[0, 1, 2]), "bab");
    assert_eq!(forms("ru-RU", &[0, 1, 2, 5, 11, 12, 21, 22, 111]), "cabcccabc");
    assert_eq!(Lang::find("pt-PT").unwrap().say(&Phrase::new("kind.election")), "ELEIÇÃO");
}
