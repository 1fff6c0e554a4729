//! Detects which course's calling convention a Python bot follows. `docs/conventions.md` describes
//! the files that define the conventions.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_arena::text;
use reversi_arena::time::TimeControl;
use reversi_interop::conventions;
use reversi_interop::limits::CourseLimits;
use reversi_rules::Game;
use reversi_text::tokens::{self, Syntax};
use serde::Deserialize;

use super::outline::{self, Definition, DefinitionKind, Outline};
use crate::bot::languages::capabilities::course_time;
use crate::bot::options::Assignment;
use crate::system::files::{self, SOURCE_LIMIT};

/// The settings of one convention, parsed from the constants in the convention's Python file.
#[derive(Debug)]
pub(super) struct Convention {
    pub(super) name: String,
    /// The convention's file, if the user has supplied it. `None` for a built-in convention.
    pub(super) file: Option<PathBuf>,
    /// The games that the convention supports, with the course's usual game first.
    pub(super) games: Vec<Game>,
    /// The course's own limits on a bot's time.
    pub(super) course_time: TimeControl,
    pub(super) constants: ConventionConstants,
}

/// The constants at the top of a convention's Python file.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) struct ConventionConstants {
    /// The signatures that a player may have under this convention, such as `make_move(state)`.
    defines: Vec<String>,
    widths: Vec<usize>,
    /// The paths of the course's helper modules, relative to the bot's folder.
    #[serde(default)]
    pub(super) helpers: Vec<PathBuf>,
    /// Whether the convention's bots think until the clock stops them.
    #[serde(default)]
    pub(super) clocked: bool,
    /// The seconds that the course allows for a game.
    game_time: Option<f64>,
    /// The seconds that the course allows for a move.
    move_time: Option<f64>,
}

#[derive(Debug)]
pub(super) struct RecognisedPlayer {
    pub(super) convention: Convention,
    /// The name of the class or function that plays.
    pub(super) player: String,
    /// The other classes or functions that also match the convention. Empty if the user has chosen
    /// the player.
    pub(super) others: Vec<String>,
    /// Whether the user chose the convention with the option `convention`.
    pub(super) is_named: bool,
}

/// Finds a source's convention and player: those that the options name, or else those that match
/// the source best. Returns `None` for a plain source, which defines `move(board, me)`.
pub(super) fn recognise(
    outline: &Outline,
    options: &[Assignment],
) -> Result<Option<RecognisedPlayer>> {
    let player = Assignment::last(options, "player").map(|option| option.value.as_str());
    let (convention, is_named) = match Assignment::last(options, "convention") {
        Some(option) if option.value == conventions::PLAIN => return Ok(None),
        Some(option) => (Some(Convention::named(option)?), true),
        None if outline.is_plain() && player.is_none() => return Ok(None),
        None => (best_fit(outline, player)?, false),
    };
    let Some(convention) = convention else {
        check_constructors(outline, player)?;
        let Some(player) = player else { return Ok(None) };
        let names = outline.names();
        return Err(Error::bot(format!(
            "the file has no player {player} in a known course's format; the file defines {names}"
        )));
    };
    let mut fitting = convention.players_in(outline, player).map(|(_, name)| name);
    let player = player.or_else(|| fitting.next()).ok_or_else(|| {
        let (wanted, names) = (convention.constants.defines.join(" or "), outline.names());
        Error::bot(format!(
            "the convention {} needs {wanted}, but nothing in the file matches that; the file \
             defines {names}",
            convention.name
        ))
    })?;
    let mut others: Vec<_> = fitting.filter(|it| *it != player).map(str::to_owned).collect();
    others.sort();
    others.dedup();
    Ok(Some(RecognisedPlayer { player: player.to_owned(), others, convention, is_named }))
}

/// Fails with a specific message if a class would match a convention, except that the class's
/// constructor requires more arguments than the convention passes.
fn check_constructors(outline: &Outline, player: Option<&str>) -> Result<()> {
    if player.is_none() && (outline.has_own_move() || outline.imports_all) {
        return Ok(());
    }
    let wanted = outline.definitions.iter().filter(|it| is_wanted(&it.name, player));
    for class in wanted.rev().filter(|it| it.kind == DefinitionKind::Class) {
        let lenient = Definition { arguments: 0..=*class.arguments.end(), ..class.clone() };
        for [name, source] in conventions::ALL {
            let patterns = Convention::parse(name, source)?.constants.defines;
            if let Some(pattern) = patterns.iter().find(|it| fit(it, &lenient).is_some()) {
                let call = pattern.replace('*', &class.name);
                return Err(Error::bot(format!(
                    "the convention {name} calls {call}, but the constructor needs more arguments: \
                     give the extra parameters default values"
                ))
                .with_hint(Hint::Constructor));
            }
        }
    }
    Ok(())
}

fn best_fit(outline: &Outline, player: Option<&str>) -> Result<Option<Convention>> {
    let mut fits = Vec::new();
    for [name, source] in conventions::ALL {
        let convention = Convention::parse(name, source)?;
        let last = convention.players_in(outline, player).next();
        fits.extend(last.map(|(fit, _)| (fit, convention)));
    }
    let best = fits.iter().map(|(fit, _)| *fit).max();
    fits.retain(|(fit, _)| Some(*fit) == best);
    if let [(_, first), (_, second), ..] = &fits[..] {
        let why =
            format!("the file fits both the {} and the {} convention", first.name, second.name);
        return Err(Error::bot(why).with_hint_about(Hint::Convention, &first.name));
    }
    Ok(fits.pop().map(|(_, convention)| convention))
}

