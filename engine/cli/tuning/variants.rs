//! Makes the variants of a bot that play each other in a tuning, with as few builds as possible.

use reversi::bot::Bot;
use reversi::bot::options::Assignment;
use reversi::tournament::{Lineup, Unfit};
use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_arena::schedule::RunKind;
use reversi_arena::stats::Parameter;

/// The source of a tuning's variants.
pub(crate) struct Variants {
    /// A lineup with the bot in both seats, built so that it reads as many of the tuned constants
    /// as possible when it starts. `None` if no constant is read so.
    flexible: Option<Lineup>,
    /// The tuned constants that the compiler must know, so that each value needs a build.
    pub(crate) compiled_in: Vec<String>,
}

impl Variants {
    /// `mirror` has the bot in both seats.
    pub(super) fn new(mirror: &Lineup, parameters: &[Parameter]) -> Result<Self> {
        let names = parameters.iter().map(|it| it.name.clone());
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
        Ok(Self { flexible, compiled_in })
    }

    /// A lineup like `mirror`, in which each seat's bot has its own `options`.
    pub(super) fn lineup(&self, mirror: &Lineup, options: &[Vec<Assignment>; 2]) -> Result<Lineup> {
        let base = self.flexible.as_ref().unwrap_or(mirror);
        if self.compiled_in.is_empty() {
            return base.with_options(options);
        }
        if let Some(file) = mirror.entrant(0).files().iter().find(|file| file.has_changed()) {
            return Err(Error::input(format!(
                "{} was edited during the tuning, so later games would be played by a different bot",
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
