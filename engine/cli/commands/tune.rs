//! The `tune` command, which searches for better values of a bot's numeric options, and then tests
//! the new values in a match against the starting values.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use reversi::settings::{Openings, Settings};
use reversi::system::output;
use reversi_arena::error::{ErrorKind, Result};
use reversi_arena::judge::check_cancelled;
use reversi_arena::results::{self, Match, Tally};
use reversi_arena::text::{self, Table};
use serde_json::{Map, Value, json};

use super::flags::{self, BoardFlags, BotFlags, RuleFlags};
use super::terminal::{self, CliResult, note, say, say_json, warn};
use super::{signals, warnings};
use crate::advice::advice;
use crate::tuning::{self, Range, Tuned, Tuning, TuningEvent};

#[derive(Args)]
pub(super) struct TuneCommand {
    /// The bot to tune
    #[arg(value_name = "BOT", value_parser = flags::bot())]
    bot: String,
    /// A number to tune, and its range, such as CORNER=0..100. NAME is an option of the bot, or a
    /// constant in capitals in its file. Repeat --param for each number
    #[arg(long = "param", value_name = "NAME=LOW..HIGH", required = true)]
    ranges: Vec<Range>,
    /// How many games to tune with. The test of the new values then plays half as many
    #[arg(long, value_name = "N", default_value_t = 2000, allow_negative_numbers = true)]
    games: u64,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    rules: RuleFlags,
    /// Vary the games: start from openings in which neither colour is ahead, or after PLIES random
    /// moves, as in random:6, or from the openings in FILE [default: balanced]
    #[arg(long, value_name = "balanced|random:PLIES|FILE")]
    openings: Option<Openings>,
    /// Save the tuning's progress in this file, so that --resume can continue the tuning
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Overwrite the --out file if it already exists
    #[arg(long, requires = "out", conflicts_with = "resume")]
    force: bool,
    /// Continue the tuning in the --out file. --games may be the same as before, or larger
    #[arg(long, requires = "out")]
    resume: bool,
    /// How many games to play at the same time [default: one for each CPU core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    jobs: Option<usize>,
    /// Print the result as JSON, for other programs to read
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    bot_flags: BotFlags,
}

