//! Builds a bot's file list, by following the file names in its code and options. `docs/sandbox.md`
//! gives the rules.

mod withheld;

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, mem};

use reversi_arena::error::Result;

use super::FileList;
use super::folder::{self, EntryRole};
use super::mentions::Mentions;
use super::names::{name_of, prefix_of};
use super::neighbourhood::Neighbourhood;
use crate::bot::Bot;
use crate::bot::languages::{self, Dependencies, Language};
use crate::bot::values::OptionValues;

/// The modules that Python imports automatically at startup, if they are on its import path.
const STARTUP_MODULES: [&str; 2] = ["sitecustomize", "usercustomize"];

pub(super) struct FileSearch<'a> {
    language: &'static Language,
    neighbourhood: &'a Neighbourhood,
    list: FileList,
    /// The same files as in `list`, as a set for fast lookup.
    listed: HashSet<PathBuf>,
    /// The symbolic links in the bot's folders. Whether each points to one of the bot's own files
    /// is decided at the end of the search.
    links: Vec<PathBuf>,
    /// The folders from which the bot gets any entry that its code names.
    searched: Vec<PathBuf>,
    /// The entries of the `searched` folders that the bot's code has not named so far.
    candidates: Vec<PathBuf>,
    /// The source files that have already been searched for file names.
    read: HashSet<PathBuf>,
    mentions: Vec<Arc<Mentions>>,
}

impl<'a> FileSearch<'a> {
    /// Builds a bot's file list. Do not reorder these steps: they fix the order of the files in the
    /// bot's hash, which records store.
    pub(super) fn run(
        bot: &Bot,
        values: &OptionValues,
        needs: &Dependencies,
        neighbourhood: &'a Neighbourhood,
    ) -> Result<FileList> {
        let path = bot.path().and_then(|path| path.canonicalize().ok());
        let file = path.as_deref().filter(|path| path.is_file());
        let home = file.and_then(Path::parent).or(path.as_deref());
        let mut search = Self::new(bot.language(), neighbourhood, home, needs);

        if let Some(file) = file {
            search.follow(file)?;
        }
        let mut given = search.add_all(values.paths().chain(needs.files.iter().cloned()))?;
        search.list.core = search.list.files.len();

        given.extend(search.add_given_by_user(bot, values, needs)?);
        search.add_all(bot.whole_folder())?;
        search.add_candidates_from(&needs.module_folders);
        search.follow_the_rest(file)?;
        search.list.neighbours.retain(|it| !given.iter().any(|given| it.starts_with(given)));
        let mut list = search.finish();
        // Each `data` file also appears in the bot's working folder under its bare file name,
        // unless another entry there has that name.
        list.beside.extend(bot.data().flat_map(|it| it.path().canonicalize()));
        // A course runs its bots from the top of its kit, so the top's entries appear there too.
        let top = bot.folder.iter().flat_map(fs::canonicalize).filter(|it| *it != list.home);
        let of_top: Vec<_> = top.flat_map(|it| neighbourhood.listing(&it).open.clone()).collect();
        list.beside.extend(of_top);
        Ok(list)
    }

    fn new(
        language: &'static Language,
        neighbourhood: &'a Neighbourhood,
        home: Option<&Path>,
        needs: &Dependencies,
    ) -> Self {
        let is_installed = |it: &&PathBuf| it.is_dir() && !needs.module_folders.contains(it);
        let mut search = Self {
            language,
            neighbourhood,
            list: FileList {
                home: home.unwrap_or(Path::new("")).to_owned(),
                import_path: needs.import_path.clone(),
                installed: needs.import_path.iter().filter(is_installed).cloned().collect(),
                ..FileList::default()
            },
            listed: HashSet::new(),
            links: Vec::new(),
            searched: Vec::new(),
            candidates: Vec::new(),
            read: HashSet::new(),
            mentions: Vec::new(),
        };
        search.add_candidates_from(home.map(Path::to_owned).as_slice());
        search
    }

    /// Makes the entries of these folders candidates, which the bot gets if its code names them.
    fn add_candidates_from(&mut self, folders: &[PathBuf]) {
        for folder in folders {
            if !self.searched.contains(folder) {
                let listing = self.neighbourhood.listing(folder);
                self.candidates.extend(listing.open.iter().filter(|it| is_plain(it)).cloned());
                self.searched.push(folder.clone());
            }
        }
    }

