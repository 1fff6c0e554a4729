//! A course's kit: the folder of code that every student is given. Each student's files are laid
//! into a private copy of the kit, where the student's bot then plays.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use reversi::bot::SUBMITTED;
use reversi::bot::discover::files_in;
use reversi::bot::languages::is_script;
use reversi::bot::options::Assignment;
use reversi::system::{files, paths};
use reversi_arena::error::{Error, Result};
use reversi_arena::text::{self, Digest};
use reversi_host::os::files::private;
use tempfile::{Builder, TempDir};
use walkdir::DirEntry;

use super::node::MAX_BYTES;

const MAX_FILES: usize = 2000;
/// `make` reads the first of these files that exists, so any of them can replace the others.
const MAKEFILES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];

#[derive(Clone)]
pub(crate) struct Kit {
    /// The kit's canonical folder.
    pub(super) folder: PathBuf,
    /// The hash of each of the kit's files, by its path in the kit.
    files: BTreeMap<PathBuf, String>,
    /// The files and folders of the kit that are the student's to fill, by their paths in the kit.
    places: Vec<Place>,
}

#[derive(Clone)]
struct Place {
    path: PathBuf,
    is_folder: bool,
}

/// A file or folder of a student's, and the path in the kit that it gets. The student's other
/// files keep their positions relative to this one.
struct Anchor {
    own: PathBuf,
    in_kit: PathBuf,
}

/// A private copy of the kit with one student's files in it.
pub(super) struct KitCopy {
    _temporary: TempDir,
    pub(super) folder: PathBuf,
    /// The path of the student's original, for each of the student's files in the copy.
    pub(super) originals: BTreeMap<PathBuf, PathBuf>,
    /// The student's file that has filled the first place, if that place is a file.
    pub(super) main_file: Option<PathBuf>,
    /// The student's changed versions of the kit's other files, which were left out.
    pub(super) refused: Vec<PathBuf>,
    pub(super) bytes: u64,
}

