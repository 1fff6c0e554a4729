//! What a file's name says, and what it was before systems and browsers changed it.

use std::path::Path;

use reversi::bot::languages::is_script;
use unicode_normalization::UnicodeNormalization;

/// The extensions of what is no code, with what to call it.
const NON_CODE: [(&[&str], &str); 5] = [
    (&["pdf"], "a PDF"),
    (&["doc", "docx", "odt", "pages", "rtf"], "a Word file or similar document"),
    (&["heic", "jpeg", "jpg", "png"], "a picture"),
    (&["htm", "html"], "a web page, an online text entry or a link"),
    (&["7z", "gz", "rar", "tar", "tgz", "xz"], "an archive that is not a zip file"),
];

fn extension(name: &str) -> String {
    Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(super) fn is_zip(name: &str) -> bool {
    extension(name) == "zip"
}

/// What a file is, if it is plainly no code.
pub(super) fn non_code_kind(name: &str) -> Option<&'static str> {
    let extension = extension(name);
    NON_CODE.iter().find(|(known, _)| known.contains(&extension.as_str())).map(|&(_, kind)| kind)
}

/// `mine.py` for `mine.py.txt`, as editors and browsers save it. Other names stay as they are.
pub(super) fn script_name(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((inner, _))
            if ["json", "txt"].contains(&extension(name).as_str()) && is_script(inner.as_ref()) =>
        {
            inner
        }
        _ => name,
    }
}

/// A name without the endings that `strip` finds before an extension, and the number of the last.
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

/// What the student's code would call a file, and the number of its copy. macOS stores `é` as two
/// characters, but finds the file by the one character that a keyboard types.
pub(super) fn original(name: &str) -> (String, u64) {
    let (plain, counter) = without_counters(name, copy_counter);
    (script_name(&plain).nfc().collect(), counter)
}

/// Finds the ` (2)` that browsers and Moodle give to a second file of one name.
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
