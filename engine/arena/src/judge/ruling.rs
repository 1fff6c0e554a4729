//! Asks a bot for one move, and rules whether the move is legal, is replaced by the judge, or
//! forfeits the game.

use std::time::Duration;

use reversi_rules::{Game, Move, Position, Side};

use super::illegal_rule::IllegalRule;
use super::incident::Incident;
use super::notation::Notation;
use super::recovery::Recovery;
use crate::line::Line;
use crate::player::{Answer, End, Failure, Fault, Place, Player, Seed};
use crate::time::GameClock;

/// A bot that can be loaded, whether it runs in this process, in a worker or in a browser.
pub trait Playable {
    /// Loads the bot. The returned player can play one game after another, until it fails.
    fn player(&self, game: Game) -> Result<Box<dyn Player>, Fault>;

    /// How the bot's author writes a move.
    fn notation(&self) -> Notation;

    /// The bot's clock at the start of a game.
    fn clock(&self) -> GameClock {
        GameClock::default()
    }

    /// Whether the bot is expected to read the clock, so that its games need not be repeatable.
    fn may_read_clock(&self) -> bool {
        self.clock().control().is_timed()
    }

    /// Whether the bot can start in the middle of a game, after moves that it did not make.
    fn takes_over(&self) -> bool {
        true
    }
}

/// One of the two players of a game, with its clock and the notation for its error messages.
pub struct Contestant<'a> {
    /// The loaded bot that is asked for moves.
    pub player: &'a mut dyn Player,
    /// The notation in which an illegal move is reported to the bot's author.
    pub notation: Notation,
    /// The time that the bot has left.
    pub clock: GameClock,
    /// What the bot's failures so far mean for its next turn.
    pub recovery: Recovery,
}

impl<'a> Contestant<'a> {
    /// A loaded `player` of `bot`, at the start of a game.
    pub fn new(player: &'a mut dyn Player, bot: &dyn Playable) -> Self {
        let recovery = Recovery::new(bot.takes_over());
        Self { player, notation: bot.notation(), clock: bot.clock(), recovery }
    }

    /// Starts the game that has this `seed`, in which the bot plays `side`.
    pub fn start(&mut self, side: Side, seed: Seed) -> Result<(), Fault> {
        self.recovery.seed = seed;
        self.player.start(side, seed.for_side(side))
    }

    /// Asks the bot for its move in the last position of `line`, and charges its clock. The move is
    /// not checked.
    #[inline]
    pub fn ask(&mut self, line: &Line) -> Result<Answer, Fault> {
        let answer = self.player.choose(line, self.clock.allowance())?;
        if let Some(time) = answer.time {
            self.charge(time)?;
        }
        Ok(answer)
    }

    /// Charges the bot's clock for a turn. Fails if the turn took too long.
    #[inline]
    fn charge(&mut self, time: Duration) -> Result<(), Fault> {
        if self.clock.is_too_late(time) {
            let printed = self.player.printed();
            return Err(Failure { printed, ..self.clock.allowance().timeout() }.into());
        }
        self.clock.charge(time);
        Ok(())
    }
}

/// The judge's decision on one turn.
#[derive(Debug)]
pub enum Ruling {
    /// The move is legal. The text is the bot's own remark on the move, if the bot made one.
    Legal(Move, Option<Box<str>>),
    /// The bot has failed, and the judge plays this pass or random move for it.
    Excused(Move, Box<Incident>),
    /// The side has lost the game.
    Forfeit(Box<Incident>),
}

