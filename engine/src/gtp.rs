//! One of our bots as an engine that speaks the Go Text Protocol.

use std::io::{self, BufRead, Read, Write};

use reversi_host::Seed;
use reversi_rules::{Game, Move, Position, Side};

use crate::incident::Notation;
use crate::lineup::{Entrant, Loaded};
use crate::openings::Opening;
use crate::{ask, text};

#[rustfmt::skip]
const COMMANDS: &[&str] = &[
    "boardsize", "clear_board", "final_score", "genmove", "known_command", "komi", "list_commands",
    "list_games", "name", "play", "protocol_version", "quit", "set_game", "showboard", "time_left",
    "time_settings", "undo", "version",
];

/// A response's text, for success or for failure.
type Response = Result<String, String>;

pub(crate) struct Engine<'a> {
    name: &'a str,
    entrant: &'a Entrant,
    seed: u64,
    /// How many games have been played before this one.
    place: u64,
    board: Opening,
    /// The board before each command that moved, for `undo`.
    earlier: Vec<Opening>,
    /// The bot of each colour, once it has been asked in this game.
    players: [Option<Loaded>; 2],
}

impl<'a> Engine<'a> {
    pub(crate) fn new(name: &'a str, entrant: &'a Entrant, game: Game, seed: u64) -> Self {
        let board = Opening::at(game.start(0));
        Self { name, entrant, seed, place: 0, board, earlier: Vec::new(), players: [None, None] }
    }

    /// Answers commands until `quit` or their end.
    pub(crate) fn serve(
        &mut self,
        mut commands: impl BufRead,
        mut responses: impl Write,
    ) -> io::Result<()> {
        let mut line = Vec::new();
        while commands.by_ref().take(text::LINE_LIMIT as u64).read_until(b'\n', &mut line)? > 0 {
            let command = String::from_utf8_lossy(&std::mem::take(&mut line)).to_lowercase();
            let words: Vec<_> =
                command.split('#').next().unwrap_or_default().split_whitespace().collect();
            let (id, words) = match &words[..] {
                [] => continue,
                [id, rest @ ..] if id.parse::<u64>().is_ok() => (*id, rest),
                words => ("", words),
            };
            let (sign, text) =
                self.obey(words).map_or_else(|why| ('?', text::one_line(&why)), |text| ('=', text));
            write!(responses, "{sign}{id} {text}\n\n")?;
            responses.flush()?;
            if words == ["quit"] {
                break;
            }
        }
        Ok(())
    }

    fn obey(&mut self, words: &[&str]) -> Response {
        let position = self.board.start;
        match *words {
            ["protocol_version"] => Ok("2".into()),
            ["name"] => Ok(text::one_line(&format!("reversi {}", self.name))),
            ["version"] => Ok(env!("CARGO_PKG_VERSION").into()),
            ["known_command", command] => Ok(COMMANDS.contains(&command).to_string()),
            ["list_commands"] => Ok(COMMANDS.join("\n")),
            ["list_games"] => Ok("Othello".into()),
            ["quit"] | ["set_game", "othello"] | ["komi" | "time_left" | "time_settings", ..] => {
                Ok(String::new())
            }
            ["boardsize", size] => {
                let fits =
                    |game: &Game| game.start_count() == 1 && game.width().to_string() == size;
                Ok(self
                    .clear(self.entrant.games().into_iter().find(fits).ok_or("unacceptable size")?))
            }
            ["clear_board"] => Ok(self.clear(position.game())),
            ["play", colour, vertex] => {
                let chosen = position.game().parse_move(vertex).map_err(|_| "illegal move")?;
                self.play(side(colour)?, chosen).map(|()| String::new())
            }
            ["genmove", colour] => self.generate(side(colour)?),
            ["undo"] => {
                (self.board, self.players) =
                    (self.earlier.pop().ok_or("cannot undo")?, [None, None]);
                Ok(String::new())
            }
            ["showboard"] => Ok(format!("\n{position:#}")),
            ["final_score"] if position.is_over() => Ok(score(&position)),
            ["final_score"] => Err("cannot score".into()),
            [command, ..] if COMMANDS.contains(&command) => Err("syntax error".into()),
            _ => Err("unknown command".into()),
        }
    }

    fn clear(&mut self, game: Game) -> String {
        let place = self.place + u64::from(!self.earlier.is_empty());
        *self = Self { place, ..Self::new(self.name, self.entrant, game, self.seed) };
        String::new()
    }

    /// The board with `side` to move. Some programs send a forced pass, and some leave it out.
    fn with_turn(&self, side: Side) -> Option<Opening> {
        let mut board = self.board.clone();
        if board.start.side() != side {
            board.start = board.start.play(Move::Pass).ok()?;
            board.moves.push(Move::Pass);
        }
        Some(board)
    }

    fn play(&mut self, side: Side, chosen: Move) -> Result<(), String> {
        if chosen == Move::Pass && self.board.start.is_over() {
            return Ok(());
        }
        let mut board = self.with_turn(side).ok_or("illegal move")?;
        board.start = board.start.play(chosen).map_err(|_| "illegal move")?;
        board.moves.push(chosen);
        self.earlier.push(std::mem::replace(&mut self.board, board));
        Ok(())
    }

    fn generate(&mut self, side: Side) -> Response {
        if self.board.start.is_over() {
            return Ok("pass".into());
        }
        let board = self.with_turn(side).ok_or("it is the other colour's turn")?;
        let chosen = self.choose(&board).map_err(|error| error.reason().to_owned())?;
        self.play(side, chosen)?;
        Ok(board.start.game().name_of(chosen).into())
    }

    fn choose(&mut self, board: &Opening) -> crate::Result<Move> {
        let side = board.start.side();
        let mut player = if let Some(player) = self.players[side.index()].take() {
            player
        } else {
            let mut player = self.entrant.load(board.start.game(), None)?;
            player.player().start(side, Seed::of_game(self.seed, self.place).for_side(side))?;
            player
        };
        let chosen = ask::legal_move(
            player.player(),
            &board.start,
            &board.history(),
            Notation::of(self.entrant.role),
        )?;
        self.players[side.index()] = Some(player);
        Ok(chosen)
    }
}

fn side(colour: &str) -> Result<Side, String> {
    match colour {
        "b" | "black" => Ok(Side::Black),
        "w" | "white" => Ok(Side::White),
        _ => Err("syntax error".into()),
    }
}

fn score(position: &Position) -> String {
    let margin = position.margin().abs();
    position
        .leader()
        .map_or_else(|| "0".into(), |leader| format!("{}+{margin}", ["B", "W"][leader.index()]))
}
