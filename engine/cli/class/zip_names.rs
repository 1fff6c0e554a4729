//! Decodes the names of the files in a zip.
//!
//! Windows writes file names in the user's local code page, and does not record which code page
//! that is. A few short names are too little text to detect an encoding from. So this module tries
//! several encodings, and picks the one whose decoded words also appear in the zip's source code or
//! in the roster.

use std::collections::HashSet;
use std::io::{self, Read, Seek};
use std::path::{Component, Path, PathBuf};

use reversi::bot::languages::is_script;
use reversi::system::paths;
use reversi_text::Encoding;
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::names;

/// The encodings to try in addition to the detected encoding and the zip default, code page 437.
const CODE_PAGES: [&str; 6] = ["gbk", "shift_jis", "big5", "euc-kr", "ibm866", "windows-1252"];
/// The maximum number of bytes of source code that are searched for a zip's file names.
const MAX_CODE_BYTES: u64 = 4 << 20;

/// The list of a zip's files, without symbolic links.
#[derive(Default)]
pub(super) struct ZipListing {
    /// The path and zip index of each file. No path is absolute or contains `..`.
    pub(super) files: Vec<(PathBuf, usize)>,
    /// The file and folder names whose encoding is only a guess, because the decoded name appears
    /// neither in the source code nor in the roster.
    pub(super) guessed: HashSet<String>,
}

impl ZipListing {
    /// Lists the files in `zip`. `roster` holds the students' names, which often appear in the file
    /// names of a class's download.
    pub(super) fn of(zip: &mut ZipArchive<impl Read + Seek>, roster: &str) -> io::Result<Self> {
        let (mut listing, mut legacy) = (Self::default(), Vec::new());
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            if entry.is_dir() || entry.is_symlink() {
                continue;
            }
            if str::from_utf8(entry.name_raw()).is_err() {
                legacy.push((listing.files.len(), entry.name_raw().to_vec()));
            }
            // `mangled_name` treats `\` as `/`, and decodes non-UTF-8 names as code page 437.
            listing.files.push((entry.mangled_name()?, index));
        }
        if !legacy.is_empty() {
            let known = words(&format!("{roster}\n{}", listing.code(zip)));
            listing.disambiguate(&legacy, &known);
        }
        Ok(listing)
    }

    /// Concatenates the zip's source files. Read errors are ignored here, because unpacking the
    /// submission reports them later.
    fn code(&self, zip: &mut ZipArchive<impl Read + Seek>) -> String {
        let (mut code, mut room) = (String::new(), MAX_CODE_BYTES);
        for (path, index) in &self.files {
            if room > 0 && is_script(names::script_name(&paths::to_text(path)).as_ref()) {
                let mut bytes = Vec::new();
                let _ = zip.by_index(*index).map(|file| file.take(room).read_to_end(&mut bytes));
                room -= bytes.len() as u64;
                code.extend([&reversi_text::decode(&bytes), "\n"]);
            }
        }
        code
    }

    /// Decodes the non-UTF-8 names with the encoding that yields the most `known` words. Each item
    /// of `legacy` is an index into `files` and the raw bytes of that file's name.
    fn disambiguate(&mut self, legacy: &[(usize, Vec<u8>)], known: &HashSet<String>) {
        let read = |encoding: &'static Encoding| -> Vec<PathBuf> {
            let decode = |raw: &[u8]| path(&encoding.decode_without_bom_handling(raw).0);
            legacy.iter().map(|(_, raw)| decode(raw)).collect()
        };
        let all: Vec<_> = legacy.iter().map(|(_, raw)| &raw[..]).collect();
        let guess = reversi_text::encoding_of(&all.join(&b'\n'));
        let standard: Vec<_> =
            legacy.iter().map(|&(place, _)| self.files[place].0.clone()).collect();
        // The encoding detector never suggests code page 437. Prefer code page 437 anyway if every
        // non-ASCII character that it yields is a letter.
        let has_signs = |path: &PathBuf| {
            paths::to_text(path).chars().any(|it| !it.is_ascii() && !it.is_alphabetic())
        };
        let first = standard.iter().any(has_signs).then(|| read(guess));
        let others =
            CODE_PAGES.iter().filter_map(|it| Encoding::for_label(it.as_bytes())).map(read);

        let unknown = |path: &Path| words(&paths::to_text(path)).difference(known).count();
        let confirmed = |path: &PathBuf| words(&paths::to_text(path)).intersection(known).count();
        let parses = first.into_iter().chain([standard]).chain(others);
        // `max_by_key` returns the last of several equal items, so reverse to prefer the first.
        let best = parses.rev().max_by_key(|it| it.iter().map(confirmed).sum::<usize>());
        for (&(place, _), path) in legacy.iter().zip(best.unwrap_or_default()) {
            self.guessed
                .extend(path.iter().filter(|it| unknown(it.as_ref()) > 0).map(paths::to_text));
            self.files[place].0 = path;
        }
    }
}

/// The lower-cased non-ASCII words in `text`. Only such words depend on the encoding.
fn words(text: &str) -> HashSet<String> {
    let is_gap = |it: char| it.is_whitespace() || (it.is_ascii() && !it.is_ascii_alphabetic());
    let words = text.split(is_gap).filter(|word| !word.is_ascii());
    words.map(|word| word.to_lowercase().nfc().collect()).collect()
}

/// Converts a name in a zip to a relative path that cannot escape from the target folder.
fn path(name: &str) -> PathBuf {
    let parts = name.split(['/', '\\']).flat_map(|part| Path::new(part).components());
    parts.filter(|part| matches!(part, Component::Normal(_))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Decodes one file name, and also returns whether the decoded name is an unconfirmed guess.
    fn read(raw: &[u8], code_page_437: &str, text: &str) -> (String, bool) {
        let mut listing =
            ZipListing { files: vec![(code_page_437.into(), 0)], ..ZipListing::default() };
        listing.disambiguate(&[(0, raw.to_vec())], &words(text));
        (paths::to_slash_path(&listing.files[0].0), !listing.guessed.is_empty())
    }

    #[test]
    fn a_name_is_read_as_the_code_or_the_roster_spells_it() {
        for (raw, code_page_437, text, name) in [
            (&b"\xc6\xc0\xb9\xc0.py"[..], "╞└╣└.py", "import 评估", "评估.py"),
            // The second byte of 表 is a backslash.
            (b"..\\a\\\x95\\1.txt", "a/ò/1.txt", "open(f'a/表{n}.txt')", "a/表1.txt"),
            (b"donn\x82es.txt", "données.txt", "open('données.txt')", "données.txt"),
            (b"donn\xe9es.txt", "donnΘes.txt", "open('données.txt')", "données.txt"),
            (b"\xcd\xf5\xce\xb0_7/a.py", "═⌡╬░_7/a.py", "李娜\n王伟\n", "王伟_7/a.py"),
        ] {
            assert_eq!(read(raw, code_page_437, text), (name.into(), false));
        }
    }

    #[test]
    fn a_name_that_nothing_mentions_stays_a_guess() {
        assert_eq!(read(b"M\x81ller.py", "Müller.py", "# é"), ("Müller.py".into(), true));
    }
}
