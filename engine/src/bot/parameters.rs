//! The options that a program takes through its command or its environment.

use reversi_arena::error::{Error, Result};
use reversi_arena::player::{OptionInfo, OptionKind};
use reversi_interop::process::{ENVIRONMENT_PREFIX, placeholders, split_command};

use super::options::Assignment;

/// Makes an option for each placeholder, such as `{DEPTH}`, in the command among the user's
/// settings `given`, and for each setting such as `env_DEPTH`. Such an option has no default, and
/// is a number if its value is one.
pub(super) fn options(given: &[Assignment]) -> Result<Vec<OptionInfo>> {
    let command = Assignment::last(given, "command").and_then(|it| split_command(&it.value));
    let mut options = Vec::<OptionInfo>::new();
    let mut add = |Assignment { name, value, .. }: &Assignment, help: &str| {
        let is_number = value.trim().parse().is_ok_and(f64::is_finite);
        let kind = if is_number { OptionKind::Number } else { OptionKind::Text };
        options.retain(|it| it.name != *name);
        options.push(OptionInfo { name: name.clone(), help: help.into(), default: None, kind });
    };
    for word in command.iter().flatten() {
        for (_, name) in placeholders(word) {
            match Assignment::last(given, name) {
                Some(setting) => add(setting, "a placeholder in the bot's command"),
                // Braces have other meanings in a script that is part of the command.
                None if word.contains(char::is_whitespace) => {}
                None => {
                    return Err(Error::input(format!(
                        "the command has the placeholder {{{name}}}, but no value for it: set one \
                         before the command, as in {name}=3,command=…"
                    )));
                }
            }
        }
    }
    for setting in given {
        if setting.name.strip_prefix(ENVIRONMENT_PREFIX).is_some_and(|it| !it.is_empty()) {
            add(setting, "a variable in the program's environment");
        }
    }
    Ok(options)
}
