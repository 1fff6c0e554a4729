//! A bot in a game on the page, judged as in a match.

use std::collections::BTreeSet;
use std::sync::Arc;

use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_arena::judge::{Ruling, rule_on_move};
use reversi_arena::line::Line;
use reversi_arena::player::Seed;
use reversi_rules::{Game, Move, Position, Side};
use serde::Serialize;

use super::roster::ListedBot;
use crate::entrant::{Entrant, Loaded};
use crate::settings::Settings;

/// Who plays which side of which game.
#[derive(Clone)]
pub(super) struct SessionKey {
    listed: Arc<ListedBot>,
    game: Game,
    side: Side,
    seed: u64,
}

impl SessionKey {
    pub(super) fn new(listed: Arc<ListedBot>, position: &Position, seed: u64) -> Self {
        Self { listed, game: position.game(), side: position.side(), seed }
    }

    /// The stream of the first game of a match.
    fn seed(&self) -> Seed {
        Seed::of_game(self.seed, 0).for_side(self.side)
    }
}

impl PartialEq for SessionKey {
    fn eq(&self, other: &Self) -> bool {
        // A file that was dropped again has the same name, and is another bot.
        Arc::ptr_eq(&self.listed, &other.listed)
            && (self.game, self.side, self.seed) == (other.game, other.side, other.seed)
    }
}

#[derive(Serialize)]
pub(super) struct RuledMove {
    /// `None` if the bot forfeits.
    r#move: Option<&'static str>,
    /// Why it forfeits, or why its move counts as a pass.
    fault: Option<String>,
    /// The end of its output, after a fault.
    printed: String,
}

impl RuledMove {
    pub(super) fn is_forfeit(&self) -> bool {
        self.r#move.is_none()
    }
}

/// A bot that is loaded for its first move.
pub(super) struct Opponent {
    key: SessionKey,
    settings: Settings,
    /// The player, and the entrant that keeps the files that it reads.
    loaded: Option<(Loaded, Entrant)>,
    /// The game as the player knows it, with its last move.
    known: Option<Line>,
}

impl Opponent {
    pub(super) fn new(key: SessionKey, settings: Settings) -> Self {
        Self { key, settings, loaded: None, known: None }
    }

    /// Fails only where the bot is not at fault.
    pub(super) fn reply(&mut self, mut line: Line) -> Result<RuledMove> {
        let (played, fault) = match self.rule(&line) {
            Ok(Ruling::Legal(played, _)) => (Some(played), None),
            Ok(Ruling::Pass(incident)) => {
                (Some(Move::Pass), Some(Error::forfeit(incident.failure)))
            }
            Ok(Ruling::Forfeit(incident)) => (None, Some(Error::forfeit(incident.failure))),
            Err(error) if error.kind() == ErrorKind::Bot => (None, Some(error)),
            Err(error) => return Err(error),
        };
        if let Some(played) = played {
            line.push(played);
            self.known = Some(line);
        }
        Ok(RuledMove {
            r#move: played.map(|played| self.key.game.name_of(played)),
            printed: self.key.listed.tidy(fault.as_ref().map_or("", Error::printed).into()),
            fault: fault.map(|fault| fault.reason().into()),
        })
    }

    fn rule(&mut self, line: &Line) -> Result<Ruling> {
        let language = self.key.listed.bot.clone()?.language();
        language.check_start(line.is_standard())?;
        let illegal = self.settings.illegal_rule(self.key.game);
        Ok(rule_on_move(&mut self.player_for(line)?.contestant(language), line, illegal)?)
    }

    /// The player in the middle of this line. After an undo it starts a new game.
    fn player_for(&mut self, line: &Line) -> Result<&mut Loaded> {
        let goes_on = self.known.as_ref().is_some_and(|known| line.continues(known));
        self.loaded.take_if(|(loaded, _)| !goes_on && !loaded.player().finish());
        let usable = self.loaded.take().map_or_else(|| self.load(), Ok)?;
        let (loaded, _) = self.loaded.insert(usable);
        if !goes_on {
            loaded.player().start(self.key.side, self.key.seed())?;
        }
        Ok(loaded)
    }

    fn load(&self) -> Result<(Loaded, Entrant)> {
        let (bot, game) = (self.key.listed.bot.clone()?, self.key.game);
        let entrant = Entrant::new(&bot, &BTreeSet::new(), &self.settings)?;
        if !entrant.games().contains(&game) {
            return Err(Error::input(format!("{} does not play {game}", bot.name)));
        }
        Ok((entrant.load(game, None)?, entrant))
    }
}
