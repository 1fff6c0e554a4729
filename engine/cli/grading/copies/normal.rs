//! Rewrites a source in a normal form, which is the same for a program and for its disguises.
//!
//! | Disguise | Normal form |
//! |---|---|
//! | `b > a` for `a < b` | A comparison has no direction, and its operands are in a fixed order. |
//! | `if not c: B else: A` for `if c: A else: B` | Nothing is negated, and the branches are in a fixed order. |
//! | `x = x + 1` or `x++` for `x += 1` | `x += 1` |
//! | `float('inf')` or `9999` for `math.inf` | Infinity is a number, which a passage can then ignore. |
//! | other parentheses, braces, commas or strings | None of these is kept. |
//!
//! The normal form is only compared and never run, so it need not keep the program's meaning. One
//! lenient parser reads all the languages. A word that the parser does not expect stays in place.

use std::cmp::Ordering;
use std::iter::Peekable;
use std::{slice, vec};

use reversi_text::tokens::Syntax;

use super::words::Word;

/// Code that is nested more deeply than this is not rewritten, so that the stack cannot overflow.
const MAX_DEPTH: usize = 100;
/// The most words of an operand or a branch whose names [`put_in_order`] may erase.
const MAX_ERASED: usize = 8;

/// The number that stands for infinity, and for the largest value of a type.
const INFINITY: &str = "1e999";
/// Punctuation that is dropped, because code formatters add and remove it.
const LAYOUT: [&str; 6] = ["(", ")", "{", "}", ",", ";"];
const COMPOUND_ASSIGNMENTS: [&str; 12] =
    ["+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "**=", "//="];
/// The operators that bind more tightly than a comparison.
const TIGHT_OPERATORS: [&str; 17] =
    ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "**", "//", ".", "->", "::", "?.", "??"];
const PREFIXES: [&str; 9] = ["-", "+", "*", "&", "~", "#", "new", "typeof", "await"];

type Words<'a> = Vec<Word<'a>>;

/// The normal form of a source's words.
pub(super) fn form<'a>(mut words: &[Word<'a>], syntax: Syntax) -> Words<'a> {
    let mut plain = Vec::new();
    while let Some(&word) = words.first() {
        let (length, texts) = standard_spelling(words).unwrap_or((1, slice::from_ref(&word.text)));
        plain.extend(texts.iter().map(|text| Word { text, ..word }));
        words = &words[length..];
    }
    let mut parser = Parser { words: plain.into_iter().peekable(), syntax, depth: 0 };
    let mut normal = Vec::new();
    while parser.words.peek().is_some() {
        normal.extend(parser.statement());
    }
    normal
}

/// If `words` begin with an operator or an infinity that has other spellings, returns how many
/// words it has and what replaces them. An operator also stands for its opposite.
fn standard_spelling(words: &[Word]) -> Option<(usize, &'static [&'static str])> {
    let text = |at: usize| words.get(at).map_or("", |word| word.text);
    Some(match [0, 1, 2, 3].map(text) {
        ["not" | "!", ..] => (1, &[]),
        ["!=" | "===" | "!==" | "is", ..] => (1, &["=="]),
        [">" | "<=" | ">=", ..] => (1, &["<"]),
        ["||" | "and" | "or", ..] => (1, &["&&"]),
        ["elif", ..] => (1, &["else", "if"]),
        ["Infinity" | "INT_MAX", ..] => (1, &[INFINITY]),
        ["INT_MIN", ..] => (1, &["-", INFINITY]),
        [_, ".", "inf" | "MAX_VALUE" | "POSITIVE_INFINITY", _] => (3, &[INFINITY]),
        [_, ".", "MIN_VALUE" | "NEGATIVE_INFINITY", _] => (3, &["-", INFINITY]),
        ["float", "(", "'inf'" | "\"inf\"", ")"] => (4, &[INFINITY]),
        ["float", "(", "'-inf'" | "\"-inf\"", ")"] => (4, &["-", INFINITY]),
        _ => return None,
    })
}