impl TuneCommand {
    pub(super) fn run(self) -> CliResult<ExitCode> {
        let bot = self.bot_flags.manifest()?.bot(&self.bot)?;
        let base = self.bot_flags.apply(self.rules.apply(self.board.apply(Settings::default())));
        let resumed = self.out.as_deref().filter(|_| self.resume).and_then(tuning::header_in);
        // A resumed tuning keeps the random openings with which it began.
        let stored = resumed.as_ref().and_then(|it| it.openings.as_ref()?.parse().ok());
        let usual =
            stored.filter(|it| matches!(it, Openings::Random(_))).unwrap_or(Openings::Balanced);
        let usual = bot.capabilities()?.takes_over.then_some(usual);
        let openings = self.openings.clone().or(usual);
        let settings = Settings { games: self.games, openings, ..base.with_jobs(self.jobs) };
        let tuning = Tuning::new(&bot, &self.ranges, &settings, resumed.as_ref())?;
        warnings::announce(&tuning.mirror);
        if let names @ [_, ..] = &tuning.variants.compiled_in[..] {
            note(format!(
                "note: the bot is built again for each new value of {}, which slows the tuning",
                names.join(", ")
            ));
        }
        for it in tuning.parameters.iter().filter(|it| !(it.low..=it.high).contains(&it.start)) {
            warn(format!(
                "{} is {}, which is outside its --param range, so tuning starts from the nearest \
                 end of the range",
                it.name, it.start
            ));
        }

        let (Tuned { values, forfeits }, test) = match self.tune_and_test(&tuning) {
            Err(error) if error.kind() == ErrorKind::Stopped => {
                note(match self.out {
                    Some(_) => "stopped early; to continue, run the same command with --resume",
                    None => "stopped early; next time, add --out FILE so that you can resume",
                });
                return Ok(signals::INTERRUPTED.into());
            }
            outcome => outcome?,
        };
        if forfeits > 0 {
            let games = text::count(forfeits, "game");
            warn(format!(
                "{games} ended in a forfeit, so the bot may fail with some values in these ranges"
            ));
        }
        if self.json {
            say_json(&as_json(&tuning, &values, test.map(|it| it.summary(0)).as_ref()))?;
        } else {
            say(self.describe(&tuning, &values, test.as_ref()))?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// Runs the tuning, and then the test match. There is no match if the tuning changed no value.
    fn tune_and_test(&self, tuning: &Tuning) -> Result<(Tuned, Option<Tally>)> {
        if let Some(path) = &self.out {
            let manifest = self.bot_flags.manifest_path().to_owned();
            output::check(path, tuning.mirror.inputs().chain([manifest]))?;
        }
        let file = self.out.as_deref().map(|path| (path, flags::existing(self.resume, self.force)));
        let tuned = tuning.run(file, progress(tuning))?;

        let Some(test) = tuning.test(&tuned.values)? else { return Ok((tuned, None)) };
        let bar = terminal::progress(test.game_count(), "test games");
        let tally = test.tally(|_, _, _| bar.inc(1))?;
        check_cancelled(&test.lineup.settings.stop)?;
        warnings::announce_changes(&tuning.mirror);
        Ok((tuned, Some(tally)))
    }

    fn describe(&self, tuning: &Tuning, values: &[f64], test: Option<&Tally>) -> String {
        let mut table = Table::new(["", "range", "start", "tuned"], &[0]);
        for (it, value) in tuning.parameters.iter().zip(values) {
            let range = format!("{}..{}", it.low, it.high);
            table.row([it.name.clone(), range, it.start.to_string(), value.to_string()]);
        }
        let verdict = match test.map(|it| it.summary(0)) {
            None => "Keep the starting values: the tuning found no better ones.".into(),
            Some(test) if is_gain(&test) => format!(
                "The tuned values are stronger. To use them, give the bot these options: {}",
                tuning.describe(values)
            ),
            Some(_) => "Keep the starting values: the tuned ones were not clearly stronger.".into(),
        };
        let title = format!("{}, tuned over {}", self.bot, text::count(tuning.games(), "game"));
        let test = test.map(|it| results::describe_lead(it, advice));
        let parts = [verdict, title, table.to_string()].into_iter().chain(test);
        parts.collect::<Vec<_>>().join("\n\n")
    }
}

/// Returns the callback that shows a tuning's progress, and the bot's first fault, on stderr.
fn progress(tuning: &Tuning) -> impl FnMut(TuningEvent) {
    let (bar, mut tenths) = (terminal::progress(tuning.games(), "games"), 0);
    move |event| match event {
        TuningEvent::Step(games, values) => {
            let guess = tuning.describe(values);
            // Without a terminal there is no bar, so a line is printed after each tenth of the
            // games.
            if bar.is_hidden() && 10 * games / tuning.games() > tenths {
                tenths = 10 * games / tuning.games();
                note(format!("after {}: {guess}", text::count(games, "game")));
            }
            bar.set_position(games);
            bar.set_message(text::one_line(&text::shorten(&guess, 40)));
        }
        TuningEvent::Fault(values, incident) => {
            let seat = &tuning.mirror.seats[0];
            let name = format!("{} with {}", seat.name, tuning.describe(values));
            bar.suspend(|| note(incident.describe(&name, seat.capabilities().notation, advice)));
        }
    }
}

/// Whether the test match shows that the tuned values are stronger, by more than luck explains.
fn is_gain(test: &Match) -> bool {
    test.established && test.wins > test.losses
}

fn as_json(tuning: &Tuning, values: &[f64], test: Option<&Match>) -> Value {
    let number =
        |&value: &f64| if value.fract() == 0.0 { json!(value as i64) } else { json!(value) };
    let keys = || tuning.parameters.iter().map(|it| it.name.clone());
    let named = |values: &[f64]| keys().zip(values.iter().map(number)).collect::<Map<_, _>>();
    let starts: Vec<_> = tuning.parameters.iter().map(|it| it.start).collect();
    json!({
        "options": named(values), "start": named(&starts), "games": tuning.games(),
        "gain": test.is_some_and(is_gain), "test": test,
    })
}