    /// Adds a source file to the list, then the candidates that the file names, and so on
    /// recursively.
    fn follow(&mut self, file: &Path) -> Result<()> {
        let mut unread = vec![file.to_owned()];
        while let Some(file) = unread.pop() {
            self.add(&file)?;
            if !self.read.insert(file.clone()) {
                continue;
            }
            let mentions = self.neighbourhood.mentions(&file, self.language);
            for named in self.take_candidates(|search, it| search.is_named(it, &mentions)) {
                if self.is_source(&named) {
                    unread.push(named);
                } else {
                    self.add(&named)?;
                }
            }
            self.mentions.push(mentions);
        }
        Ok(())
    }

    fn take_candidates(&mut self, is_wanted: impl Fn(&Self, &Path) -> bool) -> Vec<PathBuf> {
        let candidates = mem::take(&mut self.candidates).into_iter();
        let (taken, left): (Vec<_>, _) = candidates.partition(|it| is_wanted(self, it));
        self.candidates = left;
        let neighbours = taken.iter().filter(|it| it.parent() == Some(&self.list.home));
        self.list.neighbours.extend(neighbours.cloned());
        taken
    }

    fn is_named(&self, candidate: &Path, mentions: &Mentions) -> bool {
        let is_module = self.is_module(candidate);
        if self.list.withheld.contains(candidate) {
            return mentions.quotes(candidate);
        }
        let is_imported = mentions.imports(candidate)
            || (STARTUP_MODULES.contains(&prefix_of(candidate))
                && self.list.import_path.iter().any(|it| candidate.parent() == Some(it)));
        if self.neighbourhood.personal.iter().any(|it| candidate.parent() == Some(it)) {
            return is_module && is_imported;
        }
        let is_in_program_folder = self.language.folder_option.is_some()
            && candidate.parent() == Some(&self.list.home)
            && !(candidate.is_dir() && folder::is_generated(candidate));
        (is_imported && (is_module || candidate.is_dir()))
            || mentions.quotes(candidate)
            || (is_in_program_folder && mentions.may_refer_to(candidate))
    }

    fn is_module(&self, path: &Path) -> bool {
        self.language.modules.as_ref().is_some_and(|modules| (modules.is_module)(path))
    }

    /// Whether a file is source code that should be searched for the names of further files.
    fn is_source(&self, path: &Path) -> bool {
        let is_in_language =
            languages::of_file(path).is_some_and(|it| it.name == self.language.name);
        let modules = self.language.modules.as_ref();
        modules.is_some_and(|it| is_in_language || (it.is_source)(path)) && path.is_file()
    }

    /// Adds each of these files and folders that exists to the list, and returns their canonical
    /// paths.
    fn add_all(&mut self, paths: impl IntoIterator<Item = PathBuf>) -> Result<Vec<PathBuf>> {
        let paths: Vec<_> = paths.into_iter().flat_map(fs::canonicalize).collect();
        paths.iter().try_for_each(|path| self.add(path)).map(|()| paths)
    }

    /// Adds the files that the user has named in the option `data`, in a text option or in
    /// `PYTHONPATH`, and returns their canonical paths.
    fn add_given_by_user(
        &mut self,
        bot: &Bot,
        values: &OptionValues,
        needs: &Dependencies,
    ) -> Result<Vec<PathBuf>> {
        for text in bot.texts(values) {
            self.mentions.push(Mentions::in_code(&text.value, self.language).into());
        }
        for word in &needs.words {
            self.make_reachable(word, &self.list.home.clone());
            self.list.fixed.extend(word.canonicalize().ok().filter(|_| word.is_absolute()));
        }
        let mut given: Vec<_> =
            needs.import_path.iter().filter(|it| it.is_file()).cloned().collect();
        let is_command = |name: &str| name == "command" || name == "build";
        let texts = bot.texts(values).filter(|it| !is_command(&it.name) && it.path().is_file());
        for option in bot.data().chain(texts) {
            self.make_reachable(Path::new(&option.value), &option.folder);
            given.push(option.path());
        }
        self.add_all(given)
    }

