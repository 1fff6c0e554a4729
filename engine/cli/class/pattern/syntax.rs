//! Parses a [`Pattern`], and finds the ways in which a path fits the pattern.

use std::fmt::{self, Display};
use std::str::FromStr;

use reversi_arena::error::{Error, Result};
use reversi_arena::text;
use serde::Deserialize;

use crate::class::names;
use crate::class::timestamp::Timestamp;

const FIELDS: [(&str, Field); 5] = [
    ("{student}", Field::Student),
    ("{id}", Field::Id),
    ("{attempt}", Field::Attempt),
    ("{time}", Field::Time),
    ("{file}", Field::File),
];
const EXAMPLE: &str = "as in \"{student}_{attempt}_{file}\"";
/// Limits the search in a name that has very many separators.
const MAX_STEPS: usize = 100_000;

/// Says where the student's name and the attempt stand in the paths of a download, as
/// `{student}_{attempt}_{file}` does.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Pattern {
    source: String,
    tokens: Vec<Token>,
}

#[derive(Clone, Debug, PartialEq)]
enum Token {
    Literal(char),
    Field(Field),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Field {
    Student,
    Id,
    Attempt,
    Time,
    File,
    /// `*`, whose text is ignored.
    Any,
}

impl Field {
    fn accepts(self, text: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Attempt => text.parse::<u32>().is_ok(),
            Self::Time => Timestamp::parse(text).is_some(),
            Self::Student | Self::Id | Self::File => !text.trim().is_empty(),
        }
    }
}

/// One way in which a path fits a pattern: the text of each field, in the pattern's order.
#[derive(Clone, Default)]
pub(super) struct Reading<'a>(Vec<(Field, &'a str)>);

impl<'a> Reading<'a> {
    fn all(&self, field: Field) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |it| it.0 == field).map(|it| it.1.trim())
    }

    pub(super) fn get(&self, field: Field) -> Option<&'a str> {
        self.all(field).next()
    }

    /// The student's name. A pattern may take the parts of the name from several places.
    pub(super) fn student(&self) -> String {
        self.all(Field::Student).collect::<Vec<_>>().join(" ")
    }

    /// A sort key that is least if `{id}` and each `*` are single words, and `{time}` is complete.
    fn strain(&self) -> (usize, isize) {
        let words = self.all(Field::Id).chain(self.all(Field::Any)).flat_map(str::chars);
        let time = self.get(Field::Time).map_or(0, str::len);
        (words.filter(|it| !it.is_alphanumeric()).count(), -(time as isize))
    }
}

impl Pattern {
    /// Whether `path` fits the pattern's first folders, so that paths inside it may fit the rest.
    pub(super) fn continues_in(&self, path: &str) -> bool {
        let mut slashes =
            (0..self.tokens.len()).filter(|&it| self.tokens[it] == Token::Literal('/'));
        let end = slashes.nth(path.matches('/').count());
        end.is_some_and(|end| !Search::all(&self.tokens[..end], path).is_empty())
    }

    /// The best ways in which `path` fits the whole pattern, with the shortest first field first.
    pub(super) fn readings<'a>(&self, path: &'a str, is_folder: bool) -> Vec<Reading<'a>> {
        // A file's extension is no part of a student's name, or of a number.
        let labels = [Field::Student, Field::Id, Field::Attempt, Field::Time].map(Token::Field);
        let ends_with_label = self.tokens.last().is_some_and(|it| labels.contains(it));
        let path = if ends_with_label && !is_folder { names::stem(path) } else { path };
        let mut readings = Search::all(&self.tokens, path);
        let least = readings.iter().map(Reading::strain).min();
        readings.retain(|it| Some(it.strain()) == least);
        readings
    }
}

/// A backtracking search for all the readings of a path.
#[derive(Default)]
struct Search<'a> {
    partial: Reading<'a>,
    found: Vec<Reading<'a>>,
    steps: usize,
}

