//! Maps each request's method and path to its handler. `docs/routes.md` describes the routes.
//!
//! `POST running` and `POST tournaments/ID/games` exist only here. The page uses them to pass games
//! from the instance of this module that plays a tournament to the instance that stores it.

use reversi_api::answers::{EmptyAnswer, TextAnswer};
use reversi_api::boards::PageRules;
use reversi_api::bots::{self, BotList, StarterRequest, UploadAnswer};
use reversi_api::diff::DiffRequest;
use reversi_api::files::{self, PgnRequest};
use reversi_api::opponent::{BotRole, MoveAnswer, MoveRequest, Opponent};
use reversi_api::tournaments::RecentTournaments;
use reversi_api::{analysis, boards, games, line, study};
use reversi_arena::error::{Error, Result};
use reversi_arena::schedule::Header;
use reversi_arena::text;
use reversi_arena::time::TimeControl;
use reversi_rules::Game;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::lineup::{self, BrowserLoader, NEVER};
use crate::page::{self, Message};
use crate::records::InMemoryTournament;
use crate::roster::{self, BrowserBot};
use crate::script::Script;
use crate::{exam, languages, rubric, tournament};

#[derive(Deserialize)]
pub struct RouteRequest {
    method: String,
    path: Vec<String>,
    /// The values of the query string, as a JSON object.
    query: String,
    /// The board that the site shows first.
    #[serde(with = "text::as_text")]
    game: Game,
    /// The rules that the site starts with, and by which it tests a script.
    #[serde(flatten)]
    rules: PageRules,
}

/// Identifies a loaded bot by its name, the hash of its code, and its role in a game.
type OpponentKey = (String, Option<String>, BotRole);

/// The data that an instance of this module keeps between requests.
#[derive(Default)]
pub struct InstanceState {
    tournaments: RecentTournaments<InMemoryTournament>,
    /// The bots that stay loaded while they wait for their next move.
    opponents: Vec<(OpponentKey, Opponent)>,
}

impl InstanceState {
    pub fn answer(&mut self, request: &RouteRequest) -> Result<String> {
        let path: Vec<_> = request.path.iter().map(String::as_str).collect();
        match (request.method.as_str(), &path[..]) {
            ("GET", ["boards"]) => to_json(&boards::list(request.game, request.rules)),
            ("GET", ["bots"]) => to_json(&BotList { bots: roster::listings() }),
            ("POST", ["line"]) => to_json(&line::describe(&body()?)?),
            ("POST", ["move"]) => to_json(&self.choose(&body()?)?),
            ("POST", ["values"]) => to_json(&analysis::values(&body()?)?),
            _ if cfg!(feature = "play-only") => Err(no_route()),
            ("PUT", ["bots", name]) => to_json(&try_script(name, request.rules)?),
            ("POST", ["parse"]) => to_json(&line::parse(&body()?)?),
            ("POST", ["study"]) => to_json(&study::step(&body()?, &NEVER)?),
            ("POST", ["games"]) => to_json(&files::open(
                page::send(&Message::Body),
                from_json(request.query.as_bytes())?,
                &NEVER,
            )?),
            ("POST", ["pgn"]) => to_json(&body::<PgnRequest>()?.write()?),
            ("POST", ["starter"]) => to_json(&starter(&body()?)?),
            ("POST", ["test"]) => to_json(&exam::test(&body()?, request.rules)?),
            ("POST", ["check"]) => to_json(&exam::check(&body()?, request.rules)?),
            ("POST", ["ask"]) => to_json(&exam::ask(&body()?, request.rules)?),
            ("POST", ["long-run"]) => to_json(&exam::long_run(&body()?, request.rules)?),
            ("POST", ["goals"]) => to_json(&exam::goals(&body()?)?),
            ("POST", ["review"]) => to_json(&exam::review(&body()?)?),
            ("POST", ["diff"]) => to_json(&body::<DiffRequest>()?.compare()?),
            ("POST", ["tournaments"]) => to_json(&tournament::play(&body()?)?),
            ("POST", [kind @ ("records" | "running")]) => {
                let stored = match *kind {
                    "running" => InMemoryTournament::running(body()?)?,
                    _ => InMemoryTournament::new(page::send(&Message::Body))?,
                };
                to_json(&self.tournaments.add(stored))
            }
            (method, ["tournaments", id, rest @ ..]) => {
                let stored = self.tournaments.find(id.parse().map_err(Error::input)?)?;
                tournament_route(stored, method, rest, request.query.as_bytes())
            }
            _ => Err(no_route()),
        }
    }

    fn choose(&mut self, request: &MoveRequest) -> Result<MoveAnswer> {
        let (line, role) = request.validate()?;
        let entrant = BrowserBot::named(&request.bot, role.goal)?;
        bots::check_plays(&request.bot, &entrant.games(), role.game)?;
        let key = (request.bot.clone(), entrant.sha256(), role);
        let waiting = self.opponents.extract_if(.., |(other, _)| *other == key).next();
        let mut opponent = waiting.map_or_else(|| Opponent::new(role), |(_, opponent)| opponent);
        // Unloads every bot except the other player of this game, which frees their sandboxes.
        self.opponents.retain(|((_, _, other), _)| other.is_opposite(role));

        let answer = opponent.reply(Ok(entrant.playable()), line)?;
        if !answer.is_forfeit() {
            self.opponents.push((key, opponent));
        }
        Ok(answer)
    }
}

/// Answers a request whose path is `tournaments/ID/` followed by `path`.
fn tournament_route(
    stored: &mut InMemoryTournament,
    method: &str,
    path: &[&str],
    query: &[u8],
) -> Result<String> {
    #[derive(Deserialize)]
    struct StopRequest {
        failure: Option<String>,
    }

    match (method, path) {
        ("GET", []) => return to_json(&stored.report(from_json(query)?)),
        ("GET", ["games"]) => {
            return to_json(&games::list(Some(stored.games()?), from_json(query)?, &NEVER)?);
        }
        ("GET", ["record"]) => return Ok(stored.text()),
        ("POST", ["games"]) => stored.add(body()?)?,
        ("POST", ["stop"]) => stored.end(body::<StopRequest>()?.failure),
        _ => return Err(no_route()),
    }
    to_json(&EmptyAnswer {})
}

/// Tests that the script in the request's body loads. If it does, the page adds it to the bots.
fn try_script(name: &str, rules: PageRules) -> Result<UploadAnswer> {
    let script = Script::of_visitor(name, &page::send(&Message::Body), rules.goal)?;
    bots::check_room(name, roster::listings().iter())?;
    let trial = lineup::trial(script.language.course.game, rules, Header::SEED);
    let text = script.text.to_string();
    let mut players = BrowserLoader::try_out(
        &[name],
        vec![BrowserBot::Script(script)],
        trial,
        TimeControl::UNSET,
        &[],
    )?;
    Ok(UploadAnswer::new(name, players.loader.withdrawals[0].take(), text))
}

fn starter(request: &StarterRequest) -> Result<TextAnswer> {
    let own = rubric::of_site().map_or(&[][..], |rubric| &rubric.starters);
    Ok(request.starter(languages::of_name(&request.name)?.course, own))
}

fn no_route() -> Error {
    Error::input("there is no such route")
}

fn body<T: DeserializeOwned>() -> Result<T> {
    from_json(&page::send(&Message::Body))
}

fn from_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    serde_json::from_slice(bytes).map_err(Error::input)
}

fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(Error::system)
}
