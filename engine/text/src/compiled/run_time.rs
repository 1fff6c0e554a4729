//! Rewrites a source so that it reads some numeric constants from the environment when it starts.
//! One build then serves for any values.
//!
//! If the language needs such a constant while it compiles, as for the length of an array, the
//! rewritten source does not compile. The caller must then build the source for each value. The
//! same goes if the rewritten program acts differently, as it can if one global's initialiser reads
//! a constant that is declared later.

use std::collections::HashSet;
use std::fmt::Write;

use super::declarations::{self, Declaration, Scope};
use super::{constants, types};
use crate::edits::Edits;
use crate::tokens::{self, Syntax, Token, span_of};

/// The environment variable from which a rewritten source reads the constant with this name.
pub fn variable(name: &str) -> String {
    format!("REVERSI_CONSTANT_{name}")
}

/// Returns the source in which each numeric constant in `names` is read from its [`variable`].
pub fn read_at_run_time(source: &str, syntax: Syntax, names: &[String]) -> String {
    let tokens = tokens::of(source, syntax);
    let all = declarations::of(&tokens, syntax);
    let chosen = constants(&all).into_iter().map(|(declaration, _)| declaration);
    let chosen: Vec<_> =
        chosen.filter(|it| names.iter().any(|name| name == it.name.text)).collect();
    let mut rewrite = Rewrite { source, all: &all, chosen, edits: Edits::default() };
    match syntax {
        Syntax::C => rewrite.c(),
        Syntax::Cpp => rewrite.cpp(),
        Syntax::Java => rewrite.java(),
        Syntax::Rust => rewrite.rust(&tokens),
        Syntax::Python | Syntax::JavaScript => {}
    }
    rewrite.edits.apply(source)
}

/// The function that reads a variable in C and C++. It stands after the bot's own code, so that its
/// header cannot change the meaning of that code.
const C_READER: &str = "\n\n#include <stdlib.h>\n\
                        static double reversi_read(const char *name) \
                        { return atof(getenv(name)); }\n";

struct Rewrite<'a> {
    source: &'a str,
    all: &'a [Declaration<'a>],
    /// The declarations of the constants that are to be read.
    chosen: Vec<&'a Declaration<'a>>,
    edits: Edits,
}

impl<'a> Rewrite<'a> {
    /// C cannot compute the value of a global, so a constructor function assigns the values.
    fn c(&mut self) {
        let mut assignments = String::new();
        for (index, declaration) in self.chosen.iter().enumerate() {
            let name = declaration.name.text;
            let target = if declaration.scope == Scope::Macro {
                self.edits.replace(declaration.value_span(), self.c_value(index));
                format!("reversi_constants[{index}]")
            } else {
                declaration.specifier("const").inspect(|it| self.edits.replace(it.span(), ""));
                name.into()
            };
            let _ = write!(assignments, "{target} = reversi_read(\"{}\"); ", variable(name));
        }
        let count = self.chosen.len();
        self.edits.insert(0, &format!("static double reversi_constants[{count}];\n#line 1\n"));
        let constructor = "__attribute__((constructor)) static void reversi_read_all(void)";
        self.edits
            .insert(self.source.len(), &format!("{C_READER}{constructor} {{ {assignments}}}\n"));
    }

    /// In C++ the values are the first globals of the file, and so are computed before any other.
    fn cpp(&mut self) {
        let read = |it: &&Declaration| format!("reversi_read(\"{}\"), ", variable(it.name.text));
        let values: String = self.chosen.iter().map(read).collect();
        self.edits.insert(0, "static double reversi_read(const char *name);\n");
        self.edits.insert(
            0,
            &format!("static const double reversi_constants[] = {{{values}}};\n#line 1\n"),
        );
        for (index, declaration) in self.chosen.iter().enumerate() {
            self.edits.replace(declaration.value_span(), self.c_value(index));
        }
        for declaration in self.affected() {
            let has = |word| declaration.specifier(word).is_some();
            if let Some(keyword) = declaration.specifier("constexpr") {
                self.edits.replace(keyword.span(), if has("const") { "" } else { "const" });
            }
            let is_member = matches!(declaration.scope, Scope::Class(_)) && !has("inline");
            if let Some(keyword) = declaration.specifier("static").filter(|_| is_member) {
                self.edits.replace(keyword.span(), "static inline");
            }
        }
        self.edits.insert(self.source.len(), C_READER);
    }

