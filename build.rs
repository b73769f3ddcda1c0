//! Builds in the folders of `static/languages`, so that adding a language takes no Rust.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("languages.rs"), languages()?)
}

fn languages() -> io::Result<String> {
    println!("cargo::rerun-if-changed=static/languages");
    let mut folders = Vec::new();
    for entry in fs::read_dir("static/languages")? {
        folders.push(entry?.path().canonicalize()?);
    }
    folders.retain(|folder| folder.join("catalogue.txt").exists());
    // English comes first: it is the default.
    folders.sort_by_key(|folder| (!folder.ends_with("en"), folder.clone()));
    let (mut languages, mut texts) = (Vec::new(), Vec::new());
    for folder in &folders {
        let text = fs::read_to_string(folder.join("catalogue.txt"))?
            + "\n"
            + &fs::read_to_string(folder.join("lessons.txt")).unwrap_or_default();
        let name = text.lines().find_map(|line| line.strip_prefix("language.name = ")).unwrap_or_default();
        languages.push((folder.file_name().unwrap_or_default(), name.to_owned()));
        let entries = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        texts.push(entries.collect::<Vec<_>>().join("\n"));
    }
    Ok(format!(
        "pub const LANGUAGES: &[(&str, &str)] = &{languages:?};\npub const TEXTS: &[&str] = &{texts:?};"
    ))
}
