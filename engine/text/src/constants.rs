//! Finds and rewrites the top-level constants of a script, such as `DEPTH = 3`, so that users can
//! set them as options.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::edits::Edits;
use crate::tokens::{self, Syntax, Token, span_of};

/// A top-level assignment of a number, a boolean or a string to a name in capitals.
#[derive(Debug)]
pub struct Constant<'a> {
    /// The constant's name.
    pub name: &'a str,
    /// The source text of the assigned value.
    pub expression: &'a str,
    span: Range<usize>,
}

/// Finds every assignment of a constant in a script, in source order.
pub fn find(source: &str, syntax: Syntax) -> Vec<Constant<'_>> {
    let tokens = tokens::of(source, syntax);
    let assignments: Vec<_> = match syntax {
        Syntax::Python => {
            let lines = tokens::python_lines(&tokens, source).filter(|&(indent, _)| indent == 0);
            lines.flat_map(|(_, line)| split(line, ";")).flat_map(python_assignments).collect()
        }
        Syntax::JavaScript => {
            javascript_statements(&tokens).flat_map(javascript_assignments).collect()
        }
        Syntax::C | Syntax::Cpp | Syntax::Java | Syntax::Rust => Vec::new(),
    };
    let constant = |(name, value): TargetAndValue<'_, '_>| {
        let ([name], [_, ..]) = (name, value) else { return None };
        let (name, span) = (&source[name.span()], span_of(value));
        let expression = &source[span.clone()];
        (is_in_capitals(name) && is_simple(value)).then_some(Constant { name, expression, span })
    };
    assignments.into_iter().filter_map(constant).collect()
}

/// Returns the source with new values for some constants. `settings` has one line `NAME=LITERAL`
/// for each. Line numbers are preserved, so that error messages still point to the right line.
pub fn set(source: &str, syntax: Syntax, settings: &str) -> String {
    let literals: BTreeMap<_, _> =
        settings.lines().filter_map(|line| line.split_once('=')).collect();
    let mut edits = Edits::default();
    for Constant { name, span, .. } in find(source, syntax) {
        if let Some(literal) = literals.get(name) {
            // The brackets enclose the old value's line ends, which would otherwise end a
            // statement.
            edits.insert(span.end, ")");
            edits.replace(span, format!("({literal}"));
        }
    }
    edits.apply(source)
}

/// The tokens on the left and on the right of an assignment's `=`.
type TargetAndValue<'a, 'b> = (&'b [Token<'a>], &'b [Token<'a>]);

/// Parses a Python statement such as `A = 1`, `A: int = 1` or `A, B = 1, 2` into its assignments.
fn python_assignments<'a, 'b>(statement: &'b [Token<'a>]) -> Vec<TargetAndValue<'a, 'b>> {
    let [targets, values] = split(statement, "=")[..] else { return Vec::new() };
    let (targets, values) = (split(split(targets, ":")[0], ","), split(values, ","));
    if targets.len() == values.len() {
        targets.into_iter().zip(values).collect()
    } else {
        Vec::new()
    }
}

fn javascript_statements<'a, 'b>(tokens: &'b [Token<'a>]) -> impl Iterator<Item = &'b [Token<'a>]> {
    let continues = |last: &Token, next: &Token| {
        let could_end = next.begins_line || last.text == "}";
        !could_end
            || next.depth > 0
            || next.is_closing()
            || last.is_operator()
            || next.is_operator()
    };
    tokens.chunk_by(continues).flat_map(|line| split(line, ";"))
}

/// Parses a JavaScript statement such as `A = 1` or `const A = 1, B = 2` into its assignments.
fn javascript_assignments<'a, 'b>(statement: &'b [Token<'a>]) -> Vec<TargetAndValue<'a, 'b>> {
    let keywords = statement.iter().take_while(|it| ["const", "let", "var"].contains(&it.text));
    let assignment = |declaration| match split(declaration, "=")[..] {
        [target, value] => Some((target, value)),
        _ => None,
    };
    split(&statement[keywords.count()..], ",").into_iter().filter_map(assignment).collect()
}

/// Splits tokens at each `symbol` that is outside all brackets.
fn split<'a, 'b>(tokens: &'b [Token<'a>], symbol: &str) -> Vec<&'b [Token<'a>]> {
    tokens.split(|it| it.depth == 0 && it.text == symbol).collect()
}

/// Whether a name is in capitals. A leading team prefix, as in `t34DEPTH`, is ignored, because the
/// hex course requires such a prefix on every global.
pub(crate) fn is_in_capitals(name: &str) -> bool {
    let own = name.strip_prefix('t').filter(|it| it.starts_with(|it: char| it.is_ascii_digit()));
    let own = own.unwrap_or(name);
    own.contains(char::is_uppercase)
        && !own.contains(char::is_lowercase)
        && !own.contains(['"', '\''])
}

/// Whether an expression is simple enough to be an option: a single token, or an expression with no
/// strings, collections, functions or calls.
pub(crate) fn is_simple(value: &[Token]) -> bool {
    let signs = ["[", "{", ",", "=>", "lambda", "new"];
    let is_call = |two: &[Token]| two[1].text == "(" && !two[0].is_operator() && two[0].text != "(";
    let has_sign = value.iter().any(|it| it.is_string() || signs.contains(&it.text));
    value.len() == 1 || !(has_sign || value.windows(2).any(is_call))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(source: &str, syntax: Syntax) -> String {
        let all = find(source, syntax).into_iter();
        all.map(|it| format!("{}={}", it.name, it.expression)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn python_has_constants_only_in_its_own_top_level_statements() {
        let source = "\"\"\"\nIN_TEXT = 1\n\"\"\"\n!pip install (x\nA=-1 # B = 2\nC: float = .5; D = 'a#b'\n\
                      E, f, G = 1, 2, A * 3\nTABLE = [\nH == 1,\n]\nPAIR = 1, 2\nMADE = make()\nI = J = 4\nA += 1\n\
                      def move(K=1):\n    L = 2\nif A: M = 3\nÉ = True";
        assert_eq!(found(source, Syntax::Python), "A=-1 C=.5 D='a#b' E=1 G=A * 3 É=True");
    }

    #[test]
    fn so_has_javascript_with_or_without_semicolons() {
        let source = "/* A = 1; */ const B = 2, c = 3,\n  D = B +\n 1\nvar t34E = 'x' // F = 1\n\
                      function f() { const G = /[{\"]/; H = `\n}` } I = false\n\
                      const TABLE = [1, 2], J = (x) => x, test = 1; let K = 6 / 2; L = 1 / 3";
        assert_eq!(
            found(source, Syntax::JavaScript),
            "B=2 D=B +\n 1 t34E='x' I=false K=6 / 2 L=1 / 3"
        );
    }

    #[test]
    fn a_new_value_leaves_every_line_its_number() {
        let source = "A = (1 +\n  2)\nB = A\nC = 3\nA = 5";
        let changed = set(source, Syntax::Python, "A=7\nC=\"=\"\n");
        assert_eq!(changed, "A = (7\n)\nB = A\nC = (\"=\")\nA = (7)");
    }
}
