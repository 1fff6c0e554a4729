//! Chooses the names under which a site publishes the bots of a record or a ladder. With `--names`,
//! aliases from a CSV file hide the students' real names.

use std::collections::HashSet;
use std::path::Path;

use reversi::bot::options::Assignment;
use reversi::bot::stock::Stock;
use reversi::system::files;
use reversi_arena::error::{Error, Result};
use reversi_arena::schedule::unique_names;
use reversi_arena::text;
use reversi_arena::text::csv::CsvRow;

/// The most bot names that one error message lists.
const MAX_NAMED: usize = 10;
/// The fewest aliases for which a site warns that they are in the order of the real names. Fewer
/// aliases could easily be in that order by chance.
const MIN_IN_ORDER: usize = 6;

/// The names that a site shows for the bots of a record or a ladder, and the names that it hides.
pub(super) struct PublicNames {
    /// Each bot's published name, in the order of the bots.
    pub(super) public: Vec<String>,
    /// The real names that aliases replace, which the site must not reveal. Empty without
    /// `--names`.
    pub(super) private: Vec<String>,
    pub(super) warnings: Vec<String>,
}

impl PublicNames {
    /// Chooses the published names. If an `aliases` file is given, every bot except the stock bots
    /// must have an alias in the file. `with_paths` keeps the folders in names that have no alias.
    pub(super) fn new(bots: &[&str], aliases: Option<&Path>, with_paths: bool) -> Result<Self> {
        let (aliases, mut warnings) = match aliases {
            Some(path) => read(path, bots)?,
            None => (vec![None; bots.len()], Vec::new()),
        };
        let paired = || bots.iter().copied().zip(aliases.iter().map(Option::as_deref));
        let own = |name| if with_paths { name } else { without_paths(name) };
        let wanted: Vec<_> = paired().map(|(bot, alias)| alias.unwrap_or(own(bot))).collect();
        let public = unique_names(wanted.iter());

        if let Some(bot) = (0..bots.len()).find(|&bot| public[bot] != wanted[bot]) {
            warnings.push(format!(
                "several bots have the name {}, so the site numbers them: use --names to give each \
                 an alias",
                wanted[bot]
            ));
        }
        let hidden = paired().filter(|(bot, _)| !is_stock(bot));
        let hidden: Vec<_> = hidden.filter_map(|(bot, alias)| Some((bot, alias?))).collect();
        if aliases_follow_name_order(hidden.clone()) {
            warnings.push(
                "the aliases are in the same alphabetical order as the real names, so anyone with \
                 the class list can tell who is who: assign the aliases in a random order"
                    .into(),
            );
        }
        let private = hidden.into_iter().map(|(bot, _)| bot.to_owned()).collect();
        Ok(Self { public, private, warnings })
    }
}

/// The real name in `private` that the file name `script` would reveal, if there is such a name.
pub(super) fn revealed_by<'a>(script: &str, private: &'a [String]) -> Option<&'a str> {
    let private: Vec<_> = private.iter().map(String::as_str).collect();
    let stem = script.rsplit_once('.').map_or(script, |(stem, _)| stem);
    matching_bots(stem, &private).first().map(|&bot| private[bot])
}

/// Whether `name` names a stock bot, possibly with options or a number such as `#2`. An adapter, as
/// in `gtp:command=edax`, does not count, because an adapter plays somebody's own bot.
fn is_stock(name: &str) -> bool {
    let unnumbered = name.rsplit_once('#').filter(|(_, number)| number.parse::<usize>().is_ok());
    let name = unnumbered.map_or(name, |(name, _)| name);
    let (plugin, options) = name.split_once(':').unwrap_or((name, ""));
    Stock::named(plugin).is_some_and(|stock| stock.language().adapter().is_none())
        && Assignment::parse_list(options).is_ok()
}

/// Whether sorting the `(real name, alias)` pairs by real name also sorts the aliases, either
/// alphabetically or numerically (P9 before P10).
fn aliases_follow_name_order(mut bots: Vec<(&str, &str)>) -> bool {
    bots.sort_by_cached_key(|(bot, _)| bot.to_lowercase());
    let aliases = || bots.iter().map(|(_, alias)| alias.to_lowercase());
    bots.len() >= MIN_IN_ORDER
        && (aliases().is_sorted() || aliases().is_sorted_by_key(|alias| (alias.len(), alias)))
}

/// Joins the first few names with commas, for an error message.
fn list(names: &[&str]) -> String {
    let more = if names.len() > MAX_NAMED { ", …" } else { "" };
    names[..names.len().min(MAX_NAMED)].join(", ") + more
}

/// Removes the folders from a bot's name. If any option contains a path, all of the options are
/// removed too.
fn without_paths(name: &str) -> &str {
    const SLASHES: [char; 2] = ['/', '\\'];
    let first_option = name.find('=').and_then(|at| name[..at].rfind(':'));
    let (word, options) = name.split_at(first_option.unwrap_or(name.len()));
    let start = word.trim_end_matches(SLASHES).rfind(SLASHES).map_or(0, |at| at + 1);
    let shown = if options.contains(SLASHES) { word } else { name };
    shown[start..].trim_end_matches(SLASHES)
}

