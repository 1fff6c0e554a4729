//! Makes a private copy of the kit with one student's files in it, and finds the bot there.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use reversi::bot::discover::has_player;
use reversi::bot::languages::{self, Language, is_code};
use reversi::bot::makefile::is_makefile;
use reversi::bot::options::Assignment;
use reversi::bot::{Bot, SUBMITTED};
use reversi::system::paths;
use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_host::os::files::private;
use tempfile::{Builder, TempDir};

use super::placement::{Placement, Work};
use super::{Kit, inside, paths_in, size_of};
use crate::class::node::MAX_BYTES;

pub(in crate::class) struct KitCopy {
    _temporary: TempDir,
    pub(in crate::class) folder: PathBuf,
    /// The path of the student's original, for each of the student's files in the copy.
    pub(in crate::class) originals: BTreeMap<PathBuf, PathBuf>,
    /// The student's changed versions of the kit's other files, which were left out.
    pub(in crate::class) refused: Vec<PathBuf>,
    pub(in crate::class) bytes: u64,
    main_file: Option<PathBuf>,
    /// A source file of the kit that students are to replace, if this student has replaced none.
    untouched_starter: Option<PathBuf>,
}

impl KitCopy {
    /// Lays the student's file or folder at `path` into a new copy of the `kit`. `options` are
    /// those that the student's bot will get.
    pub(in crate::class) fn new(kit: &Kit, path: &Path, options: &[Assignment]) -> Result<Self> {
        let files = &paths_in(path);
        if size_of(files) > MAX_BYTES {
            let size = MAX_BYTES >> 20;
            return Err(Error::input(format!("the submission is larger than {size} MiB")));
        }
        let Placement { laid, main_file, refused } = Work { kit, path, files, options }.place()?;
        if !laid.keys().any(|file| is_code(file)) {
            return Err(Error::input("none of the code has a place in the course's kit"));
        }
        let starters = || kit.files.keys().filter(|it| kit.is_place(it) && is_code(it));
        let is_untouched = !starters().any(|it| laid.contains_key(it));

        let failed = |error| Error::system(format!("cannot make a copy of the kit: {error}"));
        let temporary =
            private(&mut Builder::new()).prefix("reversi-kit-").tempdir().map_err(failed)?;
        let folder = dunce::canonicalize(&temporary).map_err(failed)?.join("kit");
        let of_kit = kit.files.keys().map(|it| (it.clone(), kit.folder.join(it)));
        let bytes = copy_all(&of_kit.chain(laid.clone()).collect(), &folder).map_err(failed)?;
        Ok(Self {
            _temporary: temporary,
            originals: laid.into_iter().map(|(target, file)| (folder.join(target), file)).collect(),
            main_file: main_file.map(|it| folder.join(it)),
            untouched_starter: starters().next().filter(|_| is_untouched).cloned(),
            folder,
            refused,
            bytes,
        })
    }

    /// The student's bot. That is the student's main file if the file can play by itself, and
    /// otherwise the program that the whole copy makes. `given` has the hashes of the starter files.
    pub(in crate::class) fn bot(&self, options: &[Assignment], given: &[String]) -> Result<Bot> {
        let has = |name| Assignment::last(options, name).is_some();
        let is_built = has("build") || has("command");
        let is_called = |file: &Path| {
            let adapter = languages::of_file(file).and_then(Language::adapter);
            !has("protocol") && adapter.is_some_and(|it| it != "program")
        };
        let has_makefile = paths_in(&self.folder).iter().any(|file| is_makefile(file));
        let is_whole =
            |file: &&PathBuf| is_called(file) || (!has_makefile && has_player(file, options));
        // A single script that seems to define no player still gives the best error when loaded.
        let mut code = self.originals.keys().filter(|file| is_code(file));
        let only = code.next().filter(|_| code.next().is_none());
        if let Some(file) = self.main_file.as_ref().or(only).filter(|it| !is_built && is_whole(it))
        {
            return Ok(inside(&self.folder, Bot::in_file(file, options)?));
        }
        if !is_built && self.originals.keys().filter(|it| is_code(it)).all(|it| is_called(it)) {
            return Err(Error::input("none of the files defines a player"));
        }
        if let Some(starter) = &self.untouched_starter {
            let starter = paths::to_slash_path(starter);
            let why =
                format!("no file replaces the kit's {starter}, so only the kit's bot would play");
            return Err(Error::input(why).with_hint(Hint::Option));
        }
        Bot::in_folder(&self.folder, options, given)
    }

    /// The option that tells a Python `bot` which of the files around it are the student's.
    pub(in crate::class) fn submitted(&self, bot: &Bot) -> Assignment {
        let home = bot.path().unwrap_or_default().with_file_name("");
        let own = self.originals.keys().filter(|file| is_code(file));
        let names: Vec<_> = own.map(|file| paths::relative(file, &home)).collect();
        Assignment::new(SUBMITTED, &names.join("\n"))
    }
}

/// Copies each source to its path in `folder`, and returns their total size.
fn copy_all(sources: &BTreeMap<PathBuf, PathBuf>, folder: &Path) -> io::Result<u64> {
    let copy = |(target, source): (&PathBuf, &PathBuf)| {
        let target = folder.join(target);
        fs::create_dir_all(target.with_file_name(""))?;
        fs::copy(source, target)
    };
    sources.iter().map(copy).sum()
}
