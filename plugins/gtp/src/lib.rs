//! Plays an Othello engine that speaks the Go Text Protocol. Each game gets a new process.

mod engine;
mod words;

use reversi_strategy::adapter::{Adapter, Reply};
use reversi_strategy::{Game, Move, OptionSpec, Result, Rng, Setup, Side, Turn, export};

use engine::Engine;

struct Gtp {
    game: Game,
    command: Vec<String>,
    folder: String,
    wants_passes: bool,
}

struct Bot {
    engine: Engine,
    /// The moves on the engine's board.
    known: Vec<(Side, Move)>,
    wants_passes: bool,
}

impl Adapter for Gtp {
    type Bot = Bot;

    const ABOUT: &str = "Any Othello engine that speaks GTP.";
    const GAMES: &[Game] = &[Game::Six, Game::Eight];
    const OPTIONS: &[OptionSpec] = &[
        OptionSpec::text("command", "the engine and its arguments, run without a shell"),
        OptionSpec::text("folder", "where to run it").or("."),
        OptionSpec::flag("passes", "whether it is sent forced passes").or("false"),
    ];

    fn open(setup: Setup) -> Result<Self> {
        let command = words::split(&setup.option::<String>("command")?)
            .ok_or("its command has an open quote")?;
        let (folder, wants_passes) = (setup.option("folder")?, setup.option("passes")?);
        Ok(Self { game: setup.game(), command, folder, wants_passes })
    }

    fn start(&mut self, _: Side, _: &mut Rng) -> Result<Bot> {
        let mut engine = Engine::start(&self.command, &self.folder)?;
        engine.ask(&format!("boardsize {}", self.game.width()))?;
        engine.ask("clear_board")?;
        Ok(Bot { engine, known: Vec::new(), wants_passes: self.wants_passes })
    }

    fn reply(
        Bot { engine, known, wants_passes }: &mut Bot,
        turn: &Turn,
        _: &mut Rng,
    ) -> Result<Reply> {
        let (game, side, moves) =
            (turn.position().game(), turn.position().side(), moves_to_send(turn, *wants_passes)?);
        if !moves.starts_with(known) {
            engine.ask("clear_board")?;
            known.clear();
        }
        for &(side, played) in &moves[known.len()..] {
            engine.ask(&format!("play {} {}", colour(side), game.name_of(played)))?;
        }
        *known = moves;

        let answer = engine.ask(&format!("genmove {}", colour(side)))?;
        Ok(match game.parse_move(&answer) {
            Ok(chosen) => {
                known.push((side, chosen));
                Reply::Move(chosen)
            }
            Err(_) if answer.eq_ignore_ascii_case("resign") => Reply::Resign,
            Err(_) => Reply::NoMove(format!("it answered {answer:?}, which is no move")),
        })
    }
}

/// The game so far. Some engines need its forced passes, and some reject them.
fn moves_to_send(turn: &Turn, with_passes: bool) -> Result<Vec<(Side, Move)>> {
    let (mut position, mut moves) = (turn.start(), Vec::new());
    if position != position.game().start(0) {
        return Err("a GTP engine plays only games reached by moves from the standard start".into());
    }
    for played in turn.moves() {
        if with_passes || !position.placements().is_empty() {
            moves.push((position.side(), played));
        }
        position = position.play_unchecked(played);
    }
    Ok(moves)
}

fn colour(side: Side) -> &'static str {
    ["black", "white"][side.index()]
}

export!(adapter Gtp);
