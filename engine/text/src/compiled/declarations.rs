//! Finds the declarations that give a name a value, in C, C++, Java or Rust. The search goes by
//! tokens and brackets alone, so it can miss a declaration in an unusual form.

use std::ops::Range;

use crate::tokens::{Syntax, Token, span_of};

/// The deepest nesting of blocks that is searched.
const MAX_DEPTH: usize = 64;
/// The keywords whose block holds members.
const CLASS_WORDS: [&str; 7] = ["class", "struct", "interface", "enum", "record", "impl", "trait"];
/// The keywords whose block is like the top level of a file.
const MODULE_WORDS: [&str; 3] = ["namespace", "extern", "mod"];

/// A name with its value, as in `static const int DEPTH = 3;` or `#define DEPTH 3`.
pub(super) struct Declaration<'a> {
    pub name: Token<'a>,
    /// The keywords before the name, and in C, C++ and Java also the type. Empty for a macro.
    pub specifiers: &'a [Token<'a>],
    /// The tokens that name the type. Empty for a macro.
    pub type_words: &'a [Token<'a>],
    /// The tokens of the value, of which there is at least one.
    pub value: &'a [Token<'a>],
    pub scope: Scope,
}

/// Where a declaration stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// It is a `#define`, which has no scope.
    Macro,
    File,
    /// In a class or the like, whose body begins at this byte.
    Class(usize),
    Function,
}

impl<'a> Declaration<'a> {
    pub fn specifier(&self, word: &str) -> Option<&'a Token<'a>> {
        self.specifiers.iter().find(|token| token.text == word)
    }

    pub fn value_span(&self) -> Range<usize> {
        span_of(self.value)
    }
}

/// All declarations of a source, in order.
pub(super) fn of<'a>(tokens: &'a [Token<'a>], syntax: Syntax) -> Vec<Declaration<'a>> {
    let mut search = Search { syntax, found: Vec::new() };
    search.block(tokens, Scope::File);
    search.found
}

struct Search<'a> {
    syntax: Syntax,
    found: Vec<Declaration<'a>>,
}

impl<'a> Search<'a> {
    fn block(&mut self, mut tokens: &'a [Token<'a>], scope: Scope) {
        while let Some(first) = tokens.first().filter(|first| first.depth < MAX_DEPTH) {
            let length = if first.text == "#" && self.syntax != Syntax::Rust {
                let length = 1 + tokens[1..].iter().take_while(|it| !it.begins_line).count();
                self.found.extend(macro_definition(&tokens[..length]));
                length
            } else {
                self.statement(tokens, scope)
            };
            tokens = &tokens[length..];
        }
    }

    /// Reads the statement at the start of `tokens`, and returns the number of its tokens.
    fn statement(&mut self, tokens: &'a [Token<'a>], scope: Scope) -> usize {
        let depth = tokens[0].depth;
        let next = |from: usize, symbols: &[&str]| {
            let is_wanted = |it: &Token| it.depth <= depth && symbols.contains(&it.text);
            tokens[from..].iter().position(is_wanted).map_or(tokens.len(), |at| from + at)
        };
        // A directive may follow a label such as `public:`, which has no semicolon.
        let ends: &[_] = if self.syntax == Syntax::Rust { &[";"] } else { &[";", "#"] };
        let at = next(0, &[ends, &["=", "{"]].concat());
        let head = &tokens[..at];
        match tokens.get(at).map(|token| token.text) {
            Some("#") => at.max(1),
            Some("{") if !self.is_brace_initialiser(head) => {
                let end = next(at + 1, &["}"]);
                self.block(&tokens[at + 1..end], inner_scope(head, &tokens[at], scope));
                tokens.len().min(end + 1)
            }
            // In C++, `=` is also part of the heads of some functions and templates.
            Some("=") if head.iter().any(|it| ["operator", "template"].contains(&it.text)) => {
                let open = next(at, &[";", "{"]);
                let has_body = tokens.get(open).is_some_and(|it| it.text == "{");
                tokens.len().min(1 + if has_body { next(open, &["}"]) } else { open })
            }
            _ => {
                let end = next(at, &[";"]);
                if self.syntax == Syntax::Rust {
                    self.found.extend(rust_item(&tokens[..end], at, scope));
                } else {
                    self.declarators(&tokens[..end], scope);
                }
                tokens.len().min(end + 1)
            }
        }
    }

    /// Whether the brace after `head` begins a value, as in `constexpr int DEPTH{3}`.
    fn is_brace_initialiser(&self, head: &[Token]) -> bool {
        let has = |words: &[&str]| head.iter().any(|it| words.contains(&it.text));
        self.syntax == Syntax::Cpp && has(&["const", "constexpr"]) && !has(&["("])
    }

    /// Reads a statement such as `const int A = 1, B[] = {2, 3}`.
    fn declarators(&mut self, statement: &'a [Token<'a>], scope: Scope) {
        let Some(depth) = statement.first().map(|first| first.depth) else { return };
        let is =
            |token: &Token, symbols: &[&str]| token.depth == depth && symbols.contains(&token.text);
        let mut specifiers = None;
        let mut rest = statement;
        while let Some(at) = rest.iter().position(|it| is(it, &["=", "{"])) {
            let end =
                rest[at..].iter().position(|it| is(it, &[","])).map_or(rest.len(), |it| at + it);
            let value = match &rest[at..end] {
                [open, inner @ .., close] if (open.text, close.text) == ("{", "}") => inner,
                with_sign => &with_sign[1..],
            };
            let name = rest[..at].iter().rposition(|it| it.depth == depth && it.is_word());
            if let Some(name) = name.filter(|_| !value.is_empty()) {
                let specifiers = *specifiers.get_or_insert(&rest[..name]);
                // An array has no type that an option could have.
                let type_words = if name + 1 == at { specifiers } else { &rest[name + 1..at] };
                if !specifiers.is_empty() {
                    let name = rest[name];
                    self.found.push(Declaration { name, specifiers, type_words, value, scope });
                }
            }
            rest = &rest[rest.len().min(end + 1)..];
        }
    }
}

