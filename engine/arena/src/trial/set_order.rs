//! Finds the lines on which a Python bot chooses from a set.
//!
//! The order of a set depends on the hashes of its items, and a 32-bit Python, such as the one in a
//! browser, has other hashes than a 64-bit Python. So a bot that chooses by that order plays other
//! games when it is marked. A bot may use sets freely in ways that do not depend on the order.
//!
//! The search reads the source without running it. It follows the order of a set through
//! assignments, lists and the results of the file's functions, but not into a function's parameters.

use std::collections::{BTreeSet, HashSet};

use reversi_text::tokens::{self, Syntax, Token};

/// The most choices that are reported.
const MAX_LINES: usize = 3;
/// Expressions inside more brackets than this are not examined, which bounds the recursion.
const MAX_DEPTH: usize = 16;
/// The functions whose result has the order of their first argument.
const KEEP_ORDER: [&str; 6] = ["list", "tuple", "iter", "reversed", "enumerate", "deepcopy"];
/// The methods of a set that return another set.
const SET_METHODS: [&str; 5] =
    ["copy", "difference", "intersection", "symmetric_difference", "union"];
/// The functions that choose from their first argument by position.
const CHOOSERS: [&str; 5] = ["choice", "choices", "sample", "shuffle", "next"];

type Tokens<'a> = &'a [Token<'a>];

/// A logical line of Python, with its indentation.
type Statement<'a> = (usize, Tokens<'a>);

/// The numbers of the lines of `source` that choose from a set, counted from 1.
pub(super) fn lines_that_choose(source: &str) -> BTreeSet<u32> {
    let tokens = tokens::of(source, Syntax::Python);
    let statements: Vec<_> = tokens::python_lines(&tokens, source).collect();
    let mut names = Unordered::default();
    // The first pass finds the globals and functions that are used above their definitions.
    names.read(&statements);
    let line_of = |offset: usize| 1 + source[..offset].matches('\n').count() as u32;
    names.read(&statements).into_iter().take(MAX_LINES).map(line_of).collect()
}

/// The names whose values are *unordered*: sets, and lists that are in the order of a set.
#[derive(Default)]
struct Unordered<'a> {
    /// Global variables, attributes of objects, and functions that return an unordered value.
    shared: HashSet<&'a str>,
    /// The indentation and the name of each function around the current statement, outermost first.
    functions: Vec<(usize, &'a str)>,
    /// The unordered variables of those functions.
    locals: HashSet<&'a str>,
}

