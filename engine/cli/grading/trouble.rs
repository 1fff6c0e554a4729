//! Telling a failure that this machine has caused from one that is the bot's own.

use reversi_arena::error::Error;
use reversi_arena::hint::Hint;

/// What stands before and after the name of a missing module, as Python, GCC and Clang say it.
const MISSING: [[&str; 2]; 3] = [
    ["ModuleNotFoundError: No module named '", "'"],
    ["fatal error: ", ": No such file or directory"],
    ["fatal error: '", "' file not found"],
];

/// What stands before and after the name of a library that a Python module needs.
const MISSING_LIBRARY: [&str; 2] = ["ImportError: ", ": cannot open shared object file"];

/// What a failure says if it comes of how we run a Python file, and the cause that this stands for.
const GRADER_CAUSES: [[&str; 2]; 3] = [
    [
        ", which was skipped",
        "the bot needs something that may be defined on a line that the grader skipped",
    ],
    [
        "the %%writefile cell at",
        "the notebook imports a module from a %%writefile cell that the grader does not run",
    ],
    [
        "but the constructor needs",
        "the bot's constructor needs an argument that the grader does not pass",
    ],
];

/// Why a bot's failure may not be its author's fault, worded alike for all who share the cause.
pub(super) fn cause(failure: &Error) -> Option<String> {
    if matches!(failure.hint(), Some(Hint::Withheld | Hint::Install | Hint::Option)) {
        return Some(failure.reason().to_owned());
    }
    if let Some([_, cause]) = GRADER_CAUSES.iter().find(|[it, _]| failure.reason().contains(it)) {
        return Some((*cause).to_owned());
    }
    if let Some(library) = between(failure.reason(), MISSING_LIBRARY) {
        return Some(format!("the library {library} was not found on the grading computer"));
    }
    // A program's last words are all that is known of its crash. What it printed earlier, it survived.
    let last_line = failure.printed().trim_end().lines().last().unwrap_or_default();
    let module = missing_module(failure.reason())
        .or_else(|| missing_java_package(failure.reason()))
        .or_else(|| last_line.starts_with(MISSING[0][0]).then(|| missing_module(last_line))?)?;
    Some(format!("the module {module} was not found on the grading computer"))
}

fn missing_module(message: &str) -> Option<&str> {
    message.lines().find_map(|line| MISSING.iter().find_map(|&ends| between(line, ends)))
}

/// `javac` says the same of a misspelt class, so the line that it quotes must be an import.
fn missing_java_package(message: &str) -> Option<&str> {
    let complaints = message.lines().zip(message.lines().skip(1));
    let mut of_imports = complaints.filter(|(_, code)| code.trim_start().starts_with("import "));
    of_imports.find_map(|(line, _)| between(line, ["error: package ", " does not exist"]))
}

fn between<'a>(line: &'a str, [before, after]: [&str; 2]) -> Option<&'a str> {
    Some(line.split_once(before)?.1.split_once(after)?.0)
}
