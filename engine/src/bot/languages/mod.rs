//! The languages that bots are written in. Each is one [`Language`], in a file of its own.

mod c;
mod gtp;
mod javascript;
mod language;
mod library;
mod python;
mod rust;

use std::path::Path;

pub(crate) use language::{Claim, Language, Needs, PluginSource, Starter};
pub(crate) use library::LIBRARY;

pub(crate) static ALL: &[&Language] =
    &[&rust::CRATE, &rust::FILE, &c::C, &python::PYTHON, &javascript::JAVASCRIPT, &gtp::GTP];

/// The language whose extension a file has.
pub(crate) fn of_file(path: &Path) -> Option<&'static Language> {
    let own = path.extension()?;
    let has_it = |it: &&Language| it.extension.is_some_and(|known| own.eq_ignore_ascii_case(known));
    ALL.iter().copied().find(has_it)
}

/// The language that a stock plugin is the adapter for.
pub(crate) fn of_adapter(plugin: &str) -> Option<&'static Language> {
    ALL.iter().copied().find(|language| language.adapter() == Some(plugin))
}

/// Whether a file is played as it stands, so that no compiler need be trusted with it.
pub(crate) fn is_script(path: &Path) -> bool {
    of_file(path).is_some_and(Language::is_script)
}

/// The files that a name without an extension may stand for, scripts first.
pub(crate) fn file_names(stem: &str) -> impl Iterator<Item = String> {
    let mut all = ALL.to_vec();
    all.sort_by_key(|language| (!language.is_script()).then_some(language.name));
    all.into_iter().filter_map(move |language| Some(format!("{stem}.{}", language.extension?)))
}

/// The extensions of some languages, as in ".py or .js".
pub(crate) fn extensions(wanted: fn(&Language) -> bool, conjunction: &str) -> String {
    let all =
        ALL.iter().filter(|it| wanted(it)).filter_map(|it| Some(format!(".{}", it.extension?)));
    match all.collect::<Vec<_>>().split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
        None => String::new(),
    }
}