impl<'a> Unordered<'a> {
    /// Reads a file's statements in order, and returns the byte offset of each choice from a set.
    fn read(&mut self, statements: &[Statement<'a>]) -> Vec<usize> {
        let mut choices = Vec::new();
        for (index, &(indent, line)) in statements.iter().enumerate() {
            self.functions.retain(|&(outer, _)| outer < indent);
            if self.functions.is_empty() {
                self.locals.clear();
            }
            choices.extend(self.choice_in(line));
            let body = statements[index + 1..].iter().take_while(|(inner, _)| *inner > indent);
            match line {
                [def, name, ..] if def.text == "def" => self.functions.push((indent, name.text)),
                [word, head @ ..] if word.text == "for" => {
                    let picks = self.read_loop(head, body.map(|&(_, line)| line));
                    choices.extend(picks.then_some(word.start));
                }
                [word, value @ ..] if word.text == "return" && self.holds(value) => {
                    self.shared.extend(self.functions.last().map(|&(_, name)| name));
                }
                [list @ .., dot, sort, _, _] if (dot.text, sort.text) == (".", "sort") => {
                    self.assign(list, false);
                }
                _ => {
                    if let [target, .., value] = split(line, &["="])[..] {
                        self.assign(split(target, &[":"])[0], self.holds(value));
                    }
                }
            }
        }
        choices
    }

    fn assign(&mut self, target: Tokens<'a>, is_unordered: bool) {
        let (names, name) = match target {
            [name] if !self.functions.is_empty() => (&mut self.locals, name.text),
            _ => (&mut self.shared, name_of(target).unwrap_or_default()),
        };
        if is_unordered {
            names.insert(name)
        } else {
            names.remove(name)
        };
    }

    /// Reads a `for` loop, and returns whether it picks one item of an unordered value. A list to
    /// which the loop appends the items becomes unordered.
    fn read_loop(&mut self, head: Tokens<'a>, body: impl Iterator<Item = Tokens<'a>>) -> bool {
        let [variables, items, ..] = split(head, &["in", ":"])[..] else { return false };
        if !self.holds(items) {
            return false;
        }
        let item = words(variables);
        let is_item = |value: Tokens| words(value).windows(item.len().max(1)).any(|it| it == item);
        // The item itself may be one of several values, as in `best, top = cell, value(cell)`.
        let is_plain_item = |value: Tokens| {
            split(value, &[","]).into_iter().chain([value]).any(|it| is_item(it) && !computes(it))
        };
        let mut picks = false;
        for line in body {
            if let Some(("append", list, argument)) = call(line)
                && is_item(argument)
            {
                self.assign(list, true);
            }
            picks |= match split(line, &["return", "="])[..] {
                // `row, col = cell` only unpacks the item.
                [target, value] if target.len() > 1 && value.len() == 1 => false,
                [_, value] => is_plain_item(value),
                _ => false,
            };
        }
        picks
    }

    /// The byte offset of the first call or index in a line that chooses from an unordered value.
    fn choice_in(&self, line: Tokens<'a>) -> Option<usize> {
        let is_choice = |&at: &usize| {
            let whole = &line[at..at + primary_length(&line[at..])];
            match (call(whole), bracketed(whole)) {
                (Some((name, _, arguments)), _) if CHOOSERS.contains(&name) => {
                    self.holds(first(arguments))
                }
                (Some(("max" | "min", _, arguments)), _) => {
                    has_key(arguments) && self.holds(first(arguments))
                }
                // Other uses of `pop` usually empty a set of cells that are still to be visited.
                (Some(("pop", set, _)), _) => line[0].text == "return" && self.holds(set),
                (_, Some((list, "[", index))) => {
                    !list.is_empty() && split(index, &[":"]).len() == 1 && self.holds(list)
                }
                _ => false,
            }
        };
        let begins_primary = |&at: &usize| {
            let (token, before) = (line[at], at.checked_sub(1).map(|it| line[it]));
            let follows_value = before.is_some_and(|it| [".", ")", "]"].contains(&it.text));
            let can_begin = token.text == "[" || (is_word(&token) && token.text != "return");
            can_begin && token.depth < MAX_DEPTH && !follows_value
        };
        (0..line.len()).filter(begins_primary).find(is_choice).map(|at| line[at].start)
    }

    /// Whether an expression's value may be unordered.
    fn holds(&self, value: Tokens<'a>) -> bool {
        if value.first().is_none_or(|it| it.depth > MAX_DEPTH) {
            return false;
        }
        if let [_, _, items, ..] = split(value, &["for", "in", "if"])[..]
            && split(value, &["for"]).len() > 1
        {
            return self.holds(items);
        }
        let branches = split(value, &["else"]).into_iter().map(|it| split(it, &["if"])[0]);
        let mut operands = branches.flat_map(|it| split(it, &["or", "&", "|", "^"]));
        operands.any(|it| self.holds_primary(split(it, &["-"])[0]))
    }

    /// Whether a name, a call or a bracketed expression may be unordered.
    fn holds_primary(&self, mut value: Tokens<'a>) -> bool {
        while let Some((method, set, _)) = call(value)
            && SET_METHODS.contains(&method)
        {
            value = set;
        }
        match (call(value), bracketed(value)) {
            (Some(("set" | "frozenset", [], _)), _) => true,
            (Some(("sorted", [], arguments)), _) => {
                // Items with equal keys stay in the set's order.
                has_key(arguments) && self.holds(first(arguments))
            }
            (Some((name, _, arguments)), _) if KEEP_ORDER.contains(&name) => {
                self.holds(first(arguments))
            }
            (Some((name, ..)), _) => self.shared.contains(name),
            (_, Some(([], "{", items))) => {
                !items.is_empty() && items[0].text != "*" && split(items, &[":"]).len() == 1
            }
            (_, Some(([], "(", inner))) => self.holds(inner),
            (_, Some(([], "[", [star, items @ ..]))) if star.text == "*" => self.holds(items),
            (_, Some(([], "[", inner))) => split(inner, &["for"]).len() > 1 && self.holds(inner),
            _ => name_of(value).is_some_and(|name| {
                self.shared.contains(name) || (value.len() == 1 && self.locals.contains(name))
            }),
        }
    }
}

fn is_word(token: &Token) -> bool {
    token.text.starts_with(|it: char| it.is_alphabetic() || it == '_')
}

fn words<'a>(tokens: Tokens<'a>) -> Vec<&'a str> {
    tokens.iter().filter(|it| is_word(it)).map(|it| it.text).collect()
}

/// The last name of a variable or an attribute, such as `moves` or `self.moves`.
fn name_of(value: Tokens<'_>) -> Option<&str> {
    let is_path = value.len() % 2 == 1 && value.iter().skip(1).step_by(2).all(|it| it.text == ".");
    value.last().filter(|name| is_path && is_word(name)).map(|name| name.text)
}

/// Splits an expression at each of `separators` that is outside all of the expression's brackets.
fn split<'a>(value: Tokens<'a>, separators: &[&str]) -> Vec<Tokens<'a>> {
    value.split(|it| it.depth == value[0].depth && separators.contains(&it.text)).collect()
}