/// A recursive descent parser. Each rule returns the normal form of the words that it has read.
struct Parser<'a> {
    words: Peekable<vec::IntoIter<Word<'a>>>,
    syntax: Syntax,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn take(&mut self, texts: &[&str]) -> Option<Word<'a>> {
        self.words.next_if(|word| texts.contains(&word.text))
    }

    fn is_at(&mut self, texts: &[&str]) -> bool {
        self.words.peek().is_some_and(|word| texts.contains(&word.text))
    }

    /// Applies a rule that may lead back to its caller. Reads nothing beyond [`MAX_DEPTH`].
    fn nested(&mut self, rule: fn(&mut Self) -> Words<'a>) -> Words<'a> {
        self.depth += 1;
        let words = if self.depth > MAX_DEPTH { Vec::new() } else { rule(self) };
        self.depth -= 1;
        words
    }

    /// Reads a statement, or a part of one such as a declaration's type. Always reads a word.
    fn statement(&mut self) -> Words<'a> {
        if let Some(keyword) = self.take(&["if"]) {
            let condition = self.header();
            let first = self.nested(Self::statement);
            let second = self.take(&["else"]).map(|_| {
                self.take(&[":"]);
                self.nested(Self::statement)
            });
            return choice(keyword, condition, first, second);
        }
        if let Some(keyword) = self.take(&["for", "while"]) {
            let mut words = [vec![keyword], self.header()].concat();
            if self.syntax != Syntax::Python {
                words.extend(self.nested(Self::statement));
            }
            return words;
        }
        if self.is_at(&["{"]) {
            return self.brackets();
        }
        let unread = self.words.len();
        let mut words = Vec::from_iter(self.take(&["return", "throw", "delete"]));
        words.extend(self.expression());
        if self.take(&[";"]).is_none() && self.words.len() == unread {
            words.extend(self.words.next().filter(is_kept));
        }
        words
    }

    /// Reads what stands between `if`, `for` or `while` and the body.
    fn header(&mut self) -> Words<'a> {
        if self.syntax != Syntax::Python {
            return self.brackets();
        }
        let words = self.expression();
        self.take(&[":"]);
        words
    }

    /// Reads a pair of brackets of any kind with their contents, if an opening bracket is next.
    fn brackets(&mut self) -> Words<'a> {
        let Some(opening) = self.take(&["(", "[", "{"]) else { return Vec::new() };
        let mut words = Vec::from_iter(Some(opening).filter(is_kept));
        words.extend(self.nested(|parser| {
            let mut inside = Vec::new();
            while parser.words.peek().is_some() && !parser.is_at(&[")", "]", "}"]) {
                inside.extend(parser.statement());
            }
            inside
        }));
        words.extend(self.take(&[")", "]", "}"]).filter(is_kept));
        words
    }

    /// Reads values that are separated by commas and assignment operators.
    fn expression(&mut self) -> Words<'a> {
        let (mut words, mut target) = (Vec::new(), self.conditional());
        while let Some(mut operator) =
            self.take(&["=", ",", "=>", ":="]).or_else(|| self.take(&COMPOUND_ASSIGNMENTS))
        {
            let mut value = self.conditional();
            if operator.text == "="
                && let Some((compound, operand)) = as_compound(&target, &value)
            {
                (operator.text, value) = (compound, operand.to_vec());
            }
            words.extend(target.into_iter().chain(Some(operator).filter(is_kept)));
            target = value;
        }
        words.extend(target);
        words
    }

    /// Reads `c ? a : b`, Python's `a if c else b`, or a plain value.
    fn conditional(&mut self) -> Words<'a> {
        let words = self.logical();
        let is_python = self.syntax == Syntax::Python;
        let Some(keyword) = self.take(&[if is_python { "if" } else { "?" }]) else { return words };
        let middle = self.nested(Self::conditional);
        if self.take(&[if is_python { "else" } else { ":" }]).is_none() {
            return [words, vec![keyword], middle].concat();
        }
        let (condition, first) = if is_python { (middle, words) } else { (words, middle) };
        choice(keyword, condition, first, Some(self.nested(Self::conditional)))
    }

    fn logical(&mut self) -> Words<'a> {
        let mut words = self.comparison();
        while let Some(operator) = self.take(&["&&", "in"]) {
            words.push(operator);
            words.extend(self.comparison());
        }
        words
    }

    /// Reads a comparison, a chain such as `0 <= row < 8`, or a plain value.
    fn comparison(&mut self) -> Words<'a> {
        let mut parts = vec![self.arithmetic()];
        while let Some(operator) = self.take(&["==", "<"]) {
            parts.extend([vec![operator], self.arithmetic()]);
        }
        if let [first, .., last] = &mut parts[..] {
            put_in_order(first, last);
        }
        parts.concat()
    }

    fn arithmetic(&mut self) -> Words<'a> {
        let step = self.take(&["++", "--"]);
        let mut words = self.operand();
        while let Some(operator) = self.take(&TIGHT_OPERATORS) {
            words.push(operator);
            words.extend(self.operand());
        }
        if let Some(step) = step.or_else(|| self.take(&["++", "--"])) {
            let operator = if step.text == "++" { "+=" } else { "-=" };
            words.extend([operator, "1"].map(|text| Word { text, ..step }));
        }
        words
    }

    /// Reads a name, a literal or a pair of brackets, with its prefixes, arguments and indices.
    fn operand(&mut self) -> Words<'a> {
        let mut words: Words = std::iter::from_fn(|| self.take(&PREFIXES)).collect();
        if self.is_at(&["(", "[", "{"]) {
            let is_round = self.is_at(&["("]);
            let inside = self.brackets();
            let is_cast = is_round && matches!(inside[..], [only] if only.is_name());
            words.extend(inside);
            if is_cast {
                words.extend(self.atom());
            }
        } else {
            words.extend(self.atom());
        }
        while self.is_at(&["(", "["]) {
            words.extend(self.brackets());
        }
        words
    }

    fn atom(&mut self) -> Option<Word<'a>> {
        if self.is_at(&["if", "else", "for", "while", "in", "return"]) {
            return None;
        }
        self.words.next_if(|it| it.is_name() || it.is_number() || it.is_string()).filter(is_kept)
    }
}

