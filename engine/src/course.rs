//! Prepares one bot and its opponents for a course's test, and for the long run that follows it.

use std::path::PathBuf;

use reversi_arena::course::{
    self, Course, FirstIncidents, LongRun, LongRunRound, Progress, unfit_opponent,
};
use reversi_arena::error::{Error, Result};
use reversi_arena::results::Match;
use reversi_arena::trial::Flaw;
use reversi_rules::Game;

use crate::bot::Bot;
use crate::settings::Settings;
use crate::tournament::{Lineup, Tournament, Unfit};

/// Runs the 6x6 course's test: `games` games against the stock bot `house`. `bot` is Black in the
/// first game, and then the colours alternate.
///
/// ```
/// let result = reversi::play_reversi(&reversi::Bot::named("stable")?, 6, 1)?;
/// assert!(result.passed);
/// # Ok::<(), reversi::Error>(())
/// ```
///
/// # Errors
///
/// Fails if `games` is 0, if the bot cannot be built or loaded, or if the bot does not play 6x6.
pub fn play_reversi(bot: &Bot, games: u64, seed: u64) -> Result<Match> {
    let settings = Settings { game: Some(Game::Six), games, seed, ..Settings::default() };
    let tournament = Tournament::between(bot, &Bot::named("house")?, &settings)?;
    Ok(tournament.play()?.pairings.remove(0))
}

/// The course that a bot's language belongs to, and the board on which the bot is tested.
///
/// A bot that was written for another board than the course's is tested on its own board.
pub fn course_and_board(bot: &Bot) -> Result<(&'static Course, Game)> {
    let course = bot.language().course.unwrap_or(&course::SIX);
    Ok((course, bot.capabilities()?.favourite_game.unwrap_or(course.game)))
}

/// The lineup for a course's test: `bot` in seat 0, and then its opponents. If `opponents` is
/// empty, the course's own opponents play. No bot may read the files in `outsiders`.
///
/// A bot that fails at its first move still plays, so that its author sees each fault.
pub fn test_lineup(
    bot: Bot,
    opponents: &[Bot],
    outsiders: &[PathBuf],
    settings: &Settings,
) -> Result<Lineup> {
    let (course, board) = course_and_board(&bot)?;
    let game = settings.game.unwrap_or(board);
    let refusal = |name: &str| Error::input(format!("{name} does not play {game}"));
    if !bot.capabilities()?.games.contains(&game) {
        return Err(refusal(&bot.name));
    }
    let stock = course.opponents_for(settings.goal).iter().filter(|_| opponents.is_empty());
    let stock = stock.map(|name| Bot::named(name)).collect::<Result<Vec<_>>>()?;
    let bots = [&[bot], opponents, &stock].concat();
    let settings = Settings { game: Some(game), jobs: 1, ..settings.clone() };
    let unfit = Unfit::WithdrawAfterTrial(Flaw::IN_TEST);
    let lineup = Lineup::with_openings(&bots, outsiders, &settings, unfit)?;

    if let Some(name) = lineup.sitting_out.first() {
        return Err(refusal(name));
    }
    for (index, seat) in lineup.seats.iter().enumerate() {
        match &seat.withdrawn {
            Some(error) if index == 0 => return Err(error.clone()),
            Some(error) => return Err(unfit_opponent(&seat.name, error.reason())),
            None => {}
        }
    }
    Ok(lineup)
}

/// The lineup for one round of a long run: `bot`, its `previous` version and the stock bots, as
/// `round` requires. Fails if one of them cannot be loaded.
pub fn long_run_lineup(
    round: &LongRunRound,
    bot: &Bot,
    previous: Option<&Bot>,
    settings: &Settings,
) -> Result<Lineup> {
    let own = [Some(bot), previous.filter(|_| round.has_previous)].into_iter().flatten().cloned();
    let bots = own.map(Ok).chain(round.stock.iter().map(|name| Bot::named(name)));
    let settings = Settings { jobs: 1, ..settings.clone() };
    Lineup::new(&bots.collect::<Result<Vec<_>>>()?, &[], &settings, Unfit::Refuse)
}

/// Plays the whole long run of the first bot in `lineup`, on that lineup's board. After each round,
/// `on_round` gets the number of games so far, and the bot's incidents in that round.
pub fn rate(lineup: &Lineup, mut on_round: impl FnMut(u64, FirstIncidents)) -> Result<Progress> {
    let (bot, game) = (&lineup.seats[0].bot, lineup.game);
    let (course, _) = course_and_board(bot)?;
    let mut run = LongRun::default();
    while let Some(round) = run.next_round(course, game, false) {
        let lineup = long_run_lineup(&round, bot, None, &lineup.settings)?;
        let incidents = run.play(&round, &mut lineup.players(None), lineup.trial(game)?.judge)?;
        on_round(run.games(), incidents);
    }
    Ok(Progress::of(&run, course, game))
}
