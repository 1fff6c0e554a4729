//! The text report of a match between two bots.

use super::parts::{NAME_WIDTH, extent, repeats_advice, share};
use super::{search, time};
use crate::hint::{Advice, Hint};
use crate::results::outcomes::Outcomes;
use crate::results::summary::Match;
use crate::results::tally::{Tally, Totals};
use crate::stats::{Hypothesis, Significance, Sprt, SprtState};
use crate::text::{self, Table};

/// Fewer colour-swapped pairs than this can never show that one bot is stronger.
const MIN_PAIRS: u64 = 6;

/// The paragraphs of the report: the conclusions, the table with its title, and the bots' searches
/// and times.
pub(super) fn paragraphs(tally: &Tally, advice: Advice) -> Vec<String> {
    let (summary, totals) = (tally.summary(0), &tally.pairings[0]);
    let names = summary.bots.each_ref().map(|name| text::one_line(name));
    let title = format!("{} against {}: {}", names[0], names[1], extent(tally));
    if summary.games == 0 {
        return vec![title];
    }

    let header = ["", "wins", "draws", "losses", "points", "pieces", "forfeits", "illegal"];
    let mut table = Table::new(header, &[0]);
    for (name, bot) in names.iter().zip(totals.bots) {
        let it = bot.outcomes();
        let mut cells = vec![text::shorten(name, NAME_WIDTH)];
        cells.extend([it.wins, it.draws, it.losses].map(|count| count.to_string()));
        cells.push(it.points().to_string());
        cells.extend([bot.pieces, bot.forfeits, bot.illegal].map(|count| count.to_string()));
        table.row(cells);
    }

    let times = time::paragraphs(names.iter().zip(summary.time.iter().flatten()));
    let search =
        Vec::from_iter(search::table(names.iter().zip(summary.search.unwrap_or_default())));
    [vec![conclusions(tally, advice).join("\n"), title, table.to_string()], search, times].concat()
}

/// Sentences that say who won, whether the first bot passes, and whether that could be luck.
pub(super) fn conclusions(tally: &Tally, advice: Advice) -> Vec<String> {
    let (summary, totals) = (tally.summary(0), &tally.pairings[0]);
    let names = summary.bots.each_ref().map(|name| text::one_line(name));
    let score = score(&names, totals, tally.missing() == 0);
    let verdict = verdict(&names[0], summary.outcomes(), summary.discs);
    let certainty = match (tally.header().sprt.zip(summary.sprt), forfeits(&names, &summary)) {
        (Some((test, state)), _) => sequential(test, state, &names[0], totals, advice),
        (None, Some(forfeits)) => return vec![score, verdict, forfeits],
        (None, None) => certainty(&names, &summary, totals, advice),
    };
    let elo = elo_difference(&names, &summary, totals);
    [score, verdict, certainty].into_iter().chain(elo).collect()
}

/// Says that a bot forfeited most of its games, if one did. The score then measures no strength.
fn forfeits(names: &[String; 2], summary: &Match) -> Option<String> {
    let (name, count) = names.iter().zip(summary.forfeits).find(|it| 2 * it.1 > summary.games)?;
    let games = text::count(summary.games, "game");
    Some(format!("{name} forfeited {count} of {games}. Fix the cause of that first."))
}

/// A short report of a match, for `tune`: the first bot's share, and whether that could be luck.
pub fn describe_lead(tally: &Tally, advice: Advice) -> String {
    let (summary, totals) = (tally.summary(0), &tally.pairings[0]);
    let names = summary.bots.each_ref().map(|name| text::one_line(name));
    let taken = share(summary.outcomes());
    let title =
        format!("{} took {taken} of the points from {}: {}.", names[0], names[1], extent(tally));
    let mut lines = vec![title, certainty(&names, &summary, totals, advice)];
    lines.extend(elo_difference(&names, &summary, totals));
    lines.join("\n")
}

/// The PASS or FAIL line of the course's test, which a bot passes with half of the points.
///
/// `discs` is the bot's total lead over its opponents. The web page recognises the line by its
/// first words.
pub fn verdict(name: &str, outcomes: Outcomes, discs: i64) -> String {
    let mark = outcomes.quality().map_or("FAIL".into(), |it| format!("PASS, quality {it:.1}"));
    format!(
        "{mark}: {name} took {} of the points (50% passes), and ended {} {} ({:.1} a game).",
        share(outcomes),
        text::count(discs.unsigned_abs(), "disc"),
        if discs < 0 { "behind" } else { "ahead" },
        discs.abs() as f64 / outcomes.games() as f64
    )
}

