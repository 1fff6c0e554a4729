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
            let why = format!(
                "the file name does not show the bot's language: use a name such as mine.py, or \
                 add --lang with one of {}",
                names.join(", ")
            );
            return Err(Error::input(why).into());
        };
        let scaffold = if self.strong { scaffold.strong()? } else { scaffold };
        let path = scaffold.path.display();
        if self.add {
            let name = scaffold.write_and_add_to_manifest(&self.manifest)?;
            say(format!(
                "Wrote {path}, and added it to {} under the name {name}.",
                self.manifest.display()
            ))?;
        } else {
            scaffold.write()?;
            say(format!("Wrote {path}."))?;
        }
        let (bot, opponent) = (scaffold.argument(), scaffold.starter.opponent);
        say(format!(
            "To test the bot for errors, run:\n  {}",
            command_line(&["reversi", "check", &bot])
        ))?;
        say(format!(
            "To play a match with the bot, run:\n  {}",
            command_line(&["reversi", "match", &bot, opponent])
        ))?;
        Ok(ExitCode::SUCCESS)
    }

    fn write_rubric(&self) -> Outcome {
        let path = self.path.display().to_string();
        if self.add || self.strong || self.path.ends_with(manifest::FILE_NAME) {
            return Err(Error::input(format!(
                "{path} would be a grading rubric, because its name ends in .toml. A rubric cannot \
                 be called strategies.toml, or be used with --add or --strong"
            ))
            .into());
        }
        if self.path.symlink_metadata().is_ok() {
            return Err(Error::input(format!("{path} already exists: choose another name")).into());
        }
        output::write_whole(&self.path, rubric::TEMPLATE)?;
        let command = command_line(&["reversi", "grade", "submissions.zip", "--rubric", &path]);
        say(format!(
            "Wrote {path}.\nEdit the rubric's tests. Then, to grade a class, run:\n  {command}"
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}