fn is_kept(word: &Word) -> bool {
    !word.is_string() && !LAYOUT.contains(&word.text)
}

/// The normal form of an `if` statement or a conditional expression.
fn choice<'a>(
    keyword: Word<'a>,
    condition: Words<'a>,
    mut first: Words<'a>,
    second: Option<Words<'a>>,
) -> Words<'a> {
    if let Some(mut second) = second {
        put_in_order(&mut first, &mut second);
        first.push(Word { text: "else", ..*second.first().unwrap_or(&keyword) });
        first.extend(second);
    }
    [vec![Word { text: "if", ..keyword }], condition, first].concat()
}

/// Orders two operands or branches by what a disguise leaves alone: their lengths and symbols.
fn put_in_order<'a>(first: &mut Words<'a>, second: &mut Words<'a>) {
    let shape = |word: &Word<'a>| match word {
        _ if word.is_name() => "_",
        _ if word.is_number() => "0",
        _ => word.text,
    };
    let by_shape = || first.iter().map(shape).cmp(second.iter().map(shape));
    match first.len().cmp(&second.len()).then_with(by_shape) {
        Ordering::Greater => std::mem::swap(first, second),
        // In `if score > best: best = score`, the pattern of the names would still show the order.
        // A long branch keeps its names, because few of its passages reach outside the branch.
        Ordering::Equal if first.len() <= MAX_ERASED => {
            first.iter_mut().chain(second).for_each(|word| word.text = shape(word));
        }
        _ => {}
    }
}

