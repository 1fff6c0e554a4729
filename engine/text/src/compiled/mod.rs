//! Finds and rewrites the constants of a source in C, C++, Java or Rust, such as
//! `const int DEPTH = 3;`, so that users can set them as options.

mod declarations;
mod run_time;
mod types;

use std::collections::BTreeMap;

use declarations::{Declaration, Scope};
pub use run_time::{read_at_run_time, variable};
pub use types::ValueType;

use crate::constants::{is_in_capitals, is_simple};
use crate::edits::Edits;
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
///
/// The result does not compile if the preprocessor skips every definition of such a constant.
pub fn set(source: &str, syntax: Syntax, values: &BTreeMap<&str, &str>) -> String {
    let (tokens, mut edits) = (tokens::of(source, syntax), Edits::default());
    for (declaration, value_type) in constants(&declarations::of(&tokens, syntax)) {
        let (name, span) = (declaration.name.text, declaration.value_span());
        let Some(value) = values.get(name) else { continue };
        let mut text = types::literal(value, value_type, declaration, syntax);
        if declaration.scope == Scope::Macro {
            let line = 1 + source[..span.start].matches('\n').count();
            text = format!("{text}\n#define REVERSI_SET_{name}\n#line {line}\n");
            let why = format!(
                "the option {name} can have no effect: the #define of {name} in this file \
                 is skipped"
            );
            edits.insert(
                source.len(),
                &format!("\n\n#ifndef REVERSI_SET_{name}\n#error {why}\n#endif\n"),
            );
        }
        edits.replace(span, text);
    }
    edits.apply(source)
}

/// The declarations that define a constant, each with the constant's type. A name that is defined
/// several times is a constant only if all its definitions can be set, and have one type.
fn constants<'a, 'b>(all: &'b [Declaration<'a>]) -> Vec<(&'b Declaration<'a>, ValueType)> {
    let candidates =
        || all.iter().filter(|it| it.scope != Scope::Function && is_in_capitals(it.name.text));
    let mut common_types = BTreeMap::new();
    for declaration in candidates() {
        let own = types::of(declaration).filter(|_| is_simple(declaration.value));
        let common = common_types.entry(declaration.name.text).or_insert(own);
        common.take_if(|common| Some(*common) != own);
    }
    candidates().filter_map(|it| Some((it, common_types[it.name.text]?))).collect()
}

#[cfg(test)]
mod tests;
