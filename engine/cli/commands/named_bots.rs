//! The bots that a command's words name, where one word may be a whole class's download.

use std::path::PathBuf;

use reversi::bot::manifest::Manifest;
use reversi::bot::{Bot, options};
use reversi_arena::error::{Error, ErrorKind, Result};

use crate::class::{Class, Opened, Register, Submission};

/// The most that is unpacked for one command.
const MOST_BYTES: u64 = 2 << 30;

#[derive(Default)]
pub(super) struct NamedBots {
    pub(super) bots: Vec<Bot>,
    /// The zips and folders that bots were taken from, by their canonical paths.
    pub(super) downloads: Vec<PathBuf>,
    /// Their files, which last as long as this.
    opened: Vec<Opened>,
}

impl NamedBots {
    /// A system's download is its students' bots, and so is any zip that is the only word. Among
    /// other words, a zip is one bot.
    pub(super) fn new(words: &[String], manifest: &Manifest) -> Result<Self> {
        let mut named = Self::default();
        for word in words {
            let (path, options) = options::after_path(word);
            let is_entry = manifest.entries().iter().any(|(name, _)| name == word);
            if is_entry || !Class::may_be_at(&path) {
                named.bots.push(manifest.bot(word)?);
                continue;
            }
            match Class::read(&path, &[], &Register::default()) {
                Ok(class) if class.system.is_some() || (words.len() == 1 && path.is_file()) => {
                    for submission in &class.submissions {
                        named.add(submission, submission.name(), &options)?;
                    }
                }
                _ if path.is_dir() => {
                    named.bots.push(manifest.bot(word)?);
                    continue;
                }
                Err(error) if words.len() == 1 => return Err(error),
                _ => named.add(&Submission::at(&path)?, word.clone(), &options)?,
            }
            named.downloads.extend(path.canonicalize());
        }
        Ok(named)
    }

    /// One without a player will be withdrawn.
    fn add(&mut self, submission: &Submission, name: String, options: &str) -> Result<()> {
        let bot = Opened::new(submission, options).and_then(|opened| {
            let bot = opened.bot(options, &[]);
            self.opened.push(opened);
            bot
        });
        if self.opened.iter().map(Opened::bytes).sum::<u64>() > MOST_BYTES {
            return Err(Error::input(format!(
                "these submissions unpack to over {} GiB",
                MOST_BYTES >> 30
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