/// The first argument of a call. A generator is the only argument, and may have commas of its own.
fn first(arguments: Tokens<'_>) -> Tokens<'_> {
    let first = split(arguments, &[","])[0];
    if split(first, &["for"]).len() > 1 { arguments } else { first }
}

fn has_key(arguments: Tokens) -> bool {
    split(arguments, &[","]).iter().any(|it| it.first().is_some_and(|name| name.text == "key"))
}

/// Whether an expression does more than list names, as `(row, col)` does.
fn computes(value: Tokens) -> bool {
    value.iter().any(|it| !is_word(it) && ![",", "(", ")"].contains(&it.text))
        || value.windows(2).any(|it| is_word(&it[0]) && it[1].text != "," && it[1].text != ")")
}

/// Splits an expression that ends in a pair of brackets into the tokens before the pair, the opening
/// bracket, and the tokens inside the pair.
fn bracketed(value: Tokens<'_>) -> Option<(Tokens<'_>, &str, Tokens<'_>)> {
    let (close, rest) = value.split_last().filter(|(it, _)| [")", "]", "}"].contains(&it.text))?;
    let open = rest.iter().rposition(|it| it.depth == close.depth)?;
    Some((&rest[..open], rest[open].text, &rest[open + 1..]))
}

/// Splits a call into the function's name, the object whose method it is, and the arguments.
fn call(value: Tokens<'_>) -> Option<(&str, Tokens<'_>, Tokens<'_>)> {
    match bracketed(value)? {
        ([object @ .., dot, name], "(", arguments) if dot.text == "." => {
            Some((name.text, object, arguments))
        }
        ([name], "(", arguments) => Some((name.text, &[], arguments)),
        _ => None,
    }
}

/// The number of tokens in the name or list at the start of `tokens`, with its attributes, calls
/// and indices.
fn primary_length(tokens: Tokens) -> usize {
    let depth = tokens[0].depth;
    let continues = |pair: &&[Token]| {
        let (last, next) = (pair[0], pair[1]);
        let joins = last.text == "." || [".", "(", "[", ")", "]"].contains(&next.text);
        next.depth > depth || (next.depth == depth && joins)
    };
    1 + tokens.windows(2).take_while(continues).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines that choose from a set, counted from the first line of a function's `body`.
    fn lines(body: &str) -> Vec<u32> {
        let head =
            "CORNERS = {(0, 0), (0, 5)}\ndef move(board, me):\n    cells = set(legal(board))";
        let body: String = body.lines().flat_map(|line| ["\n    ", line]).collect();
        let tail = "\ndef options(board):\n    return {it for it in legal(board)}\n";
        lines_that_choose(&format!("{head}{body}{tail}")).iter().map(|line| line - 3).collect()
    }

    #[test]
    fn a_choice_by_the_order_of_a_set_is_found_on_its_line() {
        for (body, line) in [
            ("best = (cells & CORNERS) or cells - BAD\nreturn random.choice(list(best))", 2),
            ("return max(cells, key=value)", 1),
            ("return next(iter(cells.intersection(CORNERS)))", 1),
            ("return cells.pop()", 1),
            ("return [*cells][0]", 1),
            ("return sorted(cells, key=value)[-1]", 1),
            ("good = [(r, c) for r, c in cells if safe(r, c)]\nreturn choice(good)", 2),
            ("moves = list(options(board))\nrandom.shuffle(moves)", 2),
            ("for cell in CORNERS:\n    if cell in cells:\n        return cell", 1),
            ("for r, c in cells:\n    if f(r, c) > top:\n        best = (r, c)", 1),
            ("for cell in cells:\n    if f(cell) > top:\n        top, best = f(cell), cell", 1),
            ("ties = []\nfor it in cells:\n    ties.append(it)\nreturn ties[0]", 4),
            ("self.left = cells if cells else None\nreturn min(self.left, key=f)", 2),
        ] {
            assert_eq!(lines(body), [line], "{body}");
        }
    }

    #[test]
    fn a_use_that_does_not_depend_on_the_order_is_left_alone() {
        for body in [
            "return random.choice(sorted(cells))",
            "return max(cells)",
            "moves = list(cells)\nmoves.sort()\nreturn moves[0]",
            "cells = sorted(cells)\nreturn cells[0]",
            "return choice([it for it in legal(board) if it in CORNERS])",
            "for r, c in CORNERS:\n    score += board[r][c]\n    disc = board[r][c]",
            "for cell in CORNERS:\n    r, c = cell\n    if cell in cells:\n        return True",
            "while cells:\n    cell = cells.pop()",
            "values = {(0, 0): 9}\nreturn max(values, key=values.get)",
            "# return cells.pop()\nprint('cells.pop()')",
        ] {
            assert!(lines(body).is_empty(), "{body}");
        }
    }

    #[test]
    fn broken_and_deeply_nested_code_is_read_without_a_panic() {
        let nested = format!("x = {}s{}", "(".repeat(100_000), ")".repeat(100_000));
        for source in ["for in:\n  return", ") ] = (", "for\n x.append(", "def\n= .sort()", &nested]
        {
            assert_eq!(lines_that_choose(source), BTreeSet::new());
        }
    }
}
