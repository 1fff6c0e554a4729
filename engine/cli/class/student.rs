//! A student's name, id and email address, as found in a download.

use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Debug)]
pub(crate) struct Student {
    /// The student's name in the results. It is unique within the class.
    pub(crate) name: String,
    /// The student's name exactly as the download spells it.
    pub(crate) raw_name: String,
    /// The student's id in the course system.
    pub(crate) id: Option<String>,
    pub(crate) email: Option<String>,
}

impl Student {
    pub(super) fn new(name: &str, id: Option<&str>) -> Self {
        Self { name: name.into(), raw_name: name.into(), id: id.map(Into::into), email: None }
    }
}

/// Lower-cases a name and removes accents, spaces and punctuation, because course systems differ in
/// how they write those.
pub(crate) fn fold_name(name: &str) -> String {
    name.nfkd().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
