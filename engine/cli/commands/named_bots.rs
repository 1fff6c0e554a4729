//! Turns a command's BOT arguments into bots. An argument of `tournament` or `ladder add` may be a
//! class's download, which gives a bot for each student. With a rubric, students' files are run as
//! the rubric's course says.

use std::fs;
use std::path::{Path, PathBuf};

use reversi::bot::stock::Stock;
use reversi::bot::{Bot, options};
use reversi_arena::error::{Error, ErrorKind, Result};

use super::rubric_flag::BotSources;
use super::terminal::{note, warn};
use crate::class::{Class, Enrolment, Harness, Opened, Submission};
use crate::grading::rubric::Rubric;

/// The most bytes that one command unpacks from submissions, in total (2 GiB).
const MAX_BYTES: u64 = 2 << 30;

/// The bots that a command's arguments name.
#[derive(Default)]
pub(super) struct NamedBots {
    pub(super) bots: Vec<Bot>,
    /// The canonical paths of the zip files and folders from which submissions were taken.
    pub(super) downloads: Vec<PathBuf>,
    /// The opened submissions. Dropping a submission deletes its temporary files, so the
    /// submissions are kept for as long as the bots are.
    opened: Vec<Opened>,
}

/// What a command makes of an ordinary folder that is its only argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LoneFolder {
    OneBot,
    Class,
}

impl NamedBots {
    /// Finds one bot for each argument.
    pub(super) fn single<'a>(
        words: impl IntoIterator<Item = &'a String>,
        sources: &BotSources,
    ) -> Result<Self> {
        let mut named = Self::default();
        words.into_iter().try_for_each(|word| named.add_single(word, sources))?;
        Ok(named)
    }

    /// Finds the bots for arguments that may be downloads.
    ///
    /// A download from a course system, such as Canvas, gives one bot for each student. Any other
    /// zip file is read as a class if it is the only argument, and otherwise as a single bot.
    pub(super) fn new(words: &[String], sources: &BotSources, lone: LoneFolder) -> Result<Self> {
        let rubric = sources.rubric.as_ref();
        let pattern = rubric.and_then(|it| it.pattern.as_ref());
        let harness = rubric.map(|it| it.harness.clone()).unwrap_or_default();
        let own: Vec<_> = rubric.iter().flat_map(|it| it.instructors_files()).collect();

        let mut named = Self::default();
        for word in words {
            let (path, options) = options::after_path(word);
            let harness = harness.with_typed_options(&options);
            if is_entry(word, sources) || !Class::may_be_at(&path) {
                named.add_word(word, sources, &harness)?;
                continue;
            }
            let is_class = words.len() == 1 && (path.is_file() || lone == LoneFolder::Class);
            match Class::read(&path, &own, &Enrolment::default(), pattern) {
                Ok(class) if class.system.is_some() || is_class => {
                    harness.check_private([&path])?;
                    class.warning.iter().for_each(warn);
                    for submission in &class.submissions {
                        named.add(submission, submission.name(), &harness)?;
                    }
                }
                // A folder that is no single bot was meant as a class, if there is a pattern.
                Err(error) if is_class || (pattern.is_some() && !is_one_bot(&path)) => {
                    return Err(error);
                }
                _ if path.is_dir() => {
                    named.add_word(word, sources, &harness)?;
                    continue;
                }
                _ => named.add(&Submission::at(&path)?, word.clone(), &harness)?,
            }
            named.downloads.extend(path.canonicalize());
        }
        Ok(named)
    }

    /// The canonical paths that no bot may read: the downloads, and a rubric's secret files.
    pub(super) fn private(&self, sources: &BotSources) -> Vec<PathBuf> {
        let secret = sources.rubric.iter().flat_map(Rubric::secret_files);
        secret.flat_map(fs::canonicalize).chain(self.downloads.iter().cloned()).collect()
    }

    /// Adds the bot that `word` names. A student's work that has no usable bot is an error.
    fn add_single(&mut self, word: &str, sources: &BotSources) -> Result<()> {
        let (bot, opened) = match (&sources.rubric, students_work(word, sources)) {
            (Some(rubric), Some((path, options))) => {
                let (bot, opened) = rubric.open(&path, &options).map_err(|it| it.at(word))?;
                opened.notes().iter().for_each(|note| warn(format!("{word}: {note}")));
                (bot.renamed(word.to_owned()), Some(opened))
            }
            (Some(rubric), None) if is_entry(word, sources) => {
                rubric.enrol(sources.manifest.bot(word)?)?
            }
            (Some(rubric), None) => {
                let bot = sources.manifest.bot(word)?;
                if bot.path().is_some_and(|path| rubric.harness.is_courses_own(&path)) {
                    note(format!(
                        "note: {word} lies in the kit, so it plays as the course's own bot"
                    ));
                }
                (rubric.harness.adopt(bot), None)
            }
            (None, _) => (sources.manifest.bot(word)?, None),
        };
        self.bots.push(bot);
        self.opened.extend(opened);
        Ok(())
    }

    /// Adds the bot that `word` names, as one of many.
    fn add_word(&mut self, word: &str, sources: &BotSources, harness: &Harness) -> Result<()> {
        match students_work(word, sources) {
            Some((path, _)) => self.add(&Submission::in_place(&path)?, word.to_owned(), harness),
            None => self.add_single(word, sources),
        }
    }

    /// Adds a submission's bot. A submission with no usable bot is added as a missing bot, which
    /// the tournament later withdraws.
    fn add(&mut self, submission: &Submission, name: String, harness: &Harness) -> Result<()> {
        let bot = Opened::new(submission, harness).and_then(|opened| {
            let bot = opened.bot(harness);
            self.opened.push(opened);
            bot
        });
        if self.opened.iter().map(Opened::bytes).sum::<u64>() > MAX_BYTES {
            return Err(Error::input(format!(
                "these submissions take more than {} GiB when unpacked: remove the largest files",
                MAX_BYTES >> 30
            )));
        }
        let bot = match bot {
            Err(error) if error.kind() == ErrorKind::System => return Err(error),
            bot => bot.unwrap_or_else(|why| Bot::missing(name.as_ref(), why.reason())),
        };
        self.bots.push(bot.renamed(name));
        Ok(())
    }
}

fn is_entry(word: &str, sources: &BotSources) -> bool {
    sources.manifest.entries().iter().any(|(name, _)| name == word)
}

fn is_one_bot(path: &Path) -> bool {
    path.is_dir() && Bot::in_folder(path, &[], &[]).is_ok()
}

/// The path and the options in `word`, if there is a rubric and the word names a student's work.
fn students_work(word: &str, sources: &BotSources) -> Option<(PathBuf, String)> {
    let rubric = sources.rubric.as_ref()?;
    let name = word.split(':').next().unwrap_or(word);
    if is_entry(word, sources) || is_entry(name, sources) || Stock::named(name).is_some() {
        return None;
    }
    let (path, options) = match options::after_path(word) {
        (path, options) if path.exists() => (path, options),
        // A file may be named without its extension.
        _ => (Bot::named(name).ok()?.path()?, word.split_once(':').unwrap_or_default().1.into()),
    };
    rubric.is_students(&path).then_some((path, options))
}
