//! Finds the bundle of the web page's code editor, for the build script. The bundle is made with
//! Node.js from `engine/editor`, and is optional so that a build needs only Rust.

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The command that makes the bundle.
pub const COMMAND: &str = "npm run bundle --prefix engine/editor";
const SOURCES: &str = "engine/editor";
const OUTPUT: &str = "engine/editor/dist";
/// If this environment variable is set, a missing bundle is an error.
const REQUIRE: &str = "REVERSI_REQUIRE_EDITOR";

#[derive(Default)]
pub struct Bundle {
    /// The JavaScript module.
    pub script: String,
    /// The licence notices of the packages in the module.
    pub notices: String,
}

/// Reads the bundle, and tells cargo to rerun the build script when the bundle is made, changed or
/// removed. Returns an empty bundle if none has been made.
pub fn read() -> Result<Bundle> {
    let output = Path::new(OUTPUT);
    if !output.join("codemirror.js").exists() {
        // Cargo reruns the script in every build while a watched path is missing. So watch the
        // folder in which the bundle will appear.
        println!("cargo::rerun-if-changed={SOURCES}");
        println!("cargo::rerun-if-env-changed={REQUIRE}");
        ensure!(
            env::var_os(REQUIRE).is_none(),
            "this build must contain the web page's code editor, which has not been bundled: \
             install Node.js, and run `{COMMAND}`"
        );
        return Ok(Bundle::default());
    }
    println!("cargo::rerun-if-changed={OUTPUT}");
    let text = |name| {
        fs::read_to_string(output.join(name))
            .with_context(|| format!("cannot read {OUTPUT}/{name}: run `{COMMAND}` again"))
    };
    Ok(Bundle { script: text("codemirror.js")?, notices: text("licences.txt")? })
}
