//! Finds the lines on which a Python bot chooses from a set.
//!
//! The order of a set depends on the hashes of its items, and a 32-bit Python, such as the one in a
//! browser, has other hashes than a 64-bit Python. So a bot that chooses by that order plays other
//! games when it is marked. A bot may use sets freely in ways that do not depend on the order.
//!
//! The search reads the source without running it. It follows the order of a set through
//! assignments, lists, dictionaries, and the arguments and results of the file's functions. Where
//! it is unsure it reports nothing, since a false warning tells a student to change correct code.

mod syntax;
#[cfg(test)]
mod tests;
mod values;

use std::collections::{BTreeSet, HashMap};

use reversi_text::tokens::{self, Syntax};

use syntax::{Tokens, bracketed, call, elements, has, has_key_with_ties, is_number, split};
use values::{Value, Values};

/// The most choices that are reported.
const MAX_LINES: usize = 3;
/// Statements inside more blocks than this are not examined, which bounds the work for each one.
const MAX_BLOCKS: usize = 16;
/// Names are cut to this length, since a function's name is hashed again for each of its arguments.
const MAX_NAME_BYTES: usize = 100;
/// How often the file is read. Each pass follows a set one step further up the file, such as from a
/// call to the function that is defined above it.
const PASSES: usize = 3;
/// The functions that choose from their first argument by position.
const CHOOSERS: [&str; 5] = ["choice", "choices", "sample", "shuffle", "next"];

/// The numbers of the lines of `source` that choose from a set, counted from 1.
pub(super) fn lines_that_choose(source: &str) -> BTreeSet<u32> {
    let mut tokens = tokens::of(source, Syntax::Python);
    for token in &mut tokens {
        token.text = &token.text[..token.text.floor_char_boundary(MAX_NAME_BYTES)];
    }
    let statements = syntax::statements(&tokens, source);
    let mut search = Search::default();
    for _ in 0..PASSES {
        search.choices.clear();
        for &(indent, statement) in &statements {
            search.read(indent, statement);
        }
        search.close_blocks(0);
    }
    let line_of = |offset: usize| 1 + source[..offset].matches('\n').count() as u32;
    search.choices.into_iter().take(MAX_LINES).map(line_of).collect()
}

/// A block of statements.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Block<'a> {
    Function(&'a str),
    /// A `for` loop over an unordered value, with the loop's byte offset.
    UnorderedLoop(usize),
    /// The body of `if len(moves) == 1`, in which there is nothing to choose.
    OneItem,
    Other,
}

#[derive(Default)]
struct Search<'a> {
    values: Values<'a>,
    /// The blocks around the current statement with their headers' indentation, outermost first.
    blocks: Vec<(usize, Block<'a>)>,
    /// The byte offset of each choice from a set.
    choices: BTreeSet<usize>,
}

impl<'a> Search<'a> {
    fn read(&mut self, indent: usize, statement: Tokens<'a>) {
        self.close_blocks(indent);
        if self.blocks.len() > MAX_BLOCKS {
            return;
        }
        let (first, rest) = (statement[0], &statement[1..]);
        if first.text != "def" {
            self.read_calls(statement);
        }
        let block = match first.text {
            "def" => self.read_function(rest),
            "for" => self.read_loop(first.start, rest),
            "if" | "elif" => self.read_condition(rest),
            "return" => return self.read_return(rest),
            _ => return self.read_change(statement),
        };
        self.blocks.push((indent, block));
    }

    fn close_blocks(&mut self, indent: usize) {
        while let Some((_, block)) = self.blocks.pop_if(|(header, _)| *header >= indent) {
            if let Block::Function(_) = block {
                self.values.locals.pop();
            }
        }
    }

    fn is_inside(&self, block: Block) -> bool {
        self.blocks.iter().any(|&(_, it)| it == block)
    }

    fn choose(&mut self, offset: usize) {
        if !self.is_inside(Block::OneItem) {
            self.choices.insert(offset);
        }
    }

    /// Records a statement's first choice, and the unordered arguments of the statement's calls.
    fn read_calls(&mut self, statement: Tokens<'a>) {
        let parts = syntax::bracketed_parts(statement);
        if let Some(part) = parts.iter().find(|it| self.is_choice(it)) {
            self.choose(part[0].start);
        }
        for (name, _, arguments) in parts.into_iter().filter_map(call) {
            for (position, argument) in elements(arguments).into_iter().enumerate() {
                if self.values.is_unordered(argument) {
                    self.values.arguments.insert((name, position));
                }
            }
        }
    }

    /// Whether a call or an index chooses from an unordered value.
    fn is_choice(&self, part: Tokens) -> bool {
        let items = match (call(part), bracketed(part)) {
            (Some((name, _, arguments)), _) if CHOOSERS.contains(&name) => elements(arguments)[0],
            (Some(("max" | "min", _, arguments)), _) if has_key_with_ties(arguments) => {
                elements(arguments)[0]
            }
            (_, Some((items, "[", index))) if self.is_position(index) => items,
            _ => &[],
        };
        self.values.is_unordered(items)
    }

    /// Whether an index selects by position. Any other index is usually a dictionary's key, or a
    /// counter that visits every item.
    fn is_position(&self, index: Tokens) -> bool {
        match index {
            [number] if is_number(number) => true,
            [minus, number] => minus.text == "-" && is_number(number),
            _ => self.values.of(index) == Value::Position,
        }
    }

