//! Outside Othello engines that speak the Go Text Protocol. The adapter is `plugins/gtp`.

use std::path::Path;

use reversi_arena::error::Result;
use reversi_interop::process::split_command;
use reversi_rules::Game;

use super::capabilities::Capabilities;
use super::is_script;
use super::language::{Dependencies, Language, PluginSource, PrepareContext};
use crate::bot::values::OptionValues;
use crate::system::tools::locate;

pub(super) static GTP: Language = Language {
    prepare,
    folder_option: Some("folder"),
    is_confined: false,
    local_options: &["folder"],
    capabilities: |_| {
        Ok(Capabilities {
            start_rule: Some(
                "a GTP engine can play only games that begin from the standard start: write the \
                 openings as lists of moves, not as positions",
            ),
            // Prefer 8x8, because hardly any GTP engine plays 6x6.
            favourite_game: Some(Game::Eight),
            ..Capabilities::ANY
        })
    },
    ..Language::new("GTP", PluginSource::Adapter("gtp"))
};

#[expect(clippy::unnecessary_wraps, reason = "it has the type that a descriptor asks for")]
fn prepare(values: &mut OptionValues, _: &PrepareContext) -> Result<Dependencies> {
    let folder = Path::new(values.get("folder").unwrap_or_default());
    let words = values.get("command").and_then(split_command).unwrap_or_default();
    let engine = words.first().and_then(|program| locate(program, folder));
    let scripts = words.iter().skip(1).map(|word| folder.join(word)).filter(|it| is_script(it));
    let files = engine.into_iter().chain(scripts).collect();
    Ok(Dependencies { files, ..Dependencies::default() })
}