/// Says which bot has more points, as in "stable beat house by 5.5 points to 0.5."
fn score(names: &[String; 2], totals: &Totals, is_finished: bool) -> String {
    let points = totals.bots.map(|bot| bot.outcomes().points());
    let leader = usize::from(points[1] > points[0]);
    let (first, second) = (&names[leader], &names[1 - leader]);
    let (most, least) = (points[leader], points[1 - leader]);
    let verb = if is_finished { "beat" } else { "leads" };
    if most > least {
        format!("{first} {verb} {second}, with a score of {most} to {least}.")
    } else {
        format!("{first} and {second} are level, with a score of {most} to {least}.")
    }
}

/// Says whether the games are enough to tell which bot is stronger.
fn certainty(names: &[String; 2], summary: &Match, totals: &Totals, advice: Advice) -> String {
    let games = text::count(summary.games, "game");
    let problem = match Significance::new(&totals.pairs) {
        _ if totals.is_mostly_repeats() => return repeats(totals, advice),
        Significance::Stronger(bot) => {
            return format!("{games} are enough to tell that {} is stronger.", names[bot]);
        }
        Significance::Close if totals.pairs.iter().sum::<u64>() >= MIN_PAIRS => {
            "The result is too close".into()
        }
        _ => format!("{games} {} too few", if summary.games == 1 { "is" } else { "are" }),
    };
    format!("{problem} to tell which bot is stronger.{}", advice(Hint::MoreGames))
}

/// Gives the first bot's lead in Elo, with its 95% confidence interval.
///
/// The sentence is left out where too few or repeated games would make the interval misleading.
/// With `--sprt` it is not left out for those reasons, and it uses the statistical terms.
fn elo_difference(names: &[String; 2], summary: &Match, totals: &Totals) -> Option<String> {
    let (pairs, evidence) = (totals.pairs.iter().sum(), Significance::new(&totals.pairs));
    let is_misleading =
        pairs < MIN_PAIRS || evidence == Significance::TooFew || totals.is_mostly_repeats();
    if pairs == 0 || (is_misleading && summary.sprt.is_none()) {
        return None;
    }
    let Some(elo) = summary.elo else {
        return Some("The result is too one-sided to measure the difference in rating.".into());
    };
    let width = summary.elo_high.zip(summary.elo_low).map_or(f64::MAX, |(high, low)| high - low);
    let decimals = if width < 1.0 { 2 } else { usize::from(width < 20.0) };
    let range = match (summary.elo_low, summary.elo_high) {
        (Some(low), Some(high)) => format!("between {low:+.decimals$} and {high:+.decimals$}"),
        (Some(low), None) => format!("above {low:+.0}"),
        (None, Some(high)) => format!("below {high:+.0}"),
        (None, None) => return None,
    };
    let detail = match summary.sprt.and(summary.los) {
        Some(los) => format!(
            "95% interval: {range}; likelihood of superiority {}, over {}",
            text::percent(los.clamp(1e-9, 1.0 - 1e-9)),
            text::count(pairs, "colour-swapped pair")
        ),
        None => format!("very likely {range}"),
    };
    let [first, second] = names;
    Some(format!("Compared with {second}, {first} is rated {elo:+.decimals$} Elo ({detail})."))
}

/// Says that repeated games cannot tell which bot is stronger, and how to avoid them.
fn repeats(totals: &Totals, advice: Advice) -> String {
    let [finished, different] = totals.finished;
    format!(
        "Most games are repeats ({different} different in {finished}), so they cannot tell which \
         bot is stronger.\n{}",
        repeats_advice(advice)
    )
}

/// The result of the sequential test (`--sprt`): its log-likelihood ratio and its verdict.
fn sequential(test: Sprt, state: SprtState, name: &str, totals: &Totals, advice: Advice) -> String {
    let (Sprt { elo0, elo1 }, llr, bound) = (test, state.llr, Sprt::bound());
    let verdict = match state.verdict {
        _ if totals.is_mostly_repeats() => {
            format!("no verdict.\n{}", repeats(totals, advice))
        }
        // Accepting one hypothesis only rules the other out. It does not measure the lead.
        Some(Hypothesis::H1) if elo0 >= 0.0 => {
            format!("H1 accepted: {name} is stronger by more than {elo0} Elo.")
        }
        Some(Hypothesis::H1) => format!("H1 accepted: {name} is not {} Elo weaker.", -elo0),
        Some(Hypothesis::H0) if elo1 > 0.0 => {
            format!("H0 accepted: {name} is not {elo1} Elo stronger, and may be weaker.")
        }
        Some(Hypothesis::H0) => {
            format!("H0 accepted: {name} is weaker by more than {} Elo.", elo1.abs())
        }
        None => format!("undecided.{}", advice(Hint::MoreGames)),
    };
    format!("SPRT {elo0},{elo1}: LLR {llr:+.2} (bounds ±{bound:.2}), {verdict}")
}
