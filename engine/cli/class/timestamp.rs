//! [`Timestamp`] reads a date and time in the forms that course systems and rubrics write.

use std::fmt::{self, Display};
use std::time::{Duration, UNIX_EPOCH};

use serde::Serialize;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// A date and time, to the second, with or without an offset from UTC.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Timestamp {
    /// The reading of the local clock, in seconds since the start of 1970 on that clock.
    clock: u64,
    /// The number of seconds by which the local clock is ahead of UTC, if that is known.
    offset: Option<i64>,
}

impl Timestamp {
    /// Reads a date that starts with the year or has an English month name, followed by a time of
    /// day. Returns `None` for a date such as `03-04-2026`, whose month would have to be guessed.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        let (text, offset) = split_offset(&text);
        let runs = |is_part: fn(char) -> bool| {
            text.split(move |it| !is_part(it)).filter(|run| !run.is_empty())
        };
        let (mut month, mut half_day) = (None, None);
        // The dots of "p.m." leave an "m" behind, and ISO 8601 has a "t" before the time.
        for word in runs(char::is_alphabetic).filter(|it| !["m", "t"].contains(it)) {
            match word {
                "a" | "am" => half_day = Some(0),
                "p" | "pm" => half_day = Some(12),
                _ if word.len() < 3 => return None,
                _ => month = Some(1 + MONTHS.iter().position(|it| it.starts_with(word))?),
            }
        }
        let numbers: Vec<_> = runs(|it| it.is_ascii_digit()).collect();
        let (date, time) = match (month, &numbers[..]) {
            (Some(month), [day, year, time @ ..] | [year, day, time @ ..]) if year.len() == 4 => {
                (format!("{year}{month:02}{day:0>2}"), time)
            }
            (None, [year, month, day, time @ ..]) if year.len() == 4 => {
                (format!("{year}{month:0>2}{day:0>2}"), time)
            }
            (None, [date, time @ ..]) if date.len() == 8 => ((*date).to_owned(), time),
            (None, [all]) if all.len() > 8 => (all[..8].to_owned(), &[&all[8..]][..]),
            _ => return None,
        };
        let [hour, minute, second] = time_of_day(time)?;
        let hour = match half_day {
            Some(start) if (1..=12).contains(&hour) => start + hour % 12,
            Some(_) => return None,
            None => hour,
        };
        let date = format!("{}-{}-{}", &date[..4], &date[4..6], &date[6..]);
        let utc = humantime::parse_rfc3339(&format!("{date}T{hour:02}:{minute:02}:{second:02}Z"));
        Some(Self { clock: utc.ok()?.duration_since(UNIX_EPOCH).ok()?.as_secs(), offset })
    }

    pub(crate) fn has_offset(self) -> bool {
        self.offset.is_some()
    }

    /// A number of seconds that orders timestamps. It is comparable only between timestamps that
    /// both have an offset, or that both come from one local clock.
    pub(crate) fn seconds(self) -> i64 {
        self.clock as i64 - self.offset.unwrap_or(0)
    }
}

impl Display for Timestamp {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let clock = humantime::format_rfc3339(UNIX_EPOCH + Duration::from_secs(self.clock));
        formatter.write_str(clock.to_string().replace('T', " ").trim_end_matches('Z'))?;
        match self.offset.map(|seconds| (if seconds < 0 { '-' } else { '+' }, seconds.abs() / 60)) {
            None => Ok(()),
            Some((_, 0)) => write!(formatter, " UTC"),
            Some((sign, minutes)) => {
                write!(formatter, " {sign}{:02}:{:02}", minutes / 60, minutes % 60)
            }
        }
    }
}

/// Splits a final `z`, `utc`, `+01:00` or `-0800` off the lower-case `text`, as seconds.
fn split_offset(text: &str) -> (&str, Option<i64>) {
    if let Some(rest) = text.strip_suffix('z').or(text.strip_suffix("utc")) {
        return (rest, Some(0));
    }
    let offset = |at: usize| {
        let (rest, digits) = (&text[..at], text[at + 1..].replace(':', ""));
        let sign = if text[at..].starts_with('+') { 1 } else { -1 };
        // A hyphen may also stand between the parts of a date, as in `2026-01-05-1000`.
        let is_offset = digits.len() == 4 && (sign == 1 || rest.contains(':'));
        let number = digits.parse::<i64>().ok().filter(|_| is_offset)?;
        Some((rest, Some(sign * (number / 100 * 3600 + number % 100 * 60))))
    };
    text.rfind(['+', '-']).and_then(offset).unwrap_or((text, None))
}

/// The hour, minute and second in the numbers of `9:05`, `9:05:30.25`, `905` or `090530`.
fn time_of_day(numbers: &[&str]) -> Option<[u32; 3]> {
    let number = |index: usize| numbers.get(index).map_or(Some(0), |it| it.parse::<u32>().ok());
    match (numbers.len(), numbers.first()?.len(), number(0)?) {
        (1, 3 | 4, all) => Some([all / 100, all % 100, 0]),
        (1, 6, all) => Some([all / 10_000, all / 100 % 100, all % 100]),
        (2..=4, 1 | 2, hour) => Some([hour, number(1)?, number(2)?]),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forms_of_course_systems_are_read() {
        for (text, expected) in [
            ("2026-01-05-10-00-07", "2026-01-05 10:00:07"),
            ("2026-01-05-1000", "2026-01-05 10:00:00"),
            ("20260105_100007", "2026-01-05 10:00:07"),
            ("202601051000", "2026-01-05 10:00:00"),
            ("Mar 29, 2018 1205 PM", "2018-03-29 12:05:00"),
            ("Mar 9, 2018 1205 AM", "2018-03-09 00:05:00"),
            ("Sept 9, 2018 905 p.m.", "2018-09-09 21:05:00"),
            ("09 March, 2018 21_05", "2018-03-09 21:05:00"),
            ("2026-03-01 09:00:00.123456000 Z", "2026-03-01 09:00:00 UTC"),
            ("2026-03-01T23:59:59-03:30", "2026-03-01 23:59:59 -03:30"),
            ("2026-03-01 23:59 +0100", "2026-03-01 23:59:00 +01:00"),
        ] {
            assert_eq!(Timestamp::parse(text).unwrap().to_string(), expected);
        }
    }

    #[test]
    fn a_time_that_would_need_a_guess_is_not_read() {
        let texts = "03-04-2026 1000|2026-03-04|2026-02-30 1000|5 maart 2026 1000|\
                     Mar 4, 2026 1300 PM|2026-03-04 10:00 EST|12345678|王|";
        for text in texts.split('|') {
            assert_eq!(Timestamp::parse(text), None, "{text}");
        }
    }

    #[test]
    fn an_offset_moves_the_time() {
        // `date -d 2026-03-01T23:00:00-05:00 +%s`
        assert_eq!(Timestamp::parse("2026-03-01T23:00:00-05:00").unwrap().seconds(), 1_772_424_000);
    }
}
