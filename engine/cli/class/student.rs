//! A student, as a download knows them.

use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Debug)]
pub(crate) struct Student {
    /// Their name in rows and results, which no classmate has.
    pub(crate) name: String,
    /// Their name as the download has it.
    pub(crate) raw_name: String,
    /// Their number in the course's system.
    pub(crate) id: Option<String>,
    pub(crate) email: Option<String>,
}

impl Student {
    pub(super) fn new(name: &str, id: Option<&str>) -> Self {
        Self { name: name.into(), raw_name: name.into(), id: id.map(Into::into), email: None }
    }
}

/// A name without its case, accents, spaces and punctuation, which systems spell in their own ways.
pub(crate) fn fold_name(name: &str) -> String {
    name.nfkd().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
