//! What is known of a bot's variables and functions, and what follows for an expression.

use std::collections::{HashMap, HashSet};

use super::syntax::{
    Tokens, bracketed, call, elements, has, has_key_with_ties, is_number, is_out_of_reach,
    passed_on, split,
};

/// The functions whose result has the order of an argument.
const ORDER_KEEPING_FUNCTIONS: [&str; 9] =
    ["list", "tuple", "iter", "reversed", "enumerate", "deepcopy", "filter", "map", "zip"];
/// The methods whose result is unordered if their object is.
const ORDER_KEEPING_METHODS: [&str; 8] = [
    "copy",
    "difference",
    "intersection",
    "symmetric_difference",
    "union",
    "items",
    "keys",
    "values",
];
/// The functions that return a position in a list.
const POSITION_FUNCTIONS: [&str; 5] = ["randint", "randrange", "index", "argmax", "argmin"];

/// What is known of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Value {
    /// A set, or a list or a dictionary that is in the order of a set.
    Unordered,
    /// An item of an unordered value, which the `for` loop or the `pop` at this byte offset took.
    Item(usize),
    /// A dictionary that will have the order in which it is filled.
    EmptyDictionary,
    /// A position that selects one item of a list, such as a random index.
    Position,
    /// The result of `len`.
    Length,
    Other,
}

/// The values of the names that a statement can use.
#[derive(Default)]
pub(super) struct Values<'a> {
    globals: HashMap<&'a str, Value>,
    /// The attributes of all objects, by the attribute's name alone.
    attributes: HashMap<&'a str, Value>,
    /// The variables of each function around the statement, outermost first.
    pub(super) locals: Vec<HashMap<&'a str, Value>>,
    /// The functions that return an unordered value, with its position if it is part of a tuple.
    pub(super) results: HashSet<(&'a str, Option<usize>)>,
    /// The functions that are called with an unordered argument, with that argument's position.
    pub(super) arguments: HashSet<(&'a str, usize)>,
}

impl<'a> Values<'a> {
    pub(super) fn variable(&self, name: &str) -> Value {
        let mut scopes = self.locals.iter().rev().chain([&self.globals]);
        scopes.find_map(|it| it.get(name).copied()).unwrap_or(Value::Other)
    }

    pub(super) fn set_variable(&mut self, name: &'a str, value: Value) {
        self.locals.last_mut().unwrap_or(&mut self.globals).insert(name, value);
    }

    /// Records the value of an attribute, a variable, or each variable of a tuple.
    pub(super) fn set(&mut self, target: Tokens<'a>, value: Value) {
        match target {
            [.., dot, name] if dot.text == "." => drop(self.attributes.insert(name.text, value)),
            _ if bracketed(target).is_some_and(|(object, ..)| !object.is_empty()) => {}
            _ => passed_on(target).into_iter().for_each(|name| self.set_variable(name, value)),
        }
    }

    /// The byte offset of the loop or the `pop` whose item an expression passes on.
    pub(super) fn origin_of(&self, value: Tokens) -> Option<usize> {
        // `(COLOURS - {me}).pop()` is a common way to name the only other item.
        if let Some(("pop", items @ [first, ..], [])) = call(value)
            && first.text != "("
            && self.is_unordered(items)
        {
            return Some(first.start);
        }
        passed_on(value).into_iter().find_map(|name| match self.variable(name) {
            Value::Item(start) => Some(start),
            _ => None,
        })
    }

    /// What is known of an expression's value.
    pub(super) fn of(&self, value: Tokens) -> Value {
        if self.is_unordered(value) {
            return Value::Unordered;
        }
        match (self.origin_of(value), bracketed(value), call(value)) {
            // `ties = [cell]` begins a list to which more items are appended.
            (Some(_), Some(([], "[", inner)), _) if !has(inner, ",") => Value::Unordered,
            (Some(start), ..) => Value::Item(start),
            (_, Some(([], "{", [])), _) | (.., Some(("dict", [], []))) => Value::EmptyDictionary,
            (.., Some((name, ..))) if POSITION_FUNCTIONS.contains(&name) => Value::Position,
            (.., Some(("len", [], _))) => Value::Length,
            _ => self.of_name(value),
        }
    }

    fn of_name(&self, value: Tokens) -> Value {
        match value {
            [name] => self.variable(name.text),
            [.., dot, name] if dot.text == "." && is_path(value) => {
                self.attributes.get(name.text).copied().unwrap_or(Value::Other)
            }
            _ => Value::Other,
        }
    }

    /// Whether an expression's value may be unordered.
    pub(super) fn is_unordered(&self, value: Tokens) -> bool {
        if is_out_of_reach(value) {
            return false;
        }
        if let [_, clause, ..] = split(value, &["for"])[..] {
            let items = split(clause, &["in", "if"]).get(1).copied();
            return items.is_some_and(|it| self.is_unordered(it));
        }
        let branches = split(value, &["else"]).into_iter().map(|it| split(it, &["if"])[0]);
        let mut operands = branches.flat_map(|it| split(it, &["or", "&", "|", "^", "+"]));
        operands.any(|it| self.is_unordered_operand(split(it, &["-"])[0]))
    }

    /// Whether a name, a call or a bracketed expression may be unordered.
    fn is_unordered_operand(&self, mut value: Tokens) -> bool {
        loop {
            value = match (call(value), bracketed(value)) {
                (Some((name, object @ [_, ..], _)), _) if ORDER_KEEPING_METHODS.contains(&name) => {
                    object
                }
                (_, Some((list @ [_, ..], "[", slice))) if has(slice, ":") => list,
                _ => break,
            };
        }
        match (call(value), bracketed(value)) {
            (Some(("set" | "frozenset", [], items)), _) => !are_whole_numbers(items),
            // Items with equal keys stay in the set's order.
            (Some(("sorted", [], arguments)), _) => {
                has_key_with_ties(arguments) && self.is_unordered(elements(arguments)[0])
            }
            (Some((name, _, arguments)), _) if ORDER_KEEPING_FUNCTIONS.contains(&name) => {
                elements(arguments).into_iter().any(|it| self.is_unordered(it))
            }
            (Some((name, ..)), _) => self.results.contains(&(name, None)),
            (_, Some(([], "{", items @ [first, ..]))) if !has(items, ":") && first.text != "*" => {
                !are_whole_numbers(items)
            }
            (_, Some(([], "{", [star, items @ ..]))) if star.text == "*" => {
                items.first().is_some_and(|it| it.text != "*")
            }
            (_, Some(([], "[", [star, items @ ..]))) if star.text == "*" => {
                self.is_unordered(items)
            }
            (_, Some(([], bracket, inner))) => {
                (bracket == "(" || has(inner, "for")) && self.is_unordered(inner)
            }
            _ => self.of_name(value) == Value::Unordered,
        }
    }
}

/// Whether an expression is only names with dots between them, such as `self.moves`.
fn is_path(value: Tokens) -> bool {
    value.iter().skip(1).step_by(2).all(|it| it.text == ".")
}

/// Whether the items of a set are written as whole numbers. A small whole number is its own hash,
/// so such a set has the same order in a 32-bit and a 64-bit Python.
fn are_whole_numbers(items: Tokens) -> bool {
    let items = match bracketed(items) {
        Some(([name], "(", _)) => return name.text == "range",
        Some(([], "[", inner)) => inner,
        _ => items,
    };
    !items.is_empty() && items.iter().all(|it| is_number(it) || it.text == ",")
}
