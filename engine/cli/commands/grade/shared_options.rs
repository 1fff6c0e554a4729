//! Checking the options after the folder, before any student is blamed for them.

use std::path::is_separator;

use reversi::bot::options::{Assignment, Values};
use reversi::bot::stock::Stock;
use reversi::bot::{constants, languages};
use reversi_arena::error::{Error, ErrorKind, Result};

/// Fails on an option that no student's bot could take, whatever was handed in.
pub(super) fn check(options: &str) -> Result<()> {
    let mut list = Assignment::parse_list(options)?;
    // A name with capitals may be a constant, which only some students define.
    list.retain(|it| !it.name.contains(char::is_uppercase));
    if list.is_empty() {
        return Ok(());
    }
    let interpreter = Assignment::last(&list, "interpreter");
    if let Some(path) =
        interpreter.filter(|it| it.value.contains(is_separator)).map(Assignment::path)
    {
        path.metadata().map_err(|error| Error::reading(path.display(), &error).at(options))?;
    }

    let languages = || languages::ALL.iter().filter(|it| it.is_script());
    let mut offered = Vec::new();
    for adapter in languages().filter_map(|it| Stock::named(it.adapter()?)) {
        offered.extend(adapter.plugin()?.description().options);
    }
    // That one is between the engine and the adapters.
    offered.retain(|it| it.name != constants::OPTION);
    offered.sort_by(|a, b| a.name.cmp(&b.name));
    offered.dedup_by(|a, b| a.name == b.name);
    Values::new(&offered).assign(&list, options)?;

    // An empty script shows up an unknown convention or protocol. Its own faults are no matter.
    list.push(Assignment::new("file", ""));
    let mut errors = languages().filter_map(|it| (it.manner)(&list).err());
    errors.find(|it| it.kind() == ErrorKind::Input).map_or(Ok(()), |error| Err(error.at(options)))
}
