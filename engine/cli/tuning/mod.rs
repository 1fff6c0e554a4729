//! Tunes a bot's numeric options with SPSA, by playing variants of the bot against each other. A
//! final match tests the tuned values against the starting values.

mod parameters;
mod progress_file;
mod variants;

use std::mem;
use std::path::Path;
use std::sync::Arc;

use reversi::bot::Bot;
use reversi::bot::options::Assignment;
use reversi::settings::Settings;
use reversi::system::journal::{Existing, Journal};
use reversi::system::parallel;
use reversi::tournament::{Lineup, Tournament, Unfit};
use reversi_arena::error::Result;
use reversi_arena::hint::Hint;
use reversi_arena::judge::{Incident, check_cancelled};
use reversi_arena::player::End;
use reversi_arena::schedule::{Header, Pairing, RunKind, Starts};
use reversi_arena::stats::{Parameter, Probe, Spsa};

pub(crate) use parameters::Range;
pub(crate) use progress_file::header_in;
use progress_file::{Shares, TuningHeader};
use variants::Variants;

/// The games in one probe, which is a short match between two variants of the bot. Two pairs of
/// games make it worth loading the variants.
const GAMES_PER_PROBE: u64 = 4;
const GAMES_PER_STEP: u64 = GAMES_PER_PROBE * Spsa::PROBES;

/// A bot that is ready to be tuned.
pub(crate) struct Tuning {
    /// A lineup with the same bot in both seats. Each probe gives the two seats different option
    /// values, and plays the next few games of a match between them.
    pub(crate) mirror: Lineup,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) variants: Variants,
    steps: u64,
    /// The last third of a file of openings, which is reserved for the final test.
    held_back: Option<Arc<Starts>>,
}

/// A progress event of a tuning run.
pub(crate) enum TuningEvent<'a> {
    /// A step has finished. Holds the number of games so far, and the current best values.
    Step(u64, &'a [f64]),
    /// The run's first illegal move or forfeit. Holds the failing variant's values, and the
    /// incident.
    Fault(&'a [f64], &'a Incident),
}

/// The result of one probe, which is a short match between two variants of the bot.
#[derive(Default)]
struct ProbeResult {
    /// The first variant's share of the points.
    share: f64,
    forfeits: u64,
    fault: Option<(Vec<f64>, Incident)>,
}

/// The result of a tuning run.
pub(crate) struct Tuned {
    pub(crate) values: Vec<f64>,
    /// How many games ended in a forfeit. Games from before a resume are not counted.
    pub(crate) forfeits: u64,
}

impl Tuning {
    /// Prepares a tuning of [`Settings::games`] games, rounded up to a whole number of steps. A
    /// tuning that continues the one with the header `resumed` keeps the limits with which it
    /// began.
    pub(crate) fn new(
        bot: &Bot,
        ranges: &[Range],
        settings: &Settings,
        resumed: Option<&Header>,
    ) -> Result<Self> {
        let mut mirror =
            Lineup::with_openings(&[bot.clone(), bot.clone()], &[], settings, Unfit::Refuse)?;
        let parameters = parameters::of(ranges, mirror.entrant(0).values(), bot.name())?;
        let held_back = mirror.starts.split().map(|[tuned_on, rest]| {
            mirror.starts = tuned_on.into();
            rest.into()
        });
        resumed.inspect(|header| mirror.keep_limits_of(header));
        let first_probes = Spsa::new(parameters.clone(), settings.seed).probes();
        let variants = Variants::new(&mirror, options(&parameters, &first_probes[0].variants[0]))?;
        Ok(Self {
            mirror,
            parameters,
            variants,
            steps: settings.games.div_ceil(GAMES_PER_STEP),
            held_back,
        })
    }

    pub(crate) fn games(&self) -> u64 {
        self.steps * GAMES_PER_STEP
    }

