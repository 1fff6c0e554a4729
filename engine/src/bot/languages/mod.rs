//! The languages that bots are written in. Each is one [`Language`], in a file of its own.

mod c;
mod cpp;
mod gtp;
mod java;
mod javascript;
mod language;
mod library;
mod manner;
mod program;
mod python;
mod rust;

use std::path::Path;

pub use language::{Claim, Dependencies, Language, PluginSource, PrepareContext, Recipe, Starter};
pub(crate) use library::LIBRARY;
pub(crate) use manner::Manner;

/// Of those that share an adapter, the first is for a bot that names that adapter itself.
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

/// The language whose extension a file has.
pub fn of_file(path: &Path) -> Option<&'static Language> {
    let own = path.extension()?;
    let has_it = |it: &&Language| it.extension.is_some_and(|known| own.eq_ignore_ascii_case(known));
    ALL.iter().copied().find(has_it)
}

/// The language that a stock plugin is the adapter for.
pub(crate) fn of_adapter(plugin: &str) -> Option<&'static Language> {
    ALL.iter().copied().find(|language| language.adapter() == Some(plugin))
}

/// Whether a file is a bot that needs no tool outside the sandbox.
pub fn is_script(path: &Path) -> bool {
    of_file(path).is_some_and(Language::is_script)
}

/// The files that a name without an extension may stand for: the courses' first, then plugins.
pub(crate) fn file_names(stem: &str) -> impl Iterator<Item = String> {
    let mut all = ALL.to_vec();
    all.sort_by_key(|language| {
        language.course.is_none().then_some((language.is_script(), language.name))
    });
    all.into_iter().filter_map(move |language| Some(format!("{stem}.{}", language.extension?)))
}

/// The extensions of some languages, as in ".py or .js".
pub fn extensions(wanted: fn(&Language) -> bool, conjunction: &str) -> String {
    let all =
        ALL.iter().filter(|it| wanted(it)).filter_map(|it| Some(format!(".{}", it.extension?)));
    match all.collect::<Vec<_>>().split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
        None => String::new(),
    }
}