/// How specific a match between a definition and a convention's pattern is, from the least specific
/// to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum PatternMatch {
    AnyClass,
    Function,
    NamedClass,
}

impl Convention {
    fn named(option: &Assignment) -> Result<Self> {
        let name = &option.value;
        if let Some(source) = conventions::named(name) {
            return Self::parse(name, source);
        }
        let file = option.path();
        if file.extension().is_none_or(|it| it != "py") {
            let names = conventions::ALL.iter().map(|[name, _]| *name).chain([conventions::PLAIN]);
            let unknown = text::unknown("convention", name, names);
            return Err(Error::input(format!("{unknown} (or give the path of a .py file)")));
        }
        let source = files::read_text(&file, SOURCE_LIMIT)?;
        Ok(Self { file: Some(file), ..Self::parse(name, &source)? })
    }

    /// Parses a convention's constants without running Python. The assignments are also valid TOML,
    /// once `True` and `False` are in lower case.
    fn parse(name: &str, source: &str) -> Result<Self> {
        let refusal = |why: &str| Error::input(format!("the convention {name}: {why}"));
        let mut table = String::new();
        for key in ["DEFINES", "WIDTHS", "HELPERS", "CLOCKED", "GAME_TIME", "MOVE_TIME"] {
            let mut lines = source.split(['\n', '\r']).skip_while(|line| {
                line.strip_prefix(key).is_none_or(|rest| !rest.trim_start().starts_with('='))
            });
            let first = lines.next().map(|it| it.replace("True", "true").replace("False", "false"));
            let rest =
                lines.take_while(|line| line.is_empty() || line.starts_with([' ', '\t', ']']));
            table.extend(first.as_deref().into_iter().chain(rest).flat_map(|line| [line, "\n"]));
        }
        let constants: ConventionConstants = toml::from_str(&table).map_err(|it| {
            let why = text::one_line(it.message());
            refusal(&format!(
                "DEFINES and WIDTHS must be plain lists in [ ], and a time must be a plain \
                 number: {why}"
            ))
        })?;
        let game =
            |width: &usize| [Game::Six, Game::Eight].into_iter().find(|it| it.width() == *width);
        let games: Option<Vec<_>> = constants.widths.iter().map(game).collect();
        let games = games.filter(|it| !it.is_empty());
        let games = games.ok_or_else(|| refusal("WIDTHS must list 6, 8 or both"))?;
        let limits = CourseLimits {
            game: constants.game_time,
            each_move: constants.move_time,
            first_move: None,
        };
        let course_time = course_time(limits).map_err(|it| refusal(it.reason()))?;
        Ok(Self { name: name.into(), file: None, games, course_time, constants })
    }

    /// The definitions that match this convention and have the `wanted` name, if a name is wanted.
    /// The last definition in the file comes first.
    fn players_in<'a>(
        &self,
        outline: &'a Outline,
        wanted: Option<&str>,
    ) -> impl Iterator<Item = (PatternMatch, &'a str)> {
        let patterns = &self.constants.defines;
        let definitions = outline.definitions.iter().rev();
        definitions.filter(move |it| is_wanted(&it.name, wanted)).filter_map(|definition| {
            let fit = patterns.iter().filter_map(|pattern| fit(pattern, definition)).max()?;
            Some((fit, definition.name.as_str()))
        })
    }
}

/// Whether `name` is the `wanted` name. If no name is wanted, any name passes except one like
/// `HumanPlayer`, which would ask a person for its moves.
fn is_wanted(name: &str, wanted: Option<&str>) -> bool {
    wanted.map_or(!name.contains("Human"), |it| it == name)
}

/// Matches a definition against a pattern. A pattern is `function(a, b)` or `Class(a).method(b,
/// [optional])`, where `*` as the class name matches any class.
fn fit(pattern: &str, definition: &Definition) -> Option<PatternMatch> {
    let is_called = |call: &str, definition: &Definition| {
        let (name, counts) = signature(call);
        (name == "*" || name == definition.name) && definition.takes(&counts)
    };
    match (pattern.split_once('.'), definition.kind) {
        (Some((class, method)), DefinitionKind::Class) => {
            let has_method = definition.methods.iter().any(|own| is_called(method, own));
            let is_any = class.starts_with('*');
            let fit = if is_any { PatternMatch::AnyClass } else { PatternMatch::NamedClass };
            (has_method && is_called(class, definition)).then_some(fit)
        }
        (None, DefinitionKind::Function | DefinitionKind::Variable) => {
            is_called(pattern, definition).then_some(PatternMatch::Function)
        }
        _ => None,
    }
}

/// Parses one call of a pattern into its name and the numbers of arguments that it may pass.
fn signature(call: &str) -> (&str, RangeInclusive<usize>) {
    let tokens = tokens::of(call, Syntax::Python);
    let (name, arguments) = outline::parse_call(&tokens);
    (name, arguments.iter().filter(|it| it[0].text != "[").count()..=arguments.len())
}