impl Kit {
    /// Lists the files of the kit in `folder`.
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let real = dunce::canonicalize(folder).map_err(|it| files::unreadable(folder, &it))?;
        if !real.is_dir() {
            let why = format!("{} is a file, but a kit is a folder", folder.display());
            return Err(Error::input(why));
        }
        let listed: Vec<_> = files_in(&real).into_iter().map(DirEntry::into_path).collect();
        if listed.len() > MAX_FILES || size_of(&listed) > MAX_BYTES {
            let (count, size) = (text::thousands(MAX_FILES as u64), MAX_BYTES >> 20);
            return Err(Error::input(format!(
                "a kit can have at most {count} files and {size} MiB"
            )));
        }
        let entry = |file: &PathBuf| Ok((relative(&real, file), files::sha256(file)?));
        let files = listed.iter().map(entry).collect::<Result<_>>()?;
        Ok(Self { folder: real, files, places: Vec::new() })
    }

    /// Adds a place for the students' files. `text` is a path in the kit, which need not exist yet.
    /// A new folder is written with a slash at its end.
    pub(crate) fn add_place(&mut self, text: &str) -> Result<()> {
        let text = text.replace('\\', "/");
        let path = normalised(Path::new(&text)).ok_or_else(|| {
            Error::input("`place` must be a path inside the kit, such as agents/student_agent.py")
        })?;
        let is_folder = text.ends_with('/') || self.folder.join(&path).is_dir();
        let parent = self.folder.join(&path).with_file_name("");
        if !is_folder && !parent.is_dir() {
            let missing = paths::to_slash_path(path.parent().unwrap_or(&path));
            return Err(Error::input(format!(
                "the kit has no folder {missing}: write `place` as a path from the kit's own folder"
            )));
        }
        self.places.push(Place { path, is_folder });
        Ok(())
    }

    /// Keeps the files under `paths` out of the students' copies. The submissions or
    /// the marks may lie inside the kit's folder.
    pub(super) fn leave_out(&mut self, paths: &[PathBuf]) {
        let inner: Vec<_> = paths.iter().filter_map(|it| self.path_in_kit(it)).collect();
        let is_left_out =
            |file: &Path| inner.iter().any(|it| file.starts_with(it) && !it.as_os_str().is_empty());
        self.files.retain(|file, _| !is_left_out(file));
    }

    /// The hash of each of the kit's files.
    pub(super) fn hashes(&self) -> impl Iterator<Item = &String> {
        self.files.values()
    }

    /// A hash of the kit's files and places, which is the same on every machine.
    pub(super) fn digest(&self) -> String {
        let mut digest = Digest::default();
        for (file, sha256) in &self.files {
            digest.add(format!("{} {sha256}\n", paths::to_slash_path(file)));
        }
        self.places.iter().for_each(|it| digest.add(paths::to_slash_path(&it.path) + "\n"));
        digest.finish()
    }

    /// The kit's own versions of the files that students replace.
    pub(super) fn starters(&self) -> impl Iterator<Item = PathBuf> {
        self.files.keys().filter(|it| self.is_place(it)).map(|it| self.folder.join(it))
    }

    /// Whether `path` is one of the course's own files, such as a sample opponent.
    pub(super) fn owns(&self, path: &Path) -> bool {
        self.path_in_kit(path).is_some_and(|it| self.files.contains_key(&it) && !self.is_place(&it))
    }

    fn path_in_kit(&self, path: &Path) -> Option<PathBuf> {
        Some(dunce::canonicalize(path).ok()?.strip_prefix(&self.folder).ok()?.to_owned())
    }

    /// Whether students may replace `file`. The kit's top folder, as a place, only takes new files.
    fn is_place(&self, file: &Path) -> bool {
        self.places.iter().any(|it| file.starts_with(&it.path) && !it.path.as_os_str().is_empty())
    }

    /// Lays the student's `work`, a file or a folder, into a new copy of the kit. `find_player` is
    /// called if a place is a file, but none of the student's files has the name of a place.
    pub(super) fn lay(
        &self,
        work: &Path,
        find_player: impl FnOnce() -> Result<PathBuf>,
    ) -> Result<KitCopy> {
        let own: Vec<_> = files_in(work).into_iter().map(DirEntry::into_path).collect();
        if size_of(&own) > MAX_BYTES {
            let size = MAX_BYTES >> 20;
            return Err(Error::input(format!("the submission is larger than {size} MiB")));
        }
        let anchor = self.anchor(work, &own, find_player)?;
        let (mut laid, mut refused) = (BTreeMap::new(), Vec::new());
        for file in &own {
            let Some(target) = anchor.target_of(file) else { continue };
            if *file == anchor.own {
                laid.insert(target, file.clone());
            } else if self.is_place(&target) || !self.clashes_with(&target) {
                laid.entry(target).or_insert_with(|| file.clone());
            } else if self.is_changed(file) {
                refused.push(file.clone());
            }
        }
        let main_file = laid.contains_key(&anchor.in_kit).then_some(&anchor.in_kit);
        let failed = |error| Error::system(format!("cannot make a copy of the kit: {error}"));
        let (temporary, folder, bytes) = self.copy_with(&laid).map_err(failed)?;
        Ok(KitCopy {
            _temporary: temporary,
            main_file: main_file.map(|it| folder.join(it)),
            originals: laid.into_iter().map(|(target, file)| (folder.join(target), file)).collect(),
            folder,
            refused,
            bytes,
        })
    }

    /// Copies the kit into a temporary folder, with the `laid` files in place of the kit's own.
    /// Returns the temporary folder, the copy inside it, and the copy's size.
    fn copy_with(&self, laid: &BTreeMap<PathBuf, PathBuf>) -> io::Result<(TempDir, PathBuf, u64)> {
        let temporary = private(&mut Builder::new()).prefix("reversi-kit-").tempdir()?;
        let (folder, mut bytes) = (dunce::canonicalize(&temporary)?.join("kit"), 0);
        let kept = self.files.keys().filter(|it| !laid.contains_key(*it));
        let kept = kept.map(|it| (it, self.folder.join(it)));
        for (target, source) in kept.chain(laid.iter().map(|(it, file)| (it, file.clone()))) {
            let target = folder.join(target);
            fs::create_dir_all(target.with_file_name(""))?;
            bytes += fs::copy(source, target)?;
        }
        Ok((temporary, folder, bytes))
    }

    /// Decides where the student's files go. A student may hand in one file under any name, a few
    /// files, or the whole kit.
    fn anchor(
        &self,
        work: &Path,
        own: &[PathBuf],
        find_player: impl FnOnce() -> Result<PathBuf>,
    ) -> Result<Anchor> {
        for place in &self.places {
            if let Some(own) = place.namesake(work, own)? {
                return Ok(Anchor { own, in_kit: place.path.clone() });
            }
        }
        let changed: Vec<_> = own.iter().filter(|file| self.is_changed(file)).collect();
        if let Some(Place { path, is_folder: false }) = self.places.first() {
            // A file of a compiled project defines no player by itself.
            let alike: Vec<_> =
                changed.iter().filter(|it| it.extension() == path.extension()).collect();
            let only = alike.first().filter(|_| alike.len() == 1).map(|it| it.to_path_buf());
            return Anchor::of_player(find_player().or_else(|error| only.ok_or(error))?, path);
        }
        let holds_all = |folder: &&Path| changed.iter().all(|file| file.starts_with(folder));
        let innermost = changed.first().and_then(|file| file.ancestors().skip(1).find(holds_all));
        Ok(Anchor {
            own: innermost
                .ok_or_else(|| Error::input("only the kit's own files were handed in"))?
                .into(),
            in_kit: self.places.first().map(|it| it.path.clone()).unwrap_or_default(),
        })
    }

    /// Whether a student's file differs from every file of the kit.
    fn is_changed(&self, file: &Path) -> bool {
        !files::sha256(file).is_ok_and(|own| self.hashes().any(|it| *it == own))
    }

    /// Whether a new file at `target` would replace one of the kit's files, or would hide one. In a
    /// folder of the kit, an import finds the new file before a namesake in a folder above.
    fn clashes_with(&self, target: &Path) -> bool {
        let (folder, name) = (target.with_file_name(""), target.file_name().unwrap_or_default());
        let is_kits_folder = self.files.keys().any(|file| file.starts_with(&folder));
        self.files.keys().any(|file| {
            let is_namesake = file.file_name().is_some_and(|it| are_namesakes(it, name));
            file.starts_with(target)
                || target.starts_with(file)
                || (is_namesake && is_kits_folder && folder.starts_with(file.with_file_name("")))
        })
    }
}

