//! Embeds the sources of the crates that a Rust bot depends on, so that users can build Rust bots
//! without a checkout of this repository.

use std::path::Path;
use std::{fs, io};

use include_dir::{Dir, include_dir};
use reversi_arena::text::Digest;

static RULES: Dir = include_dir!("$CARGO_MANIFEST_DIR/engine/rules/src");
static STRATEGY: Dir = include_dir!("$CARGO_MANIFEST_DIR/engine/strategy/src");

/// Writes a bot's `Cargo.toml` into `folder`, and the crates `reversi-rules` and `reversi-strategy`
/// into the subfolder `sdk`.
pub(crate) fn write_crate(folder: &Path, package: &str, library: &Path) -> io::Result<()> {
    let crates = [
        ("rules", &RULES, ""),
        ("strategy", &STRATEGY, r#"reversi-rules = { path = "../rules" }"#),
    ];
    for (name, sources, dependencies) in crates {
        let root = folder.join("sdk").join(name);
        fs::create_dir_all(root.join("src"))?;
        sources.extract(root.join("src"))?;
        let manifest = format!(
            include_str!("../../templates/sdk.toml.in"),
            name = name,
            version = env!("CARGO_PKG_VERSION"),
            dependencies = dependencies
        );
        fs::write(root.join("Cargo.toml"), manifest)?;
    }
    let library = toml::Value::from(library.to_string_lossy().as_ref());
    let manifest =
        format!(include_str!("../../templates/bot.toml.in"), package = package, library = library);
    fs::write(folder.join("Cargo.toml"), manifest)
}

/// A hash of the embedded crates' sources, for the key of a cached build.
pub fn fingerprint() -> String {
    let (mut digest, mut folders) = (Digest::default(), vec![&RULES, &STRATEGY]);
    while let Some(folder) = folders.pop() {
        folder.files().for_each(|file| digest.add(file.contents()));
        folders.extend(folder.dirs());
    }
    digest.finish()
}
