//! The `site` command, which writes the web page as a static site that any web host can serve.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use reversi::bot::Bot;
use reversi::bot::manifest::Manifest;
use reversi::ladder;
use reversi::settings::Settings;
use reversi::system::paths;
use reversi_arena::error::{Error, Result};
use reversi_host::os::PYTHONS;
use reversi_rules::Game;

use super::flags::{self, RuleFlags};
use super::signals;
use super::terminal::{CliResult, note, say, warn};
use crate::again::command_line;
use crate::grading::rubric::Rubric;
use crate::page;
use crate::site::{Disclosure, SiteBuilder};

#[derive(Args)]
#[command(group = ArgGroup::new("results").args(["record", "ladder"]).multiple(true))]
pub(super) struct SiteCommand {
    /// The folder to write the site into
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Python and JavaScript bots (.py and .js files) that visitors can play against. Their code
    /// becomes public
    #[arg(value_name = "BOT", value_parser = flags::bot())]
    bots: Vec<String>,
    /// The board that the page opens on: 6x6, 8x8 or hex [default: the board of the published
    /// results or of the first bot, or else 6x6]
    #[arg(long)]
    game: Option<Game>,
    #[command(flatten)]
    rules: RuleFlags,
    /// The title that the site shows
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// A Markdown file with the text of the site's About page
    #[arg(long, value_name = "FILE")]
    about: Option<PathBuf>,
    /// Make the Test button give this rubric's tests. The tests become public, with their positions
    /// and the right moves
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// Publish the results and games of a tournament, from the file that --out saved
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Publish the ratings of the ladder in this folder
    #[arg(long, value_name = "DIR")]
    ladder: Option<PathBuf>,
    /// Hide the bots' real names behind aliases. Each row of this CSV file has a bot's name and its
    /// alias. Every bot except the stock bots needs a row
    #[arg(long, value_name = "FILE", requires = "results")]
    names: Option<PathBuf>,
    /// Keep the folders in the bots' published names, as in class/ann.py instead of ann.py
    #[arg(long, requires = "results")]
    with_paths: bool,
    /// Also publish the error messages of forfeited games, which may show code, paths and real
    /// names. Cannot be used with --names
    #[arg(long, requires = "record")]
    with_errors: bool,
    /// Copy Pyodide, which runs Python in a browser, from this folder into the site [default:
    /// visitors download Pyodide from cdn.jsdelivr.net]
    #[arg(long, value_name = "FOLDER")]
    pyodide: Option<PathBuf>,
    /// Write the site even if the folder already has other files
    #[arg(long)]
    force: bool,
}

impl SiteCommand {
    pub(super) fn run(self) -> CliResult {
        if self.folder.exists() && !self.folder.is_dir() {
            let why =
                "this is a file, not a folder: name the site's folder first, and then the bots";
            return Err(Error::input(why).at(self.folder.display()).into());
        }
        let mut site = SiteBuilder::new();
        let settings = Settings { stop: signals::stop_flag(), ..Settings::default() };
        let find = if self.ladder.is_some() { refuse_version } else { ladder::find_version };
        let manifest = || Manifest::find().map(|it| it.with_ladder(ladder::FOLDER.into(), find));
        let bots = self.bots.iter().map(|word| manifest()?.bot(word));
        let bots = bots.collect::<Result<Vec<_>>>()?;
        bots.iter().try_for_each(|bot| site.add_bot(bot, &settings))?;
        site.set_rules(&self.rules.apply(settings));
        if let Some(path) = &self.rubric {
            let mut rubric = Rubric::load(path, &Manifest::find()?)?;
            rubric.settings = self.rules.apply(rubric.settings);
            site.publish_rubric(&rubric, &bots)?;
        }
        let aliases = self.names.as_deref();
        let disclosure = Disclosure { aliases, paths: self.with_paths, errors: self.with_errors };
        if let Some(folder) = &self.ladder {
            site.publish_ladder(folder, disclosure)?;
        }
        if let Some(path) = &self.record {
            site.publish_record(path, disclosure)?;
        }
        if let Some(path) = &self.about {
            site.set_about_page(path)?;
        }
        if let Some(folder) = &self.pyodide {
            site.copy_pyodide(folder)?;
        }
        site.warnings.iter().for_each(warn);
        site.finish(self.title.as_deref(), self.game).write(&self.folder, self.force)?;

        page::missing_editor_note().into_iter().for_each(note);
        let folder = paths::to_text(&self.folder);
        let server = [PYTHONS[0], &["-m", "http.server", "--directory", &folder]].concat();
        say(format!(
            "Wrote the site to {folder}. To publish the site, copy that folder to any web host.\n\
             To try the site first, run this command and open http://localhost:8000/ in a browser:"
        ))?;
        say(format!("  {}", command_line(&server)))
    }
}

/// Refuses a stored version, because its user may have given `--ladder` only to say where it is.
fn refuse_version(folder: &Path, word: &str) -> Option<Result<Bot>> {
    let why = "here --ladder publishes a whole ladder, so it cannot also say where a version is: \
               name the bot's own file instead";
    ladder::find_version(folder, word).map(|_| Err(Error::input(why).at(word)))
}
