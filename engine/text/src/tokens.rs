//! A small tokeniser for the languages of bots. It knows only comments, strings, words, operators
//! and brackets, which is enough to split a source into statements.

use std::ops::Range;

/// The language to tokenise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// Python, in which a notebook's `!` and `%` lines are skipped like comments.
    Python,
    /// JavaScript, as a plain script rather than a module.
    JavaScript,
    /// C.
    C,
    /// C++.
    Cpp,
    /// Java.
    Java,
    /// Rust.
    Rust,
}

impl Syntax {
    /// Whether a source in this language is compiled before it runs.
    pub fn is_compiled(self) -> bool {
        !matches!(self, Self::Python | Self::JavaScript)
    }
}

/// A word, a number, a string or a symbol.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// The token's text, exactly as in the source.
    pub text: &'a str,
    /// The token's byte offset in the source.
    pub start: usize,
    /// How many pairs of brackets enclose the token. A bracket is not inside its own pair.
    pub depth: usize,
    /// Whether this is the first token on its line.
    pub(crate) begins_line: bool,
}

impl Token<'_> {
    /// Whether the token is a string literal.
    pub fn is_string(&self) -> bool {
        self.text.starts_with(['"', '\'', '`'])
    }

    /// The token's bytes in the source.
    pub(crate) fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Whether the token is a name or a keyword.
    pub(crate) fn is_word(&self) -> bool {
        self.text.starts_with(|it: char| it.is_alphabetic() || it == '_')
    }

    /// Whether the token is a closing bracket of any kind.
    pub(crate) fn is_closing(&self) -> bool {
        [")", "]", "}"].contains(&self.text)
    }

    /// Whether the token is an operator or separator that has an operand on each side.
    pub(crate) fn is_operator(&self) -> bool {
        self.text.chars().all(|symbol| "=<>+-*/%&|^?:.,".contains(symbol))
    }
}

/// The bytes from the first of these tokens to the last.
pub(crate) fn span_of(tokens: &[Token]) -> Range<usize> {
    let ends = tokens.first().zip(tokens.last());
    ends.map_or(0..0, |(first, last)| first.start..last.span().end)
}

/// Splits a source into tokens. Comments and whitespace are dropped.
pub fn of(source: &str, syntax: Syntax) -> Vec<Token<'_>> {
    let (mut tokens, mut start, mut depth) = (Vec::<Token>::new(), 0, 0_usize);
    let mut begins_line = true;
    while start < source.len() {
        let rest = &source[start..];
        if let Some(length) = blank_length(rest, syntax, begins_line && depth == 0) {
            begins_line |= rest.starts_with('\n');
            start += length;
            continue;
        }
        let expects_operand = tokens.last().is_none_or(|last| {
            last.is_operator() || ["(", "[", "!", ";", "return"].contains(&last.text)
        });
        let text = &rest[..token_length(rest, syntax, expects_operand)];
        depth = depth.saturating_sub([")", "]", "}"].contains(&text).into());
        tokens.push(Token { text, start, depth, begins_line });
        depth += usize::from(["(", "[", "{"].contains(&text));
        (start, begins_line) = (start + text.len(), false);
    }
    tokens
}

/// Groups the tokens of a Python `source` into logical lines, each with its indentation in bytes. A
/// logical line continues past a newline that is inside brackets or follows a backslash.
pub fn python_lines<'a, 'b>(
    tokens: &'b [Token<'a>],
    source: &str,
) -> impl Iterator<Item = (usize, &'b [Token<'a>])> {
    let lines = tokens.chunk_by(|_, next| !next.begins_line || next.depth > 0 || next.is_closing());
    lines.map(|line| (source[..line[0].start].rsplit('\n').next().map_or(0, str::len), line))
}