    /// Runs the tuning. With a progress `file`, each step is saved there, and the steps that the
    /// file already has are not played again.
    pub(crate) fn run(
        &self,
        file: Option<(&Path, Existing)>,
        mut on_event: impl FnMut(TuningEvent),
    ) -> Result<Tuned> {
        let header =
            TuningHeader::new(&self.parameters, self.mirror.header_with_hashes(RunKind::Match));
        let opened = file.map(|(path, existing)| progress_file::open(path, existing, &header));
        let (mut journal, stored): (Option<_>, _) = opened.transpose()?.unzip();
        let mut spsa = Spsa::new(self.parameters.clone(), self.mirror.settings.seed);
        stored.iter().flatten().take(self.steps as usize).for_each(|shares| spsa.step(shares));

        let (mut forfeits, mut has_failed) = (0, false);
        while spsa.steps() < self.steps {
            let results = self.play_step(&spsa)?;
            forfeits += results.iter().map(|it| it.forfeits).sum::<u64>();
            if let Some((values, incident)) = results.iter().find_map(|it| it.fault.as_ref())
                && !mem::replace(&mut has_failed, true)
            {
                on_event(TuningEvent::Fault(values, incident));
            }
            let shares: Shares = std::array::from_fn(|it| results[it].share);
            if let Some(journal) = &mut journal {
                journal.append(&shares).map_err(|error| error.with_hint(Hint::Resume))?;
            }
            spsa.step(&shares);
            on_event(TuningEvent::Step(spsa.steps() * GAMES_PER_STEP, &spsa.values()));
        }
        journal.map(Journal::close).transpose()?;
        Ok(Tuned { values: spsa.values(), forfeits })
    }

    fn play_step(&self, spsa: &Spsa) -> Result<Vec<ProbeResult>> {
        let first_games = (spsa.steps() * GAMES_PER_STEP..).step_by(GAMES_PER_PROBE as usize);
        let probes: Vec<_> = first_games.zip(spsa.probes()).collect();
        let results = parallel::map(&probes, self.mirror.settings.jobs, |(first, probe)| {
            self.play_probe(*first, probe)
        });
        check_cancelled(&self.mirror.settings.stop)?;
        results.into_iter().collect()
    }

    fn play_probe(&self, first_game: u64, probe: &Probe) -> Result<ProbeResult> {
        let settings = probe.variants.each_ref().map(|values| options(&self.parameters, values));
        let variants = self.variants.lineup(&self.mirror, &settings)?;
        let (mut players, mut result) = (variants.players(None), ProbeResult::default());
        for place in first_game..first_game + GAMES_PER_PROBE {
            let fixture = Pairing::MATCH.fixture(place);
            let played = players.play(variants.setup(), fixture, None)?;
            result.share +=
                played.half_points(fixture.first_side()) as f64 / (2 * GAMES_PER_PROBE) as f64;
            result.forfeits += u64::from(played.end != End::Finished);
            if let Some(incident) = played.incidents.first() {
                let values = &probe.variants[fixture.bots[incident.side]];
                result.fault.get_or_insert_with(|| (values.clone(), incident.clone()));
            }
        }
        Ok(result)
    }

    /// Formats the parameters' values as options, as in `A=1,B=2.5`.
    pub(crate) fn describe(&self, values: &[f64]) -> String {
        let settings = options(&self.parameters, values)
            .into_iter()
            .map(|it| format!("{}={}", it.name, it.value));
        settings.collect::<Vec<_>>().join(",")
    }

    /// Prepares the final test: a match between the bot with the tuned `values` and the original
    /// bot. Returns `None` if no value has changed. The match uses a different seed, so that luck
    /// which misled the tuning is not repeated.
    pub(crate) fn test(&self, values: &[f64]) -> Result<Option<Tournament>> {
        if self.parameters.iter().map(|it| &it.start).eq(values) {
            return Ok(None);
        }
        let (bot, settings) = (&self.mirror.seats[0].bot, &self.mirror.settings);
        let mut tuned = bot.clone().renamed("tuned".into());
        tuned.options.extend(options(&self.parameters, values));
        let games = (self.games() / 2).min(4000);
        let settings = Settings { games, seed: settings.seed.wrapping_add(1), ..settings.clone() };
        let mut test = Tournament::between(&tuned, bot, &settings)?;
        test.lineup.starts = self.held_back.clone().unwrap_or(test.lineup.starts);
        Ok(Some(test))
    }
}

/// The options that give the parameters these values.
fn options(parameters: &[Parameter], values: &[f64]) -> Vec<Assignment> {
    let option = |(it, value): (&Parameter, &f64)| Assignment::new(&it.name, &value.to_string());
    parameters.iter().zip(values).map(option).collect()
}
