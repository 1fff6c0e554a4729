//! What a Python source defines, found without running it.

use std::ops::RangeInclusive;

use reversi_arena::text;

#[derive(Debug, Default)]
pub(super) struct Outline {
    /// Those at the top level, in order.
    pub(super) definitions: Vec<Definition>,
    pub(super) imports_move: bool,
    /// Whether it has an `import *`.
    pub(super) imports_all: bool,
}

/// A function, a class, a method, or any other value with a name.
#[derive(Clone, Debug)]
pub(super) struct Definition {
    pub(super) name: String,
    pub(super) kind: Kind,
    /// How many arguments a call may have, as far as that shows.
    pub(super) arguments: RangeInclusive<usize>,
    /// With those that it inherits from classes of this source.
    pub(super) methods: Vec<Definition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Function,
    Class,
    Value,
}

impl Definition {
    fn new(name: &str, kind: Kind) -> Self {
        Self { name: name.trim().to_owned(), kind, arguments: 0..=usize::MAX, methods: Vec::new() }
    }

    /// From what follows `def`. A method's first parameter is `bound`.
    fn function(header: &str, bound: usize) -> Self {
        let (name, parameters) = call(header);
        let plain =
            parameters.iter().filter(|it| **it != "/").take_while(|it| !it.starts_with('*'));
        let required = plain.clone().filter(|it| !it.contains('=')).count();
        let takes_any = parameters.iter().any(|it| it.len() > 1 && it.rfind('*') == Some(0));
        let most = if takes_any { usize::MAX } else { plain.count() };
        let arguments = required.saturating_sub(bound)..=most.saturating_sub(bound);
        Self { arguments, ..Self::new(name, Kind::Function) }
    }

    /// Whether it can be called with some number of arguments in this range.
    pub(super) fn takes(&self, counts: &RangeInclusive<usize>) -> bool {
        self.arguments.start() <= counts.end() && counts.start() <= self.arguments.end()
    }

    fn add_method(&mut self, method: Self) {
        if method.name == "__init__" {
            self.arguments = method.arguments.clone();
        }
        self.methods.retain(|other| other.name != method.name);
        self.methods.push(method);
    }
}

impl Outline {
    pub(super) fn of(source: &str) -> Self {
        let (mut outline, code) = (Self::default(), statements(source));
        // The indent of each open `def` and `class`.
        let (mut scopes, mut is_static) = (Vec::new(), false);
        for line in code.lines().filter(|line| !line.trim().is_empty()) {
            let statement = line.trim_start();
            let indent = line.len() - statement.len();
            scopes.retain(|&outer| outer < indent);
            match (statement.split_once([' ', '\t']), outline.definitions.last_mut()) {
                (Some(("def", header)), _) if scopes.is_empty() => {
                    outline.definitions.push(Definition::function(header, 0));
                }
                (Some(("def", header)), Some(class)) if scopes.len() == 1 => {
                    class.add_method(Definition::function(header, usize::from(!is_static)));
                }
                (Some(("class", header)), _) if scopes.is_empty() => outline.add_class(header),
                _ if scopes.is_empty() => outline.add_other(statement, indent > 0),
                _ => {}
            }
            if statement.starts_with("def ") || statement.starts_with("class ") {
                scopes.push(indent);
            }
            is_static = statement.starts_with("@staticmethod");
        }
        outline
    }

    fn add_class(&mut self, header: &str) {
        let (name, bases) = call(header);
        let mut class = Definition::new(name, Kind::Class);
        let bases = self.definitions.iter().filter(|it| bases.contains(&it.name.as_str()));
        bases.flat_map(|base| base.methods.clone()).for_each(|method| class.add_method(method));
        self.definitions.push(class);
    }

