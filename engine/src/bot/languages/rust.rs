//! Rust bots. Cargo builds a crate, or a single `.rs` file, into a plugin. A file that has a
//! protocol is compiled into a program instead, by `rustc` in the sandbox.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::{env, fs};

use reversi_arena::error::{Error, Result};
use reversi_arena::text::Digest;
use reversi_host::{full_disk, mentions_full_disk};
use reversi_text::tokens::Syntax;
use serde::Deserialize;

use super::edit::Edit;
use super::language::{
    Attempt, ImportRules, Language, PluginSource, ProgramRecipe, Recipe, Starter,
    identifiers_on_lines_with,
};
use super::{library, program, signs};
use crate::bot::sdk;
use crate::system::builds::{self, Build};
use crate::system::{output, parallel, tools};

pub(super) static CRATE: Language = Language {
    project_file: Some("Cargo.toml"),
    starter: Some(Starter { names: &["rust"], write: Some(write_crate), opponent: "house" }),
    ..Language::new("Rust", PluginSource::Built(|folder, _, stop| build_crate(folder, stop)))
};

pub(super) static FILE: Language = Language {
    extension: Some("rs"),
    syntax: Some(Syntax::Rust),
    // A single file is compiled in a temporary folder, whose random name ends up in the library. So
    // the library's bytes differ between builds, and cannot identify the bot.
    hashes_library: false,
    modules: Some(MODULES),
    starter: Some(Starter { names: &["rust"], write: Some(write_file), opponent: "house" }),
    ..Language::new("Rust", PluginSource::Built(build_file))
};

pub(super) static PROGRAM: Language = Language {
    extension: Some("rs"),
    syntax: Some(Syntax::Rust),
    claim: Some(program::claim),
    program: Some(&ProgramRecipe {
        recipe: Recipe { compiler: &["rustc"], arguments: ARGUMENTS, headers: &[] },
        attempts,
        command: program::run_product,
    }),
    prepare: |_, context| program::needs_of_file(context),
    modules: Some(MODULES),
    ..program::built("Rust")
};

const MODULES: ImportRules = ImportRules {
    is_module: |path| path.extension().is_some_and(|it| it == "rs"),
    is_source: |_| false,
    imports: |source| identifiers_on_lines_with("mod ", source),
    loaders: &[],
};

#[rustfmt::skip]
const ARGUMENTS: &[&str] = &[
    "-O", "-Cstrip=debuginfo", "--cap-lints=allow", "--crate-name=bot", "--out-dir=out",
    Recipe::ATTEMPT,
];

/// Compiles the file where it lies, because `rustc` looks for modules beside the file. The edition
/// is that of the bot's `Cargo.toml`, or else 2021.
fn attempts(main: &Path, files: &[PathBuf]) -> Vec<Attempt> {
    let edition = files.iter().filter(|file| file.ends_with("Cargo.toml")).find_map(|file| {
        let manifest: toml::Table = signs::source(file).parse().ok()?;
        Some(manifest.get("package")?.get("edition")?.as_str()?.to_owned())
    });
    let edition = format!("--edition={}", edition.as_deref().unwrap_or("2021"));
    vec![vec![edition.into(), main.into()]]
}

/// Builds a single `.rs` file as a temporary crate, or takes the library from the cache.
fn build_file(path: &Path, edit: Option<&Edit>, stop: &AtomicBool) -> Result<Vec<u8>> {
    let source = path::absolute(path).map_err(|error| Error::reading(path.display(), &error))?;
    let mut key = Digest::default();
    key.add(sdk::fingerprint() + &env::var("RUSTFLAGS").unwrap_or_default());
    key.add(source.as_os_str().as_encoded_bytes());
    edit.inspect(|edit| edit.add_to(&mut key));
    let products = builds::cached_or(key, || {
        let folder = tools::build_folder(|folder| {
            let copy = edit.map(|edit| edit.write_with_companions(folder)).transpose()?;
            sdk::write_crate(folder, "bot", copy.as_ref().unwrap_or(&source))
        })?;
        let built = cargo_build(folder.path(), &folder.path().join("target"), stop)?;
        let sources = builds::listed_sources(&built.with_extension("d"), folder.path());
        let sources = sources.filter(|sources| edit.is_some() || !sources.is_empty());
        Ok(Build { products: vec![(String::new(), library::read(&built)?)], sources })
    })?;
    Ok(products.into_iter().flat_map(|(_, bytes)| bytes).collect())
}

