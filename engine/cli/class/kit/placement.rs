//! Decides which path in the kit each of a student's files gets. A student may hand in one file
//! under any name, a few files, or the whole kit.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use reversi::bot::discover::has_player;
use reversi::bot::languages::is_code;
use reversi::bot::makefile::is_makefile;
use reversi::bot::options::Assignment;
use reversi::system::{files, paths};
use reversi_arena::error::{Error, Result};
use reversi_arena::text;

use super::{Kit, Place, within};

/// Where one student's files go.
pub(super) struct Placement {
    /// The student's file for each path in the kit that the student fills.
    pub(super) laid: BTreeMap<PathBuf, PathBuf>,
    /// The path in the kit of the student's main file, if one file stands out as that.
    pub(super) main_file: Option<PathBuf>,
    /// The student's changed versions of the kit's other files, which are left out.
    pub(super) refused: Vec<PathBuf>,
}

/// The files that one student has handed in.
pub(super) struct Work<'a> {
    pub(super) kit: &'a Kit,
    /// The student's file or folder.
    pub(super) path: &'a Path,
    pub(super) files: &'a [PathBuf],
    /// The options that the student's bot will get.
    pub(super) options: &'a [Assignment],
}

/// A file or folder of a student's, and the path in the kit that it gets. The student's other
/// files keep their positions relative to this one.
struct Anchor {
    own: PathBuf,
    in_kit: PathBuf,
}

impl<'a> Work<'a> {
    pub(super) fn place(&self) -> Result<Placement> {
        let (anchor, main_file) = match self.kit.places.first() {
            Some(place) if !place.is_folder => {
                let file = self.file_for(place)?;
                (Anchor::of_file(file, &place.path)?, Some(file))
            }
            place => (self.folder_for(place)?, self.player(self.changed_code())?),
        };
        let (mut laid, mut refused) = (BTreeMap::new(), Vec::new());
        for file in self.files {
            let Some(target) = anchor.target_of(file) else { continue };
            if *file == anchor.own {
                laid.insert(target, file.clone());
            } else if self.kit.is_place(&target) || !self.clashes(&target) {
                laid.entry(target).or_insert_with(|| file.clone());
            } else if main_file == Some(file) {
                let name = self.names([file.as_path()]);
                return Err(Error::input(format!(
                    "{name} would replace a file of the course's kit"
                )));
            } else if self.kit.is_changed(file) {
                refused.push(file.clone());
            }
        }
        Ok(Placement { laid, main_file: main_file.and_then(|it| anchor.target_of(it)), refused })
    }