/// If `target = value` spells out a compound assignment, returns its operator and right operand.
fn as_compound<'a, 'b>(
    target: &[Word],
    value: &'b [Word<'a>],
) -> Option<(&'static str, &'b [Word<'a>])> {
    let is_target = |words: &[Word]| words.iter().zip(target).all(|(a, b)| a.text == b.text);
    let rest = value.len().checked_sub(target.len() + 1)?;
    let spelt = |operator: Word, operand| {
        let is_spelt = |it: &&str| it.strip_suffix('=') == Some(operator.text);
        Some((COMPOUND_ASSIGNMENTS.into_iter().find(is_spelt)?, operand))
    };
    if is_target(value)
        && let Some(found) = spelt(value[target.len()], &value[target.len() + 1..])
    {
        return Some(found);
    }
    let commutes = ["+", "*"].contains(&value[rest].text);
    spelt(value[rest], &value[..rest]).filter(|_| commutes && is_target(&value[rest + 1..]))
}

#[cfg(test)]
mod tests {
    use reversi_text::tokens::{self, Syntax::JavaScript, Syntax::Python};

    use super::super::words;
    use super::*;

    fn normal(code: &str, syntax: Syntax) -> String {
        let words = form(&words::of(code, &tokens::of(code, syntax), syntax), syntax);
        words.iter().map(|word| word.text).collect::<Vec<_>>().join(" ")
    }

    fn assert_alike(syntax: Syntax, pairs: &[(&str, &str)]) {
        for (original, disguise) in pairs {
            assert_eq!(normal(original, syntax), normal(disguise, syntax), "{original}");
        }
    }

    #[test]
    fn a_mirrored_comparison_has_the_same_form() {
        let python = [
            ("if b[r][c] == me: n = 0", "if me == b[r][c]: n = 0"),
            ("if score > best: best = score", "if best < score: best = score"),
            ("return 0 <= r < len(b) and t != 'B'", "return len(b) > r >= 0 and 'B' != t"),
            ("[m for m in ms if f(m) + 1 >= -x]", "[m for m in ms if -x <= f(m) + 1]"),
        ];
        assert_alike(Python, &python);
        let braces = [
            (
                "for (int i = 0; i < (int) v.size(); ) {}",
                "for (int i = 0; (int) v.size() > i; ) {}",
            ),
            ("if (m->x >> 1 == Side::B) f();", "if (Side::B == m->x >> 1) f();"),
            ("let a = m?.x !== this.#x\nf(a)", "let a = this.#x !== m?.x\nf(a)"),
        ];
        assert_alike(JavaScript, &braces);
    }

    #[test]
    fn swapped_branches_have_the_same_form() {
        let python = [
            ("if c:\n f(x)\n g()\nelse:\n y = 1\nz", "if not c:\n y = 1\nelse:\n f(x)\n g()\nz"),
            ("if a < 1: return x, y\nelse: f()", "if a >= 1:\n\tf()\nelse:\n\treturn x, y"),
            (
                "v = f(x) if a in s and b is None else 0",
                "v = 0 if a not in s or b is not None else f(x)",
            ),
            ("v = x if c else y", "v = y if not c else x"),
            ("if a:\n x = 1\nelif b:\n f()\n", "if not a:\n if b:\n  f()\nelse:\n x = 1\n"),
        ];
        assert_alike(Python, &python);
        let braces = [
            ("if (a == 0) x = 1; else { f(); } g();", "if (a != 0) { f(); } else { x = 1; } g();"),
            ("if (c) for (;;) f(); else return 0;", "if (!c) return 0; else for (;;) f();"),
            ("if (c) x = 1\nelse f()\ng()", "if (!(c)) f()\nelse x = 1\ng()"),
            ("m = a && b > 0 ? new Move(x) : null;", "m = !a || 0 >= b ? null : new Move(x);"),
        ];
        assert_alike(JavaScript, &braces);
    }

    #[test]
    fn a_spelt_out_operator_becomes_a_compound_assignment() {
        for code in ["n[i]++;", "++n[i];", "n[i] += 1;", "n[i] = n[i] + 1;", "n[i] = 1 + n[i];"] {
            assert_eq!(normal(code, JavaScript), "n [ i ] += 1");
        }
        assert_eq!(normal("p->n = p->n << (a - b), --k", JavaScript), "p -> n <<= a - b k -= 1");
        assert_eq!(normal("self.n = self.n // k", Python), "self . n //= k");
    }

    #[test]
    fn a_fraction_or_an_infinity_is_one_number() {
        assert_eq!(normal("f(0.5, .25, -math.inf)", Python), "f 0.5 .25 - 1e999");
        assert_alike(Python, &[("a = float(\"-inf\")", "a = -float('inf')")]);
        assert_alike(JavaScript, &[("f(INT_MIN, Infinity)", "f(-Infinity, Integer.MAX_VALUE)")]);
    }

    #[test]
    fn other_code_keeps_its_order() {
        for code in ["x = y - x", "x = y + 1", "x = x . y", "x = f [ a ] - b", "a in b [ 0 ]"] {
            assert_eq!(normal(code, Python), code);
        }
    }

    #[test]
    fn broken_and_deeply_nested_code_is_read_to_its_end() {
        for piece in ["(", "]", "{ if (", "if a: ", "a ? b : ", "a if b else ", "else ", "< = "] {
            for syntax in [Python, JavaScript] {
                let code = piece.repeat(10_000) + "; last";
                assert!(normal(&code, syntax).contains("last"), "{piece}");
            }
        }
    }
}
