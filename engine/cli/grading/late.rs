//! The rubric's key `late`: decides which work is late, and takes the penalty off its mark.

use reversi::bot::toml_file::TomlFile;
use reversi_arena::course::{Assessment, rounded};
use reversi_arena::error::{Error, Result};
use reversi_arena::text;
use serde::Serialize;
use toml::{Spanned, Table, Value};

use crate::class::{Submission, Timestamp, Timing};

const KEYS: [&str; 4] = ["due", "percent", "points", "per"];
const PERIODS: [Period; 2] =
    [Period { name: "day", seconds: 24 * 3600 }, Period { name: "hour", seconds: 3600 }];
const EXAMPLE_DUE: &str = "due = 2026-03-01T23:59:59";

#[derive(Clone, Debug, Serialize)]
pub(crate) struct LateRule {
    cost: Cost,
    /// The deadline. Without one, the course system's flag says which work is late.
    due: Option<Timestamp>,
    /// If set, the cost applies once for each period that has begun since the deadline.
    per: Option<Period>,
}

#[derive(Clone, Copy, Debug, Serialize)]
enum Cost {
    Points(f64),
    /// A percentage of the mark that the work would have earned on time.
    Percent(f64),
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Period {
    name: &'static str,
    seconds: u64,
}

impl LateRule {
    /// Validates the rubric's `late`, which is a number of points, a percentage or a table.
    pub(super) fn read(late: &Spanned<Value>, file: &TomlFile) -> Result<Self> {
        Self::of(late.get_ref()).map_err(|why| file.error(late, why))
    }

    fn of(late: &Value) -> Result<Self, String> {
        let cost = match late {
            Value::Table(table) => return Self::of_table(table),
            Value::String(text) if text.ends_with('%') => percent(late)?,
            Value::Integer(_) | Value::Float(_) => points(late)?,
            _ => return Err("write late = 2 for points, late = \"10%\", or a table [late]".into()),
        };
        Ok(Self { cost, due: None, per: None })
    }

    fn of_table(table: &Table) -> Result<Self, String> {
        if let Some(key) = table.keys().find(|key| !KEYS.contains(&key.as_str())) {
            return Err(format!("in [late], {}", text::unknown("key", key, KEYS)));
        }
        let cost = match (table.get("percent"), table.get("points")) {
            (Some(value), None) => percent(value)?,
            (None, Some(value)) => points(value)?,
            _ => return Err("[late] needs either `percent` or `points`, but not both".into()),
        };
        let due = table.get("due").map(|due| {
            let text = due.as_datetime().map(ToString::to_string);
            (text.as_deref().or(due.as_str()).and_then(Timestamp::parse))
                .ok_or(format!("`due` needs a date and a time of day, as in {EXAMPLE_DUE}"))
        });
        let per = table.get("per").map(|per| match due {
            Some(_) => (PERIODS.into_iter().find(|it| per.as_str() == Some(it.name)))
                .ok_or("`per` must be \"day\" or \"hour\"".to_owned()),
            None => Err(format!("`per` needs the deadline, as in {EXAMPLE_DUE}")),
        });
        Ok(Self { cost, due: due.transpose()?, per: per.transpose()? })
    }

    /// Scales a cost in points along with the rubric's other points.
    pub(super) fn scale(&mut self, scaled: impl Fn(f64) -> f64) {
        if let Cost::Points(points) = &mut self.cost {
            *points = scaled(*points);
        }
    }

    /// Fails unless the rule can tell of each submission whether it is late.
    pub(crate) fn check(&self, submissions: &[Submission]) -> Result<()> {
        let is_unknown = |it: &Submission| matches!(it.timing, Timing::Unknown);
        if submissions.iter().all(is_unknown) {
            return Err(Error::input(
                "the rubric has `late`, but nothing here says when the work was handed in. Grade a \
                 download from Canvas, Blackboard, Brightspace or Gradescope, give the rubric a \
                 `pattern` with {time}, or remove `late`",
            ));
        }
        submissions.iter().try_for_each(|it| {
            self.times_late(&it.timing).map(drop).map_err(|why| {
                Error::input(format!(
                    "cannot tell whether the work of {} is late: {why}",
                    it.name()
                ))
            })
        })
    }

    /// How many times the cost applies: 0 for work that is on time.
    fn times_late(&self, timing: &Timing) -> Result<u64, String> {
        match (timing, self.due) {
            (Timing::Flag { is_late }, None) => Ok(u64::from(*is_late)),
            (Timing::At(time), Some(due)) if time.has_offset() == due.has_offset() => {
                let delay = u64::try_from(time.seconds() - due.seconds()).unwrap_or(0);
                Ok(self.per.map_or(delay.min(1), |per| delay.div_ceil(per.seconds)))
            }
            (Timing::At(time), Some(_)) if time.has_offset() => Err(format!(
                "the download says {time}, but `due` has no time zone. Add the deadline's offset \
                 from UTC, as in {EXAMPLE_DUE}-05:00"
            )),
            (Timing::At(time), Some(_)) => Err(format!(
                "the download says {time}, with no time zone. Write `due` on the same clock, with \
                 no offset, as in {EXAMPLE_DUE}"
            )),
            (Timing::At(_), None) => Err(format!(
                "the download has times, but no deadline. Write `late` as a table [late], with \
                 `percent` or `points`, and a line such as {EXAMPLE_DUE}"
            )),
            (Timing::Flag { .. }, Some(_)) => Err("the download marks late work, but has no \
                times. Remove `due` and `per` from [late], to go by the course system's deadline"
                .into()),
            (Timing::Unreadable(time), _) => Err(format!(
                "the date `{time}` cannot be read. Set the course system's language to English, \
                 and download again"
            )),
            (Timing::Unknown, _) => {
                Err("the download does not say when it was handed in. Name its \
                file or folder like the others, or remove it"
                    .into())
            }
        }
    }

