//! The types of constants in C, C++, Java and Rust, and how their values are written.

use super::declarations::{Declaration, Scope};
use crate::tokens::{Syntax, Token};

/// The values that a constant can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    /// A whole number from the first bound to the second.
    Integer(i64, i64),
    /// A floating-point number.
    Real,
    /// `true` or `false`.
    Flag,
    /// A string.
    Text,
}

/// The names of the integer types, by their bits and by whether they are signed. A type that has
/// several of these words, such as `long int`, is in the first row that has one of them. The `long`
/// of C may have only 32 bits, and is taken to have 64.
const INTEGERS: [(&[&str], u32, bool); 8] = [
    (&["long", "Long", "int64_t", "i64", "i128", "isize"], 64, true),
    (&["uint64_t", "size_t", "u64", "u128", "usize"], 64, false),
    (&["short", "int16_t", "i16"], 16, true),
    (&["uint16_t", "u16"], 16, false),
    (&["byte", "int8_t", "i8"], 8, true),
    (&["uint8_t", "u8"], 8, false),
    (&["int", "unsigned", "Integer", "int32_t", "i32"], 32, true),
    (&["uint32_t", "u32"], 32, false),
];
const REALS: [&str; 6] = ["float", "double", "Float", "Double", "f32", "f64"];

/// The type of a declaration's value: the declared type if that is known, and otherwise the type of
/// the literal. `None` if an option cannot have the type.
pub(super) fn of(declaration: &Declaration) -> Option<ValueType> {
    match declaration.value {
        _ if has_word(declaration, &["[", "]", "("]) => None,
        [only] if only.text.starts_with('"') => Some(ValueType::Text),
        [only] if ["true", "false"].contains(&only.text) => Some(ValueType::Flag),
        _ if has_word(declaration, &["*", "&", "<", "char", "bool", "boolean"]) => None,
        value => declared(declaration).or_else(|| {
            let (number, suffix) = number_and_suffix(value)?;
            let (is_long, is_unsigned) = (suffix.contains('l'), suffix.contains('u'));
            Some(match number.parse::<i64>() {
                Ok(whole) => {
                    let is_wide = is_long || i32::try_from(whole).is_err();
                    integer(if is_wide { 64 } else { 32 }, !is_unsigned)
                }
                Err(_) => ValueType::Real,
            })
        }),
    }
}

/// The numeric type that a declaration names, if it names a type of the language itself.
pub(super) fn declared(declaration: &Declaration) -> Option<ValueType> {
    if has_word(declaration, &REALS) {
        return Some(ValueType::Real);
    }
    let &(_, bits, is_signed) = INTEGERS.iter().find(|(names, ..)| has_word(declaration, names))?;
    Some(integer(bits, is_signed && !has_word(declaration, &["unsigned"])))
}

fn has_word(declaration: &Declaration, words: &[&str]) -> bool {
    declaration.type_words.iter().any(|it| words.contains(&it.text))
}

fn integer(bits: u32, is_signed: bool) -> ValueType {
    let highest = i64::MAX >> (64 - bits).saturating_sub((!is_signed).into());
    ValueType::Integer(if is_signed { -highest - 1 } else { 0 }, highest)
}

/// A value as an option would be written, if it is a decimal number or a boolean.
pub(super) fn plain_value(value: &[Token]) -> Option<String> {
    match value {
        [only] if ["true", "false"].contains(&only.text) => Some(only.text.into()),
        _ => number_and_suffix(value).map(|(number, _)| number),
    }
}

/// Splits a decimal literal such as `(-1'000L)` into its number and its suffix in lower case.
fn number_and_suffix(value: &[Token]) -> Option<(String, String)> {
    let text: String = value.iter().map(|token| token.text).collect();
    let text = text.replace(['(', ')', '_', '\''], "").to_ascii_lowercase();
    let (number, suffix) =
        text.split_at(text.find(['d', 'f', 'i', 'l', 'u']).unwrap_or(text.len()));
    let digits = number.trim_start_matches(['-', '+']);
    let is_octal = digits.len() > 1 && digits.starts_with('0') && digits.parse::<u64>().is_ok();
    let is_number =
        number.parse().is_ok_and(f64::is_finite) && suffix.chars().all(char::is_alphanumeric);
    (is_number && !is_octal).then(|| (number.into(), suffix.into()))
}

/// Writes `value` as a literal that can replace the value of `declaration`.
pub(super) fn literal(
    value: &str,
    value_type: ValueType,
    declaration: &Declaration,
    syntax: Syntax,
) -> String {
    let suffix = match (syntax, number_and_suffix(declaration.value)) {
        (Syntax::Java, _) if has_word(declaration, &["long", "Long"]) => "L".into(),
        (Syntax::Java, _) if has_word(declaration, &["float", "Float"]) => "f".into(),
        // Without a declared type, the literal's suffix decides the type.
        (Syntax::C | Syntax::Cpp, Some((_, suffix))) if declared(declaration).is_none() => suffix,
        _ => String::new(),
    };
    // Numbers are parsed and printed again, because `010` would be octal, and `3` no fraction.
    let number = match value_type {
        ValueType::Flag => return value.into(),
        ValueType::Text => return string_literal(value),
        ValueType::Integer(..) => format!("{}{suffix}", value.parse::<i64>().unwrap_or_default()),
        ValueType::Real => format!("{:?}{suffix}", value.parse::<f64>().unwrap_or_default()),
    };
    let needs_brackets = declaration.scope == Scope::Macro && number.starts_with('-');
    if needs_brackets { format!("({number})") } else { number }
}

fn string_literal(text: &str) -> String {
    let sequences = [("\\", "\\\\"), ("\"", "\\\""), ("\n", "\\n"), ("\r", "\\r")];
    let escaped = sequences.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
    format!("\"{escaped}\"")
}
