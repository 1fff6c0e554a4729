//! Assembles a static site: the web page, the engine as WebAssembly, and the bots, results and
//! About page that the site's owner adds.

mod about;
mod aliases;
mod folder;
mod index;
mod ratings;
mod record;
mod renumbering;
mod rubric;
mod sections;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry};
use reversi::bot::{Bot, Source};
use reversi::settings::Settings;
use reversi::system::{files, paths};
use reversi_api::boards::PageRules;
use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_rules::Game;

use crate::grading::rubric::Rubric;
use crate::page::{self, LoneScript};
use folder::SiteContents;
use index::IndexPage;

const PYODIDE_VERSION: &str = "314.0.8";
/// The files of Pyodide that the page's `python.js` downloads.
const PYODIDE_FILES: [&str; 5] = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
];
/// The largest file that is copied into a site, in bytes.
const FILE_LIMIT: usize = 64 << 20;

/// The contents of each file, keyed by the file's path in the site.
type SiteFiles = BTreeMap<String, Cow<'static, [u8]>>;

/// The site's owner's choices about which private details are published.
#[derive(Clone, Copy)]
pub(crate) struct Disclosure<'a> {
    /// The CSV file of aliases that replace the bots' real names (`--names`).
    pub(crate) aliases: Option<&'a Path>,
    /// Whether the bots' names keep their folders (`--with-paths`).
    pub(crate) paths: bool,
    /// Whether the record keeps the error messages of forfeits (`--with-errors`).
    pub(crate) errors: bool,
}

/// A record or a ladder's ratings, prepared for publication.
struct PublishedResults {
    game: Game,
    /// The contents of the file that the site gets.
    text: String,
    /// The real names of the bots that have aliases.
    private: Vec<String>,
    warnings: Vec<String>,
}

/// Collects a site's files in memory. Nothing is written until every input has been read, so that
/// bad input leaves an existing site untouched.
#[derive(Default)]
pub(crate) struct SiteBuilder {
    contents: SiteContents,
    index: IndexPage,
    /// The board that the page opens on without `--game`: the board of the published results, or
    /// else the board of the first script.
    implied_game: Option<Game>,
    pub(crate) warnings: Vec<String>,
}

impl SiteBuilder {
    pub(crate) fn new() -> Self {
        let mut site = Self::default();
        let files = &mut site.contents.files;
        add_folder(files, &page::FILES);
        for name in page::module_names() {
            files.extend(page::module(name).map(|bytes| (format!("modules/{name}"), bytes)));
        }
        // GitHub Pages would otherwise leave out a script whose name begins with `_`.
        files.insert(".nojekyll".into(), Cow::default());

        site.index.pyodide = format!("https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/");
        site
    }

    /// Adds a Python or JavaScript bot to the site. A stock bot is skipped, because every site
    /// already has the stock bots.
    pub(crate) fn add_bot(&mut self, bot: &Bot, settings: &Settings) -> Result<()> {
        let Some(path) = script_of(bot).map_err(|error| error.at(bot.name()))? else {
            return Ok(());
        };
        let name = paths::to_text(path.file_name().unwrap_or_default());
        let course = page::course_of(&name).map_err(|error| error.at(bot.name()))?;
        if self.index.scripts.iter().any(|other| other.to_lowercase() == name.to_lowercase()) {
            return Err(Error::input(format!("two scripts are called {name}: rename one")));
        }

        let source = files::read_bytes(&path, files::SOURCE_LIMIT)?;
        let script = LoneScript::save(&name, &source)?;
        match page::try_loading(&script.bot, settings) {
            Ok(Ok(_)) => {}
            Ok(Err(why)) => self.warnings.push(format!(
                "{name} may not work on the site, because it does not load by itself: {}",
                why.reason()
            )),
            // A system error, such as Python not being installed here, is only a warning. The
            // script will run in visitors' browsers, and not on this machine.
            Err(why) if why.kind() == ErrorKind::System => {
                self.warnings.push(format!("{name} could not be tested: {}", why.reason()));
            }
            Err(error) => return Err(error),
        }
        self.implied_game.get_or_insert(course.game);
        self.contents.files.insert(format!("bots/{name}"), source.into());
        self.contents.sources.insert(format!("bots/{name}"), path);
        self.index.scripts.push(name);
        Ok(())
    }

    /// Makes the page's Test button give a rubric's tests. `bots` are the site's own.
    pub(crate) fn publish_rubric(&mut self, rubric: &Rubric, bots: &[Bot]) -> Result<()> {
        const NAME: &str = "rubric.json";
        let json = serde_json::to_vec(&rubric::convert(rubric, bots)?).map_err(Error::system)?;
        self.contents.files.insert(NAME.into(), json.into());
        self.contents.inputs.extend(rubric.instructors_files());
        self.index.rubric = Some(NAME);
        self.set_rules(&rubric.settings);
        self.implied_game = rubric.settings.game.or(self.implied_game);
        Ok(())
    }

