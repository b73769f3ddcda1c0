//! Lists the folders of `static/languages`, so that adding a language takes no Rust.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=static/languages");
    let mut folders = Vec::new();
    for entry in fs::read_dir("static/languages")? {
        folders.push(entry?.path().canonicalize()?);
    }
    folders.retain(|folder| folder.join("catalogue.txt").exists());
    // English comes first: it is the default.
    folders.sort_by_key(|folder| (!folder.ends_with("en"), folder.clone()));
    let include = |path: &Path| if path.exists() { format!("include_str!({path:?})") } else { "\"\"".into() };
    let entry = |folder: &Path| {
        let [catalogue, lessons] = ["catalogue.txt", "lessons.txt"].map(|file| include(&folder.join(file)));
        format!("({:?}, [{catalogue}, {lessons}]),", folder.file_name().unwrap_or_default())
    };
    let entries: String = folders.iter().map(|folder| entry(folder)).collect();
    fs::write(
        Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("languages.rs"),
        format!("&[{entries}]"),
    )
}