    /// The student's source files, except for unchanged files of the kit. A file that was handed
    /// in alone always counts.
    fn changed_code(&self) -> Vec<&'a Path> {
        let code = self.files.iter().filter(|file| is_code(file));
        let changed = code.filter(|file| self.files.len() == 1 || self.kit.is_changed(file));
        changed.map(PathBuf::as_path).collect()
    }

    /// The file for the main `place`. The file of that name is passed over only if it is the kit's
    /// own version, and the student has written a player in another file.
    fn file_for(&self, place: &Place) -> Result<&'a Path> {
        let namesake = self.namesake(place)?;
        if let Some(file) = namesake.filter(|file| self.kit.is_changed(file)) {
            return Ok(file);
        }
        let fills_another = |file: &Path| {
            self.kit.places[1..].iter().any(|it| it.path.file_name() == file.file_name())
        };
        let mut others = self.changed_code();
        others.retain(|file| !fills_another(file));
        // A compiled place may hold only a part of the bot. A file with `main` is then a test.
        let starter = self.kit.folder.join(&place.path);
        let holds_player = !starter.exists() || has_player(&starter, self.options);
        let player = if holds_player { self.player(others.clone())? } else { None };
        if others.len() > 1 {
            others.retain(|file| file.extension() == place.path.extension());
        }
        let only = others.first().filter(|_| others.len() == 1).copied();
        player.or(namesake).or(only).ok_or_else(|| {
            let wanted = paths::to_text(place.path.file_name().unwrap_or_default());
            Error::input(format!("the course asks for {wanted}, which was not handed in"))
        })
    }

    /// The one file among `code` that defines a player. Of several, the least deep is chosen.
    fn player(&self, mut code: Vec<&'a Path>) -> Result<Option<&'a Path>> {
        code.retain(|file| has_player(file, self.options));
        let least = code.iter().map(|file| file.iter().count()).min();
        code.retain(|file| Some(file.iter().count()) == least);
        // The kit's build or its own program may decide which file is the bot.
        let is_needed = Assignment::last(self.options, "protocol").is_none()
            || self.kit.places.first().is_some_and(|it| !it.is_folder);
        match self.only(code, "define a player") {
            Err(_) if !is_needed => Ok(None),
            found => found,
        }
    }

    /// The student's folder that stands for a `place` that is a folder, or for the kit's top.
    fn folder_for(&self, place: Option<&Place>) -> Result<Anchor> {
        let changed: Vec<_> = self.files.iter().filter(|it| self.kit.is_changed(it)).collect();
        let namesake = place.map(|place| self.namesake(place)).transpose()?.flatten();
        let innermost = paths::common_folder(&changed).or(paths::common_folder(self.files));
        let own = namesake.or(innermost);
        Ok(Anchor {
            own: own.ok_or_else(|| Error::input("no file was handed in"))?.to_owned(),
            in_kit: place.map(|it| it.path.clone()).unwrap_or_default(),
        })
    }

    /// The student's file or folder that has a place's name. Of several, the one whose folders also
    /// match is chosen, and then the one that is least deep.
    fn namesake(&self, place: &Place) -> Result<Option<&'a Path>> {
        let folders = self.files.iter().flat_map(|file| file.ancestors().skip(1));
        let candidates: BTreeSet<&Path> = if place.is_folder {
            folders.filter(|it| it.starts_with(self.path)).collect()
        } else {
            self.files.iter().map(PathBuf::as_path).collect()
        };
        let fit = |path: &Path| {
            let pairs = path.iter().rev().zip(place.path.iter().rev());
            let shared = pairs.take_while(|(own, kits)| own.eq_ignore_ascii_case(kits)).count();
            (shared > 0).then(|| (shared, usize::MAX - path.iter().count()))
        };
        let best = candidates.iter().filter_map(|it| fit(it)).max();
        let fitting = candidates.into_iter().filter(|it| best.is_some() && fit(it) == best);
        let role = format!("could be the kit's {}", paths::to_slash_path(&place.path));
        self.only(fitting.collect(), &role)
    }

    /// The first of `found`. Fails unless all the others are copies of that file.
    fn only(&self, found: Vec<&'a Path>, role: &str) -> Result<Option<&'a Path>> {
        let hash = |path: &Path| files::sha256(path).ok();
        match found[..] {
            [first, ref rest @ ..]
                if rest.iter().any(|it| it.is_dir() || hash(it) != hash(first)) =>
            {
                let names = self.names(found);
                Err(Error::input(format!("several files {role}, and only one may: {names}")))
            }
            _ => Ok(found.first().copied()),
        }
    }

    fn names(&self, files: impl IntoIterator<Item = &'a Path>) -> String {
        let folder =
            if self.path.is_dir() { self.path } else { self.path.parent().unwrap_or(self.path) };
        let names: Vec<_> =
            files.into_iter().map(|it| paths::to_text(within(folder, it))).collect();
        text::shorten(&names.join(", "), 120)
    }

    /// Whether a new file at `target` would replace a file of the kit, or would hide one. An import
    /// finds a module in its own folder before a namesake in a folder above, and finds the package
    /// `x/` before the file `x.py`.
    fn clashes(&self, target: &Path) -> bool {
        let entries = || self.kit.files.keys().flat_map(|file| file.ancestors());
        let is_in_kit = |path: &Path| entries().any(|entry| entry == path);
        // The outermost file or folder that the student would add, or else the file itself.
        let new = target.ancestors().take_while(|it| !is_in_kit(it)).last().unwrap_or(target);
        let folder = new.parent().unwrap_or(new);
        self.kit.files.contains_key(folder)
            || entries().any(|entry| {
                entry.parent().is_some_and(|it| folder.starts_with(it))
                    && (module(entry) == module(new) || (is_makefile(entry) && is_makefile(new)))
            })
    }
}

impl Anchor {
    /// Puts a `file` of any name at `place`. A notebook can stand in for a Python file.
    fn of_file(file: &Path, place: &Path) -> Result<Self> {
        let extension = |path: &Path| path.extension().unwrap_or_default().to_ascii_lowercase();
        let in_kit = match (extension(file), extension(place)) {
            (own, wanted) if own == wanted => place.to_owned(),
            (own, wanted) if own == "ipynb" && wanted == "py" => place.with_extension(own),
            _ => {
                let [own, wanted] =
                    [file, place].map(|it| paths::to_text(it.file_name().unwrap_or_default()));
                return Err(Error::input(format!("the course asks for {wanted}, but got {own}")));
            }
        };
        Ok(Self { own: file.to_owned(), in_kit })
    }

    /// The path in the kit for one of the student's files. `None` if it would lie outside the kit.
    fn target_of(&self, file: &Path) -> Option<PathBuf> {
        let (ups, shared) =
            self.own.ancestors().enumerate().find(|(_, it)| file.starts_with(it))?;
        let base = self.in_kit.ancestors().nth(ups)?;
        Some(base.iter().chain(within(shared, file)).collect())
    }
}

/// A file's or folder's name in lower case, without the extension of a Python module.
fn module(path: &Path) -> OsString {
    let is_python = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("py"));
    let name = if is_python { path.file_stem() } else { path.file_name() };
    name.unwrap_or_default().to_ascii_lowercase()
}
