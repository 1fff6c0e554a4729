//! The signs that a file is a program that plays over stdin and stdout, in any language.

use std::path::Path;

use reversi_text::tokens::{self, Syntax};

use crate::system::files::{self, SOURCE_LIMIT};

/// The sequences of tokens with which a program reads its standard input.
#[rustfmt::skip]
const READS: &[&[&str]] = &[
    &["stdin"], &["\"/dev/stdin\""], &["'/dev/stdin'"],
    // C, C++ and Java
    &["cin"], &["scanf"], &["getchar"], &["STDIN_FILENO"], &["System", ".", "in"],
    // Python and JavaScript
    &["input", "("], &["open", "(", "0"], &["readFileSync", "(", "0"], &["readSync", "(", "0"],
];

/// The text of a source file, which is empty if the file cannot be read.
pub fn source(file: &Path) -> String {
    files::read_text(file, SOURCE_LIMIT).unwrap_or_default()
}

/// The syntax by which a file is tokenised. C, C++, Java and Rust have JavaScript's comments and
/// strings.
pub fn syntax_of(file: &Path) -> Syntax {
    super::of_file(file).and_then(super::Language::script_syntax).unwrap_or(Syntax::JavaScript)
}

/// Whether a source in C, C++, Java or Rust defines a function `main`.
pub fn has_main(source: &str) -> bool {
    let words = words(source, Syntax::JavaScript);
    words.windows(2).enumerate().any(|(at, it)| it == ["main", "("] && !is_method(&words, at))
}

/// Whether `path` is a C or Rust file, or a crate, that has a `main` and nothing of a plugin.
pub fn is_program_and_no_plugin(path: &Path) -> bool {
    const PLUGIN_SIGNS: [&str; 4] = ["reversi.h", "reversi_entry", "reversi_strategy", "export!"];
    let file = if path.is_dir() { path.join("src/main.rs") } else { path.to_owned() };
    let manifest = || source(&path.join("Cargo.toml"));
    super::of_program(&file).is_some() && !manifest().contains("cdylib") && {
        let source = source(&file);
        has_main(&source) && !PLUGIN_SIGNS.iter().any(|sign| source.contains(sign))
    }
}

/// Whether a source has any of the usual ways to read standard input.
pub fn reads_input(source: &str, syntax: Syntax) -> bool {
    let words = words(source, syntax);
    (0..words.len()).any(|at| {
        // CodinGame's JavaScript has a global `readline`, but any file has such a method.
        (words[at..].starts_with(&["readline", "("]) && !is_method(&words, at))
            || READS.iter().any(|sign| words[at..].starts_with(sign))
    })
}

/// Whether a relative path names a test, as `testgame`, `BoardTest.java` and `tests/all.cpp` do.
pub fn is_test(path: &Path) -> bool {
    path.with_extension("").iter().map(|part| part.to_string_lossy()).any(|name| {
        let end = name.trim_end_matches('s');
        name.to_lowercase().starts_with("test")
            || ["Test", "_test", "-test"].iter().any(|it| end.ends_with(it))
    })
}

fn words(source: &str, syntax: Syntax) -> Vec<&str> {
    tokens::of(source, syntax).iter().map(|token| token.text).collect()
}

fn is_method(words: &[&str], at: usize) -> bool {
    words[..at].ends_with(&["."])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_strings_and_methods_are_no_signs_of_a_program() {
        assert!(has_main("int main (void) {}") && has_main("fn main() {}"));
        assert!(!has_main("// the main() loop\nvoid f() { puts(\"main()\"); Bot.main(x); }"));
        assert!(reads_input("n = int(input())", Syntax::Python));
        assert!(reads_input("const id = readline();", Syntax::JavaScript));
        assert!(!reads_input("# input()\ninput = book.readline()", Syntax::Python));
    }

    #[test]
    fn a_name_that_merely_ends_in_the_letters_of_test_is_no_test() {
        for name in ["testgame", "BoardTest.java", "tests/all.cpp", "board_tests.cc"] {
            assert!(is_test(name.as_ref()), "{name}");
        }
        assert!(!is_test("src/smartest.cpp".as_ref()));
    }
}
