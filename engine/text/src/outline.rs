//! Finds the functions and the loops of a JavaScript source, from its tokens alone.
//!
//! The tokeniser can misread unusual code, so an outline is good enough to name a line in a
//! message, but nothing else may rely on it.

use std::ops::RangeInclusive;

use crate::tokens::{self, Syntax, Token};

/// The words whose parentheses are followed by a block, rather than by a function's body.
const CONTROL_WORDS: [&str; 7] = ["await", "catch", "for", "if", "switch", "while", "with"];

/// A function that has a body in braces.
pub struct Function<'a> {
    /// The words before the parameters, which include the function's name if it has one.
    pub names: Vec<&'a str>,
    /// The lines from the parameters to the closing brace.
    pub lines: RangeInclusive<u32>,
    /// The indices of the body's tokens, with both braces.
    pub body: RangeInclusive<usize>,
}

/// A `for`, `while` or `do` loop.
pub struct Loop {
    /// The lines from the loop's keyword to the end of its body.
    pub lines: RangeInclusive<u32>,
    /// Whether the loop runs through a collection or counts towards a bound, and so ought to end.
    pub is_bounded: bool,
    /// The index of the function that holds the loop, or `None` at the top level.
    pub function: Option<usize>,
}

/// A source's tokens, functions and loops, each in source order.
pub struct Outline<'a> {
    /// The source's tokens.
    pub tokens: Vec<Token<'a>>,
    /// The line of each token, counted from 1.
    pub lines: Vec<u32>,
    /// The source's functions.
    pub functions: Vec<Function<'a>>,
    /// The source's loops.
    pub loops: Vec<Loop>,
}

impl<'a> Outline<'a> {
    /// Reads a JavaScript source.
    pub fn of(source: &'a str) -> Self {
        let tokens = tokens::of(source, Syntax::JavaScript);
        let (mut line, mut counted) = (1, 0);
        let line_of = |token: &Token| {
            line += source[counted..token.start].matches('\n').count() as u32;
            counted = token.start;
            line
        };
        let lines = tokens.iter().map(line_of).collect();
        let mut this = Self { tokens, lines, functions: Vec::new(), loops: Vec::new() };
        this.functions = (0..this.tokens.len()).filter_map(|at| this.function_at(at)).collect();
        this.loops = this.find_loops();
        this
    }

    /// The text of the token with this index. Empty past the end of the source.
    pub fn text(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    /// The index of the innermost function that holds the token with this index.
    pub fn function_of(&self, index: usize) -> Option<usize> {
        self.functions.iter().rposition(|function| function.body.contains(&index))
    }

    /// The index of the bracket that closes the bracket at `open`.
    fn closing(&self, open: usize) -> Option<usize> {
        let depth = self.tokens.get(open)?.depth;
        (open + 1..self.tokens.len()).find(|&at| self.tokens[at].depth <= depth)
    }

    /// The function whose body begins with the token at `brace`, if there is one.
    fn function_at(&self, brace: usize) -> Option<Function<'a>> {
        let before = brace.checked_sub(1).filter(|_| self.text(brace) == "{")?;
        let is_arrow = self.text(before) == "=>";
        let last = before.checked_sub(is_arrow.into())?;
        let parameters = match self.text(last) {
            ")" => (0..last).rfind(|&at| self.tokens[at].depth <= self.tokens[last].depth)?,
            _ if is_arrow => last,
            _ => return None,
        };
        if !is_arrow && CONTROL_WORDS.contains(&self.text(parameters.checked_sub(1)?)) {
            return None;
        }
        // The longest head is `name = async function name`.
        let head = self.tokens[..parameters].iter().rev().take(5).map(|token| token.text);
        let names = head.take_while(|text| is_word(text) || ["=", ":"].contains(text)).collect();
        let end = self.closing(brace)?;
        Some(Function { names, lines: self.lines[parameters]..=self.lines[end], body: brace..=end })
    }

