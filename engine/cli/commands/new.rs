//! The `new` command, which writes a starter bot or a grading rubric, and suggests the next
//! commands to run.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};
use reversi::bot::manifest;
use reversi::system::output;
use reversi_arena::error::Error;

use super::again::command_line;
use super::terminal::{Outcome, say};
use crate::author::scaffold::{self, Scaffold};
use crate::grading::rubric;

#[derive(Args)]
pub(super) struct NewCommand {
    /// The file to write, or for Rust a crate's folder. A .toml file is a rubric for `grade`
    path: PathBuf,
    /// Its language [default: what the path's extension says]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(languages()))]
    lang: Option<String>,
    /// Write a strong player for its course, in Python or JavaScript
    #[arg(long)]
    strong: bool,
    /// Enter it in the manifest
    #[arg(long)]
    add: bool,
    /// The manifest for --add
    #[arg(long, value_name = "FILE", default_value = manifest::FILE_NAME)]
    manifest: PathBuf,
}

/// The values that `--lang` accepts, each with its aliases.
fn languages() -> Vec<PossibleValue> {
    let mut all: Vec<_> = scaffold::starters().map(|(_, starter)| starter.names).collect();
    all.dedup();
    all.iter().map(|names| PossibleValue::new(names[0]).aliases(&names[1..])).collect()
}

impl NewCommand {
    pub(super) fn run(self) -> Outcome {
        if self.lang.is_none() && self.path.extension().is_some_and(|it| it == "toml") {
            return self.write_rubric();
        }
        let Some(scaffold) = Scaffold::new(&self.path, self.lang.as_deref())? else {
            let names: Vec<_> = languages().iter().map(|it| it.get_name().to_owned()).collect();
            return Err(Error::input(format!("choose --lang {}", names.join(", "))).into());
        };
        let scaffold = if self.strong { scaffold.strong()? } else { scaffold };
        let path = scaffold.path.display();
        if self.add {
            let name = scaffold.write_and_add_to_manifest(&self.manifest)?;
            say(format!("Wrote {path}, and entered it in {} as {name}.", self.manifest.display()))?;
        } else {
            scaffold.write()?;
            say(format!("Wrote {path}."))?;
        }
        let (bot, opponent) = (scaffold.argument(), scaffold.starter.opponent);
        say(format!("Check it:\n  {}", command_line(&["reversi", "check", &bot])))?;
        say(format!("Play it:\n  {}", command_line(&["reversi", "match", &bot, opponent])))?;
        Ok(ExitCode::SUCCESS)
    }

    fn write_rubric(&self) -> Outcome {
        let path = self.path.display().to_string();
        if self.add || self.strong || self.path.ends_with(manifest::FILE_NAME) {
            return Err(Error::input(format!(
                "{path} would be a rubric, which is no bot and no manifest"
            ))
            .into());
        }
        if self.path.symlink_metadata().is_ok() {
            return Err(Error::input(format!("{path} already exists")).into());
        }
        output::write_whole(&self.path, rubric::TEMPLATE)?;
        let command = command_line(&["reversi", "grade", "submissions.zip", "--rubric", &path]);
        say(format!("Wrote {path}.\nEdit its tests, and grade by it:\n  {command}"))?;
        Ok(ExitCode::SUCCESS)
    }
}
