//! Finds and rewrites the constants of a source in C, C++, Java or Rust, such as
//! `const int DEPTH = 3;`, so that users can set them as options.

mod declarations;
mod run_time;
mod types;

use std::collections::BTreeMap;
use std::ops::Range;

use declarations::{Declaration, Scope};
pub use run_time::{read_at_run_time, variable};
pub use types::ValueType;

use crate::constants::{is_in_capitals, is_simple};
use crate::tokens::{self, Syntax};

/// A name in capitals that is set to a number, a boolean or a string, outside any function.
#[derive(Debug, PartialEq)]
pub struct Constant {
    /// The constant's name.
    pub name: String,
    /// The values that the constant can hold.
    pub value_type: ValueType,
    /// The constant's value, if it is written as a plain number or boolean.
    pub value: Option<String>,
}

/// Finds the constants of a source, in the order of their first definitions. A name that is defined
/// with several values, as in the branches of an `#ifdef`, has no value.
pub fn find(source: &str, syntax: Syntax) -> Vec<Constant> {
    let tokens = tokens::of(source, syntax);
    let (mut found, mut places) = (Vec::<Constant>::new(), BTreeMap::new());
    for (declaration, value_type) in constants(&declarations::of(&tokens, syntax)) {
        let (name, value) = (declaration.name.text, types::plain_value(declaration.value));
        let place = *places.entry(name).or_insert(found.len());
        match found.get_mut(place) {
            Some(earlier) if earlier.value != value => earlier.value = None,
            Some(_) => {}
            None => found.push(Constant { name: name.into(), value_type, value }),
        }
    }
    found
}

/// Returns the source with new values for some constants, given by name. Each value must fit its
/// constant's type. Line numbers are preserved.
pub fn set(source: &str, syntax: Syntax, values: &BTreeMap<&str, &str>) -> String {
    let (tokens, mut edits) = (tokens::of(source, syntax), Edits::default());
    for (declaration, value_type) in constants(&declarations::of(&tokens, syntax)) {
        if let Some(value) = values.get(declaration.name.text) {
            let literal = types::literal(value, value_type, declaration, syntax);
            edits.replace(declaration.value_span(), literal);
        }
    }
    edits.apply(source)
}

/// The declarations that define a constant, each with the constant's type.
fn constants<'a, 'b>(
    all: &'b [Declaration<'a>],
) -> impl Iterator<Item = (&'b Declaration<'a>, ValueType)> {
    let may_be_one = |it: &&Declaration| {
        it.scope != Scope::Function && is_in_capitals(it.name.text) && is_simple(it.value)
    };
    all.iter().filter(may_be_one).filter_map(|it| Some((it, types::of(it)?)))
}

/// The changes to a source, each by the range of bytes that it replaces. No two ranges may overlap.
#[derive(Default)]
struct Edits(BTreeMap<(usize, usize), String>);

impl Edits {
    fn replace(&mut self, span: Range<usize>, text: impl Into<String>) {
        self.0.insert((span.start, span.end), text.into());
    }

    /// Adds `text` after anything that has already been inserted at this place.
    fn insert(&mut self, at: usize, text: &str) {
        self.0.entry((at, at)).or_default().push_str(text);
    }

    fn apply(self, source: &str) -> String {
        let (mut changed, mut copied) = (String::with_capacity(source.len()), 0);
        for ((start, end), text) in self.0 {
            let line_ends = "\n".repeat(source[start..end].matches('\n').count());
            changed.extend([&source[copied..start], &text, &line_ends]);
            copied = end;
        }
        changed + &source[copied..]
    }
}

#[cfg(test)]
mod tests;
