//! The flag `--rubric` of the commands that play games but give no marks, and how those commands
//! find their bots.

use std::path::PathBuf;

use clap::Args;
use reversi::bot::manifest::Manifest;
use reversi::settings::Settings;
use reversi_arena::error::Result;

use super::flags::BotFlags;
use crate::grading::rubric::Rubric;

#[derive(Args)]
#[command(next_help_heading = "Running bots")]
pub(super) struct RubricFlag {
    /// Run students' bots as `grade` does with this rubric: in the course's kit, and under the
    /// course's rules and limits
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
}

/// The files that say what a bot's name means, and which settings apply without a flag.
pub(super) struct BotSources {
    pub(super) manifest: Manifest,
    pub(super) rubric: Option<Rubric>,
    /// The flags that make another command use the same files.
    pub(super) flags: Vec<String>,
}

impl RubricFlag {
    pub(super) fn load(&self, bot_flags: &BotFlags) -> Result<BotSources> {
        let manifest = bot_flags.manifest()?;
        let rubric = self.rubric.as_deref().map(|it| Rubric::load(it, &manifest)).transpose()?;
        let own = self.rubric.iter().flat_map(|it| ["--rubric".into(), it.display().to_string()]);
        let flags = bot_flags.lookup_flags().into_iter().chain(own).collect();
        Ok(BotSources { manifest, rubric, flags })
    }
}

impl BotSources {
    /// The settings before any flag is applied.
    pub(super) fn settings(&self) -> Settings {
        self.rubric.as_ref().map(|rubric| rubric.settings.clone()).unwrap_or_default()
    }
}
