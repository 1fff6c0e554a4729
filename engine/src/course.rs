//! Prepares one bot and its opponents for a course's test.

use std::path::PathBuf;

use reversi_arena::course::{self, Course, unfit_opponent};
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