    /// Makes a relative `path` work from the bot's working folder just as the user wrote it. The
    /// user's path starts from `folder`.
    fn make_reachable(&mut self, path: &Path, folder: &Path) {
        let Ok(folder) = Path::new(".").join(folder).canonicalize() else { return };
        let mut parts = path.components().filter(|it| *it != Component::CurDir);
        match (parts.next(), parts.next()) {
            (Some(Component::Normal(name)), _) => self.list.beside.push(folder.join(name)),
            (Some(Component::ParentDir), Some(Component::Normal(name))) => {
                self.list.above.push(folder.with_file_name(name));
            }
            _ => {}
        }
    }

    /// Searches the listed source files that have not been searched yet, such as those in a
    /// package. Also adds the files whose names the code could compute. Repeats until nothing new
    /// is found.
    fn follow_the_rest(&mut self, file: Option<&Path>) -> Result<()> {
        loop {
            let unread = self.list.files().filter(|it| !self.read.contains(*it));
            let unread: Vec<_> = unread.filter(|it| self.is_source(it)).cloned().collect();
            unread.iter().try_for_each(|source| self.follow(source))?;

            let reachable = self.take_candidates(|search, it| search.is_reachable(it, file));
            reachable.iter().try_for_each(|path| self.add(path))?;
            if unread.is_empty() && reachable.is_empty() {
                return Ok(());
            }
        }
    }

    /// Whether the bot's code names a candidate, or could compute its name. A name counts as
    /// computable if the code imports modules dynamically and the candidate is a module. It also
    /// counts if the candidate has the same stem as the bot's main `file`, and the code contains
    /// its extension.
    fn is_reachable(&self, candidate: &Path, file: Option<&Path>) -> bool {
        let shares_stem = file.is_some_and(|file| {
            file != candidate && file.with_extension("") == candidate.with_extension("")
        });
        self.mentions.iter().any(|it| {
            self.is_named(candidate, it)
                || (it.imports_anything && self.is_module(candidate))
                || (shares_stem && it.quotes_extension_of(candidate))
        })
    }

    /// Adds a canonical file or folder to the list.
    fn add(&mut self, path: &Path) -> Result<()> {
        if path.is_file() {
            self.add_file(path.to_owned());
        } else if !self.list.folders.contains(path) {
            for (entry, role) in folder::contents(path, self.neighbourhood)? {
                match role {
                    EntryRole::File => self.add_file(entry),
                    EntryRole::Folder => drop(self.list.folders.insert(entry)),
                    EntryRole::Link => self.links.push(entry),
                    EntryRole::Installed => self.list.installed.push(entry),
                    EntryRole::Withheld => {
                        // A withheld entry stays a candidate, so the bot still gets it if the code
                        // has its name in a string.
                        self.candidates.push(entry.clone());
                        self.list.withheld.insert(entry);
                    }
                    EntryRole::Private => drop(self.list.rivals.insert(entry)),
                }
            }
        }
        let (files, folders) = (&self.listed, &self.list.folders);
        self.candidates.retain(|it| it != path && !files.contains(it) && !folders.contains(it));
        Ok(())
    }

    fn add_file(&mut self, file: PathBuf) {
        if self.listed.insert(file.clone()) {
            self.list.files.push(file);
        }
    }

    fn is_used(&self, folder: &Path) -> bool {
        self.list.files().any(|file| file.starts_with(folder))
    }

    fn finish(mut self) -> FileList {
        self.withhold_the_rest();
        for folder in self.searched.iter().filter(|it| **it != self.list.home) {
            if self.is_used(folder) && !self.list.import_path.contains(folder) {
                self.list.import_path.push(folder.clone());
            }
        }
        if !self.language.is_confined {
            self.list.fixed.extend(self.listed.iter().cloned());
        }
        let full_paths = self.mentions.iter().flat_map(|it| &it.full_paths);
        for path in full_paths.flat_map(fs::canonicalize) {
            let is_own = self.listed.contains(&path) || self.list.folders.contains(&path);
            let files = self.listed.iter().filter(|file| is_own && file.starts_with(&path));
            self.list.fixed.extend(files.cloned());
        }
        self.list.rivals.retain(|it| !self.listed.contains(it) && !self.list.folders.contains(it));
        self.list
    }
}

/// Whether `path` is an ordinary file or folder: not hidden, not system litter, and not a symbolic
/// link, which could point anywhere.
fn is_plain(path: &Path) -> bool {
    let kind = path.symlink_metadata().map(|metadata| metadata.file_type());
    !name_of(path).starts_with('.')
        && !folder::is_litter(path)
        && kind.is_ok_and(|kind| kind.is_file() || kind.is_dir())
}
