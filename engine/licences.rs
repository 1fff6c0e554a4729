//! Gathers the licence notices of the third-party code in the program, its plugins and the site's
//! WebAssembly modules. The build script runs this module, so the notices always match
//! `Cargo.lock`.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use walkdir::WalkDir;

/// The licence notices of third-party material that does not come from a crate.
const PREFACE: &str = include_str!("templates/licences.txt");
/// A crate's file counts as a licence notice if the file's name contains one of these words.
const NOTICE_WORDS: [&str; 5] = ["COPYING", "COPYRIGHT", "LICENCE", "LICENSE", "NOTICE"];

/// The text of `licences.txt`: our own licence, a list of the crates, their licence files, and the
/// notices of the code editor. `editor` is empty in a build without the editor.
pub fn notices(editor: &str) -> Result<String> {
    let metadata = metadata()?;
    let mut text = format!("reversi\n\n{}\n{PREFACE}", fs::read_to_string("LICENSE")?);
    // Many crates have identical licence files. Each distinct text is printed once with a number,
    // and the list of crates refers to the number.
    let (mut files, mut numbers) = (String::new(), HashMap::new());
    for package in linked_crates(&metadata) {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let (name, version) = (field("name"), field("version"));
        writeln!(text, "\n{name} {version} ({})", field("license"))?;
        writeln!(text, "  Source: https://crates.io/crates/{name}/{version}")?;
        for author in items(&package["authors"]).filter_map(Value::as_str) {
            writeln!(text, "  Author: {author}")?;
        }

        let folder = Path::new(field("manifest_path")).with_file_name("");
        for path in notice_files(&folder)? {
            let notice = fs::read(&path).with_context(|| format!("reading {}", path.display()))?;
            let notice = String::from_utf8_lossy(&notice);
            let words = notice.split_whitespace().collect::<Vec<_>>().join(" ");
            let next = numbers.len() + 1;
            let number = *numbers.entry(words).or_insert(next);
            if number == next {
                writeln!(files, "\n======== Text {number} ========\n\n{}", notice.trim_end())?;
            }
            writeln!(text, "  {}: text {number}", path.strip_prefix(&folder)?.display())?;
        }
    }
    if !editor.is_empty() {
        write!(files, "\n======== The web page's code editor ========\n\n{editor}")?;
    }
    Ok(text + &files)
}

/// The output of `cargo metadata`, for the packages that the build's target or WebAssembly needs.
fn metadata() -> Result<Value> {
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["metadata", "--locked", "--format-version=1"]).stderr(Stdio::inherit());
    for target in [&env::var("TARGET")?, "wasm32-unknown-unknown"] {
        cargo.args(["--filter-platform", target]);
    }
    let output = cargo.output().context("cannot run cargo")?;
    ensure!(output.status.success(), "cargo cannot list the crates for the licence notices");
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// The third-party crates that the workspace links. Build dependencies, test dependencies and
/// procedural macros are left out, because their code is not distributed.
fn linked_crates(metadata: &Value) -> impl Iterator<Item = &Value> {
    let is_macro =
        |package: &Value| items(&package["targets"]).any(|it| it["kind"][0] == "proc-macro");
    let is_normal = |edge: &&Value| items(&edge["dep_kinds"]).any(|it| it["kind"].is_null());
    let find = |list, id: &Value| items(list).find(|it| it["id"] == *id).unwrap_or(&Value::Null);

    let mut linked = BTreeSet::new();
    let mut waiting: Vec<_> = items(&metadata["workspace_members"]).collect();
    while let Some(id) = waiting.pop() {
        if !is_macro(find(&metadata["packages"], id)) && linked.insert(id.as_str()) {
            let edges = items(&find(&metadata["resolve"]["nodes"], id)["deps"]);
            waiting.extend(edges.filter(is_normal).map(|edge| &edge["pkg"]));
        }
    }
    items(&metadata["packages"])
        .filter(move |it| !it["source"].is_null() && linked.contains(&it["id"].as_str()))
}

/// The licence files in a crate's folder, including those of bundled code such as `QuickJS`.
fn notice_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if entry.file_type().is_file() && NOTICE_WORDS.iter().any(|word| name.contains(word)) {
            paths.push(entry.into_path());
        }
    }
    Ok(paths)
}

/// The elements of a JSON array. Any other JSON value has no elements.
fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
