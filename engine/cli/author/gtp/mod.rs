//! Answers Go Text Protocol (GTP) commands with a bot's moves, so that other Reversi programs can
//! use the bot as an engine. The GTP standard fixes error texts such as "illegal move".

mod time;

use std::time::Instant;

use reversi::ask;
use reversi::entrant::{Entrant, LoadedPlayer};
use reversi_arena::judge::{Contestant, Playable};
use reversi_arena::line::Line;
use reversi_arena::player::Seed;
use reversi_arena::text;
use reversi_arena::time::GameClock;
use reversi_rules::{Game, Move, Position, Side};
use time::TimeSettings;

#[rustfmt::skip]
const COMMANDS: &[&str] = &[
    "boardsize", "clear_board", "final_score", "genmove", "known_command", "komi", "list_commands",
    "list_games", "name", "play", "protocol_version", "quit", "set_game", "showboard", "time_left",
    "time_settings", "undo", "version",
];

/// The text of a GTP response: `Ok` for a success (`=`), and `Err` for a failure (`?`).
type GtpResponse = Result<String, String>;

/// The state of a GTP connection: the bot, and the game that the other program has set up.
pub(crate) struct GtpSession<'a> {
    name: &'a str,
    entrant: &'a Entrant,
    seed: u64,
    /// The number of games that this session played before the current game. The number selects the
    /// bot's random stream.
    place: u64,
    board: Line,
    /// The board before each `play` or `genmove` command, for `undo` to restore.
    history: Vec<Line>,
    /// A running instance of the bot for each colour. An instance is loaded when its colour is
    /// first asked for a move in a game.
    players: [Option<LoadedPlayer>; 2],
    /// The time for a game, if the other program has set one. It applies to later games too.
    time_settings: Option<TimeSettings>,
    /// The time that each colour has left, if the other program has set a time.
    time_left: [Option<TimeSettings>; 2],
    /// Each colour's clock under this command's own flags, which apply if `time_left` is not set.
    clocks: [GameClock; 2],
}

impl<'a> GtpSession<'a> {
    pub(crate) fn new(name: &'a str, entrant: &'a Entrant, game: Game, seed: u64) -> Self {
        let board = Line::at(game.start(0));
        Self {
            name,
            entrant,
            seed,
            place: 0,
            board,
            history: Vec::new(),
            players: [None, None],
            time_settings: None,
            time_left: [None; 2],
            clocks: [entrant.clock(); 2],
        }
    }

    /// Runs the command on a line. Returns the response, and whether the command was `quit`.
    /// Returns `None` for a blank line or a comment.
    pub(crate) fn respond(&mut self, line: &str) -> Option<(String, bool)> {
        let command = line.split('#').next().unwrap_or_default().to_lowercase();
        let words: Vec<_> = command.split_whitespace().collect();
        let (id, words) = match &words[..] {
            [] => return None,
            [id, rest @ ..] if id.parse::<u64>().is_ok() => (*id, rest),
            words => ("", words),
        };
        let response = match self.execute(words) {
            Ok(text) => format!("={id} {text}\n\n"),
            Err(why) => format!("?{id} {}\n\n", text::one_line(&why)),
        };
        Some((response, words == ["quit"]))
    }

