//! Takes Python statements and expressions apart. Broken code is accepted too.

use reversi_text::tokens::{self, Token};

/// Expressions inside more brackets than this are not examined, which bounds the recursion.
const MAX_DEPTH: usize = 8;
/// The keywords that begin a block.
const HEADERS: [&str; 10] =
    ["def", "class", "if", "elif", "else", "for", "while", "with", "try", "except"];
/// The keywords after which a bracket begins a new value, and is no call or index.
const BEFORE_VALUE: [&str; 8] = ["return", "if", "elif", "else", "in", "and", "or", "not"];

pub(super) type Tokens<'a> = &'a [Token<'a>];

/// The statements of a file, each with its indentation. A block's header comes without its colon,
/// and the statements after that colon on the same line count as indented.
pub(super) fn statements<'a>(tokens: Tokens<'a>, source: &str) -> Vec<(usize, Tokens<'a>)> {
    let mut statements = Vec::new();
    for (mut indent, mut line) in tokens::python_lines(tokens, source) {
        if HEADERS.contains(&line[0].text) {
            let header = split(line, &[":"])[0];
            statements.push((indent, header));
            (indent, line) = (indent + 1, line.get(header.len() + 1..).unwrap_or_default());
        }
        let simple = split(line, &[";"]).into_iter().filter(|it| !it.is_empty());
        statements.extend(simple.map(|it| (indent, it)));
    }
    statements
}

/// Whether an expression is empty or too deeply nested to be examined.
pub(super) fn is_out_of_reach(value: Tokens) -> bool {
    value.first().is_none_or(|it| it.depth > MAX_DEPTH)
}

pub(super) fn is_word(token: &Token) -> bool {
    token.text.starts_with(|it: char| it.is_alphabetic() || it == '_')
}

pub(super) fn is_number(token: &Token) -> bool {
    token.text.starts_with(|it: char| it.is_ascii_digit())
}

/// Splits an expression at each of `separators` that is outside all of the expression's brackets.
pub(super) fn split<'a>(value: Tokens<'a>, separators: &[&str]) -> Vec<Tokens<'a>> {
    value.split(|it| it.depth == value[0].depth && separators.contains(&it.text)).collect()
}

/// Whether an expression has `separator` outside all of its brackets.
pub(super) fn has(value: Tokens, separator: &str) -> bool {
    value.iter().any(|it| it.depth == value[0].depth && it.text == separator)
}

/// The elements of a tuple, a list or a call. A generator is one element, even if it has commas.
pub(super) fn elements(value: Tokens<'_>) -> Vec<Tokens<'_>> {
    if has(split(value, &[","])[0], "for") { vec![value] } else { split(value, &[","]) }
}

/// Splits an expression that ends in a pair of brackets into the tokens before the pair, the
/// opening bracket, and the tokens inside the pair.
pub(super) fn bracketed(value: Tokens<'_>) -> Option<(Tokens<'_>, &str, Tokens<'_>)> {
    let (close, rest) = value.split_last().filter(|(it, _)| [")", "]", "}"].contains(&it.text))?;
    let open = rest.iter().rposition(|it| it.depth == close.depth)?;
    Some((&rest[..open], rest[open].text, &rest[open + 1..]))
}

/// Splits a call into the function's name, the object whose method it is, and the arguments.
pub(super) fn call(value: Tokens<'_>) -> Option<(&str, Tokens<'_>, Tokens<'_>)> {
    match bracketed(value)? {
        ([object @ .., dot, name], "(", arguments) if dot.text == "." => {
            Some((name.text, object, arguments))
        }
        ([name], "(", arguments) => Some((name.text, &[], arguments)),
        _ => None,
    }
}

/// Each part of an expression that ends in a pair of brackets, such as `f(x)` and `f(x)[0]`.
pub(super) fn bracketed_parts(value: Tokens<'_>) -> Vec<Tokens<'_>> {
    if is_out_of_reach(value) {
        return Vec::new();
    }
    let depth = value[0].depth;
    let continues = |last: &Token, next: &Token| {
        let is_operand = (is_word(last) && !BEFORE_VALUE.contains(&last.text))
            || [")", "]", "}"].contains(&last.text);
        next.depth > depth
            || [")", "]", "}"].contains(&next.text)
            || last.text == "."
            || (is_operand && [".", "(", "["].contains(&next.text))
    };
    let mut parts = Vec::new();
    for operand in value.chunk_by(continues) {
        let prefixes = (1..=operand.len()).filter(|&end| operand[end - 1].depth == depth);
        let pairs = prefixes.filter_map(|end| Some((end, bracketed(&operand[..end])?.2)));
        for (end, inner) in pairs.take(MAX_DEPTH) {
            parts.push(&operand[..end]);
            parts.extend(bracketed_parts(inner));
        }
    }
    parts
}

/// The variables that an expression only passes on. For `[f(a), b] + [(c, d[0])]`, those are `b`,
/// `c` and `d`.
pub(super) fn passed_on(value: Tokens<'_>) -> Vec<&str> {
    if is_out_of_reach(value) || has(value, "for") {
        return Vec::new();
    }
    let mut names = Vec::new();
    for element in split(value, &[","]) {
        let terms = split(split(element, &["if"])[0], &["+"]);
        for &term in &terms {
            match (term, bracketed(term)) {
                (_, Some(([], "(" | "[", inner))) => names.extend(passed_on(inner)),
                ([name], _) | (_, Some(([name], "[", _))) if terms.len() == 1 => {
                    names.push(name.text);
                }
                _ => {}
            }
        }
    }
    names
}

/// Whether a call has a `key` that can be equal for two items. A key that ends in the item itself,
/// such as `lambda cell: (value(cell), cell)`, has no ties.
pub(super) fn has_key_with_ties(arguments: Tokens) -> bool {
    split(arguments, &[","]).into_iter().any(|argument| match argument {
        [key, _, lambda, item, _, body @ ..] if (key.text, lambda.text) == ("key", "lambda") => {
            let Some(([], "(", tuple)) = bracketed(body) else { return true };
            let last = split(tuple, &[",", "-"]).pop().unwrap_or_default();
            !(has(tuple, ",") && passed_on(last) == [item.text])
        }
        [key, equals, ..] => (key.text, equals.text) == ("key", "="),
        _ => false,
    })
}