    /// The expression for a chosen constant in C or C++. Its brackets are an error in an `#if`,
    /// where a plain name would count as 0.
    fn c_value(&self, index: usize) -> String {
        let declaration = self.chosen[index];
        let cast = match types::declared(declaration) {
            Some(types::ValueType::Real) => "double".into(),
            Some(_) => "long long".into(),
            None => format!("__typeof__({})", &self.source[declaration.value_span()]),
        };
        format!("(({cast})reversi_constants[{index}])")
    }

    /// A static field is assigned first in its class, because code that comes before a constant's
    /// declaration may use the constant.
    fn java(&mut self) {
        for declaration in &self.chosen {
            let name = declaration.name.text;
            let own_type = declaration.type_words.last().map_or("", |it| it.text);
            let primitive =
                if own_type == "Integer" { "int".into() } else { own_type.to_lowercase() };
            let value =
                format!("({primitive}) Double.parseDouble(System.getenv(\"{}\"))", variable(name));
            match declaration.scope {
                Scope::Class(body) if declaration.specifier("static").is_some() => {
                    self.edits
                        .replace(declaration.name.span().end..declaration.value_span().end, "");
                    self.edits.insert(body, &format!(" static {{ {name} = {value}; }}"));
                }
                _ => self.edits.replace(declaration.value_span(), value),
            }
        }
    }

    /// In Rust each affected item becomes a `LazyLock`, which every use of the item dereferences.
    fn rust(&mut self, tokens: &[Token]) {
        let affected = self.affected();
        let mut replaced = Vec::new();
        for declaration in &self.chosen {
            let (name, own_type) = (declaration.name.text, span_of(declaration.type_words));
            let text = format!("::std::env::var(\"{}\").unwrap()", variable(name));
            let value = format!("{text}.parse::<f64>().unwrap() as {}", &self.source[own_type]);
            self.edits.replace(declaration.value_span(), value);
            replaced.push(declaration.value_span());
        }
        for declaration in &affected {
            declaration.specifier("const").inspect(|it| self.edits.replace(it.span(), "static"));
            let (own_type, value) = (span_of(declaration.type_words), declaration.value_span());
            self.edits.insert(own_type.start, "::std::sync::LazyLock<");
            self.edits.insert(own_type.end, "> ");
            self.edits.insert(value.start, "::std::sync::LazyLock::new(|| ");
            self.edits.insert(value.end, ")");
            replaced.push(declaration.name.span());
        }
        let names: HashSet<_> = affected.iter().map(|it| it.name.text).collect();
        for (at, token) in tokens.iter().enumerate().filter(|(_, it)| names.contains(it.text)) {
            let mut before = &tokens[..at];
            while let [earlier @ .., module, first, second] = before
                && module.is_word()
                && [first.text, second.text] == [":", ":"]
            {
                before = earlier;
            }
            let is_imported = before.last().is_some_and(|it| it.text == "use");
            if !is_imported && !replaced.iter().any(|span| span.contains(&token.start)) {
                self.edits.insert(tokens[before.len()].start, "(*");
                self.edits.insert(token.span().end, ")");
            }
        }
    }

    /// The chosen declarations, and those of the constants whose values depend on them.
    fn affected(&self) -> Vec<&'a Declaration<'a>> {
        let is_constant = |it: &&Declaration| {
            it.scope == Scope::Macro
                || ["const", "constexpr", "static"].iter().any(|word| it.specifier(word).is_some())
        };
        let is_chosen =
            |it: &&Declaration| self.chosen.iter().any(|own| own.name.start == it.name.start);
        let mut others: Vec<_> =
            self.all.iter().filter(|it| is_constant(it) && !is_chosen(it)).collect();
        let (mut affected, mut next) = (self.chosen.clone(), 0);
        while let Some(name) = affected.get(next).map(|it| it.name.text) {
            affected.extend(
                others.extract_if(.., |it| it.value.iter().any(|token| token.text == name)),
            );
            next += 1;
        }
        affected
    }
}
