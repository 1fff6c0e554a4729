//! The `new` command, which writes a starter bot or a grading rubric, and suggests the next
//! commands to run.

use std::path::PathBuf;

use anyhow::bail;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};
use reversi::bot::manifest;
use reversi::system::output;
use reversi_arena::error::Error;

use super::terminal::{CliResult, say};
use crate::again::command_line;
use crate::author::scaffold::{self, Scaffold};
use crate::grading::rubric;

#[derive(Args)]
pub(super) struct NewCommand {
    /// The file to create, such as mine.py, or the folder for a Rust crate. A name that ends in
    /// .toml creates a rubric for `grade`
    path: PathBuf,
    /// The bot's language [default: the language of the file's extension]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(languages()))]
    lang: Option<String>,
    /// Write a strong bot instead of a simple one (Python and JavaScript only)
    #[arg(long)]
    strong: bool,
    /// Also add the bot to the manifest, so that `reversi tournament` includes the bot
    #[arg(long)]
    add: bool,
    /// The manifest file that --add adds the bot to
    #[arg(long, value_name = "FILE", default_value = manifest::FILE_NAME)]
    manifest: PathBuf,
}

/// The values that `--lang` accepts, each with its aliases.
fn languages() -> Vec<PossibleValue> {
    let value = |names: &'static [&'static str]| PossibleValue::new(names[0]).aliases(&names[1..]);
    scaffold::language_names().into_iter().map(value).collect()
}

impl NewCommand {
    pub(super) fn run(self) -> CliResult {
        if self.lang.is_none() && self.path.extension().is_some_and(|it| it == "toml") {
            return self.write_rubric();
        }
        let scaffold = Scaffold::new(&self.path, self.lang.as_deref(), self.strong)?;
        let path = scaffold.path.display();
        if self.add {
            let name = scaffold.write_and_add_to_manifest(&self.manifest)?;
            let manifest = self.manifest.display();
            say(format!("Wrote {path}, and added it to {manifest} under the name {name}."))?;
        } else {
            scaffold.write()?;
            say(format!("Wrote {path}."))?;
        }
        let bot = scaffold::as_argument(&scaffold.path);
        let check = command_line(&["reversi", "check", &bot]);
        let play = command_line(&["reversi", "match", &bot, scaffold.starter.opponent]);
        say(format!("To test the bot for errors, run:\n  {check}"))?;
        say(format!("To play a match with the bot, run:\n  {play}"))
    }

    fn write_rubric(&self) -> CliResult {
        let path = self.path.display().to_string();
        if self.add || self.strong || self.path.ends_with(manifest::FILE_NAME) {
            bail!(Error::input(format!(
                "{path} would be a grading rubric, because its name ends in .toml. A rubric cannot \
                 be called strategies.toml, or be used with --add or --strong"
            )));
        }
        if self.path.symlink_metadata().is_ok() {
            bail!(Error::input(format!("{path} already exists: choose another name")));
        }
        output::write_atomic(&self.path, rubric::TEMPLATE)?;
        let command = command_line(&["reversi", "grade", "submissions.zip", "--rubric", &path]);
        say(format!("Wrote {path}."))?;
        say(format!("Edit the rubric's tests. Then, to grade a class, run:\n  {command}"))
    }
}
