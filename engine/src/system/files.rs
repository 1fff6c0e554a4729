//! Reads and hashes files, with size limits and with errors that name the file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use reversi_arena::error::{Error, Result};
use reversi_arena::game_file::{GameFile, Purpose, ReadSibling, TakeGame};
use reversi_arena::input::Input;
use reversi_arena::text::{self, Digest};
use reversi_rules::Position;

/// The maximum size of a bot's source file, in bytes.
pub const SOURCE_LIMIT: usize = 16 << 20;

/// The error for a file or folder that cannot be read.
pub fn unreadable(path: &Path, error: &io::Error) -> Error {
    if error.kind() != io::ErrorKind::NotFound {
        return Error::reading(path.display(), error);
    }
    let advice = advice_for_missing(path);
    Error::input(format!("cannot read {}: it does not exist. {advice}", path.display()))
}

/// A sentence that suggests the file that the user meant by `path`, which does not exist.
pub fn advice_for_missing(path: &Path) -> String {
    let entries = Path::new(".").join(path).with_file_name("").read_dir().into_iter().flatten();
    let beside = entries.flatten().map(|entry| path.with_file_name(entry.file_name()));
    let beside: Vec<_> = beside.map(|path| path.display().to_string()).collect();
    let (path, mut beside) = (path.display().to_string(), beside.iter().map(String::as_str));
    // An editor may add its own extension to a name, as in `mine.py.txt`.
    let closest = text::closest_word(&path, beside.clone())
        .or_else(|| beside.find(|it| it.rsplit_once('.').is_some_and(|(stem, _)| stem == path)));
    closest.map_or("Check the name, and which folder you are in".into(), |closest| {
        format!("Did you mean `{closest}`?")
    })
}

/// Opens a text file for reading line by line.
pub fn open(path: &Path) -> Result<Input> {
    let file = File::open(path).map_err(|error| unreadable(path, &error))?;
    Input::new(Some(path.display().to_string()), file)
}

/// Reads a file of games, calls `take` with each game, and returns any warnings about the file.
pub fn read_games(
    path: &Path,
    purpose: Purpose,
    likely: Option<Position>,
    take: TakeGame,
) -> Result<Vec<String>> {
    let file = File::open(path).map_err(|error| unreadable(path, &error))?;
    let size = file.metadata().map_or(0, |it| it.len());
    let (name, own) = (Some(path.display().to_string()), path.to_owned());
    let sibling: Box<ReadSibling> = Box::new(move |name| read_sibling(&own, name));
    GameFile { name, size, purpose, likely, read_sibling: Some(sibling) }.read(file, take)
}

/// Reads the file called `name` in the same folder as `path`, ignoring case. Returns `None` if
/// there is no such file.
fn read_sibling(path: &Path, name: &str) -> Result<Option<Vec<u8>>> {
    let mut entries = path.with_file_name(".").read_dir().into_iter().flatten().flatten();
    let found = entries.find(|it| it.file_name().eq_ignore_ascii_case(name) && it.path().is_file());
    found.map(|it| read_bytes(&it.path(), SOURCE_LIMIT)).transpose()
}

/// Reads a whole file. Fails if the file is larger than `limit` bytes.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(path, &error))?;
    if bytes.len() > limit {
        return Err(Error::input(format!("{} is larger than {} MiB", path.display(), limit >> 20)));
    }
    Ok(bytes)
}

/// Reads and decodes a whole text file. Fails if the file is larger than `limit` bytes.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    read_bytes(path, limit).map(|bytes| reversi_text::decode(&bytes))
}

pub fn sha256(path: &Path) -> Result<String> {
    let read = || -> io::Result<String> {
        let (mut reader, mut digest) = (BufReader::new(File::open(path)?), Digest::default());
        while !reader.fill_buf()?.is_empty() {
            digest.add(reader.buffer());
            reader.consume(reader.buffer().len());
        }
        Ok(digest.finish())
    };
    read().map_err(|error| Error::reading(path.display(), &error))
}

/// Whether a file name is hidden, or is one that operating systems and tools generate, such as
/// `__pycache__`.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || ["__MACOSX", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini"].contains(&name)
}
