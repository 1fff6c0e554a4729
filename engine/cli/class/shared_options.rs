//! Checks the bot options that the instructor gives for the whole class, in a rubric or as in
//! `class:convention=mcgill`, so that a typing mistake is not blamed on the students.

use std::path::is_separator;

use reversi::bot::options::Assignment;
use reversi::bot::stock::Stock;
use reversi::bot::values::OptionValues;
use reversi::bot::{constants, languages};
use reversi::system::files;
use reversi_arena::error::{ErrorKind, Result};

/// Fails if `list` has an option that would be invalid for every possible submission. `place` says
/// where the options were written.
pub(crate) fn check_shared_options(mut list: Vec<Assignment>, place: &str) -> Result<()> {
    // Skip names with capital letters: they may be constants that only some students' bots define.
    list.retain(|it| !it.name.contains(char::is_uppercase));
    if list.is_empty() {
        return Ok(());
    }
    let interpreter = Assignment::last(&list, "interpreter");
    let path = interpreter.filter(|it| it.value.contains(is_separator)).map(Assignment::path);
    if let Some(path) = path {
        path.metadata().map_err(|error| files::unreadable(&path, &error).at(place))?;
    }

    let languages = || languages::ALL.iter().filter(|it| it.is_script());
    let mut offered = Vec::new();
    for adapter in languages().filter_map(|it| Stock::named(it.adapter()?)) {
        offered.extend(adapter.plugin()?.description().options);
    }
    // The option that carries constants is internal to the engine and its adapters.
    offered.retain(|it| it.name != constants::OPTION);
    offered.sort_by(|a, b| a.name.cmp(&b.name));
    offered.dedup_by(|a, b| a.name == b.name);
    OptionValues::new(&offered).assign(&list, place)?;

    // Inspecting an empty script reveals an unknown convention or protocol, as an input error.
    // Errors about the script itself are ignored.
    list.push(Assignment::new("file", ""));
    let mut errors = languages().filter_map(|it| (it.capabilities)(&list).err());
    errors.find(|it| it.kind() == ErrorKind::Input).map_or(Ok(()), |error| Err(error.at(place)))
}
