//! Turns the top-level constants of a bot's file, such as `DEPTH = 3`, into options that users can
//! set.

use std::collections::HashSet;

use reversi_arena::player::{OptionInfo, OptionKind};
use reversi_text::compiled::{self, ValueType};
use reversi_text::constants::{self, Constant};
use reversi_text::tokens::Syntax;

/// The name of the option through which an adapter receives the new values of a script's constants.
pub const OPTION: &str = "constants";

const HELP: &str = "a constant in the bot's file";

/// Makes an option for each constant in a source. If a script assigns a constant more than once,
/// the last value is the option's default.
pub(super) fn options(source: &str, syntax: Syntax) -> Vec<OptionInfo> {
    if syntax.is_compiled() {
        return compiled::find(source, syntax).into_iter().map(typed_option).collect();
    }
    let (all, mut seen) = (constants::find(source, syntax), HashSet::new());
    let last_assignments = all.iter().rev().filter(|constant| seen.insert(constant.name));
    let mut options: Vec<_> = last_assignments.map(option).collect();
    options.reverse();
    options
}

fn option(&Constant { name, expression, .. }: &Constant) -> OptionInfo {
    let (kind, default) = match expression {
        "True" | "true" | "False" | "false" => (OptionKind::Flag, Some(expression.to_lowercase())),
        _ if expression.starts_with(['"', '\'', '`']) => (OptionKind::Text, None),
        _ => {
            let number = expression.replace(['_', ' '], "");
            (OptionKind::Number, number.parse().is_ok_and(f64::is_finite).then_some(number))
        }
    };
    OptionInfo { name: name.into(), help: HELP.into(), default, kind }
}

fn typed_option(compiled::Constant { name, value_type, value }: compiled::Constant) -> OptionInfo {
    let kind = match value_type {
        ValueType::Integer(lowest, highest) => OptionKind::Integer(lowest, highest),
        ValueType::Real => OptionKind::Number,
        ValueType::Flag => OptionKind::Flag,
        ValueType::Text => OptionKind::Text,
    };
    OptionInfo { name, help: HELP.into(), default: value, kind }
}

/// A line that defines a constant, for an error message.
pub(super) fn example(syntax: Syntax) -> &'static str {
    match syntax {
        Syntax::C | Syntax::Cpp => "const int DEPTH = 3;",
        Syntax::Java => "static final int DEPTH = 3;",
        Syntax::Rust => "const DEPTH: u32 = 3;",
        Syntax::Python | Syntax::JavaScript => "DEPTH = 3",
    }
}

/// Formats an option's validated value as a Python or JavaScript literal.
pub(super) fn literal(value: &str, kind: OptionKind, syntax: Syntax) -> String {
    match (kind, syntax, value) {
        (OptionKind::Flag, Syntax::Python, "true") => "True".into(),
        (OptionKind::Flag, Syntax::Python, _) => "False".into(),
        (OptionKind::Flag, ..) => value.into(),
        // Numbers are parsed and printed again, because neither language reads `010` as ten.
        (OptionKind::Number, ..) => match value.parse::<i128>() {
            Ok(whole) => whole.to_string(),
            Err(_) => format!("{:?}", value.parse::<f64>().unwrap_or_default()),
        },
        _ => serde_json::Value::from(value).to_string(),
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use super::*;

    #[test]
    fn a_constant_has_the_place_and_the_value_of_its_last_assignment() {
        let found = options("A = 1\nB = 2\nA = 3", Syntax::Python);
        let found: Vec<_> = found.iter().map(|it| (&*it.name, it.default.as_deref())).collect();
        assert_eq!(found, [("B", Some("2")), ("A", Some("3"))]);
    }

    /// With an algorithm that is quadratic in the number of constants, this test would take
    /// minutes.
    #[test]
    #[ignore = "slow: it reads 300,000 constants"]
    fn a_script_may_have_a_great_many_constants() {
        const COUNT: usize = 300_000;
        let (mut source, mut settings) = (String::new(), String::new());
        for number in 0..COUNT {
            writeln!(source, "W{number} = 0").unwrap();
            writeln!(settings, "W{number}=7").unwrap();
        }
        assert_eq!(options(&source, Syntax::Python).len(), COUNT);
        let changed = constants::set(&source, Syntax::Python, &settings);
        assert_eq!(changed.matches("= (7)").count(), COUNT);
    }
}