impl<'a> Search<'a> {
    fn all(tokens: &[Token], path: &'a str) -> Vec<Reading<'a>> {
        let mut search = Self::default();
        search.extend(tokens, path);
        search.found
    }

    fn extend(&mut self, tokens: &[Token], rest: &'a str) {
        self.steps += 1;
        match tokens {
            _ if self.steps > MAX_STEPS => {}
            [] => self.found.extend(rest.is_empty().then(|| self.partial.clone())),
            [Token::Literal(letter), tokens @ ..] => {
                rest.strip_prefix(*letter).into_iter().for_each(|rest| self.extend(tokens, rest));
            }
            [Token::Field(field), tokens @ ..] => {
                let name = rest.split('/').next().unwrap_or_default();
                let may_end = |&end: &usize| match tokens.first() {
                    Some(Token::Literal(next)) => {
                        rest.get(end..).is_some_and(|it| it.starts_with(*next))
                    }
                    _ => end == rest.len(),
                };
                for end in (0..=name.len()).filter(may_end) {
                    if self.steps <= MAX_STEPS && field.accepts(&rest[..end]) {
                        self.partial.0.push((*field, &rest[..end]));
                        self.extend(tokens, &rest[end..]);
                        self.partial.0.pop();
                    }
                }
            }
        }
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(source: &str) -> Result<Self> {
        let refusal = |why: &str| Err(Error::input(format!("`pattern` {why}")));
        let path = source.replace('\\', "/");
        let (mut tokens, mut rest) = (Vec::new(), path.trim_start_matches("./").trim_matches('/'));
        while let Some(first) = rest.chars().next() {
            let (token, length) = match FIELDS.iter().find(|(name, _)| rest.starts_with(name)) {
                Some(&(name, field)) => (Token::Field(field), name.len()),
                None if first == '*' => (Token::Field(Field::Any), 1),
                None if first == '{' => {
                    let name = rest.split_inclusive('}').next().unwrap_or(rest);
                    return Err(Error::input(text::unknown(
                        "placeholder",
                        name,
                        FIELDS.map(|it| it.0),
                    )));
                }
                None => (Token::Literal(first), first.len_utf8()),
            };
            tokens.push(token);
            rest = &rest[length..];
        }
        let count = |field| tokens.iter().filter(|it| **it == Token::Field(field)).count();
        if count(Field::Student) == 0 {
            return refusal(&format!(
                "needs {{student}} where the student's name stands, {EXAMPLE}"
            ));
        } else if let Some((name, _)) = FIELDS[1..].iter().find(|(_, field)| count(*field) > 1) {
            return refusal(&format!("may have {name} only once: write * for the repeats"));
        } else if tokens.windows(2).any(|it| matches!(it, [Token::Field(_), Token::Field(_)])) {
            return refusal(&format!(
                "needs some text between two placeholders or stars, {EXAMPLE}"
            ));
        } else if count(Field::File) > 0 && tokens.last() != Some(&Token::Field(Field::File)) {
            return refusal("may have {file} only at its end, since {file} includes the extension");
        }
        Ok(Self { source: source.into(), tokens })
    }
}

impl TryFrom<String> for Pattern {
    type Error = Error;

    fn try_from(source: String) -> Result<Self> {
        source.parse()
    }
}

impl Display for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.source)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_split_as_its_author_meant() {
        for (pattern, path, expected) in [
            ("{student}_{attempt}_{file}", "a_b@x.edu_12_bot_2_é.py", "a_b@x.edu|12|bot_2_é.py"),
            ("{student}_{id}_*/{file}", "de_la_Cruz_Jo_j.c_101/a.py", "de_la_Cruz_Jo|j.c|101|a.py"),
            (
                "{student}-{time}-{file}",
                "ann-2026-01-05-10-00-07-a.py",
                "ann|2026-01-05-10-00-07|a.py",
            ),
            ("*\\{student} v{attempt}", "hw 1.0/Ann V. Lee v2.py", "hw 1.0|Ann V. Lee|2"),
            ("{student}/", "ann.lee.py.txt", "ann.lee"),
            ("{student}_{attempt}_{file}", "ann_final_bot.py", ""),
            ("{student}_{file}", "ann/my_bot.py", ""),
        ] {
            let readings = pattern.parse::<Pattern>().unwrap().readings(path, false);
            let fields: Vec<_> =
                readings.iter().take(1).flat_map(|it| &it.0).map(|it| it.1).collect();
            assert_eq!(fields.join("|"), expected);
        }
    }

    #[test]
    fn a_name_full_of_separators_ends_the_search() {
        let pattern: Pattern = "{student}_*_*_*_*_*_*_*_x".parse().unwrap();
        assert!(pattern.readings(&"_".repeat(250), false).is_empty());
    }

    #[test]
    fn a_slip_in_a_pattern_is_named() {
        for (pattern, cause) in [
            ("{studnet}_{file}", "did you mean `{student}`?"),
            ("(.*)_(\\d+)", "needs {student}"),
            ("{student}{attempt}", "some text between"),
            ("{student}_{id}/{id}", "{id} only once"),
            ("{student}_{file}.py", "only at its end"),
        ] {
            let refusal = pattern.parse::<Pattern>().unwrap_err();
            assert!(refusal.reason().contains(cause), "{refusal}");
        }
    }
}