/// Asks a player for its move in the last position of `line`, and rules on the answer. A player
/// that cannot place a disc passes without being asked. The player's game must have been started.
///
/// A bot's own failure gives a ruling, so an error means a cancellation or a system failure.
#[inline(always)]
#[expect(clippy::inline_always, reason = "as a call, it adds a tenth to a game of quick bots")]
pub fn rule_on_move(
    contestant: &mut Contestant,
    line: &Line,
    rule: IllegalRule,
) -> Result<Ruling, Fault> {
    let (position, placements) = (line.end(), line.end().placements());
    if placements.is_empty() {
        return Ok(Ruling::Legal(Move::Pass, None));
    }
    if rule == IllegalRule::Random && contestant.recovery.has_failed() {
        if let Some(why) = contestant.recovery.why_out() {
            return rule_on_fault(contestant, line, Fault::crash(why), rule);
        }
        if let Err(fault) = contestant.recovery.revive(contestant.player, position.side()) {
            return rule_on_fault(contestant, line, fault, rule);
        }
    }
    let answer = match contestant.ask(line) {
        Ok(answer) => answer,
        Err(fault) => return rule_on_fault(contestant, line, fault, rule),
    };
    let chosen = match answer.chosen() {
        Some(Move::Place(cell)) if placements.contains(cell) => cell.into(),
        Some(Move::Pass) if position.game().allows_free_pass() => Move::Pass,
        _ => return Ok(rule_on_illegal(contestant, line, &answer, rule)),
    };
    contestant.recovery.note(None);
    Ok(Ruling::Legal(chosen, answer.text))
}

/// Rules on a turn on which the bot gave no answer.
#[cold]
fn rule_on_fault(
    contestant: &mut Contestant,
    line: &Line,
    fault: Fault,
    rule: IllegalRule,
) -> Result<Ruling, Fault> {
    let blame = |fault| Incident::blame(line.end().side(), *line.end(), fault);
    let incident = blame(fault)?;
    if rule != IllegalRule::Random || incident.failure.end != End::Crash {
        return Ok(Ruling::Forfeit(incident.into()));
    }
    // A turn that ends in an error is charged too, or else a bot could think for nothing.
    if contestant.clock.allowance().is_measured
        && let Err(timeout) = contestant.charge(incident.failure.time.unwrap_or_default())
    {
        return Ok(Ruling::Forfeit(blame(timeout)?.into()));
    }
    Ok(excuse(contestant, line, incident, rule))
}

#[cold]
fn rule_on_illegal(
    contestant: &mut Contestant,
    line: &Line,
    answer: &Answer,
    rule: IllegalRule,
) -> Ruling {
    let position = *line.end();
    let text = answer.text.as_deref().unwrap_or("it returned no move");
    let reason = match answer.chosen() {
        Some(chosen) => why_illegal(&position, chosen, contestant.notation),
        None => text.to_owned(),
    };
    let failure = Failure {
        place: Place::at_start_of(text),
        printed: contestant.player.printed(),
        is_survived: true,
        ..Failure::new(End::Illegal, reason, None)
    };
    let incident = Incident { side: position.side(), position, failure, substitute: None };
    match rule {
        IllegalRule::Lose => Ruling::Forfeit(incident.into()),
        IllegalRule::Pass | IllegalRule::Random => excuse(contestant, line, incident, rule),
    }
}

/// Lets the game go on after a failure, with the move that the `rule` gives.
fn excuse(
    contestant: &mut Contestant,
    line: &Line,
    mut incident: Incident,
    rule: IllegalRule,
) -> Ruling {
    let played = rule.substitute(line, contestant.recovery.seed);
    contestant.recovery.note(Some(&incident.failure));
    incident.excuse(played);
    Ruling::Excused(played, incident.into())
}

/// Explains why a move is illegal. Records store this text as the reason for a forfeit.
fn why_illegal(position: &Position, chosen: Move, notation: Notation) -> String {
    let game = position.game();
    match chosen {
        Move::Pass => "it passed, although it could place a disc".into(),
        Move::Place(cell) if !game.cells().contains(cell) => {
            format!("it returned cell number {}, which is not on the board", cell.index())
        }
        Move::Place(cell) => {
            // Records store these words, and a resumed record must get the same text again.
            let why = if position.empty().contains(cell) { "turns nothing" } else { "is taken" };
            let (name, at) = (game.name_of(cell), game.row_and_column(cell));
            match notation {
                Notation::Names => format!("it played {name}, which {why}"),
                Notation::RowAndColumn => format!("it returned {at:?}, which is {name} and {why}"),
            }
        }
    }
}