    fn read_function(&mut self, header: Tokens<'a>) -> Block<'a> {
        let Some((name, _, parameters)) = call(split(header, &["-"])[0]) else {
            return Block::Other;
        };
        self.values.locals.push(HashMap::new());
        let parameters = split(parameters, &[","]).into_iter().filter_map(<[_]>::first);
        for (position, parameter) in parameters.filter(|it| it.text != "self").enumerate() {
            let is_unordered = self.values.arguments.contains(&(name, position));
            let value = if is_unordered { Value::Unordered } else { Value::Other };
            self.values.set_variable(parameter.text, value);
        }
        Block::Function(name)
    }

    fn read_loop(&mut self, start: usize, header: Tokens<'a>) -> Block<'a> {
        let [variables, items, ..] = split(header, &["in"])[..] else { return Block::Other };
        let (value, block) = if self.values.is_unordered(items) {
            (Value::Item(start), Block::UnorderedLoop(start))
        } else {
            (Value::Other, Block::Other)
        };
        self.values.set(variables, value);
        block
    }

    /// Reads the condition of an `if`. An item that is itself compared with a variable, as in
    /// `score > top`, is selected by its value and not by its position.
    fn read_condition(&mut self, condition: Tokens<'a>) -> Block<'a> {
        for comparison in split(condition, &["and", "or"]) {
            let operands = split(comparison, &["<", "<=", ">", ">=", "=="]);
            let is_constant = |it: &Tokens| it.iter().any(is_number) && !has(it, "[");
            if operands.len() == 2 && !operands.iter().any(is_constant) {
                for name in operands.into_iter().flat_map(syntax::passed_on) {
                    if let Value::Item(_) = self.values.variable(name) {
                        self.values.set_variable(name, Value::Other);
                    }
                }
            }
        }
        match split(condition, &["=="])[..] {
            [length, [one]] if one.text == "1" && self.values.of(length) == Value::Length => {
                Block::OneItem
            }
            _ => Block::Other,
        }
    }

    /// Reads a returned value. A loop or a `pop` chooses if its item is returned.
    fn read_return(&mut self, value: Tokens<'a>) {
        if let Some(start) = self.values.origin_of(value) {
            self.choose(start);
        }
        let function = self.blocks.iter().rev().find_map(|&(_, block)| match block {
            Block::Function(name) => Some(name),
            _ => None,
        });
        let results = elements(value);
        for (position, result) in results.iter().enumerate() {
            if self.values.is_unordered(result) {
                let position = (results.len() > 1).then_some(position);
                self.values.results.extend(function.map(|name| (name, position)));
            }
        }
    }

    /// Reads a statement that may assign a variable, or change a list or a dictionary.
    fn read_change(&mut self, statement: Tokens<'a>) {
        if let [target, .., value] = split(statement, &["="])[..] {
            self.read_assignment(split(target, &[":"])[0], value);
        } else if let [list, more] = split(statement, &["+="])[..] {
            let is_list = matches!(bracketed(more), Some(([], "[", _)));
            if self.values.is_unordered(more) || (is_list && self.has_current_item(more)) {
                self.values.set(list, Value::Unordered);
            }
        } else {
            match call(statement) {
                Some(("sort", list, key)) if !has_key_with_ties(key) => {
                    self.values.set(list, Value::Other);
                }
                Some(("append", list, item)) if self.has_current_item(item) => {
                    self.values.set(list, Value::Unordered);
                }
                Some(("extend", list, more)) if self.values.is_unordered(more) => {
                    self.values.set(list, Value::Unordered);
                }
                _ => {}
            }
        }
    }

    fn read_assignment(&mut self, target: Tokens<'a>, value: Tokens<'a>) {
        if let Some((dictionary, "[", key)) = bracketed(target)
            && self.values.of(dictionary) == Value::EmptyDictionary
            && self.has_current_item(key)
        {
            return self.values.set(dictionary, Value::Unordered);
        }
        let (targets, sources) = (split(target, &[","]), elements(value));
        let values: Vec<_> = if targets.len() == 1 {
            // `moves = moves + [cell]` collects the items, and does not keep only one of them.
            let collects = matches!((target, value), ([list], [first, plus, ..])
                if (first.text, plus.text) == (list.text, "+"));
            match self.values.of(value) {
                Value::Item(_) if collects => vec![Value::Unordered],
                value => vec![value],
            }
        } else if targets.len() == sources.len() {
            sources.into_iter().map(|it| self.values.of(it)).collect()
        } else {
            let function = call(value).map_or("", |(name, ..)| name);
            let item = self.values.origin_of(value).map_or(Value::Other, Value::Item);
            let is_unordered = |position| self.values.results.contains(&(function, Some(position)));
            (0..targets.len())
                .map(|it| if is_unordered(it) { Value::Unordered } else { item })
                .collect()
        };
        for (target, value) in targets.into_iter().zip(values) {
            self.values.set(target, value);
        }
    }

    /// Whether an expression mentions the item of an unordered loop around the current statement.
    fn has_current_item(&self, value: Tokens) -> bool {
        value.iter().any(|token| match self.values.variable(token.text) {
            Value::Item(start) => self.is_inside(Block::UnorderedLoop(start)),
            _ => false,
        })
    }
}
