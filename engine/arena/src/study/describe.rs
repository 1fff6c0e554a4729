//! The text of a review, which explains why a bot lost its games.

use reversi_rules::{Game, Position};
use reversi_search::Valuation;

use super::habits::{Habits, gives_up};
use super::mistake::{Mistake, STAGES};
use super::review::Loss;
use crate::hint::Advice;
use crate::judge::{Notation, colour, pasteable_position};
use crate::results::{Match, Outcomes};
use crate::text::{self, Table};

/// The review's first line: the two bots, and the first bot's wins, draws and losses.
pub fn heading(game: Game, summary: &Match) -> String {
    let [own, opponent] = &summary.bots;
    format!("{own} against {opponent} on {game}: {}\n", in_words(summary.outcomes()))
}

/// Writes a bot's results as in "3 won, 0 drawn, 2 lost".
pub(super) fn in_words(outcomes: Outcomes) -> String {
    format!("{} won, {} drawn, {} lost", outcomes.wins, outcomes.draws, outcomes.losses)
}

/// Describes one lost game: its number, its score, and the bot's worst mistake.
pub fn loss(game: Game, notation: Notation, loss: &Loss, advice: Advice) -> String {
    let (colour, [own, other]) = (colour(game, loss.side), loss.discs);
    let illegal = match loss.illegal {
        0 => String::new(),
        count => format!(" with {}", text::count(count.into(), "illegal move")),
    };
    let title = format!("game {}, as {colour}, lost {own}-{other}{illegal}", loss.fixture.number);
    format!("{title}: {}", mistake(loss.mistake.as_ref(), notation, advice))
}

/// Describes a lost game's worst mistake, with a diagram that marks that move and a better one.
pub fn mistake(mistake: Option<&Mistake>, notation: Notation, advice: Advice) -> String {
    let Some(mistake @ Mistake { position, played, better, .. }) = mistake else {
        return "no single move of the bot was a big mistake".into();
    };
    let [after_played, after_better] = outlooks(mistake, notation);
    let marks: Vec<_> = [(played, '?'), (better, '!')]
        .into_iter()
        .filter_map(|(it, mark)| Some((it.chosen.cell()?, mark)))
        .collect();
    format!(
        "{}\n{}\n  ? played {after_played}\n  ! better {after_better}\n{}",
        headline(mistake),
        text::indent(&position.diagram(&marks).to_string()),
        pasteable_position(position, advice),
    )
}

/// Names the mistake, as in "the losing mistake was move 22 (proven)". If the game was already
/// lost before the move, the move is called the worst mistake instead.
fn headline(mistake: &Mistake) -> String {
    let what = if mistake.throws_away() { "the losing mistake" } else { "the worst mistake" };
    let certainty = if mistake.proven { "proven" } else { "estimated" };
    format!("{what} was move {} ({certainty})", mistake.number)
}

/// Two phrases, for the move that was played and for the better move, as in "b5, which loses by 10
/// with best play".
pub fn outlooks(mistake: &Mistake, notation: Notation) -> [String; 2] {
    let Mistake { position, played, better, proven, .. } = mistake;
    [(played, "loses"), (better, "draws or wins")].map(|(it, if_proven)| {
        let outlook = outlook(position, it, proven.then_some(if_proven));
        format!("{}, which {outlook}", notation.write(position.game(), it.chosen))
    })
}

/// Says what a move leads to, as in "wins by 2 with best play". `proven` is the move's result in
/// words, for when the solver has proved the result but not the margin.
fn outlook(position: &Position, it: &Valuation, proven: Option<&str>) -> String {
    let next = position.play_unchecked(it.chosen);
    let [own, other] = [position.side(), next.side()].map(|side| next.discs(side).len());
    let result = |margin: i32| ["loses", "draws", "wins"][(margin.signum() + 1) as usize];
    match (it.exact, it.discs as i32, proven) {
        _ if next.is_over() => {
            format!("ends the game and {} {own}-{other}", result(-next.margin()))
        }
        _ if gives_up(position, it.chosen) => {
            format!("lets the opponent pass too, and win {other}-{own}")
        }
        (true, 0, _) => "draws with best play".into(),
        (true, discs, _) => format!("{} by {} with best play", result(discs), discs.abs()),
        (false, _, Some(result)) => format!("{result} with best play"),
        (false, _, None) => {
            let lead = if it.discs < 0.0 { "behind" } else { "ahead" };
            format!("should end about {:.1} discs {lead}", it.discs.abs())
        }
    }
}

/// The end of the review: both bots' habits, the stages of the game in which the first bot made its
/// mistakes, and its results with each colour.
pub fn totals(game: Game, summary: &Match, both: &[Habits; 2], losses: &[Loss]) -> String {
    format!(
        "{}\n\n{}\nAs Black: {}. As White: {}.",
        habits(game, summary, both),
        verdict(summary, losses),
        in_words(summary.as_black),
        in_words(summary.as_white)
    )
}

/// A table of both bots' habits in a match, with their illegal moves if they made any.
pub fn habits(game: Game, summary: &Match, habits: &[Habits; 2]) -> Table {
    let names = summary.bots.each_ref().map(String::as_str);
    let mut table = habits_of(names, summary.games, habits, game.allows_free_pass());
    if summary.illegal != [0; 2] {
        let [own, other] = summary.illegal;
        table.row(["illegal moves".into(), own.to_string(), other.to_string()]);
    }
    table
}

/// A table of two players' habits in `games` games. The rows about passing appear only if
/// `has_passes` is set.
pub(super) fn habits_of(
    names: [&str; 2],
    games: u64,
    habits: &[Habits; 2],
    has_passes: bool,
) -> Table {
    let names = names.map(|name| text::shorten(name, 30));
    let title = format!("Habits in {}", text::count(games, "game"));
    let mut table = Table::new([&title, &names[0], &names[1]], &[0]);
    for (what, [own, other]) in Habits::named(habits, has_passes) {
        table.row([what.into(), own.to_string(), other.to_string()]);
    }
    table
}

/// Says in which stages of the game the bot made its worst mistakes, and what to fix first.
fn verdict(summary: &Match, losses: &[Loss]) -> String {
    let stages = losses.iter().filter_map(|loss| Some(loss.mistake.as_ref()?.stage()));
    let stages = STAGES
        .map(|name| format!("{} in the {name}", stages.clone().filter(|&it| it == name).count()));
    let illegal = if losses.iter().any(|loss| loss.illegal > 0) {
        "\nThe bot made illegal moves, which counted as passes. Fix that error first."
    } else {
        ""
    };
    let reviewed = text::count(losses.len() as u64, "lost game");
    match losses {
        [] if summary.losses == 0 => "The bot lost no games.".into(),
        [] => "Every game that the bot lost was a forfeit. Fix that error first.".into(),
        _ => format!("The bot's worst mistakes, in {reviewed}: {}.{illegal}", stages.join(", ")),
    }
}
