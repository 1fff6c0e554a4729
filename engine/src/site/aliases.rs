//! The names under which a record's bots are published.

use std::collections::HashSet;
use std::path::Path;

use reversi_arena::error::{Error, Result};
use reversi_arena::text;

use crate::system::files;

/// A name without its folders, and without any options that name one.
pub(super) fn without_paths(name: &str) -> &str {
    const SLASHES: [char; 2] = ['/', '\\'];
    let first_option = name.find('=').and_then(|at| name[..at].rfind(':'));
    let (word, options) = name.split_at(first_option.unwrap_or(name.len()));
    let start = word.trim_end_matches(SLASHES).rfind(SLASHES).map_or(0, |at| at + 1);
    let kept = if options.contains(SLASHES) { word } else { name };
    kept[start..].trim_end_matches(SLASHES)
}

/// The alias of each of these `bots`, from rows of a name and an alias, and a warning for each row
/// that fits none. A name may lack its folders, if it still fits one bot alone.
pub(super) fn read(path: &Path, bots: &[&str]) -> Result<(Vec<Option<String>>, Vec<String>)> {
    let source = files::read_text(path, files::SOURCE_LIMIT)?;
    let rows: Vec<_> = text::csv::rows(&source).collect();
    let (mut aliases, mut taken, mut warnings) =
        (vec![None; bots.len()], HashSet::new(), Vec::new());
    for (index, row) in rows.iter().enumerate() {
        let place = format!("{}, line {}", path.display(), row.line);
        let refuse = |why: String| Err(Error::input(why).at(&place));
        let [name, alias, ..] = &row.cells[..] else {
            return refuse("a row needs a bot's name, a comma and its alias".into());
        };
        match bots_called(name, bots)[..] {
            // The first row may be a header.
            [] if index == 0 => {}
            [] => warnings.push(format!("{place}: the record has no bot {name}")),
            [_] if alias.is_empty() => {}
            [bot] if aliases[bot].is_some() => {
                return refuse(format!("{name} has an alias already"));
            }
            [_] if !taken.insert(alias) => return refuse(format!("two bots are called {alias}")),
            [bot] => aliases[bot] = Some(text::one_line(alias)),
            [a, b, ..] => return refuse(format!("{name} may be {} or {}", bots[a], bots[b])),
        }
    }
    Ok((aliases, warnings))
}

fn bots_called(name: &str, bots: &[&str]) -> Vec<usize> {
    match bots.iter().position(|&bot| bot == name) {
        Some(bot) => vec![bot],
        None => (0..bots.len()).filter(|&bot| without_paths(bots[bot]) == name).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_loses_every_folder_and_nothing_else() {
        for (name, expected) in [
            ("stable:depth=4", "stable:depth=4"),
            ("/home/ann/mine.py", "mine.py"),
            ("class/ann/", "ann"),
            ("class/mine.c:depth=2", "mine.c:depth=2"),
            (r"C:\bots\mine.c:depth=2", "mine.c:depth=2"),
            ("gtp:command=/opt/ann/edax -l 3", "gtp"),
            ("teams/t34.js:include=teams/lib.js", "t34.js"),
        ] {
            assert_eq!(without_paths(name), expected);
        }
    }
}
