//! Splits a source into the words that [`super::normal`] reads, which look alike in all languages.

use reversi_text::tokens::{self, Syntax, Token};

/// The operators that the tokeniser splits into several tokens.
const LONG_OPERATORS: [&str; 17] = [
    "++", "--", "&&", "||", "<<", ">>", "**", "//", "->", "::", "?.", "??", "!==", "<<=", ">>=",
    "**=", "//=",
];

/// A name, a number, a string or a symbol.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    /// The byte offset in the source of the token that the word stands for.
    pub(super) start: usize,
}

impl Word<'_> {
    pub(super) fn is_name(self) -> bool {
        self.text.starts_with(|it: char| it.is_alphabetic() || it == '_' || it == '$')
    }

    pub(super) fn is_number(self) -> bool {
        self.text.trim_start_matches('.').starts_with(|it: char| it.is_ascii_digit())
    }

    pub(super) fn is_string(self) -> bool {
        self.text.starts_with(['"', '\'', '`'])
    }
}

/// The words of `code`. Python gets braces around its blocks, and semicolons after its statements.
pub(super) fn of<'a>(code: &'a str, tokens: &[Token<'a>], syntax: Syntax) -> Vec<Word<'a>> {
    if syntax != Syntax::Python {
        return joined(code, tokens);
    }
    let (mut words, mut indents) = (Vec::new(), Vec::new());
    for (indent, line) in tokens::python_lines(tokens, code) {
        let word = |text| Word { text, start: line[0].start };
        while indents.pop_if(|open| indent < *open).is_some() {
            words.push(word("}"));
        }
        if indent > indents.last().copied().unwrap_or(0) {
            indents.push(indent);
            words.push(word("{"));
        }
        words.extend(joined(code, line));
        words.extend(line.last().filter(|last| last.text != ":").map(|_| word(";")));
    }
    words
}

/// Makes one word of the tokens of each long operator, such as `++`, and of each decimal fraction.
fn joined<'a>(code: &'a str, tokens: &[Token<'a>]) -> Vec<Word<'a>> {
    let mut words = Vec::<Word>::new();
    for &Token { text, start, .. } in tokens {
        let word = Word { text, start };
        if let Some(last) = words.last_mut().filter(|it| it.start + it.text.len() == start) {
            let both = Word { text: &code[last.start..start + text.len()], ..*last };
            if LONG_OPERATORS.contains(&both.text)
                || (both.is_number() && (text == "." || word.is_number()))
            {
                *last = both;
                continue;
            }
        }
        words.push(word);
    }
    words
}
