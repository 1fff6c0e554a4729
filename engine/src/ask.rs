//! Asking one bot what it is, or what it would play.

use std::collections::BTreeSet;

use reversi_host::{Echo, Fault, History, Kind, Player, Seed};
use reversi_rules::{Game, Move, Position};
use serde::{Serialize, Serializer};

use crate::bot::stock::Role;
use crate::incident::Notation;
use crate::lineup::{Entrant, Lineup};
use crate::{Bot, Error, Result, Settings, bot, judge};

/// What a bot says about itself.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BotInfo {
    /// Its name in results.
    pub name: String,
    /// One line on how it plays.
    pub about: String,
    /// The games that it plays.
    #[serde(serialize_with = "game_names")]
    pub games: Vec<Game>,
    /// The options that it offers.
    pub options: Vec<BotOption>,
}

/// One of a bot's options.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BotOption {
    /// What users call it.
    pub name: String,
    /// The value that this bot has, set or by default.
    pub value: Option<String>,
    /// What it does, and the values that it takes.
    pub help: String,
}

fn game_names<S: Serializer>(games: &[Game], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(games.iter().map(ToString::to_string))
}

impl Bot {
    /// Builds the bot, and reads its games and options.
    ///
    /// ```
    /// let info = reversi::Bot::named("stable")?.info(&reversi::Settings::default())?;
    /// assert_eq!(info.options[0].name, "depth");
    /// # Ok::<(), reversi::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it cannot be built or loaded, or one of its options is wrong.
    pub fn info(&self, settings: &Settings) -> Result<BotInfo> {
        let entrant = Entrant::new(self, &BTreeSet::new(), settings)?;
        let values = bot::values(self, &entrant.description.options)?;
        let options = entrant.description.options.iter().zip(&values).map(|(option, value)| {
            let help = match option.kind {
                Kind::Integer(min, max) => format!("{}, from {min} to {max}", option.help),
                _ => option.help.clone(),
            };
            BotOption { name: option.name.clone(), value: value.clone(), help }
        });
        let (name, about) = (self.name.clone(), entrant.description.about.clone());
        Ok(BotInfo { name, about, games: entrant.games(), options: options.collect() })
    }

    /// The bot's move in a position, or a pass if it has no placement.
    ///
    /// ```
    /// use reversi::rules::Game;
    ///
    /// let position = "-OX--- ------ --OX-- --XO-- ------ ------ X".parse()?;
    /// let chosen = reversi::Bot::named("house")?.choose(&position, &reversi::Settings::default())?;
    /// assert_eq!(Game::Six.name_of(chosen), "a1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, or the bot cannot be loaded, fails or gives an illegal move.
    pub fn choose(&self, position: &Position, settings: &Settings) -> Result<Move> {
        self.choose_aloud(position, settings, None)
    }

    /// As [`Bot::choose`], with all that the bot prints going to `echo`.
    pub(crate) fn choose_aloud(
        &self,
        position: &Position,
        settings: &Settings,
        echo: Option<Echo>,
    ) -> Result<Move> {
        if position.is_over() {
            return Err(Error::input("the game is over in this position"));
        }
        if self.role() == Role::Gtp && *position != position.game().start(0) {
            return Err(Error::input(
                "a GTP engine plays only games reached by moves from the standard start",
            ));
        }
        let lineup =
            Lineup::alone(self, &Settings { game: Some(position.game()), ..settings.clone() })?;
        first_move(lineup.entrant(0), position, settings.seed, echo)
            .map_err(|error| error.at(&self.name))
    }
}

/// Loads a bot for a single legal move, with the stream of a match's first game.
fn first_move(
    entrant: &Entrant,
    position: &Position,
    seed: u64,
    echo: Option<Echo>,
) -> Result<Move> {
    let (mut loaded, side) = (entrant.load(position.game(), echo)?, position.side());
    let player = loaded.player();
    player.start(side, Seed::of_game(seed, 0).for_side(side)).map_err(|it| player.failure(it))?;
    legal_move(player, position, &History::new(position, &[]), Notation::of(entrant.role))
}

/// Asks a started bot for its move, unless it has to pass.
pub(crate) fn legal_move(
    player: &mut dyn Player,
    position: &Position,
    history: &History,
    notation: Notation,
) -> Result<Move> {
    if position.placements().is_empty() {
        return Ok(Move::Pass);
    }
    let legal = player.choose(position, history).and_then(|answer| {
        let legal = answer.chosen().filter(|&chosen| position.play(chosen).is_ok());
        legal.ok_or_else(|| Fault::Crash(judge::objection(position, &answer, notation)))
    });
    legal.map_err(|fault| Error::from(player.failure(fault)).in_play())
}
