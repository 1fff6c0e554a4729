//! [`Edit`]: a bot's main file with other values for its constants, as a compiler gets it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use reversi_arena::text::Digest;

use crate::system::files;

/// The text that is compiled in place of a bot's main file. The file itself is never changed.
#[derive(Debug)]
pub struct Edit {
    pub(crate) text: String,
    file_name: OsString,
    /// The bot's other files in or under the main file's folder, each after its path from there.
    companions: Vec<(PathBuf, PathBuf)>,
}

impl Edit {
    /// `files` are all the bot's files, with paths of the same kind as that of `main`.
    pub(crate) fn new(text: String, main: &Path, files: impl Iterator<Item = PathBuf>) -> Self {
        let home = main.with_file_name("");
        let with_name = |file: PathBuf| Some((file.strip_prefix(&home).ok()?.to_owned(), file));
        let companions = files.filter(|file| file != main).filter_map(with_name).collect();
        Self { text, file_name: main.file_name().unwrap_or_default().into(), companions }
    }

    /// Writes the edited file into a new subfolder of `folder`, with the bot's other files around
    /// it, and returns its path from `folder`. `rustc` looks for a file's modules only beside the
    /// file.
    pub(crate) fn write_with_companions(&self, folder: &Path) -> io::Result<PathBuf> {
        let home = Path::new("bot");
        fs::create_dir(folder.join(home))?;
        for (name, original) in &self.companions {
            let copy = folder.join(home).join(name);
            fs::create_dir_all(copy.with_file_name(""))?;
            fs::copy(original, copy)?;
        }
        let main = home.join(&self.file_name);
        fs::write(folder.join(&main), &self.text).map(|()| main)
    }

    /// Adds all that [`Self::write_with_companions`] writes to the key of a cached build.
    pub(super) fn add_to(&self, key: &mut Digest) {
        key.add(&self.text);
        for (name, original) in &self.companions {
            key.add(format!("{} {:?}\n", name.display(), files::sha256(original).ok()));
        }
    }
}
