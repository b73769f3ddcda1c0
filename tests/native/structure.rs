//! What `docs/architecture.md` says of the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}

#[test]
fn only_the_algorithms_name_their_kinds_and_roles() {
    let own = [
        "ELECTION",
        "OK",
        "COORDINATOR",
        "HEARTBEAT",
        "PING",
        "PONG",
        "ACK",
        "ELECTING",
        "WAITING",
        "Roberts",
        "roberts",
    ];
    let others: Vec<_> = ["src", "web"]
        .into_iter()
        .flat_map(|folder| files(Path::new(folder)))
        .filter(|path| !path.starts_with("src/algorithms"))
        .collect();
    assert!(others.len() > 50);
    for path in others {
        let text = std::fs::read_to_string(&path).unwrap();
        assert_eq!(words(&text).find(|word| own.contains(word)), None, "{path:?}");
    }
}

#[test]
fn the_library_imports_one_way() {
    let layers =
        ["protocol", "algorithms", "scenario", "sim", "study", "text", "figure", "job", "player", "cli"];
    for (index, layer) in layers.iter().enumerate().filter(|(_, layer)| **layer != "job") {
        for path in files(&Path::new("src").join(layer)) {
            let text = std::fs::read_to_string(&path).unwrap();
            let upward = layers[index + 1..].iter().find(|above| text.contains(&format!("crate::{above}")));
            assert_eq!(upward, None, "{path:?}");
        }
    }
}

/// Every file of the page imports by a full path, which is what makes this simple.
#[test]
fn no_file_of_the_page_is_in_an_import_cycle() {
    let module = |path: &Path| {
        let name = path.strip_prefix("web/src").unwrap().with_extension("");
        name.to_str().unwrap().trim_end_matches("/mod").replace('/', "::")
    };
    let sources: BTreeMap<String, String> = files(Path::new("web/src"))
        .iter()
        .map(|path| (module(path), std::fs::read_to_string(path).unwrap()))
        .collect();
    let mut imports: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (name, text) in &sources {
        assert!(!text.contains("super::") && !text.contains("crate::{"), "{name}");
        let targets = text.split("crate::").skip(1).map(|path| {
            let is_prefix = |module: &&String| {
                path.strip_prefix(*module).is_some_and(|rest| rest.starts_with([':', ';']))
            };
            sources.keys().filter(is_prefix).max_by_key(|module| module.len()).map_or("lib", String::as_str)
        });
        imports.insert(name, targets.collect());
    }
    assert!(imports.values().map(BTreeSet::len).sum::<usize>() > 50);
    while let Some(&leaf) =
        imports.keys().find(|&name| imports[name].iter().all(|it| !imports.contains_key(it)))
    {
        imports.remove(leaf);
    }
    assert_eq!(imports, BTreeMap::new());
}
