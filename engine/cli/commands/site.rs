//! The `site` command, which writes the web page as a static site that any web host can serve.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgGroup, Args};
use reversi::bot::manifest::Manifest;
use reversi::settings::Settings;
use reversi::system::paths;
use reversi_arena::error::Error;
use reversi_host::os::PYTHONS;
use reversi_rules::Game;

use super::again::command_line;
use super::flags;
use super::signals;
use super::terminal::{Outcome, say, warn};
use crate::site::{Disclosure, SiteBuilder};

#[derive(Args)]
#[command(group = ArgGroup::new("results").args(["record", "ladder"]).multiple(true))]
pub(super) struct SiteCommand {
    /// The folder to write
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The .py and .js players that are part of the site
    #[arg(value_name = "BOT", value_parser = flags::bot())]
    bots: Vec<String>,
    /// The board that the page opens on: 6x6, 8x8 or hex [default: that of the record or of the
    /// first script, else 6x6]
    #[arg(long)]
    game: Option<Game>,
    /// The site's name
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Markdown for the About page
    #[arg(long, value_name = "FILE")]
    about: Option<PathBuf>,
    /// Publish this tournament
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Publish the ratings of the ladder in this folder
    #[arg(long, value_name = "DIR")]
    ladder: Option<PathBuf>,
    /// CSV in which each row has a bot of the record or the ladder, and its alias. Every bot but a
    /// stock one needs a row
    #[arg(long, value_name = "FILE", requires = "results")]
    names: Option<PathBuf>,
    /// Publish the folders in the bots' names too
    #[arg(long, requires = "results")]
    with_paths: bool,
    /// Publish the reasons for forfeits too, which may quote code, paths and real names. Not with
    /// --names
    #[arg(long, requires = "record")]
    with_errors: bool,
    /// Copy Pyodide into the site [default: visitors get it from its makers' CDN]
    #[arg(long, value_name = "FOLDER")]
    pyodide: Option<PathBuf>,
    /// Write into a folder that holds other files
    #[arg(long)]
    force: bool,
}

impl SiteCommand {
    pub(super) fn run(self) -> Outcome {
        if self.folder.exists() && !self.folder.is_dir() {
            let why = "it is a file: name the site's folder first, and then its bots";
            return Err(Error::input(why).at(self.folder.display()).into());
        }
        let mut site = SiteBuilder::new();
        let settings = Settings { stop: signals::stop_flag(), ..Settings::default() };
        for word in &self.bots {
            site.add_bot(&Manifest::find()?.bot(word)?, &settings)?;
        }
        if let Some(path) = &self.about {
            site.set_about_page(path)?;
        }
        let disclosure = Disclosure { paths: self.with_paths, errors: self.with_errors };
        if let Some(folder) = &self.ladder {
            site.publish_ladder(folder, self.names.as_deref(), disclosure)?;
        }
        if let Some(path) = &self.record {
            site.publish_record(path, self.names.as_deref(), disclosure)?;
        }
        if let Some(folder) = &self.pyodide {
            site.copy_pyodide(folder)?;
        }
        site.warnings.iter().for_each(warn);
        site.finish(self.title.as_deref(), self.game).write(&self.folder, self.force)?;

        let folder = paths::to_text(&self.folder);
        say(format!(
            "Wrote {folder}. Copy it to any web host, or try it at http://localhost:8000/ with:"
        ))?;
        say(format!(
            "  {}",
            command_line(&[PYTHONS[0], &["-m", "http.server", "--directory", &folder]].concat())
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}