/// Builds a crate in a target folder of its own. If a crate shared a target folder with a copy of
/// itself, cargo would mistake the build of one for the build of the other.
fn build_crate(folder: &Path, stop: &AtomicBool) -> Result<Vec<u8>> {
    let metadata = cargo(folder, &["metadata", "--no-deps", "--format-version=1"]);
    let metadata = run_cargo(metadata, stop)?;
    let CargoMetadata { target_directory } =
        serde_json::from_slice(&metadata).map_err(Error::system)?;
    let hash = Digest::of(manifest(folder)?.as_os_str().as_encoded_bytes());
    let target = target_directory.join("bots").join(&hash[..16]);
    library::read(&cargo_build(folder, &target, stop)?)
}

fn cargo_build(folder: &Path, target: &Path, stop: &AtomicBool) -> Result<PathBuf> {
    // Run one cargo at a time, because each already uses all cores.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = parallel::lock(&ONE_AT_A_TIME);

    let mut command = cargo(folder, &["build", "--release", "--lib"]);
    command.arg("--message-format=json-render-diagnostics");
    command.arg("--target-dir").arg(target).env("CARGO_BUILD_BUILD_DIR", target);
    if cfg!(target_os = "macos") {
        // Rust 1.95 to 1.97 can strip a library so that macOS 27 refuses to load it
        // (rust-lang/rust#157750).
        command.env("CARGO_PROFILE_RELEASE_STRIP", "none");
    }
    let (output, manifest) = (run_cargo(command, stop)?, manifest(folder)?);

    let messages = output.split(|&byte| byte == b'\n').map(serde_json::from_slice::<CargoArtifact>);
    let is_own =
        |it: &CargoArtifact| it.manifest_path.canonicalize().is_ok_and(|it| it == manifest);
    let mut files = messages.flatten().filter(is_own).flat_map(|it| it.filenames);
    let built =
        files.find(|file| file.extension().is_some_and(|it| it == env::consts::DLL_EXTENSION));
    built.ok_or_else(|| {
        Error::bot(
            r#"the crate is not a plugin: add crate-type = ["cdylib"] under [lib] in Cargo.toml"#,
        )
    })
}

fn cargo(folder: &Path, arguments: &[&str]) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(arguments).args(["--quiet", "--color=never"]).current_dir(folder);
    cargo
}

/// Runs cargo, and returns its stdout. A failure is the bot's fault, unless the disk is full.
fn run_cargo(cargo: Command, stop: &AtomicBool) -> Result<Vec<u8>> {
    let output = tools::run(cargo, "building this bot needs Rust", stop)?;
    match String::from_utf8_lossy(&output.stderr) {
        _ if output.status.success() => Ok(output.stdout),
        errors if mentions_full_disk(&errors) => Err(full_disk().into()),
        errors => Err(tools::does_not_compile(&errors)),
    }
}

fn manifest(folder: &Path) -> Result<PathBuf> {
    let path = folder.join("Cargo.toml");
    path.canonicalize().map_err(|error| Error::reading(path.display(), &error))
}

#[derive(Deserialize)]
struct CargoMetadata {
    target_directory: PathBuf,
}

/// The JSON message in which cargo reports the files that it has built for one crate.
#[derive(Deserialize)]
struct CargoArtifact {
    manifest_path: PathBuf,
    filenames: Vec<PathBuf>,
}

fn write_file(path: &Path) -> Result<()> {
    output::write_atomic(path, include_str!("../../../templates/bot.rs"))
}

fn write_crate(folder: &Path) -> Result<()> {
    let name = folder.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let package = format!("bot-{}", name.replace(|c: char| !c.is_ascii_alphanumeric(), "-"));
    fs::create_dir_all(folder.join("src"))
        .and_then(|()| sdk::write_crate(folder, &package, Path::new("src/lib.rs")))
        .map_err(|error| Error::writing(folder.display(), &error))?;
    write_file(&folder.join("src/lib.rs"))?;
    output::write_atomic(&folder.join(".gitignore"), "target/\n")
}
