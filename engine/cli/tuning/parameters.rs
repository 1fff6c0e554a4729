//! Parses the ranges of the options to tune, and checks the ranges against the bot's options.

use std::str::FromStr;

use reversi::bot::options::Assignment;
use reversi::bot::values::{OptionValues, Origin};
use reversi_arena::error::{Error, Result};
use reversi_arena::player::OptionKind;
use reversi_arena::stats::Parameter;

/// The largest magnitude for an end of a range. Up to this size, an `f64` holds every whole number
/// exactly.
const LARGEST: f64 = 1e15;

/// An option to tune and its range, parsed from `NAME=LOW..HIGH`.
#[derive(Clone, Debug)]
pub(crate) struct Range {
    name: String,
    ends: [f64; 2],
    /// Whether both ends are written as whole numbers.
    is_whole: bool,
}

impl FromStr for Range {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split_once('=').and_then(|(name, it)| Some((name, it.split_once("..")?)));
        let (name, (low, high)) =
            parts.ok_or_else(|| Error::input("write NAME=LOW..HIGH, as in CORNER=0..50"))?;
        let number = |end: &str| {
            let number = end.trim().parse().ok().filter(|it: &f64| it.abs() <= LARGEST);
            number.ok_or_else(|| {
                Error::input(format!("`{end}` is not a number between -10^15 and 10^15"))
            })
        };
        let ends = [number(low)?, number(high)?];
        if ends[0] >= ends[1] {
            return Err(Error::input("in NAME=LOW..HIGH, LOW must be less than HIGH"));
        }
        Ok(Self { name: name.trim().into(), ends, is_whole: is_whole(low) && is_whole(high) })
    }
}

fn is_whole(number: &str) -> bool {
    number.trim().parse::<i64>().is_ok()
}

/// Turns the ranges into SPSA parameters. Each parameter starts at the bot's current value for that
/// option.
pub(super) fn of(ranges: &[Range], values: &OptionValues, bot: &str) -> Result<Vec<Parameter>> {
    let parameter = |(index, range): (usize, &Range)| {
        if ranges[..index].iter().any(|other| other.name == range.name) {
            return Err(Error::input(format!("{} has two ranges: give only one", range.name)));
        }
        parameter(range, values, bot)
    };
    ranges.iter().enumerate().map(parameter).collect()
}

fn parameter(range: &Range, values: &OptionValues, bot: &str) -> Result<Parameter> {
    let (name, [low, high]) = (range.name.clone(), range.ends);
    let kind = values.option(&name).map_err(|error| error.at(bot))?.kind;
    if !matches!(kind, OptionKind::Integer(..) | OptionKind::Number) {
        let why = format!("the option {name} is not a number, so it cannot be tuned");
        return Err(Error::input(why).at(bot));
    }
    values.clone().assign(&[low, high].map(|end| Assignment::new(&name, &end.to_string())), bot)?;

    let own = values.get(&name).unwrap_or_default();
    let start = own.parse().map_err(|_| {
        let advice = match name.to_uppercase() {
            capitals if capitals != name && values.origin(&capitals).is_some() => {
                format!("did you mean `{capitals}`?")
            }
            _ => format!("set one, as in BOT:{name}={low}"),
        };
        let why = format!("{name} has no plain number to start from: {advice}");
        Error::input(why).at(bot)
    })?;
    // A script's constant and a program's parameter have no declared type. Either is tuned in whole
    // numbers if its value and both ends of its range are written as whole numbers.
    let is_untyped = values.origin(&name) != Some(Origin::Plugin) && !values.is_compiled_in(&name);
    let whole = kind != OptionKind::Number || (is_untyped && range.is_whole && is_whole(own));
    Ok(Parameter { name, low, high, start, whole })
}
