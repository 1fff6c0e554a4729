//! The languages that bots can be written in. Each has a file that defines its [`Language`].

mod c;
mod capabilities;
mod cpp;
mod gtp;
mod java;
mod javascript;
mod language;
mod library;
mod program;
mod python;
mod rust;

use std::path::Path;

pub(crate) use capabilities::Capabilities;
pub use language::{Claim, Dependencies, Language, PluginSource, PrepareContext, Recipe, Starter};
pub(crate) use library::LIBRARY;

/// All languages. If several share an adapter, the first of them applies to a bot that is named by
/// the adapter alone, as in `program:command=…`.
pub static ALL: &[&Language] = &[
    &rust::CRATE,
    &rust::FILE,
    &c::C,
    &python::PYTHON,
    &python::NOTEBOOK,
    &javascript::JAVASCRIPT,
    &gtp::GTP,
    &program::PROGRAM,
    &cpp::CPP,
    &java::JAVA,
];

/// Finds a file's language from the file's extension.
pub fn of_file(path: &Path) -> Option<&'static Language> {
    let own = path.extension()?;
    let has_it = |it: &&Language| it.extension.is_some_and(|known| own.eq_ignore_ascii_case(known));
    ALL.iter().copied().find(has_it)
}

/// Finds the language whose adapter is the stock plugin with this name.
pub(crate) fn of_adapter(plugin: &str) -> Option<&'static Language> {
    ALL.iter().copied().find(|language| language.adapter() == Some(plugin))
}

/// Whether a file is in a script language: one whose bots are built and run entirely inside the
/// sandbox, and are played through an adapter.
pub fn is_script(path: &Path) -> bool {
    of_file(path).is_some_and(Language::is_script)
}

/// The file names to try when a user gives a bot's name without an extension. The courses'
/// languages come first, then the plugin languages, and then the rest.
pub(crate) fn file_names(stem: &str) -> impl Iterator<Item = String> {
    let mut all = ALL.to_vec();
    all.sort_by_key(|language| {
        language.course.is_none().then_some((language.is_script(), language.name))
    });
    all.into_iter().filter_map(move |language| Some(format!("{stem}.{}", language.extension?)))
}

/// Lists the file extensions of the `wanted` languages for a message, as in ".py or .js".
pub fn extensions(wanted: fn(&Language) -> bool, conjunction: &str) -> String {
    let all =
        ALL.iter().filter(|it| wanted(it)).filter_map(|it| Some(format!(".{}", it.extension?)));
    match all.collect::<Vec<_>>().split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
        None => String::new(),
    }
}