    /// Makes the page start with the goal and the rule for illegal moves of these settings.
    pub(crate) fn set_rules(&mut self, &Settings { goal, illegal, .. }: &Settings) {
        self.index.rules = PageRules { goal, illegal };
    }

    /// Replaces the default About page with a Markdown file. The Markdown may link to the scripts
    /// and the results that were added before this call.
    pub(crate) fn set_about_page(&mut self, path: &Path) -> Result<()> {
        let about = about::read(path, &self.index)?;
        self.contents.files.extend(about.files);
        self.warnings.extend(about.warnings);
        self.index.about = Some(about.html);
        self.contents.inputs.push(path.to_owned());
        Ok(())
    }

    /// Adds a tournament's record to the site.
    pub(crate) fn publish_record(&mut self, path: &Path, disclosure: Disclosure) -> Result<()> {
        const NAME: &str = "record.jsonl";
        self.add_results(NAME, record::read(path, disclosure)?)?;
        self.index.record = Some(NAME);
        self.contents.inputs.push(path.to_owned());
        Ok(())
    }

    /// Publishes a ladder's ratings, but neither its games nor its bots' code.
    pub(crate) fn publish_ladder(&mut self, folder: &Path, disclosure: Disclosure) -> Result<()> {
        const NAME: &str = "ladder.json";
        self.add_results(NAME, ratings::read(folder, disclosure)?)?;
        self.index.ladder = Some(NAME);
        Ok(())
    }

    /// Adds the file of a record or a ladder. Fails if the file name of one of the site's scripts
    /// would reveal a real name that an alias hides.
    fn add_results(&mut self, name: &str, published: PublishedResults) -> Result<()> {
        for script in &self.index.scripts {
            if let Some(bot) = aliases::revealed_by(script, &published.private) {
                return Err(Error::input(format!(
                    "{bot} has an alias, but publishing the file {script} would reveal the real \
                     name: leave that file out, or publish a copy with another name"
                )));
            }
        }
        self.contents.files.insert(name.into(), published.text.into_bytes().into());
        self.warnings.extend(published.warnings);
        self.implied_game = Some(published.game);
        Ok(())
    }

    /// Copies Pyodide from `folder` into the site, so that visitors download nothing from other
    /// hosts.
    pub(crate) fn copy_pyodide(&mut self, folder: &Path) -> Result<()> {
        for name in PYODIDE_FILES {
            if !folder.join(name).is_file() {
                return Err(Error::input(format!(
                    "{} has no {name}: run `npm install pyodide@{PYODIDE_VERSION}`, and then use \
                     --pyodide node_modules/pyodide",
                    folder.display()
                )));
            }
            let bytes = files::read_bytes(&folder.join(name), FILE_LIMIT)?;
            self.contents.files.insert(format!("pyodide/{name}"), bytes.into());
        }
        self.index.pyodide = "pyodide/".into();
        Ok(())
    }

    /// Adds `index.html`, and returns the finished site. `game` is the board that the page opens
    /// on.
    pub(crate) fn finish(mut self, title: Option<&str>, game: Option<Game>) -> SiteContents {
        let page = self.index.html(title, game.or(self.implied_game).unwrap_or(Game::Six));
        self.contents.files.insert("index.html".into(), page.into_bytes().into());
        self.contents
    }
}

fn add_folder(files: &mut SiteFiles, folder: &'static Dir) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(folder) => add_folder(files, folder),
            DirEntry::File(file) => {
                files.insert(paths::to_slash_path(file.path()), file.contents().into());
            }
        }
    }
}

/// Returns the file of a Python or JavaScript bot, or `None` for a stock bot. A bot that cannot run
/// in a browser is an error.
fn script_of(bot: &Bot) -> Result<Option<PathBuf>> {
    let language = bot.language();
    let why = match &bot.source {
        Source::Missing(_, why) => why,
        Source::Built(_, path) if path.extension().is_some_and(|it| it == "md" || it == "txt") => {
            "a site's bots are .py or .js files: for the About page, put --about before this file"
        }
        Source::Built(..) | Source::Linked(_) => {
            "a compiled bot cannot run in a browser: a site takes .py and .js files"
        }
        Source::Stock(_) if language.adapter().is_some() && language.course.is_none() => {
            "a browser cannot start a program or a notebook: a site takes .py and .js files"
        }
        Source::Stock(_) if bot.capabilities()?.recognised_as.is_some() => {
            "this bot is written for another course, but a Python bot on a site must define \
             move(board, me)"
        }
        Source::Stock(_) if bot.options.iter().any(|option| option.name != "file") => {
            "a site's bots cannot have options: remove the colon and the options after it"
        }
        Source::Stock(_) => return Ok(bot.path()),
    };
    Err(Error::input(why))
}
