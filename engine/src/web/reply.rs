//! A bot's move in a game on the page, judged as in a match.

use std::collections::BTreeSet;

use axum::Json;
use axum::extract::State;
use reversi_host::Player;
use reversi_rules::Move;
use serde::{Deserialize, Serialize};

use super::Shared;
use super::line::{Given, Line};
use super::refusal::Answer;
use super::sitting::Seat;
use crate::bot::stock::Role;
use crate::incident::Notation;
use crate::lineup::{Entrant, Loaded};
use crate::{Error, ErrorKind, IllegalRule, Result, Settings, judge};

#[derive(Deserialize)]
pub(super) struct Question {
    bot: String,
    #[serde(flatten)]
    line: Given,
}

#[derive(Serialize)]
pub(super) struct Reply {
    /// `None` if the bot forfeits.
    r#move: Option<&'static str>,
    /// Why it forfeits, or why its move counts as a pass.
    fault: Option<String>,
    /// The end of its output, after a fault.
    printed: String,
}

impl Reply {
    pub(super) fn is_forfeit(&self) -> bool {
        self.r#move.is_none()
    }
}

pub(super) async fn choose(
    State(site): Shared,
    Json(asked): Json<Question>,
) -> Answer<Json<Reply>> {
    let line = asked.line.check()?;
    let seat = Seat::new(site.roster.find(&asked.bot)?, &line.turn()?, asked.line.seed);
    Ok(Json(site.sittings.ask(seat, line, &site.settings).await?))
}

/// A seat's bot, which is loaded for its first move.
pub(super) struct Opponent {
    seat: Seat,
    settings: Settings,
    player: Option<(Loaded, Entrant)>,
    /// The game as the player knows it, with its last move.
    known: Option<Line>,
}

impl Opponent {
    pub(super) fn new(seat: Seat, settings: Settings) -> Self {
        Self { seat, settings, player: None, known: None }
    }

    /// Fails only where the bot is not at fault.
    pub(super) fn reply(&mut self, line: Line) -> Result<Reply> {
        let (chosen, fault) = match self.choose(line) {
            Ok((chosen, fault)) => (Some(self.seat.game.name_of(chosen)), fault),
            Err(error) if error.kind() == ErrorKind::Bot => (None, Some(error.to_string())),
            Err(error) => return Err(error),
        };
        let player = self.player.as_mut().filter(|_| fault.is_some());
        let printed = player.map(|(loaded, _)| loaded.player().printed()).unwrap_or_default();
        Ok(Reply { r#move: chosen, fault, printed: self.seat.listed.tidy(printed) })
    }

    /// The move that counts, and the objection to the bot's own if that was illegal.
    fn choose(&mut self, mut line: Line) -> Result<(Move, Option<String>)> {
        let (position, role) = (line.end(), self.seat.listed.bot.clone()?.role());
        if role == Role::Gtp && line.positions[0] != self.seat.game.start(0) {
            return Err(Error::input("a GTP engine plays only from the standard start"));
        }
        let answer = self.player_for(&line)?.choose(&position, &line.history())?;
        let legal = answer.chosen().filter(|&chosen| position.play(chosen).is_ok());
        let objection = || judge::objection(&position, &answer, Notation::of(role));
        let (chosen, objection) = match (legal, self.settings.illegal_rule(self.seat.game)) {
            (Some(chosen), _) => (chosen, None),
            (None, IllegalRule::Pass) => (Move::Pass, Some(objection())),
            (None, IllegalRule::Lose) => return Err(Error::bot(objection())),
        };
        line.push(chosen);
        self.known = Some(line);
        Ok((chosen, objection))
    }

    /// The player in the middle of this line. After an undo it starts a new game.
    fn player_for(&mut self, line: &Line) -> Result<&mut dyn Player> {
        let goes_on =
            self.known.as_ref().is_some_and(|known| line.positions.starts_with(&known.positions));
        let usable =
            self.player.take().and_then(|mut it| (goes_on || it.0.player().finish()).then_some(it));
        let player = usable.map_or_else(|| self.load(), Ok)?;
        let player = self.player.insert(player).0.player();
        if !goes_on {
            player.start(self.seat.side, self.seat.seed())?;
        }
        Ok(player)
    }

    /// The entrant keeps the files that the player reads.
    fn load(&self) -> Result<(Loaded, Entrant)> {
        let (bot, game) = (self.seat.listed.bot.clone()?, self.seat.game);
        let entrant = Entrant::new(&bot, &BTreeSet::new(), &self.settings)?;
        if !entrant.games().contains(&game) {
            return Err(Error::input(format!("{} does not play {game}", bot.name)));
        }
        Ok((entrant.load(game, None)?, entrant))
    }
}
