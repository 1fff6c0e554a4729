//! The routes. `docs/routes.md` describes them, but for those that only pass between instances.

use reversi_api::bots::{self, NewScript};
use reversi_api::exam::{self, Candidate, LostGame, Tested};
use reversi_api::files::{self, GivenGame};
use reversi_api::opponent::{Opponent, Part, Question, RuledMove};
use reversi_api::tournaments::Latest;
use reversi_api::{analysis, boards, games, line, paste, study};
use reversi_arena::error::{Error, Result};
use reversi_arena::judge::Playable;
use reversi_arena::player::Seed;
use reversi_arena::schedule::Header;
use reversi_arena::text;
use reversi_arena::trial::{Flaw, Summary, Trial};
use reversi_rules::{Game, Side};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::lineup::{self, BrowserLoader, NEVER};
use crate::page::{self, Message};
use crate::records::Kept;
use crate::roster::{self, Entrant};
use crate::script::Script;
use crate::{languages, tournament};

#[derive(Deserialize)]
pub struct Request {
    method: String,
    path: Vec<String>,
    /// As JSON.
    query: String,
    /// The board that the site opens on.
    #[serde(with = "text::as_text")]
    game: Game,
}

/// A bot's name and hash, and its part in a game.
type SessionKey = (String, Option<String>, Part);

/// What an instance keeps from one request to the next.
#[derive(Default)]
pub struct State {
    tournaments: Latest<Kept>,
    /// The bots that wait for their next move.
    sessions: Vec<(SessionKey, Opponent)>,
}

impl State {
    pub fn answer(&mut self, request: &Request) -> Result<String> {
        let path: Vec<_> = request.path.iter().map(String::as_str).collect();
        match (request.method.as_str(), &path[..]) {
            ("GET", ["boards"]) => to_json(&boards::list(request.game)),
            ("GET", ["bots"]) => to_json(&json!({ "bots": roster::listings() })),
            ("POST", ["line"]) => to_json(&line::trace(&body()?)?),
            ("POST", ["move"]) => to_json(&self.choose(&body()?)?),
            ("POST", ["values"]) => to_json(&analysis::values(&body()?)?),
            _ if cfg!(feature = "play-only") => Err(no_route()),
            ("PUT", ["bots", name]) => to_json(&try_script(name)?),
            ("POST", ["parse"]) => to_json(&paste::parse(&body()?)?),
            ("POST", ["graph"]) => to_json(&analysis::graph(&body()?, &NEVER)?),
            ("POST", ["study"]) => to_json(&study::think(&body()?, &NEVER)?),
            ("POST", ["games"]) => to_json(&files::open(
                page::send(&Message::Body),
                from_json(request.query.as_bytes())?,
                &NEVER,
            )?),
            ("POST", ["pgn"]) => to_json(&body::<GivenGame>()?.write()?),
            ("POST", ["starter"]) => to_json(&starter(&body()?)?),
            ("POST", ["test"]) => to_json(&test(&body()?)?),
            ("POST", ["check"]) => to_json(&check(&body()?)?),
            ("POST", ["review"]) => to_json(&review(&body()?)?),
            ("POST", ["tournaments"]) => to_json(&tournament::play(&body()?)?),
            ("POST", [kind @ ("records" | "running")]) => {
                let kept = match *kind {
                    "running" => Kept::running(body()?)?,
                    _ => Kept::new(page::send(&Message::Body))?,
                };
                to_json(&json!({ "id": self.tournaments.add(kept) }))
            }
            (method, ["tournaments", id, rest @ ..]) => {
                let kept = self.tournaments.find(id.parse().map_err(Error::input)?)?;
                answer_about(kept, method, rest, request.query.as_bytes())
            }
            _ => Err(no_route()),
        }
    }

    fn choose(&mut self, question: &Question) -> Result<RuledMove> {
        let ((line, part), entrant) = (question.check()?, Entrant::named(&question.bot)?);
        bots::check_plays(&question.bot, &entrant.games(), part.game)?;
        let key = (question.bot.clone(), entrant.sha256(), part);
        let waiting = self.sessions.extract_if(.., |(other, _)| *other == key).next();
        let mut opponent = waiting.map_or_else(|| Opponent::new(part), |(_, opponent)| opponent);
        // Only the other side of this game goes on waiting, so the rest give their sandboxes back.
        self.sessions.retain(|((_, _, other), _)| other.is_opposite(part));

        let ruled = opponent.reply(Ok(entrant.playable()), line)?;
        if !ruled.is_forfeit() {
            self.sessions.push((key, opponent));
        }
        Ok(ruled)
    }
}

fn answer_about(kept: &mut Kept, method: &str, path: &[&str], query: &[u8]) -> Result<String> {
    #[derive(Deserialize)]
    struct Ending {
        failure: Option<String>,
    }

    match (method, path) {
        ("GET", []) => return to_json(&kept.report(from_json(query)?)),
        ("GET", ["games"]) => {
            return to_json(&games::list(Some(kept.games()?), from_json(query)?, &NEVER)?);
        }
        ("GET", ["record"]) => return Ok(kept.text()),
        ("POST", ["games"]) => kept.add(body()?)?,
        ("POST", ["stop"]) => kept.end(body::<Ending>()?.failure),
        _ => return Err(no_route()),
    }
    to_json(&json!({}))
}

/// Loads the script in the body. If that works, the page puts it on the list.
fn try_script(name: &str) -> Result<Value> {
    let script = Script::new(name, &page::send(&Message::Body))?;
    bots::check_room(name, roster::listings().iter())?;
    let loaded = script.player(script.language.course.game);
    let started = loaded.and_then(|mut player| player.start(Side::Black, Seed::default()));
    let fault = started.err().map(Error::from);
    Ok(bots::added(fault.as_ref(), &script.text))
}

fn starter(wanted: &NewScript) -> Result<Value> {
    Ok(wanted.starter(languages::of_name(&wanted.name)?.course))
}

/// The script that a request names, and the trial games of its course.
fn script_and_trial(candidate: &Candidate) -> Result<(Script, Trial<'static>)> {
    let Entrant::Script(script) = Entrant::named(&candidate.bot)? else {
        return Err(candidate.has_no_course());
    };
    let mut trial = lineup::trial(script.language.course.game, Header::SEED);
    trial.judge.clock = Some(page::now);
    Ok((script, trial))
}

fn test(candidate: &Candidate) -> Result<Tested> {
    let (script, trial) = script_and_trial(candidate)?;
    let course = script.language.course;
    let names = [&[candidate.bot.as_str()], course.opponents].concat();
    let mut players = BrowserLoader::players(&names, trial, Flaw::IN_TEST)?;
    match players.loader.withdrawals[0].take() {
        Some(error) => Tested::failed(trial.game, error),
        None => Tested::play(&mut players, course, trial),
    }
}

fn check(candidate: &Candidate) -> Result<Summary> {
    let (script, trial) = script_and_trial(candidate)?;
    exam::check(&candidate.bot, &script, script.language.course, trial)
}

fn review(lost: &LostGame) -> Result<Value> {
    lost.review(Entrant::named(&lost.bot)?.playable().notation())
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