impl KitCopy {
    /// The options that let the Python bot in `file` import from the whole copy. If the course has
    /// a list of packages, the options also say which files that list binds.
    pub(super) fn python_options(&self, file: &Path, has_packages: bool) -> Vec<Assignment> {
        let depth = relative(&self.folder, file).iter().count();
        let from_bot = |own: &PathBuf| {
            "../".repeat(depth - 1) + &paths::to_slash_path(&relative(&self.folder, own))
        };
        let own = self.originals.keys().filter(|it| is_script(it));
        let submitted = own.map(from_bot).collect::<Vec<_>>().join("\n");
        let package = (depth > 1).then(|| Assignment::new("package", &depth.to_string()));
        package
            .into_iter()
            .chain(has_packages.then(|| Assignment::new(SUBMITTED, &submitted)))
            .collect()
    }

    /// The copy of one of the student's files. Fails if the file was left out.
    pub(super) fn copy_of(&self, original: &Path) -> Result<PathBuf> {
        let found = self.originals.iter().find(|(_, it)| *it == original);
        found.map(|(copy, _)| copy.clone()).ok_or_else(|| {
            let name = paths::to_text(original.file_name().unwrap_or_default());
            Error::input(format!("{name} would replace a file of the course's kit: rename it"))
        })
    }
}

impl Place {
    /// The file or folder in the student's `work` that has this place's name. Of several, the one
    /// whose folders also match is chosen, and then the one that is least deep.
    fn namesake(&self, work: &Path, own: &[PathBuf]) -> Result<Option<PathBuf>> {
        let folders = own.iter().flat_map(|file| file.ancestors().skip(1));
        let candidates: BTreeSet<&Path> = if self.is_folder {
            folders.filter(|it| it.starts_with(work)).collect()
        } else {
            own.iter().map(PathBuf::as_path).collect()
        };
        let fit = |path: &Path| {
            let pairs = path.iter().rev().zip(self.path.iter().rev());
            let shared = pairs.take_while(|(own, kits)| own.eq_ignore_ascii_case(kits)).count();
            (shared > 0).then(|| (shared, usize::MAX - path.components().count()))
        };
        let Some(best) = candidates.iter().filter_map(|it| fit(it)).max() else { return Ok(None) };
        let fitting: Vec<_> = candidates.into_iter().filter(|it| fit(it) == Some(best)).collect();
        let hash = |path: &&Path| files::sha256(path).ok();
        if fitting[1..].iter().any(|other| self.is_folder || hash(other) != hash(&fitting[0])) {
            let names: Vec<_> =
                fitting.iter().map(|it| paths::to_text(relative(work, it))).collect();
            return Err(Error::input(format!(
                "several files could be the kit's {}, and only one may: {}",
                paths::to_slash_path(&self.path),
                text::shorten(&names.join(", "), 120)
            )));
        }
        Ok(Some(fitting[0].to_owned()))
    }
}

impl Anchor {
    /// Puts a `player` of any name at `place`. A notebook can stand in for a Python file.
    fn of_player(player: PathBuf, place: &Path) -> Result<Self> {
        let extension = |path: &Path| path.extension().unwrap_or_default().to_ascii_lowercase();
        let in_kit = match (extension(&player), extension(place)) {
            (own, wanted) if own == wanted => place.to_owned(),
            (own, wanted) if own == "ipynb" && wanted == "py" => place.with_extension(own),
            _ => {
                let [own, wanted] =
                    [&player, place].map(|it| paths::to_text(it.file_name().unwrap_or_default()));
                return Err(Error::input(format!("the course asks for {wanted}, but got {own}")));
            }
        };
        Ok(Self { own: player, in_kit })
    }

