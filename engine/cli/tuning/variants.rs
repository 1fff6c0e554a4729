//! Makes the variants of a bot that play each other in a tuning, with as few builds as possible.

use reversi::bot::Bot;
use reversi::bot::options::Assignment;
use reversi::tournament::{Lineup, Unfit};
use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_arena::line::Line;
use reversi_arena::schedule::{Pairing, RunKind};

/// How many games show whether two builds of a variant play alike.
const SAMPLE_GAMES: u64 = 4;

/// The source of a tuning's variants.
pub(crate) struct Variants {
    /// A lineup with the bot in both seats, built so that it reads as many of the tuned constants
    /// as possible when it starts. `None` if no constant is read so.
    flexible: Option<Lineup>,
    /// The tuned constants that the compiler must know, so that each value needs a build.
    pub(crate) compiled_in: Vec<String>,
}

impl Variants {
    /// `mirror` has the bot in both seats. `sample` gives each tuned option another value.
    pub(super) fn new(mirror: &Lineup, sample: Vec<Assignment>) -> Result<Self> {
        let names = sample.iter().map(|it| it.name.clone());
        let constants: Vec<_> =
            names.filter(|it| mirror.entrant(0).values().is_compiled_in(it)).collect();
        let mut flexible = build_reading(mirror, &constants)?;
        if flexible.is_none() && constants.len() > 1 {
            let mut possible = Vec::new();
            for name in &constants {
                if build_reading(mirror, std::slice::from_ref(name))?.is_some() {
                    possible.push(name.clone());
                }
            }
            flexible = build_reading(mirror, &possible)?;
        }
        let read = flexible.as_ref().map_or(&[][..], |it| &it.seats[0].bot.read_at_run_time);
        let compiled_in = constants.iter().filter(|it| !read.contains(it)).cloned().collect();
        let (quick, ordinary) =
            (Self { flexible, compiled_in }, Self { flexible: None, compiled_in: constants });
        let is_faithful =
            quick.flexible.is_none() || quick.plays_like(&ordinary, mirror, sample)?;
        Ok(if is_faithful { quick } else { ordinary })
    }

    /// Whether the variant with the options `sample` plays the same games as it does from `other`.
    /// A bot whose games are not repeatable gets the benefit of the doubt.
    fn plays_like(&self, other: &Self, mirror: &Lineup, sample: Vec<Assignment>) -> Result<bool> {
        let options = [sample, Vec::new()];
        let other = other.lineup(mirror, &options)?;
        let expected = sample_games(&other)?;
        Ok(sample_games(&self.lineup(mirror, &options)?)? == expected
            || sample_games(&other)? != expected)
    }

    /// A lineup like `mirror`, in which each seat's bot has its own `options`.
    pub(super) fn lineup(&self, mirror: &Lineup, options: &[Vec<Assignment>; 2]) -> Result<Lineup> {
        let base = self.flexible.as_ref().unwrap_or(mirror);
        if self.compiled_in.is_empty() {
            return base.with_options(options);
        }
        if let Some(file) = mirror.entrant(0).files().iter().find(|file| file.has_changed()) {
            return Err(Error::input(format!(
                "{} was edited during the tuning, so later games would be played by a different \
                 bot",
                file.original.display()
            )));
        }
        rebuilt(
            mirror,
            &options.each_ref().map(|options| {
                let mut bot = base.seats[0].bot.clone();
                bot.options.extend(options.iter().cloned());
                bot
            }),
        )
    }
}

fn sample_games(lineup: &Lineup) -> Result<Vec<Line>> {
    let mut players = lineup.players(None);
    let mut play =
        |place| Ok(players.play(lineup.setup(), Pairing::MATCH.fixture(place), None)?.line);
    (0..SAMPLE_GAMES).map(&mut play).collect()
}

/// Builds the bot so that it reads the constants `names` when it starts. Returns `None` if there
/// are no names, or if the bot cannot be built so.
fn build_reading(mirror: &Lineup, names: &[String]) -> Result<Option<Lineup>> {
    // The plugins of one process share an environment, so they cannot have different values.
    if names.is_empty() || !mirror.entrant(0).runs_in_worker() {
        return Ok(None);
    }
    let bot = Bot { read_at_run_time: names.to_vec(), ..mirror.seats[0].bot.clone() };
    match rebuilt(mirror, &[bot.clone(), bot]) {
        Err(error) if error.kind() == ErrorKind::Bot => Ok(None),
        built => built.map(Some),
    }
}

/// A lineup of other `bots`, with the settings, the openings and the time limits of `mirror`.
fn rebuilt(mirror: &Lineup, bots: &[Bot; 2]) -> Result<Lineup> {
    let mut lineup = Lineup::new(bots, &[], &mirror.settings, Unfit::Refuse)?;
    lineup.starts = mirror.starts.clone();
    lineup.keep_limits_of(&mirror.header(RunKind::Match));
    Ok(lineup)
}
