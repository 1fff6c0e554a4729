//! What the marks of two runs must have in common to stand in one file.

use std::path::Path;

use reversi_arena::text::Digest;
use serde_json::{Value, json};

use super::exam::{Exam, Series};
use super::score::Scheme;
use crate::bot::Bot;
use crate::bot::discover::files_in;
use crate::bot::options::Assignment;
use crate::entrant::list::is_generated;
use crate::settings::Openings;
use crate::system::files;

/// A hash of the rubric, the opponents and the limits. Unlike [`Exam::terms`], it is the same on
/// another machine, from another folder and under another build.
pub(crate) fn digest(exam: &Exam, scheme: Option<&Scheme>) -> String {
    let settings = &exam.settings;
    let options = Assignment::parse_list(&exam.options).unwrap_or_default();
    let conditions = json!({
        "scheme": scheme,
        "series": exam.series.iter().map(series).collect::<Vec<_>>(),
        "game": settings.game.map(|game| game.to_string()),
        "seed": settings.seed,
        "illegal": settings.illegal.map(|rule| rule.to_string()),
        "move_time": settings.time_limit().as_secs_f64(),
        "memory": settings.memory_limit(),
        "options": values(&options),
        "include": exam.include.as_deref().map(contents),
    });
    Digest::of(conditions.to_string())
}

fn series(Series { against, games, openings }: &Series) -> Value {
    let opponent = |bot: &Bot| match bot.path() {
        Some(path) => json!([contents(&path), values(&bot.options)]),
        None => json!([bot.name, values(&bot.options)]),
    };
    let openings = openings.as_ref().map(|openings| match openings {
        Openings::File(path) => contents(path),
        drawn @ Openings::Random(_) => drawn.to_string(),
    });
    json!([against.iter().map(opponent).collect::<Vec<_>>(), games, openings])
}

/// An option that names a file counts by that file's contents.
fn values(options: &[Assignment]) -> Vec<[String; 2]> {
    let value =
        |it: &Assignment| if it.path().is_file() { contents(&it.path()) } else { it.value.clone() };
    options.iter().map(|option| [option.name.clone(), value(option)]).collect()
}

/// A hash of a file, or of a folder's files without those that a build has left there.
fn contents(path: &Path) -> String {
    let mut digest = Digest::default();
    for file in files_in(path) {
        if !file.path().ancestors().take(file.depth()).any(is_generated) {
            digest.add(files::sha256(file.path()).unwrap_or_default());
        }
    }
    digest.finish()
}