    /// Within a block, the result of a call is more likely a demonstration's move than a player.
    fn add_other(&mut self, statement: &str, is_in_block: bool) {
        if statement.starts_with("from ") {
            self.imports_move |= text::identifiers(statement).skip(2).any(|word| word == "move");
            self.imports_all |= statement.contains('*');
        } else if let Some((target, value)) = statement.split_once('=')
            && !(is_in_block && value.contains(['(', '[']))
        {
            let name = target.split(':').next().unwrap_or(target);
            self.definitions.push(Definition::new(name, Kind::Value));
        }
    }

    /// Whether it has a `move`, whatever that takes.
    pub(super) fn has_own_move(&self) -> bool {
        self.definitions.iter().any(|it| it.name == "move")
    }

    /// Whether it has what may be `move(board, me)`.
    pub(super) fn is_plain(&self) -> bool {
        self.imports_move
            || self.definitions.iter().any(|it| it.name == "move" && it.takes(&(2..=2)))
    }

    /// Its functions and classes, in words.
    pub(super) fn names(&self) -> String {
        let own = self.definitions.iter().filter(|it| it.kind != Kind::Value);
        let names: Vec<_> = own.map(|it| it.name.as_str()).collect();
        if names.is_empty() { "no function or class".into() } else { names.join(", ") }
    }
}

/// The name in `name(a, b=[1, 2]):`, and its arguments.
pub(super) fn call(text: &str) -> (&str, Vec<&str>) {
    let (name, rest) = text.split_at(text.find(['(', ':']).unwrap_or(text.len()));
    let (mut arguments, mut depth, mut start) = (Vec::new(), 0, 1);
    for (at, symbol) in rest.char_indices().take_while(|_| rest.starts_with('(')) {
        depth += i32::from("([{".contains(symbol)) - i32::from(")]}".contains(symbol));
        if depth == 0 || (depth == 1 && symbol == ',') {
            arguments.extend(Some(rest[start..at].trim()).filter(|it| !it.is_empty()));
            start = at + 1;
        }
        if depth == 0 {
            break;
        }
    }
    (name, arguments)
}

/// The source with a line for each statement, and without its comments, strings and notebook lines.
fn statements(source: &str) -> String {
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let (mut code, mut rest, mut depth) = (String::new(), source.as_str(), 0_usize);
    while let Some(symbol) = rest.chars().next() {
        let begins_line = || code.trim_end_matches([' ', '\t']).ends_with('\n') || code.is_empty();
        let length = match symbol {
            '!' | '%' if begins_line() => rest.find('\n').unwrap_or(rest.len()),
            '#' => rest.find('\n').unwrap_or(rest.len()),
            '"' | '\'' => string_length(rest),
            '\\' if rest.starts_with("\\\n") => 2,
            _ => {
                depth += usize::from("([{".contains(symbol));
                depth = depth.saturating_sub(usize::from(")]}".contains(symbol)));
                code.push(if symbol == '\n' && depth > 0 { ' ' } else { symbol });
                symbol.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    code
}

/// The length of the string literal that `text` begins with.
fn string_length(text: &str) -> usize {
    let is_long = text.starts_with(&text[..1].repeat(3));
    let quote = &text[..if is_long { 3 } else { 1 }];
    let mut symbols = text.char_indices().skip(quote.len());
    while let Some((at, symbol)) = symbols.next() {
        match symbol {
            '\\' => drop(symbols.next()),
            '\n' if !is_long => return at,
            _ if text[at..].starts_with(quote) => return at + quote.len(),
            _ => {}
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_are_counted_across_lines_strings_and_bases() {
        let outline = Outline::of(
            "!pip install (x\nclass A:\n  def __init__(self, a: dict[int, int], # (\n b=')', *, c=1):\n    \
             def inner(x): pass\n  @staticmethod\n  def go(board, *more): pass\nclass B(A): pass",
        );
        let b = &outline.definitions[1];
        let methods: Vec<_> =
            b.methods.iter().map(|it| (&*it.name, *it.arguments.start())).collect();
        assert_eq!((&*b.name, b.arguments.clone()), ("B", 1..=2));
        assert_eq!(methods, [("__init__", 1), ("go", 1)]);
    }
}
