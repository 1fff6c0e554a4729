//! Copies a bot's files into the ladder's folder, and loads the bot from there. The copy keeps
//! playing even if the original is edited or deleted.

use std::collections::BTreeMap;
use std::env::consts::DLL_SUFFIX;
use std::path::{self, Path, PathBuf};
use std::{fs, io};

use crate::bot::options::Assignment;
use crate::bot::{Bot, DATA, Isolation, SUBMITTED, Source};
use crate::entrant::{Entrant, list};
use crate::system::{files, paths};
use reversi_arena::error::{Error, Result};
use reversi_arena::ladder::{BotVersion, CopiedBot, Origin};
use reversi_arena::player::OptionKind;
use reversi_arena::text::Digest;
use walkdir::WalkDir;

const MAX_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 10_000;

/// A user's bot, whose files have not been copied into the ladder yet.
pub(super) struct Original<'a> {
    bot: &'a Bot,
    entrant: &'a Entrant,
    /// The files to copy, by their canonical paths.
    files: Vec<&'a PathBuf>,
    /// The folder that contains all of `files`. The copy keeps their paths relative to this folder.
    root: PathBuf,
}

impl<'a> Original<'a> {
    pub(super) fn new(bot: &'a Bot, entrant: &'a Entrant) -> Result<Self> {
        let files: Vec<_> = entrant.list.movable_files().collect();
        let bytes: u64 = files.iter().flat_map(|file| file.metadata()).map(|it| it.len()).sum();
        if files.len() > MAX_FILES || bytes > MAX_BYTES {
            let why = "the bot is too large: a ladder copies at most 10,000 files and 256 MiB";
            return Err(Error::bot(why));
        }
        let root = root_of(&entrant.list.movable_folders().collect::<Vec<_>>());
        Ok(Self { bot, entrant, files, root })
    }

    /// The bot's hash, plugin and options, as the ladder's journal stores them.
    pub(super) fn describe(&self) -> CopiedBot {
        let mut digest = Digest::default();
        digest.add(self.entrant.sha256());
        if !self.files.is_empty() {
            // The hash skips the first name, which is the bot's main file, so that renaming that
            // file does not make a new version.
            self.entrant.list.identify_names(1, &mut digest);
        }
        let options = self.options();
        // The entrant's hash omits the options that differ between machines, such as an
        // interpreter's path, so they are added here.
        for name in self.bot.language().local_options {
            digest.add(format!("{name}={:?}\n", options.get(*name)));
        }
        let plugin = match &self.bot.source {
            Source::Stock(stock) => stock.name.into(),
            _ if self.is_project() => format!("./plugin{DLL_SUFFIX}"),
            _ => self.stored_path(&self.bot.path().unwrap_or_default()),
        };
        let folder = self.bot.folder.clone().or(self.bot.path().filter(|_| self.is_project()));
        let folder = folder.map(|folder| self.stored_path(&folder));
        CopiedBot { sha256: digest.finish(), plugin, options, folder }
    }

    /// Whether `entry` is a copy of this bot that was stored without a file list. Such a copy's
    /// hash was computed differently, so the files themselves are compared.
    pub(super) fn equals_unlisted(&self, ladder: &Path, entry: &BotVersion) -> bool {
        let (home, own) = (home(ladder, entry), self.describe());
        let Origin::Copy(CopiedBot { plugin, options, .. }) = &entry.origin else { return false };
        let is_same = |copy: &Path| {
            let Ok(name) = copy.strip_prefix(&home) else { return false };
            if self.is_project() && name.as_os_str() == &*format!("plugin{DLL_SUFFIX}") {
                return fs::read(copy).is_ok_and(|bytes| bytes == self.entrant.library());
            }
            files::sha256(copy).ok() == files::sha256(&self.root.join(name)).ok()
        };
        let is_copied = |file: &&PathBuf| {
            file.strip_prefix(&self.root).is_ok_and(|name| home.join(name).is_file())
        };
        let mut copies = WalkDir::new(&home).into_iter().flatten().filter(|it| it.path().is_file());
        (home.is_dir() && !list::is_stored(&home))
            && (*plugin == own.plugin && *options == own.options)
            && (self.files.iter().all(is_copied) && copies.all(|copy| is_same(copy.path())))
    }

    /// Whether the bot is a project, such as a Rust crate. A project's dependencies may be
    /// anywhere, so the ladder stores and plays its compiled library.
    fn is_project(&self) -> bool {
        self.bot.language().project_file.is_some()
    }