/// Reads a CSV file whose rows have a bot's name and its alias. Returns the alias of each of
/// `bots`, and a warning for each row that matches no bot.
fn read(path: &Path, bots: &[&str]) -> Result<(Vec<Option<String>>, Vec<String>)> {
    let source = files::read_text(path, files::SOURCE_LIMIT)?;
    let mut rows = text::csv::rows(&source).peekable();
    let place = |row: &CsvRow| format!("{}, line {}", path.display(), row.line);
    let stray = |row: &CsvRow, name: &str| format!("{}: there is no bot called {name}", place(row));
    let is_heading = |cell: &String| cell.eq_ignore_ascii_case("alias");
    let header = rows.next_if(|row| {
        row.cells.iter().any(is_heading)
            || row.cells.iter().all(|it| matching_bots(it, bots).is_empty())
    });
    let column = header.as_ref().and_then(|row| row.cells.iter().position(is_heading));

    let (mut aliases, mut taken, mut strays) = (vec![None; bots.len()], HashSet::new(), Vec::new());
    for row in rows {
        let refusal = |why: &str| Error::input(why).at(place(&row));
        let (name, alias) = name_and_alias(&row.cells, column).map_err(refusal)?;
        let alias = text::one_line(alias);
        let bot = match matching_bots(name, bots)[..] {
            [] => {
                strays.push(stray(&row, name));
                continue;
            }
            [bot] => bot,
            [a, b, ..] => {
                let (a, b) = (bots[a], bots[b]);
                return Err(refusal(&format!("{name} could mean {a} or {b}: write the full name")));
            }
        };
        let is_real_name = |&other: &usize| other != bot || !is_stock(bots[bot]);
        let why = if aliases[bot].is_some() {
            format!("{name} already has an alias in an earlier row")
        } else if matching_bots(&alias, bots).iter().any(is_real_name) {
            format!("{alias} is the real name of a bot: choose another alias")
        } else if !taken.insert(alias.clone()) {
            format!("two bots have the alias {alias}: give each bot a different alias")
        } else {
            aliases[bot] = Some(alias);
            continue;
        };
        return Err(refusal(&why));
    }

    let bare = bots.iter().zip(&aliases).filter(|(bot, alias)| alias.is_none() && !is_stock(bot));
    let bare: Vec<_> = bare.map(|(&bot, _)| bot).collect();
    if bare.is_empty() {
        return Ok((aliases, strays));
    }
    // A first row that matches no bot was skipped as a header. That row may instead hold a misspelt
    // name, so the error mentions the row.
    let doubtful = header.filter(|_| column.is_none()).map(|row| stray(&row, &row.cells[0]));
    let cause = match strays.first().or(doubtful.as_ref()) {
        Some(stray) => format!("{stray}, and"),
        None => format!("{}:", path.display()),
    };
    let (bots, verb) = (list(&bare), if bare.len() == 1 { "has" } else { "have" });
    Err(Error::input(format!(
        "{cause} {bots} {verb} no alias. Every bot except the stock bots needs a row, \
         such as `ann_lee,Owl`"
    )))
}

/// Returns the bot's name and the alias from a row's cells. `column` is the index of the column
/// headed `alias`. Without such a heading, the row must be a name and then an alias.
fn name_and_alias(cells: &[String], column: Option<usize>) -> Result<(&str, &str), &'static str> {
    if column.is_none() && cells.iter().skip(2).any(|cell| !cell.is_empty()) {
        return Err("this file has more than two columns, so one column needs the heading `alias`");
    }
    let cell = |at: usize| cells.get(at).map(String::as_str).filter(|cell| !cell.is_empty());
    let both = cell(usize::from(column == Some(0))).zip(cell(column.unwrap_or(1)));
    both.ok_or("a row needs a bot's name, a comma and its alias")
}

/// The indices of the bots that `name` may refer to. An exact match wins. Otherwise `name` may
/// leave out a bot's folders and extension, as the student names that `grade` prints do.
fn matching_bots(name: &str, bots: &[&str]) -> Vec<usize> {
    let fits = |bot: &usize| {
        let short = without_paths(bots[*bot]);
        short == name.trim_end_matches('/')
            || short.rsplit_once('.').is_some_and(|(stem, _)| stem == name)
    };
    let exact = bots.iter().position(|bot| bot.trim_end_matches('/') == name.trim_end_matches('/'));
    exact.map_or_else(|| (0..bots.len()).filter(fits).collect(), |bot| vec![bot])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_stock_bot_may_keep_its_name() {
        for name in ["house", "random#2", "stable:depth=4", "champion:level=3#12"] {
            assert!(is_stock(name), "{name}");
        }
        for name in ["house.py", "house#ann", "house:ann", "python:file=ann.py", "gtp:command=ann"]
        {
            assert!(!is_stock(name), "{name}");
        }
    }

    #[test]
    fn aliases_that_were_handed_out_down_the_class_list_are_noticed() {
        let names = ["Fay", "ann", "bob", "cy", "dee", "eve"];
        for (aliases, expected) in [
            (["Fox", "Ant", "Bear", "Cat", "Dog", "Elk"], true),
            (["P12", "P7", "P8", "P9", "P10", "P11"], true),
            (["P7", "P12", "P8", "P9", "P10", "P11"], false),
        ] {
            assert_eq!(
                aliases_follow_name_order(names.into_iter().zip(aliases).collect()),
                expected
            );
        }
    }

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
