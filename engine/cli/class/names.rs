//! Recognises kinds of file by their extensions, and restores the names that files had before a
//! browser or a course system renamed them.

use std::path::Path;

use reversi::bot::languages::is_script;
use unicode_normalization::UnicodeNormalization;

/// The extensions of files that are clearly not code, each with a description for messages.
const NON_CODE: [(&[&str], &str); 5] = [
    (&["pdf"], "a PDF"),
    (&["doc", "docx", "odt", "pages", "rtf"], "a Word file or similar document"),
    (&["heic", "jpeg", "jpg", "png"], "a picture"),
    (&["htm", "html"], "a web page, an online text entry or a link"),
    (&["7z", "gz", "rar", "tar", "tgz", "xz"], "an archive that is not a zip file"),
];

pub(super) fn extension(name: &str) -> String {
    Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(super) fn is_zip(name: &str) -> bool {
    extension(name) == "zip"
}

/// Describes a file that is clearly not code, as in "a PDF". Returns `None` for any other file.
pub(super) fn non_code_kind(name: &str) -> Option<&'static str> {
    let extension = extension(name);
    NON_CODE.iter().find(|(known, _)| known.contains(&extension.as_str())).map(|&(_, kind)| kind)
}

/// Removes a `.txt` or `.json` that an editor or a browser appended to a source file's name, so
/// `mine.py.txt` becomes `mine.py`. Other names are returned unchanged.
pub(super) fn script_name(name: &str) -> &str {
    let is_appended = ["json", "txt"].contains(&extension(name).as_str());
    match name.rsplit_once('.') {
        Some((inner, _)) if is_appended && is_script(inner.as_ref()) => inner,
        _ => name,
    }
}

/// A file's name or path without the extension, so `mine.py` and `mine.py.txt` become `mine`.
pub(super) fn stem(name: &str) -> &str {
    match script_name(name).rsplit_once('.') {
        Some((stem, extension)) if !stem.is_empty() && !extension.contains('/') => stem,
        _ => name,
    }
}

/// Removes the counters, such as ` (2)`, that `strip` finds before any extension in `name`. Returns
/// the remaining name and the highest counter, or 0 if there was no counter.
pub(super) fn without_counters(
    name: &str,
    strip: fn(&str) -> Option<(&str, u64)>,
) -> (String, u64) {
    let mut counter = 0;
    let mut parts: Vec<_> = name.split('.').collect();
    for part in parts.iter_mut().rev().skip(1) {
        while let Some((rest, number)) = strip(part).filter(|(rest, _)| !rest.is_empty()) {
            (*part, counter) = (rest, counter.max(number));
        }
    }
    (parts.join("."), counter)
}

/// Returns a file's original name, which the student's code uses, and the file's copy counter.
///
/// The name is normalised to NFC, because macOS stores `é` as two code points while source code
/// normally has one.
pub(super) fn original(name: &str) -> (String, u64) {
    let (plain, counter) = without_counters(name, copy_counter);
    (script_name(&plain).nfc().collect(), counter)
}

/// Splits off the ` (2)` that browsers and Moodle append when a file name is already taken.
fn copy_counter(stem: &str) -> Option<(&str, u64)> {
    let (rest, number) = stem.strip_suffix(')')?.rsplit_once('(')?;
    Some((rest.trim_end(), number.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_script_loses_an_added_extension() {
        let names = ["mine.py.txt", "a.IPYNB.json", "notes.txt", "data.csv.txt", "mine.py.pdf"];
        assert_eq!(names.map(script_name), ["mine.py", "a.IPYNB", names[2], names[3], names[4]]);
    }

    #[test]
    fn a_copy_counter_is_removed_before_any_extension() {
        for (name, plain, counter) in [
            ("mine (2).py", "mine.py", 2),
            ("mine (1) (3).py", "mine.py", 3),
            ("mine.py(1).txt", "mine.py.txt", 1),
            ("mine (final).py", "mine (final).py", 0),
            ("(1).py", "(1).py", 0),
        ] {
            assert_eq!(without_counters(name, copy_counter), (plain.into(), counter));
        }
    }
}
