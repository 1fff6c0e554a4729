//! Recognises bot failures that the grading computer may have caused, such as a missing module. A
//! student whose bot fails in such a way gets no mark, rather than a 0.
//!
//! The import of a package that the course does not allow is the student's own fault. The Python
//! adapter's message for such an import has none of the phrases below.

use reversi_arena::error::Error;
use reversi_arena::hint::Hint;

use crate::advice::advice;
use crate::class::Harness;

/// The text before and after the name of a missing module or header in the error messages of
/// Python, GCC and Clang.
const MISSING: [[&str; 2]; 3] = [
    ["ModuleNotFoundError: No module named '", "'"],
    ["fatal error: ", ": No such file or directory"],
    ["fatal error: '", "' file not found"],
];

/// The text before and after the name of a missing shared library in Python's error message.
const MISSING_LIBRARY: [&str; 2] = ["ImportError: ", ": cannot open shared object file"];

/// What `TensorFlow` prints when it aborts, because the sandbox hides `/proc/self/cmdline`.
const TENSORFLOW_ABORT: &str = "Check failed: -1 != fd";
/// A phrase in the error of a Python bot that lacks what a skipped line sets. `demonstration.py` in
/// `plugins/python` writes the phrase.
const SKIPPED_LINE: &str = ", which was skipped";
/// A phrase in the error of a prelude that fails to load. `reasons.py` writes the phrase.
const IN_PRELUDE: &str = "(in the prelude, before the bot's own code)";

/// Returns the cause of a bot's failure if the failure may not be the student's fault. The wording
/// is the same for all students with that cause, so that they can be listed together.
pub(super) fn cause(failure: &Error, harness: &Harness) -> Option<String> {
    if matches!(failure.hint(), Some(Hint::Withheld | Hint::Install | Hint::Option)) {
        return Some(failure.advised(advice));
    }
    if failure.hint() == Some(Hint::Constructor) {
        return Some(
            "the bot's constructor needs an argument that the grader does not pass".into(),
        );
    }
    if failure.reason().contains(SKIPPED_LINE) {
        return Some("the bot may need a line of code that the grader skipped".into());
    }
    if failure.printed().contains(TENSORFLOW_ABORT) {
        return Some("the bot uses TensorFlow, which cannot run in the sandbox".into());
    }
    if let Some(library) = between(failure.reason(), MISSING_LIBRARY) {
        return Some(format!("the library {library} was not found on the grading computer"));
    }
    // When a separate program crashes, only its output shows the cause. Check just the last line,
    // because the program survived any error that it printed earlier.
    let last_line = failure.printed().trim_end().lines().last();
    // The packages that a course lists are installed, so any other is the student's mistake.
    let last_line = last_line.filter(|_| harness.packages.is_none()).unwrap_or_default();
    let module = missing_module(failure.reason())
        .or_else(|| missing_java_package(failure.reason()))
        .or_else(|| last_line.starts_with(MISSING[0][0]).then(|| missing_module(last_line))?);
    // A kit has all the course's headers, so a missing one in quotes is the student's own.
    let is_own =
        |name: &&str| harness.kit.is_some() && failure.reason().contains(&format!("\"{name}\""));
    if let Some(module) = module.filter(|name| !is_own(name)) {
        return Some(format!("the module {module} was not found on the grading computer"));
    }
    let (error, _) = failure.reason().split_once(IN_PRELUDE)?;
    Some(format!("the course's prelude fails: {}", error.trim_end()))
}

fn missing_module(message: &str) -> Option<&str> {
    message.lines().find_map(|line| MISSING.iter().find_map(|&ends| between(line, ends)))
}

/// Finds the name of a missing package in `javac`'s errors. `javac` gives the same error for a
/// misspelt class name, so the error counts only if the quoted source line is an import.
fn missing_java_package(message: &str) -> Option<&str> {
    let complaints = message.lines().zip(message.lines().skip(1));
    let mut of_imports = complaints.filter(|(_, code)| code.trim_start().starts_with("import "));
    of_imports.find_map(|(line, _)| between(line, ["error: package ", " does not exist"]))
}

fn between<'a>(line: &'a str, [before, after]: [&str; 2]) -> Option<&'a str> {
    Some(line.split_once(before)?.1.split_once(after)?.0)
}