    fn execute(&mut self, words: &[&str]) -> GtpResponse {
        let position = *self.board.end();
        match *words {
            ["protocol_version"] => Ok("2".into()),
            ["name"] => Ok(text::one_line(&format!("reversi {}", self.name))),
            ["version"] => Ok(env!("CARGO_PKG_VERSION").into()),
            ["known_command", command] => Ok(COMMANDS.contains(&command).to_string()),
            ["list_commands"] => Ok(COMMANDS.join("\n")),
            ["list_games"] => Ok("Othello".into()),
            ["quit"] | ["set_game", "othello"] | ["komi", ..] => Ok(String::new()),
            ["time_settings", main_time, period, moves] => {
                self.set_time(TimeSettings::parse(main_time, period, moves).ok_or("syntax error")?);
                Ok(String::new())
            }
            ["time_left", colour, time, moves] => {
                let rest = self.time_settings.unwrap_or_default().with_time_left(time, moves);
                self.time_left[side(colour)?] = Some(rest.ok_or("syntax error")?);
                Ok(String::new())
            }
            ["boardsize", size] => {
                let fits =
                    |game: &Game| game.start_count() == 1 && game.width().to_string() == size;
                let game = self.entrant.games().into_iter().find(fits);
                Ok(self.clear(game.ok_or("unacceptable size")?))
            }
            ["clear_board"] => Ok(self.clear(position.game())),
            ["play", colour, vertex] => {
                let chosen = position.game().parse_move(vertex).map_err(|_| "illegal move")?;
                self.play(side(colour)?, chosen).map(|()| String::new())
            }
            ["genmove", colour] => self.generate(side(colour)?),
            ["undo"] => {
                self.board = self.history.pop().ok_or("cannot undo")?;
                self.players = [None, None];
                Ok(String::new())
            }
            ["showboard"] => Ok(format!("\n{position:#}")),
            ["final_score"] if position.is_over() => Ok(score(&position)),
            ["final_score"] => Err("cannot score".into()),
            [command, ..] if COMMANDS.contains(&command) => Err("syntax error".into()),
            _ => Err("unknown command".into()),
        }
    }

    /// Starts a new game on the board `game`, and returns the empty text of the response.
    fn clear(&mut self, game: Game) -> String {
        let place = self.place + u64::from(!self.history.is_empty());
        let time_settings = self.time_settings;
        *self = Self { place, ..Self::new(self.name, self.entrant, game, self.seed) };
        self.set_time(time_settings);
        String::new()
    }

    fn set_time(&mut self, settings: Option<TimeSettings>) {
        (self.time_settings, self.time_left) = (settings, [settings; 2]);
    }

    /// The current board with `side` to move, after a pass by the other side if necessary. Some
    /// programs send a forced pass and others leave it out. Returns `None` if the pass is illegal.
    fn with_turn(&self, side: Side) -> Option<Line> {
        let mut board = self.board.clone();
        if board.end().side() != side {
            board.play(Move::Pass).ok()?;
        }
        Some(board)
    }

    fn play(&mut self, side: Side, chosen: Move) -> Result<(), String> {
        if chosen == Move::Pass && self.board.end().is_over() {
            return Ok(());
        }
        let mut board = self.with_turn(side).ok_or("illegal move")?;
        board.play(chosen).map_err(|_| "illegal move")?;
        self.history.push(std::mem::replace(&mut self.board, board));
        Ok(())
    }

    fn generate(&mut self, side: Side) -> GtpResponse {
        if self.board.end().is_over() {
            return Ok("pass".into());
        }
        let board = self.with_turn(side).ok_or("it is the other colour's turn")?;
        let chosen = self.choose(&board).map_err(|error| error.reason().to_owned())?;
        self.play(side, chosen)?;
        Ok(board.game().name_of(chosen).into())
    }

    fn choose(&mut self, board: &Line) -> reversi_arena::error::Result<Move> {
        let (side, began) = (board.end().side(), Instant::now());
        let mut player = if let Some(player) = self.players[side].take() {
            player
        } else {
            let mut player = self.entrant.load(board.game(), None)?;
            player.as_mut().start(side, Seed::of_game(self.seed, self.place).for_side(side))?;
            player
        };
        let (time_left, grace) = (self.time_left[side], self.entrant.time_control.longest_move());
        let clock = time_left.map_or(self.clocks[side], |it| it.clock(began.elapsed(), grace));
        let mut contestant = Contestant { clock, ..Contestant::new(player.as_mut(), self.entrant) };
        let chosen = ask::legal_move(&mut contestant, board)?;
        match time_left {
            Some(before) => self.time_left[side] = Some(before.after_move(began.elapsed())),
            None => self.clocks[side] = contestant.clock,
        }
        self.players[side] = Some(player);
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

/// A finished game's result in GTP's form: `B+4`, `W+10`, or `0` for a draw.
fn score(position: &Position) -> String {
    let margin = position.margin().abs();
    position.leader().map_or("0".into(), |leader| format!("{}+{margin}", ["B", "W"][leader]))
}
