//! Writes the list of stock players. A browser cannot load a library, so each is a module here.

use std::path::Path;
use std::{env, error, fs};

fn main() -> Result<(), Box<dyn error::Error>> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let (mut modules, mut entries) = (Vec::new(), Vec::new());
    for line in fs::read_to_string(root.join("Cargo.toml"))?.lines() {
        if line.trim() == "# The adapters." {
            break;
        }
        if let Some(name) =
            line.trim().strip_prefix("\"plugins/").and_then(|it| it.split('"').next())
        {
            let (module, path) =
                (name.replace('-', "_"), root.join("plugins").join(name).join("src/lib.rs"));
            modules.push(format!("#[path = {:?}] mod {module};", path.display().to_string()));
            entries.push(format!("({name:?}, {module}::reversi_entry)"));
        }
    }
    let list = format!("const ENTRIES: &[(&str, Entry)] = &[{}];", entries.join(", "));
    fs::write(Path::new(&env::var("OUT_DIR")?).join("stock.rs"), modules.concat() + &list)?;
    println!("cargo::rerun-if-changed=../../Cargo.toml");
    Ok(())
}