/// If `text` begins with whitespace, a comment or a notebook command, the number of bytes to skip.
fn blank_length(text: &str, syntax: Syntax, begins_statement: bool) -> Option<usize> {
    let line = || text.find('\n').unwrap_or(text.len());
    match (syntax, text.as_bytes()) {
        (Syntax::Python, [b'#', ..]) => Some(line()),
        (Syntax::Python, [b'!' | b'%', ..]) if begins_statement => Some(line()),
        (Syntax::Python | Syntax::C | Syntax::Cpp, [b'\\', b'\n', ..]) => Some(2),
        (_, [b'/', b'/', ..]) if syntax != Syntax::Python => Some(line()),
        (_, [b'/', b'*', ..]) if syntax != Syntax::Python => {
            Some(text[2..].find("*/").map_or(text.len(), |end| end + 4))
        }
        _ => text.chars().next().filter(|it| it.is_whitespace()).map(char::len_utf8),
    }
}

fn token_length(text: &str, syntax: Syntax, expects_operand: bool) -> usize {
    let run = |belongs: fn(char) -> bool| text.find(|it| !belongs(it)).unwrap_or(text.len());
    match (syntax, text.as_bytes()) {
        (Syntax::Python, [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..])
        | (Syntax::Java, [b'"', b'"', b'"', ..]) => quoted(text, 3, true),
        (Syntax::Rust, [b'"', ..]) | (Syntax::JavaScript, [b'`', ..]) => quoted(text, 1, true),
        // A lifetime or a label, such as `'a`, has no closing quote.
        (Syntax::Rust, [b'\'', first, ..])
            if *first != b'\\' && text.chars().nth(2) != Some('\'') =>
        {
            1
        }
        (Syntax::Rust, [b'r', b'"' | b'#', ..]) | (Syntax::Cpp, [b'R', b'"', ..]) => {
            raw_string(text).unwrap_or(1)
        }
        // A quote may separate the digits of a number.
        (Syntax::C | Syntax::Cpp, [b'0'..=b'9', ..]) => {
            run(|it| it.is_alphanumeric() || it == '\'')
        }
        (_, [b'"' | b'\'' | b'`', ..]) => quoted(text, 1, false),
        // Where an operand is expected, `/` starts a regular expression rather than a division.
        (Syntax::JavaScript, [b'/', ..]) if expects_operand => quoted(text, 1, false),
        (_, [b'=', ..]) => run(|it| it == '=' || it == '>'),
        (_, [symbol, b'=', ..]) if b"<>!+-*/%&|^:".contains(symbol) => 2,
        _ => match run(|it| it.is_alphanumeric() || it == '_' || it == '$') {
            0 => text.chars().next().map_or(1, char::len_utf8),
            word => word,
        },
    }
}

/// The length in bytes of the string literal at the start of `text`. `quote_length` is 3 for
/// triple quotes, and otherwise 1.
fn quoted(text: &str, quote_length: usize, may_span_lines: bool) -> usize {
    let quote = &text[..quote_length];
    let mut symbols = text.char_indices().skip(quote_length);
    while let Some((at, symbol)) = symbols.next() {
        match symbol {
            '\\' => drop(symbols.next()),
            '\n' if !may_span_lines => return at,
            _ if text[at..].starts_with(quote) => return at + quote_length,
            _ => {}
        }
    }
    text.len()
}

/// The length in bytes of the raw string at the start of `text`, which is like `r#"…"#` in Rust,
/// and like `R"x(…)x"` in C++. `None` if there is no such string.
fn raw_string(text: &str) -> Option<usize> {
    let (opening, closing) = if let Some(rest) = text.strip_prefix("R\"") {
        let (delimiter, _) = rest.split_once('(')?;
        (delimiter.len() + 3, format!("){delimiter}\""))
    } else {
        let rest = text[1..].trim_start_matches('#').strip_prefix('"')?;
        let opening = text.len() - rest.len();
        (opening, format!("\"{}", &text[1..opening - 1]))
    };
    Some(text[opening..].find(&closing).map_or(text.len(), |at| opening + at + closing.len()))
}