/// The scope of the block that begins with `open`, after the tokens `head`.
fn inner_scope(head: &[Token], open: &Token, outer: Scope) -> Scope {
    let has =
        |words: &[&str]| head.iter().any(|it| it.depth == open.depth && words.contains(&it.text));
    // Of the heads that end in a parenthesis, only that of a Java record is no function's.
    let is_function =
        has(&["fn"]) || (head.last().is_some_and(|it| it.text == ")") && !has(&["record"]));
    match outer {
        Scope::Function => outer,
        _ if is_function => Scope::Function,
        _ if has(&CLASS_WORDS) => Scope::Class(open.span().end),
        _ if has(&MODULE_WORDS) => Scope::File,
        _ => Scope::Function,
    }
}

/// Reads a directive such as `#define DEPTH 3`.
fn macro_definition<'a>(line: &'a [Token<'a>]) -> Option<Declaration<'a>> {
    let [_, keyword, name, value @ ..] = line else { return None };
    let first = value.first().filter(|_| keyword.text == "define")?;
    // The parameters of a macro are no part of its value, but they keep it from being a constant.
    let has_parameters = first.text == "(" && first.start == name.span().end;
    let type_words = if has_parameters { &value[..1] } else { &[] };
    Some(Declaration { name: *name, specifiers: &[], type_words, value, scope: Scope::Macro })
}

/// Reads an item such as `pub const DEPTH: u32 = 3`, whose `=` has the index `equals`.
fn rust_item<'a>(item: &'a [Token<'a>], equals: usize, scope: Scope) -> Option<Declaration<'a>> {
    let (head, value) = (&item[..equals], item.get(equals + 1..).filter(|it| !it.is_empty())?);
    let colon = head.iter().position(|it| it.text == ":" && it.depth == item[0].depth)?;
    let (name, specifiers) = head[..colon].split_last()?;
    let is_item = specifiers.iter().any(|it| ["const", "static"].contains(&it.text));
    is_item.then(|| Declaration {
        name: *name,
        specifiers,
        type_words: &head[colon + 1..],
        value,
        scope,
    })
}