    pub(super) fn is_late(&self, timing: &Timing) -> bool {
        self.times_late(timing).is_ok_and(|times| times > 0)
    }

    /// Lowers the mark of late work, with a message for the student. Returns the points taken off,
    /// or `None` if the work is not late.
    pub(super) fn deduct(&self, timing: &Timing, assessment: &mut Assessment) -> Option<f64> {
        let times = self.times_late(timing).ok().filter(|&times| times > 0)?;
        let (cost, share) = match self.cost {
            Cost::Points(points) => (points * times as f64, String::new()),
            Cost::Percent(percent) => {
                let percent = rounded(percent * times as f64).min(100.0);
                (assessment.mark * percent / 100.0, format!(" ({percent}%)"))
            }
        };
        let lost = rounded(cost.min(assessment.mark));
        assessment.mark = rounded(assessment.mark - lost);
        let delay = self.per.map_or(String::new(), |per| text::count(times, per.name) + " ");
        let when = match (timing, self.due) {
            (Timing::At(time), Some(due)) => format!(" (at {time}, due {due})"),
            _ => String::new(),
        };
        let message = format!("handed in {delay}late{when}, so the mark drops by {lost}{share}");
        assessment.unmet.push(message);
        Some(lost)
    }
}

fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|it| it as f64))
}

fn points(value: &Value) -> Result<Cost, String> {
    let points = number(value).filter(|it| (0.0..=1e6).contains(it));
    points
        .map(Cost::Points)
        .ok_or("the points for `late` must be a number from 0 to 1,000,000".into())
}

fn percent(value: &Value) -> Result<Cost, String> {
    let with_sign = value.as_str().and_then(|it| it.strip_suffix('%')?.trim().parse().ok());
    // A bare 0.1 probably means a tenth.
    let bare = number(value).filter(|it| *it == 0.0 || *it >= 1.0);
    let percent = with_sign.or(bare).filter(|it| (0.0..=100.0).contains(it));
    let why = "the percentage for `late` must be at most 100: for a tenth, write 10, not 0.1";
    percent.map(Cost::Percent).ok_or(why.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rule(late: &str) -> Result<LateRule, String> {
        LateRule::of(&format!("late = {late}").parse::<Table>().unwrap()["late"])
    }

    fn at(time: &str) -> Timing {
        Timing::At(Timestamp::parse(time).unwrap())
    }

    #[test]
    fn late_work_loses_its_share_or_its_points_but_never_goes_below_zero() {
        let daily = "{ due = 2026-03-01T23:59:00, percent = 25, per = 'day' }";
        let zoned = "{ due = 2026-03-01T23:59:00-05:00, points = 3 }";
        for (late, timing, expected) in [
            ("2", Timing::Flag { is_late: false }, "8"),
            ("2.5", Timing::Flag { is_late: true }, "5.5"),
            ("20", Timing::Flag { is_late: true }, "0"),
            ("'10%'", Timing::Flag { is_late: true }, "7.2"),
            (daily, at("2026-03-01 23:59:00"), "8"),
            (daily, at("2026-03-01 23:59:01"), "6"),
            (daily, at("2026-03-02 23:59:00"), "6"),
            (daily, at("2026-03-03 00:00:00"), "4"),
            (daily, at("2026-04-01 00:00:00"), "0"),
            (zoned, at("2026-03-02 04:59:00 Z"), "8"),
            (zoned, at("2026-03-02 05:00:00 Z"), "5"),
            (zoned, at("2026-03-09 05:00:00 Z"), "5"),
        ] {
            let mut it =
                Assessment { mark: 8.0, out_of: 10.0, scores: Vec::new(), unmet: Vec::new() };
            let lost = rule(late).unwrap().deduct(&timing, &mut it);
            assert_eq!(it.mark.to_string(), expected, "{late}");
            assert_eq!([lost.is_some(), !it.unmet.is_empty()], [expected != "8"; 2]);
        }
    }

    #[test]
    fn lateness_is_never_guessed() {
        let [local, zoned] =
            ["", "Z"].map(|it| format!("{{ due = 2026-03-01T12:00:00{it}, points = 1 }}"));
        for (late, timing, cause) in [
            (&*local, at("2026-03-01 12:00 Z"), "`due` has no time zone"),
            (&zoned, at("2026-03-01 12:00"), "with no offset"),
            (&local, Timing::Flag { is_late: true }, "has no times"),
            (&local, Timing::Unreadable("5 maart".into()), "`5 maart` cannot be read"),
            ("1", at("2026-03-01 12:00"), "no deadline"),
            ("1", Timing::Unknown, "does not say when"),
        ] {
            let refusal = rule(late).unwrap().times_late(&timing).unwrap_err();
            assert!(refusal.contains(cause), "{refusal}");
        }
    }

    #[test]
    fn a_slip_in_the_rule_is_named() {
        for (late, cause) in [
            ("true", "write late = 2"),
            ("-2", "from 0 to"),
            ("'110%'", "at most 100"),
            ("{ percent = 0.1 }", "write 10, not 0.1"),
            ("{ percent = 10, points = 1 }", "not both"),
            ("{ precent = 10 }", "did you mean `percent`?"),
            ("{ points = 1, due = 2026-03-01 }", "a time of day"),
            ("{ points = 1, per = 'day' }", "needs the deadline"),
            ("{ points = 1, due = 2026-03-01T12:00:00, per = 'week' }", "\"day\" or \"hour\""),
        ] {
            let refusal = rule(late).unwrap_err();
            assert!(refusal.contains(cause), "{refusal}");
        }
    }
}
