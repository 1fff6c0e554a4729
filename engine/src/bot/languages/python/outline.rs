//! Lists the definitions and imports of a Python source, without running it.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use reversi_text::tokens::{self, Syntax, Token};

/// The top-level definitions of a Python source, and its imports.
#[derive(Debug, Default)]
pub(super) struct Outline {
    /// The top-level definitions, in source order.
    pub(super) definitions: Vec<Definition>,
    /// Whether the source has a `from … import move`.
    pub(super) imports_move: bool,
    /// Whether the source has a `from … import *`.
    pub(super) imports_all: bool,
    /// The tokens of the import statements in any scope. Each may be the name of a module.
    pub(super) imported: HashSet<String>,
    /// The most leading dots in any relative import, such as 2 for `from ..board import Board`.
    pub(super) import_dots: usize,
}

/// A function, a class, a method or a variable.
#[derive(Clone, Debug)]
pub(super) struct Definition {
    pub(super) name: String,
    pub(super) kind: DefinitionKind,
    /// How many positional arguments a call may pass. Any number is allowed if that is not known.
    pub(super) arguments: RangeInclusive<usize>,
    /// A class's methods, including those inherited from other classes in the same source.
    pub(super) methods: Vec<Definition>,
    /// The tokens of a top-level function or class.
    pub(super) code: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DefinitionKind {
    Function,
    Class,
    Variable,
}

impl Definition {
    fn new(name: &str, kind: DefinitionKind) -> Self {
        let (methods, code) = (Vec::new(), Vec::new());
        Self { name: name.to_owned(), kind, arguments: 0..=usize::MAX, methods, code }
    }

    /// Parses the tokens after `def`. Python itself passes the first `bound` parameters: 1 for a
    /// method's `self`, and otherwise 0.
    fn function(header: &[Token], bound: usize) -> Self {
        let (name, parameters) = parse_call(header);
        let positional =
            parameters.iter().filter(|it| it[0].text != "/").take_while(|it| it[0].text != "*");
        let required = positional.clone().filter(|it| position_of(it, "=").is_none()).count();
        let has_varargs =
            parameters.iter().any(|it| matches!(it, [a, b, ..] if a.text == "*" && b.text != "*"));
        let most = if has_varargs { usize::MAX } else { positional.count() };
        let arguments = required.saturating_sub(bound)..=most.saturating_sub(bound);
        Self { arguments, ..Self::new(name, DefinitionKind::Function) }
    }

    /// Whether this definition can be called with at least one of these numbers of arguments.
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
        Self::of_cells(&[], &[source])
    }

    /// Outlines the code in `cells`. A class may inherit from the classes in the cells of the
    /// `prelude`, but the outline lists none of the prelude's definitions or imports.
    pub(super) fn of_cells(prelude: &[&str], cells: &[&str]) -> Self {
        let mut given = Self::default();
        for cell in prelude {
            given.add_cell(cell);
        }
        let count = given.definitions.len();
        let mut outline = Self { definitions: given.definitions, ..Self::default() };
        for cell in cells {
            outline.add_cell(cell);
        }
        let given: Vec<_> = outline.definitions.drain(..count).collect();
        // The last player plays, but an unchanged copy of the prelude's must lose to any other.
        let is_copy =
            |own: &Definition| !own.code.is_empty() && given.iter().any(|it| it.code == own.code);
        outline.definitions.sort_by_key(|it| !is_copy(it));
        outline
    }

    /// Each cell is tokenised by itself, so that an unclosed bracket hides no later cell.
    fn add_cell(&mut self, source: &str) {
        let tokens = tokens::of(source, Syntax::Python);
        // `scopes` holds the indentation of each `def` and `class` that encloses the current line.
        let (mut scopes, mut is_static) = (Vec::new(), false);
        for (indent, line) in tokens::python_lines(&tokens, source) {
            scopes.retain(|&outer| outer < indent);
            line.split(|it| it.text == ";" || it.text == ":").for_each(|it| self.add_import(it));
            let (keyword, rest) = (line[0].text, &line[1..]);
            match (keyword, scopes.len(), self.definitions.last_mut()) {
                ("def", 0, _) => self.definitions.push(Definition::function(rest, 0)),
                ("def", 1, Some(class)) => {
                    class.add_method(Definition::function(rest, usize::from(!is_static)));
                }
                ("class", 0, _) => self.add_class(rest),
                ("from", 0, _) => {
                    self.imports_move |= rest.iter().skip(1).any(|it| it.text == "move");
                    self.imports_all |= position_of(rest, "*").is_some();
                }
                (_, 0, _) => self.add_variable(line, indent > 0),
                _ => {}
            }
            if keyword == "def" || keyword == "class" {
                scopes.push(indent);
            }
            if let Some(open) = self.definitions.last_mut().filter(|_| !scopes.is_empty()) {
                open.code.extend(line.iter().map(|token| token.text.to_owned()));
            }
            is_static = keyword == "@" && position_of(rest, "staticmethod") == Some(0);
        }
    }

