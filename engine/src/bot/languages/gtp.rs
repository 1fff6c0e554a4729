//! An outside engine that speaks the Go Text Protocol. `plugins/gtp` plays it.

#[path = "../../../../plugins/gtp/src/words.rs"]
mod words;

use std::env;
use std::path::{self, Path, PathBuf};
use std::sync::atomic::AtomicBool;

use reversi_arena::error::Result;
use reversi_rules::Game;

use super::language::{Language, Needs, PluginSource};
use crate::bot::options::Values;

pub(super) static GTP: Language = Language {
    prepare,
    folder_option: Some("folder"),
    is_confined: false,
    local_options: &["folder"],
    start_rule: Some(
        "a GTP engine plays only games reached by moves from the standard start: give it \
         transcripts, not positions",
    ),
    // Hardly any engine plays 6x6.
    favourite_game: Some(Game::Eight),
    ..Language::new("GTP", PluginSource::Adapter("gtp"))
};

#[expect(clippy::unnecessary_wraps, reason = "it has the type that a descriptor asks for")]
fn prepare(values: &mut Values, _: &AtomicBool) -> Result<Needs> {
    let folder = Path::new(values.get("folder").unwrap_or_default());
    let words = values.get("command").and_then(words::split).unwrap_or_default();
    Ok(Needs {
        program: words.first().and_then(|program| locate(program, folder)),
        arguments: words.iter().skip(1).map(|word| folder.join(word)).collect(),
        ..Needs::default()
    })
}

fn locate(program: &str, folder: &Path) -> Option<PathBuf> {
    let search_path =
        if program.contains(path::is_separator) { folder.into() } else { env::var_os("PATH")? };
    let names = [program.to_owned(), format!("{program}{}", env::consts::EXE_SUFFIX)];
    let mut paths =
        env::split_paths(&search_path).flat_map(|folder| names.clone().map(|it| folder.join(it)));
    paths.find(|path| path.is_file())
}