    /// The bot's options for the copy. Each path is rewritten to point into the copy where
    /// possible.
    fn options(&self) -> BTreeMap<String, String> {
        let language = self.bot.language();
        let workplace = language.folder_option.map(|name| Assignment::new(name, "."));
        let value = |option: &Assignment| {
            let mut offered = self.entrant.description.options.iter();
            let is_path = match offered.find(|it| it.name == option.name) {
                Some(offered) => offered.kind == OptionKind::Path,
                None => option.name == DATA,
            };
            let is_local = language.local_options.contains(&option.name.as_str())
                && option.name != SUBMITTED
                && option.value.contains(['.', '/', '\\'])
                && option.path().exists();
            if is_path || is_local || language.folder_option == Some(&option.name) {
                self.stored_path(&option.path())
            } else {
                option.value.clone()
            }
        };
        workplace.iter().chain(&self.bot.options).map(|it| (it.name.clone(), value(it))).collect()
    }

    /// The path to store for a file or folder: relative to the copy if it is copied, and otherwise
    /// the original's absolute path.
    fn stored_path(&self, original: &Path) -> String {
        let real = original.canonicalize().unwrap_or_default();
        match real.strip_prefix(&self.root) {
            Ok(inner) if self.entrant.list.is_movable(&real) => {
                format!("./{}", paths::to_slash_path(inner))
            }
            _ => paths::to_text(path::absolute(original).unwrap_or(real)),
        }
    }

    /// Copies the bot's files into `home`, and replaces any files that an interrupted run left
    /// there.
    pub(super) fn copy_to(&self, home: &Path) -> Result<()> {
        let copy_all = || -> io::Result<()> {
            if home.exists() {
                fs::remove_dir_all(home)?;
            }
            if self.entrant.list.files().next().is_some() || self.bot.path().is_some() {
                self.entrant.list.store(&self.root, home)?;
            }
            if self.is_project() {
                fs::write(home.join(format!("plugin{DLL_SUFFIX}")), self.entrant.library())?;
            }
            Ok(())
        };
        copy_all().map_err(|error| Error::writing(home.display(), &error))
    }
}

/// The innermost folder that contains all of `folders` and is not a Python package. A package is
/// imported by its folder's name, so that folder must be inside the copy.
fn root_of(folders: &[&Path]) -> PathBuf {
    let holds_all = |root: &&Path| {
        folders.iter().all(|it| it.starts_with(root)) && !root.join("__init__.py").exists()
    };
    folders.first().and_then(|it| it.ancestors().find(holds_all)).unwrap_or(Path::new("")).into()
}

/// The folder that holds the copy of one version of a bot. The folder's name is valid on every
/// operating system.
pub(super) fn home(ladder: &Path, entry: &BotVersion) -> PathBuf {
    let plain = entry.name.chars().map(|it| if it.is_ascii_alphanumeric() { it } else { '_' });
    let (name, hash) = (plain.take(40).collect::<String>(), Digest::of(entry.label()));
    ladder.join("bots").join(format!("{name}-{}-{}", entry.version, &hash[..8]))
}

/// The bot that plays for a ladder entry, named with the entry's label. If the copy's files are
/// missing, the bot fails to build and is withdrawn.
pub(super) fn bot(ladder: &Path, entry: &BotVersion) -> Bot {
    let home = home(ladder, entry);
    let found = match &entry.origin {
        // Rungs are exempt from the user's limits. A rung that lost games on time would be weaker
        // than its fixed rating.
        Origin::Rung(_) => {
            Bot::named(&entry.name).map(|bot| Bot { isolation: Isolation::Unlimited, ..bot })
        }
        Origin::Copy(copied) => copy_in(&home, copied),
    };
    found.unwrap_or_else(|why| Bot::missing(&home, why)).renamed(entry.label())
}

fn copy_in(home: &Path, CopiedBot { plugin, options, folder, .. }: &CopiedBot) -> Result<Bot> {
    let mut bot = Bot::of_plugin(plugin, home)?;
    let in_home = |(name, value): (&String, &String)| Assignment {
        folder: home.into(),
        ..Assignment::new(name, value)
    };
    bot.options.extend(options.iter().map(in_home));
    let stored_in = list::is_stored(home).then(|| home.to_owned());
    // In a copy that has no file list, the bot may read every file.
    let whole = (stored_in.is_none() && home.is_dir()).then(|| home.to_owned());
    let folder = folder.as_ref().map(|it| paths::from_text(home.join(it))).or(whole);
    Ok(Bot { folder, stored_in, ..bot })
}