    fn find_loops(&self) -> Vec<Loop> {
        // The indices of the `while` at the end of each `do` loop.
        let mut tails = Vec::new();
        let loop_at = |at: usize| {
            let (end, is_bounded) = match (self.text(at), self.text(at + 1)) {
                ("do", "{") => {
                    let tail = self.closing(at + 1)? + 1;
                    tails.push(tail);
                    (self.closing(tail + 1)?, false)
                }
                (word @ ("for" | "while"), "(") if !tails.contains(&at) => {
                    let close = self.closing(at + 1)?;
                    let is_bounded = word == "for" && is_bounded(&self.tokens[at + 2..close]);
                    (self.end_of_statement(close + 1)?, is_bounded)
                }
                _ => return None,
            };
            let lines = self.lines[at]..=self.lines[end];
            Some(Loop { lines, is_bounded, function: self.function_of(at) })
        };
        (0..self.tokens.len()).filter_map(loop_at).collect()
    }

    /// The index of the last token of the statement that begins at `first`.
    fn end_of_statement(&self, first: usize) -> Option<usize> {
        let depth = self.tokens.get(first)?.depth;
        let is_last = |&at: &usize| {
            let could_end = self.tokens[at].depth == depth && [";", "}"].contains(&self.text(at));
            let is_enclosed = self.tokens.get(at + 1).is_some_and(|next| next.depth >= depth);
            !is_enclosed || (could_end && self.text(at + 1) != "else")
        };
        (first..self.tokens.len()).find(is_last)
    }
}

fn is_word(text: &str) -> bool {
    text.starts_with(|it: char| it.is_alphabetic() || it == '_' || it == '$')
}

/// Whether the head of a `for` loop has `of` or `in`, or steps a variable towards its bound.
fn is_bounded(head: &[Token]) -> bool {
    let parts: Vec<_> = head.split(|token| token.text == ";").collect();
    let [_, condition, step] = parts[..] else { return true };
    let [variable, comparison, ..] = condition else { return false };
    let sign = match comparison.text {
        "<" | "<=" => '+',
        ">" | ">=" => '-',
        _ => return false,
    };
    step.iter().any(|it| it.text == variable.text)
        && step.iter().any(|it| it.text.starts_with(sign))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "\
function first(a = f()) {
  for (const x of a) if (x) { g(); }
  else h();
  for (let i = 0; i < 8; j++)
    for (let j = 8; j > 0; --j) {
      a.map((it) => { while (it) it-- });
    }
}
this.second = async function () { /* for (;;) { */
  do {
    s = 'while (x) {';
  } while (s);
  for (let i = 0; i < 8; i--);
}
class Third { third(x) { switch (x) { default: return { x } } } }";

    #[test]
    fn functions_are_told_from_blocks_and_objects() {
        let functions = Outline::of(SOURCE).functions;
        let lines: Vec<_> = functions.iter().map(|it| it.lines.clone()).collect();
        assert_eq!(lines, [1..=8, 6..=6, 9..=14, 15..=15]);
        for (index, name) in [(0, "first"), (2, "second"), (3, "third")] {
            assert!(functions[index].names.contains(&name), "{name}");
        }
    }

    #[test]
    fn a_loop_has_its_lines_and_is_bounded_only_if_it_nears_its_end() {
        let loops = Outline::of(SOURCE).loops.into_iter();
        let found: Vec<_> = loops.map(|it| (it.lines, it.is_bounded, it.function)).collect();
        let expected = [
            (2..=3, true, Some(0)),
            (4..=7, false, Some(0)),
            (5..=7, true, Some(0)),
            (6..=6, false, Some(1)),
            (10..=12, false, Some(2)),
            (13..=13, false, Some(2)),
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn unfinished_code_has_an_outline_too() {
        for end in 0..SOURCE.len() {
            assert!(Outline::of(&SOURCE[..end]).functions.len() <= 4);
            assert!(Outline::of(&SOURCE[end..]).loops.len() <= 7);
        }
    }
}
