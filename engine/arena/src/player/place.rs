//! The line of a bot's source code that a fault concerns.

use std::fmt;

/// A line in one of a bot's files. As text it is `FILE, line N`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The file's path from the bot's folder.
    file: String,
    line: u32,
}

impl Place {
    /// The place with which an adapter's message begins, if there is one. The place is either the
    /// whole message, or is followed by a colon.
    pub fn at_start_of(message: &str) -> Option<Self> {
        let (file, rest) = message.split_once(", line ")?;
        Some(Self { file: file.to_owned(), line: rest.split(':').next()?.parse().ok()? })
    }

    /// The line's number, counted from 1, if the line is in the file `file_name`.
    pub fn line_in(&self, file_name: &str) -> Option<u32> {
        (self.file == file_name).then_some(self.line)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, line {}", self.file, self.line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_start_of_a_message_names_a_line() {
        for (message, line) in [
            ("my bot.py, line 3", Some(3)),
            ("my bot.py, line 3: ValueError: my bot.py, line 7: no", Some(3)),
            ("helper.py, line 3: ValueError: my bot.py, line 7: no", None),
            ("the bot returned 'my bot.py, line 7: no'", None),
            ("my bot.py, line seven: no", None),
        ] {
            let place = Place::at_start_of(message);
            assert_eq!(place.and_then(|it| it.line_in("my bot.py")), line, "{message}");
        }
    }
}
