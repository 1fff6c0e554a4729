//! Tuning a bot's numbers by games against itself, and testing what comes of it.

mod parameters;
mod progress_file;

use std::mem;
use std::path::Path;
use std::sync::Arc;

use reversi::bot::Bot;
use reversi::bot::options::Assignment;
use reversi::settings::Settings;
use reversi::system::journal::{Existing, Journal};
use reversi::system::parallel;
use reversi::tournament::{Lineup, ThreadLoader, Tournament, Unfit};
use reversi_arena::error::Result;
use reversi_arena::hint::Hint;
use reversi_arena::judge::{Incident, go_on};
use reversi_arena::player::End;
use reversi_arena::schedule::{Kind, Pairing, Starts};
use reversi_arena::stats::{Parameter, Probe, Spsa};

pub(crate) use parameters::Range;
use progress_file::{Shares, Terms};

/// Two colour-swapped pairs, which is worth loading the variants for.
const GAMES_A_PROBE: u64 = 4;
const GAMES_A_STEP: u64 = GAMES_A_PROBE * Spsa::PROBES;

/// A bot that is ready to be tuned.
pub(crate) struct Tuning {
    /// The bot in both seats. Each probe gives the two seats other options, and plays the next few
    /// games of a match between them.
    pub(crate) mirror: Lineup,
    pub(crate) parameters: Vec<Parameter>,
    steps: u64,
    /// The part of a file of openings that only the test plays.
    held_back: Option<Arc<Starts>>,
}

/// What a tuning tells as it goes.
pub(crate) enum News<'a> {
    /// After this many games, these values are the best guess.
    Step(u64, &'a [f64]),
    /// The first fault of the run, with the values of the variant that had it.
    Fault(&'a [f64], &'a Incident),
}

/// How a probe went.
#[derive(Default)]
struct Probed {
    /// The first variant's share of the points.
    share: f64,
    forfeits: u64,
    fault: Option<(Vec<f64>, Incident)>,
}

/// What a tuning has come to.
pub(crate) struct Tuned {
    pub(crate) values: Vec<f64>,
    /// The games of this run that were forfeited.
    pub(crate) forfeits: u64,
}

impl Tuning {
    /// It is to take [`Settings::games`], or the few more that make whole steps.
    pub(crate) fn new(bot: &Bot, ranges: &[Range], settings: &Settings) -> Result<Self> {
        let mut mirror =
            Lineup::with_openings(&[bot.clone(), bot.clone()], &[], settings, Unfit::Refuse)?;
        let parameters = parameters::of(ranges, mirror.entrant(0).values(), bot.name())?;
        let held_back = mirror.starts.split().map(|[tuned_on, rest]| {
            mirror.starts = tuned_on.into();
            rest.into()
        });
        Ok(Self { mirror, parameters, steps: settings.games.div_ceil(GAMES_A_STEP), held_back })
    }

    pub(crate) fn games(&self) -> u64 {
        self.steps * GAMES_A_STEP
    }

    /// Takes the steps that the `file` lacks.
    pub(crate) fn run(
        &self,
        file: Option<(&Path, Existing)>,
        mut observe: impl FnMut(News),
    ) -> Result<Tuned> {
        let terms = Terms::new(&self.parameters, self.mirror.header_with_hashes(Kind::Match));
        let opened = file.map(|(path, existing)| progress_file::open(path, existing, &terms));
        let (mut journal, kept): (Option<_>, _) = opened.transpose()?.unzip();
        let mut spsa = Spsa::new(self.parameters.clone(), self.mirror.settings.seed);
        kept.iter().flatten().take(self.steps as usize).for_each(|shares| spsa.step(shares));

        let (mut forfeits, mut has_failed) = (0, false);
        while spsa.steps() < self.steps {
            let results = self.play_step(&spsa)?;
            forfeits += results.iter().map(|it| it.forfeits).sum::<u64>();
            if let Some((values, incident)) = results.iter().find_map(|it| it.fault.as_ref())
                && !mem::replace(&mut has_failed, true)
            {
                observe(News::Fault(values, incident));
            }
            let shares: Shares = std::array::from_fn(|it| results[it].share);
            if let Some(journal) = &mut journal {
                journal.append(&shares).map_err(|error| error.with_hint(Hint::Resume))?;
            }
            spsa.step(&shares);
            observe(News::Step(spsa.steps() * GAMES_A_STEP, &spsa.values()));
        }
        journal.map(Journal::close).transpose()?;
        Ok(Tuned { values: spsa.values(), forfeits })
    }

    fn play_step(&self, spsa: &Spsa) -> Result<Vec<Probed>> {
        let first_games = (spsa.steps() * GAMES_A_STEP..).step_by(GAMES_A_PROBE as usize);
        let probes: Vec<_> = first_games.zip(spsa.probes()).collect();
        let results = parallel::map(&probes, self.mirror.settings.jobs, |(first, probe)| {
            self.play_probe(*first, probe)
        });
        go_on(&self.mirror.settings.stop)?;
        results.into_iter().collect()
    }

    fn play_probe(&self, first_game: u64, probe: &Probe) -> Result<Probed> {
        let options = probe.variants.each_ref().map(|values| self.options(values));
        let variants = self.mirror.with_options(&options)?;
        let (mut players, mut probed) = (ThreadLoader::players(&variants, None), Probed::default());
        for place in first_game..first_game + GAMES_A_PROBE {
            let fixture = Pairing::MATCH.fixture(place);
            let played = players.play(variants.setup(), fixture, None)?;
            probed.share +=
                played.half_points(fixture.first_side()) as f64 / (2 * GAMES_A_PROBE) as f64;
            probed.forfeits += u64::from(played.end != End::Finished);
            if let Some(incident) = played.incidents.first() {
                let values = &probe.variants[fixture.bots[incident.side.index()]];
                probed.fault.get_or_insert_with(|| (values.clone(), incident.clone()));
            }
        }
        Ok(probed)
    }

    fn options(&self, values: &[f64]) -> Vec<Assignment> {
        let option =
            |(it, value): (&Parameter, &f64)| Assignment::new(&it.name, &value.to_string());
        self.parameters.iter().zip(values).map(option).collect()
    }

    /// Those values as options, as in `A=1,B=2.5`.
    pub(crate) fn describe(&self, values: &[f64]) -> String {
        let options =
            self.options(values).into_iter().map(|it| format!("{}={}", it.name, it.value));
        options.collect::<Vec<_>>().join(",")
    }

    /// A match of the bot with these values against itself as it was, unless they are the same. It
    /// has the next seed, so that no luck which led the tuning can come again.
    pub(crate) fn test(&self, values: &[f64]) -> Result<Option<Tournament>> {
        if self.parameters.iter().map(|it| &it.start).eq(values) {
            return Ok(None);
        }
        let (bot, settings) = (&self.mirror.seats[0].bot, &self.mirror.settings);
        let mut tuned = bot.clone().renamed("tuned".into());
        tuned.options.extend(self.options(values));
        let games = (self.games() / 2).min(4000);
        let settings = Settings { games, seed: settings.seed.wrapping_add(1), ..settings.clone() };
        let mut test = Tournament::between(&tuned, bot, &settings)?;
        test.lineup.starts = self.held_back.clone().unwrap_or(test.lineup.starts);
        Ok(Some(test))
    }
}