    /// Records the names and the leading dots of a statement, if the statement is an import.
    fn add_import(&mut self, statement: &[Token]) {
        if let [Token { text: "from" | "import", .. }, rest @ ..] = statement {
            let dots = rest.iter().take_while(|it| it.text == ".").count();
            self.import_dots = self.import_dots.max(dots);
            self.imported.extend(rest.iter().map(|it| it.text.to_owned()));
        }
    }

    fn add_class(&mut self, header: &[Token]) {
        let (name, bases) = parse_call(header);
        let mut class = Definition::new(name, DefinitionKind::Class);
        let is_base = |name| bases.iter().any(|it| matches!(it, [base] if base.text == name));
        let bases = self.definitions.iter().filter(|it| is_base(it.name.as_str()));
        bases.flat_map(|base| base.methods.clone()).for_each(|method| class.add_method(method));
        self.definitions.push(class);
    }

    /// Adds the variable that a line assigns to, if any. Inside a block such as a loop, a call or a
    /// subscript is ignored: `move = bot.ask()` is more likely a demo game's move than a player.
    fn add_variable(&mut self, line: &[Token], is_in_block: bool) {
        if let Some(equals) = position_of(line, "=")
            && (equals == 1 || position_of(line, ":") == Some(1))
            && !(is_in_block && line[equals..].iter().any(|it| ["(", "["].contains(&it.text)))
        {
            self.definitions.push(Definition::new(line[0].text, DefinitionKind::Variable));
        }
    }

    /// Whether the source defines `move`, with any parameters.
    pub(super) fn has_own_move(&self) -> bool {
        self.definitions.iter().any(|it| it.name == "move")
    }

    /// Whether the source imports `move`, or defines a `move` that takes two arguments.
    pub(super) fn is_plain(&self) -> bool {
        self.imports_move
            || self.definitions.iter().any(|it| it.name == "move" && it.takes(&(2..=2)))
    }

    /// The names of the source's functions and classes, as a list for a message.
    pub(super) fn names(&self) -> String {
        let own = self.definitions.iter().filter(|it| it.kind != DefinitionKind::Variable);
        let names: Vec<_> = own.map(|it| it.name.as_str()).collect();
        if names.is_empty() { "no function or class".into() } else { names.join(", ") }
    }
}

/// Splits a call or a header such as `name(a, b=[1, 2]):` into the name and each argument's tokens.
pub(super) fn parse_call<'a, 'b>(tokens: &'b [Token<'a>]) -> (&'a str, Vec<&'b [Token<'a>]>) {
    let Some((name, rest)) = tokens.split_first() else { return ("", Vec::new()) };
    let inside = if position_of(rest, "(") == Some(0) { &rest[1..] } else { &[] };
    let inside = &inside[..inside.iter().take_while(|it| it.depth > 0).count()];
    let arguments = inside.split(|it| it.depth == 1 && it.text == ",");
    (name.text, arguments.filter(|it| !it.is_empty()).collect())
}

fn position_of(tokens: &[Token], text: &str) -> Option<usize> {
    tokens.iter().position(|it| it.text == text)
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

    #[test]
    fn a_prelude_lends_its_methods_but_not_its_players() {
        let prelude = "from a import move\nclass Sample:\n  def place(self, board, stone): pass";
        let outline = Outline::of_cells(&[prelude], &["print((", "class Mine(Sample): pass"]);
        assert_eq!(outline.names(), "Mine");
        assert_eq!(outline.definitions[0].methods[0].name, "place");
        assert!(!outline.is_plain());
    }

    #[test]
    fn an_unchanged_copy_of_the_preludes_player_comes_before_the_students_own() {
        let sample = "class Sample:\n  def place(self, board, stone): pass";
        for (last, expected) in [(sample, "Mine"), (&sample.replace("pass", "return 1"), "Sample")]
        {
            let outline = Outline::of_cells(&[sample], &["class Mine(Sample): pass", last]);
            assert_eq!(outline.definitions[1].name, expected);
        }
    }

    #[test]
    fn a_docstring_or_a_comment_imports_nothing() {
        let outline = Outline::of("'''Ideas taken\nfrom ... a book\n'''\nimport os  # notes");
        assert_eq!((outline.import_dots, outline.imported), (0, ["os".into()].into()));
    }

    #[test]
    fn an_import_may_be_nested_and_span_lines() {
        let outline = Outline::of("def f():\n  if x: y = 1; from ..a import (\n    b,\n  )");
        assert_eq!(outline.import_dots, 2);
        let names = ["a", "b", "x", "y"].map(|it| outline.imported.contains(it));
        assert_eq!(names, [true, true, false, false]);
    }
}
