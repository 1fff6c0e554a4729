//! A small tokeniser for Python and JavaScript. It knows only comments, strings, words, operators
//! and brackets, which is enough to split a script into statements.

/// The language to tokenise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// Python, in which a notebook's `!` and `%` lines are skipped like comments.
    Python,
    /// JavaScript, as a plain script rather than a module.
    JavaScript,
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

    /// Whether the token is a closing bracket of any kind.
    pub(crate) fn is_closing(&self) -> bool {
        [")", "]", "}"].contains(&self.text)
    }

    /// Whether the token is an operator or separator that has an operand on each side.
    pub(crate) fn is_operator(&self) -> bool {
        self.text.chars().all(|symbol| "=<>+-*/%&|^?:.,".contains(symbol))
    }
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
        (Syntax::Python, [b'#', ..]) | (Syntax::JavaScript, [b'/', b'/', ..]) => Some(line()),
        (Syntax::Python, [b'!' | b'%', ..]) if begins_statement => Some(line()),
        (Syntax::Python, [b'\\', b'\n', ..]) => Some(2),
        (Syntax::JavaScript, [b'/', b'*', ..]) => {
            Some(text[2..].find("*/").map_or(text.len(), |end| end + 4))
        }
        _ => text.chars().next().filter(|it| it.is_whitespace()).map(char::len_utf8),
    }
}

fn token_length(text: &str, syntax: Syntax, expects_operand: bool) -> usize {
    let run = |belongs: fn(char) -> bool| text.find(|it| !belongs(it)).unwrap_or(text.len());
    match (syntax, text.as_bytes()) {
        (Syntax::Python, [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..]) => quoted(text, 3),
        (_, [b'"' | b'\'' | b'`', ..]) => quoted(text, 1),
        // Where an operand is expected, `/` starts a regular expression rather than a division.
        (Syntax::JavaScript, [b'/', ..]) if expects_operand => quoted(text, 1),
        (_, [b'=', ..]) => run(|it| it == '=' || it == '>'),
        (_, [symbol, b'=', ..]) if b"<>!+-*/%&|^:".contains(symbol) => 2,
        _ => match run(|it| it.is_alphanumeric() || it == '_' || it == '$') {
            0 => text.chars().next().map_or(1, char::len_utf8),
            word => word,
        },
    }
}

/// The length in bytes of the string literal at the start of `text`. `quote_length` is 3 for
/// Python's triple quotes, and otherwise 1.
fn quoted(text: &str, quote_length: usize) -> usize {
    let quote = &text[..quote_length];
    let mut symbols = text.char_indices().skip(quote_length);
    while let Some((at, symbol)) = symbols.next() {
        match symbol {
            '\\' => drop(symbols.next()),
            '\n' if quote_length == 1 && quote != "`" => return at,
            _ if text[at..].starts_with(quote) => return at + quote_length,
            _ => {}
        }
    }
    text.len()
}
