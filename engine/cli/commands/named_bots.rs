//! Turns the BOT arguments of `tournament` and `ladder add` into bots. One argument may be a
//! class's download from a course system, which gives a bot for each student.

use std::path::PathBuf;

use reversi::bot::manifest::Manifest;
use reversi::bot::{Bot, options};
use reversi_arena::error::{Error, ErrorKind, Result};

use super::terminal::warn;
use crate::class::{Class, Enrolment, Opened, Pattern, Submission};

/// The most bytes that one command unpacks from submissions, in total (2 GiB).
const MAX_BYTES: u64 = 2 << 30;

/// The bots that a command's arguments name.
#[derive(Default)]
pub(super) struct NamedBots {
    pub(super) bots: Vec<Bot>,
    /// The canonical paths of the zip files and folders from which submissions were taken.
    pub(super) downloads: Vec<PathBuf>,
    /// The unpacked submissions. Dropping a submission deletes its temporary files, so the
    /// submissions are kept for as long as the bots are.
    opened: Vec<Opened>,
}

impl NamedBots {
    /// Finds the bots for these arguments.
    ///
    /// A download from a course system, such as Canvas, gives one bot for each student. Any other
    /// zip file is read as a class if it is the only argument, and otherwise as a single bot.
    /// `pattern` is the rubric's description of a download's paths.
    pub(super) fn new(
        words: &[String],
        manifest: &Manifest,
        pattern: Option<&Pattern>,
    ) -> Result<Self> {
        let mut named = Self::default();
        for word in words {
            let (path, options) = options::after_path(word);
            let is_entry = manifest.entries().iter().any(|(name, _)| name == word);
            if is_entry || !Class::may_be_at(&path) {
                named.bots.push(manifest.bot(word)?);
                continue;
            }
            match Class::read(&path, &[], &Enrolment::default(), pattern) {
                Ok(class) if class.system.is_some() || (words.len() == 1 && path.is_file()) => {
                    class.warning.iter().for_each(warn);
                    for submission in &class.submissions {
                        named.add(submission, submission.name(), &options)?;
                    }
                }
                class if path.is_dir() => {
                    // A folder that is no single bot was meant as a class, if there is a pattern.
                    let cause = class.err().filter(|_| pattern.is_some());
                    named.bots.push(manifest.bot(word).map_err(|error| cause.unwrap_or(error))?);
                    continue;
                }
                Err(error) if words.len() == 1 || pattern.is_some() => return Err(error),
                _ => named.add(&Submission::at(&path)?, word.clone(), &options)?,
            }
            named.downloads.extend(path.canonicalize());
        }
        Ok(named)
    }

    /// Adds a submission's bot. A submission with no usable bot is added as a missing bot, which
    /// the tournament later withdraws.
    fn add(&mut self, submission: &Submission, name: String, options: &str) -> Result<()> {
        let bot = Opened::new(submission, options).and_then(|opened| {
            let bot = opened.bot(options, &[]);
            self.opened.push(opened);
            bot
        });
        if self.opened.iter().map(|it| it.unpacked.bytes).sum::<u64>() > MAX_BYTES {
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
