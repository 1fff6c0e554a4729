//! The languages that bots can be written in. Each has a file that defines its [`Language`].

mod c;
mod capabilities;
mod cpp;
mod edit;
mod gtp;
mod interpreted;
mod java;
mod javascript;
mod language;
mod library;
mod linking;
mod program;
mod python;
mod rust;
pub mod signs;

use std::path::Path;

pub use capabilities::Capabilities;
pub use edit::Edit;
pub use language::{
    Attempt, Claim, Dependencies, Language, PluginSource, PrepareContext, Recipe, Starter,
};
pub(crate) use library::LIBRARY;
pub use python::packages::check as check_python_packages;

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

/// The languages whose source files can be programs, which play over stdin and stdout.
static PROGRAMS: &[&Language] = &[
    &interpreted::PYTHON,
    &interpreted::JAVASCRIPT,
    &c::PROGRAM,
    &cpp::CPP,
    &java::JAVA,
    &rust::PROGRAM,
];

/// Finds a file's language from the file's extension.
pub fn of_file(path: &Path) -> Option<&'static Language> {
    ALL.iter().copied().find(|language| language.has_extension_of(path))
}

/// Finds the language of a file that is to be run as a program.
pub fn of_program(path: &Path) -> Option<&'static Language> {
    PROGRAMS.iter().copied().find(|language| language.has_extension_of(path))
}

/// Whether a file is in C or C++, whose projects are usually built by a Makefile.
pub(crate) fn is_c_or_cpp(path: &Path) -> bool {
    c::C.has_extension_of(path) || cpp::CPP.has_extension_of(path)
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

/// Whether a file is a script, or the source of a program.
pub fn is_code(path: &Path) -> bool {
    is_script(path) || of_program(path).is_some()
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