    /// The path in the kit for one of the student's files. `None` if it would lie outside the kit.
    fn target_of(&self, file: &Path) -> Option<PathBuf> {
        let (ups, shared) =
            self.own.ancestors().enumerate().find(|(_, it)| file.starts_with(it))?;
        let base = self.in_kit.ancestors().nth(ups)?;
        Some(base.iter().chain(&relative(shared, file)).collect())
    }
}

fn are_namesakes(one: &OsStr, other: &OsStr) -> bool {
    let is_makefile = |name: &OsStr| MAKEFILES.iter().any(|it| name == *it);
    one.eq_ignore_ascii_case(other) || (is_makefile(one) && is_makefile(other))
}

fn relative(folder: &Path, file: &Path) -> PathBuf {
    file.strip_prefix(folder).unwrap_or(file).to_owned()
}

/// A relative path without its `.` parts. `None` if the path is absolute, or has a `..`.
fn normalised(path: &Path) -> Option<PathBuf> {
    let parts = path.components().filter(|it| *it != Component::CurDir);
    parts.map(|it| matches!(it, Component::Normal(_)).then_some(it)).collect()
}

fn size_of(files: &[PathBuf]) -> u64 {
    files.iter().flat_map(|file| file.metadata()).map(|it| it.len()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    const KIT: [&str; 5] =
        ["Makefile", "helpers.py", "agents/base.py", "agents/student.py", "team/agent.py"];

    /// Lays a student's files into [`KIT`], and lists each of the student's files in the copy. A
    /// file's text is its path, so a file with a path of the kit is an unchanged one, unless the
    /// path ends with a star.
    fn laid(places: &[&str], own: &[&str]) -> Result<String> {
        let root = TempDir::new().unwrap();
        for (folder, files) in [("kit", &KIT[..]), ("ann", own)] {
            for file in files {
                let path = root.path().join(folder).join(file.trim_end_matches('*'));
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, file).unwrap();
            }
        }
        let (mut kit, work) = (Kit::read(&root.path().join("kit"))?, root.path().join("ann"));
        places.iter().try_for_each(|place| kit.add_place(place))?;
        let copy = kit.lay(&work, || Ok(work.join(own[0])))?;
        for (file, original) in &copy.originals {
            assert_eq!(fs::read(file).unwrap(), fs::read(original).unwrap());
        }
        assert_eq!(fs::read_to_string(copy.folder.join("helpers.py")).unwrap(), "helpers.py");
        let names =
            copy.originals.keys().map(|it| paths::to_slash_path(&relative(&copy.folder, it)));
        Ok(names.collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn a_students_files_go_to_their_place_however_they_were_handed_in() {
        let file = ["agents/student.py"];
        for (places, own, expected) in [
            (&file[..], &["mine.py"][..], "agents/student.py"),
            (&file, &["mine.ipynb"], "agents/student.ipynb"),
            (
                &file,
                &["v2/Student.py", "v2/w.txt", "report.pdf"],
                "agents/student.py agents/w.txt report.pdf",
            ),
            (
                &file,
                &["old/student.py", "hw/agents/student.py", "hw/w.txt"],
                "agents/student.py w.txt",
            ),
            (
                &["team"],
                &["ours/agent.py", "ours/lib/helpers.py"],
                "team/agent.py team/lib/helpers.py",
            ),
            (&["team"], &["team/agent.py*", "agents/base.py", "x.py"], "team/agent.py x.py"),
            (&["new/"], &["a.py"], "new/a.py"),
            (&[], &["src/a.py", "src/data/w.txt"], "a.py data/w.txt"),
        ] {
            assert_eq!(laid(places, own).unwrap(), expected, "{own:?}");
        }
    }

    #[test]
    fn a_student_can_neither_replace_nor_hide_the_kits_other_files() {
        let own = ["agents/student.py*", "agents/base.py*", "agents/helpers.py", "helpers.py*"];
        assert_eq!(laid(&["agents/student.py"], &own).unwrap(), "agents/student.py");
        let own = ["a.py", "GNUmakefile", "HELPERS.py", "agents", "helpers.py/x"];
        assert_eq!(laid(&["."], &own).unwrap(), "a.py");
    }

    #[test]
    fn what_would_need_a_guess_is_refused() {
        for (place, own, expected) in [
            ("agents/student.py", &["a/student.py", "b/student.py"][..], "several files could be"),
            ("agents/student.py", &["Bot.java"], "asks for student.py, but got Bot.java"),
            ("kit/agents/student.py", &["a.py"], "the kit has no folder kit/agents"),
            ("../student.py", &["a.py"], "must be a path inside the kit"),
        ] {
            assert!(laid(&[place], own).unwrap_err().reason().contains(expected), "{place}");
        }
    }
}
