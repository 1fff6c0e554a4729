//! The text report of a tournament: a round robin or a gauntlet.

use super::parts::{NAME_WIDTH, extent, rating, repeats_advice, share};
use super::{search, time};
use crate::hint::{Advice, Hint};
use crate::results::summary::Standing;
use crate::results::tally::{Tally, Totals};
use crate::stats::{Ratings, Significance};
use crate::text::{self, Table};

/// The most bots for which the report has a cross table of each bot's points against each other.
pub const MAX_TABLE_BOTS: usize = 16;
/// The most items that one sentence lists.
const MAX_LISTED: usize = 6;

/// The explanation that is printed under the standings.
const LEGEND: &str = "A win is 1 point, and a draw is half. Ratings are in Elo: \
                      the average bot has 0.\nThe ± column shows how far off each rating could be.";

/// The remarks on bots that have no finite rating without the prior. Their names replace `BOTS`.
const ONE_SIDED: [&str; 3] = [
    "BOTS won every game, so the true rating may be much higher than shown.",
    "BOTS lost every game, so the true rating may be much lower than shown.",
    "One-sided results make the rating only a rough guess for these bots: BOTS.",
];

/// Each bot's index and standing, best first.
type Ranked = [(usize, Standing)];

/// The paragraphs of the report: who won, the tables, and notes on the ratings.
pub(super) fn paragraphs(tally: &Tally, advice: Advice) -> Vec<String> {
    let ratings = tally.ratings();
    let ranked = tally.standings(&ratings);
    let title = format!("{} bots, {}", ranked.len(), extent(tally));
    let cross =
        if ranked.len() <= MAX_TABLE_BOTS { cross_table(tally, &ranked) } else { String::new() };
    let (answer, notes) = (answer(tally, &ranked, &ratings, advice), notes(tally, &ranked));
    let times = ranked.iter().filter_map(|(_, it)| Some((&it.name, it.time.as_ref()?)));
    let tables = vec![answer.join("\n"), title, standings(&ranked), LEGEND.into(), cross];
    let search = Vec::from_iter(search::table(ranked.iter().map(|(_, it)| (&it.name, it.search))));
    [tables, search, time::paragraphs(times), vec![notes.join("\n")]].concat()
}

/// The report's sentences without its tables.
pub(super) fn conclusions(tally: &Tally, ratings: &Ratings, advice: Advice) -> Vec<String> {
    let ranked = tally.standings(ratings);
    [answer(tally, &ranked, ratings, advice), notes(tally, &ranked)].concat()
}

/// The totals of the pairing between two bots, and the index (0 or 1) of `bot` in them. `None` if
/// the two bots do not play each other.
fn meeting(tally: &Tally, bot: usize, opponent: usize) -> Option<(&Totals, usize)> {
    let pairing = tally.schedule().pairing_of([bot.min(opponent), bot.max(opponent)])?;
    Some((&tally.pairings[pairing], usize::from(bot > opponent)))
}

/// The main table, with a row for each bot.
fn standings(ranked: &Ranked) -> String {
    let header = [
        "#", "bot", "games", "wins", "draws", "losses", "points", "share", "pieces", "forfeits",
        "illegal",
    ];
    let has_walkovers = ranked.iter().any(|(_, it)| it.walkovers > 0);
    let header = header.into_iter().chain(has_walkovers.then_some("walkovers"));
    let mut table = Table::new(header.chain(["rating", "±"]), &[1]);
    for (rank, (_, it)) in (1..).zip(ranked) {
        let cells: [&[String]; 6] = [
            &[format!("{rank}"), text::shorten(&it.name, NAME_WIDTH)],
            &[it.games, it.wins, it.draws, it.losses].map(|count| count.to_string()),
            &[format!("{:.1}", it.points), share(it.outcomes())],
            &[it.pieces, it.forfeits, it.illegal].map(|count| count.to_string()),
            &Vec::from_iter(has_walkovers.then(|| it.walkovers.to_string())),
            &rating(it).unwrap_or_else(|| ["-".into(), "-".into()]),
        ];
        table.row(cells.concat());
    }
    table.to_string()
}

/// The table of the points that each bot (a row) won from each opponent (a column).
fn cross_table(tally: &Tally, ranked: &Ranked) -> String {
    let columns = (1..=ranked.len()).map(|rank| rank.to_string());
    let mut table =
        Table::new(["#".into(), "points won from #".into()].into_iter().chain(columns), &[1]);
    let points = |bot, opponent| {
        let (totals, own) = meeting(tally, bot, opponent)?;
        let outcomes = totals.bots[own].outcomes();
        (outcomes.games() > 0).then(|| format!("{:.1}", outcomes.points()))
    };
    for (rank, (bot, standing)) in (1..).zip(ranked) {
        let labels = [format!("{rank}"), text::shorten(&standing.name, NAME_WIDTH)];
        let cells = ranked.iter().map(|(other, _)| points(*bot, *other).unwrap_or("-".into()));
        table.row(labels.into_iter().chain(cells));
    }
    table.to_string()
}

/// Sentences that say who won, and which neighbours in the standings could be swapped by luck.
fn answer(tally: &Tally, ranked: &Ranked, ratings: &Ratings, advice: Advice) -> Vec<String> {
    if ranked.iter().all(|(_, it)| it.rating.is_none()) {
        return vec!["No two bots have played each other.".into()];
    }
    let name = |bot| tally.header().name(bot);
    let could_be_luck = |&(upper, lower): &(usize, usize)| {
        let by_ratings = ratings.without_prior.separates(upper, lower);
        let Some((totals, own)) = meeting(tally, upper, lower) else {
            return has_repeats(tally, upper)
                || has_repeats(tally, lower)
                || by_ratings != Some(true);
        };
        let head_to_head = || Significance::new(&totals.pairs) == Significance::Stronger(own);
        totals.is_mostly_repeats() || !by_ratings.unwrap_or_else(head_to_head)
    };
    let unclear = ranked
        .windows(2)
        .map(|two| (two[0].0, two[1].0))
        .filter(|(_, lower)| !tally.withdrawn.contains_key(lower))
        .filter(could_be_luck)
        .map(|(upper, lower)| format!("{} or {}", name(upper), name(lower)));
    let repeats = repeats(tally, advice);
    // More games do not help while they repeat.
    let next_step = if repeats.is_none() { advice(Hint::MoreGames) } else { "" };
    let order = match listed(unclear) {
        Some(pairs) => format!("These games cannot tell which is stronger: {pairs}.{next_step}"),
        None => "These games are enough to tell that each bot is stronger than the next.".into(),
    };
    let outcome = match tally.header().gauntlet {
        Some(count) => challengers(ranked, count),
        None => winner(ranked, tally.missing() == 0),
    };
    [outcome, order].into_iter().chain(repeats).collect()
}

/// Whether most games are repeats in any of a bot's pairings.
fn has_repeats(tally: &Tally, bot: usize) -> bool {
    tally.paired().any(|(bots, totals)| bots.contains(&bot) && totals.is_mostly_repeats())
}

/// Says how many points the bots in the first `count` seats of a gauntlet took.
fn challengers(ranked: &Ranked, count: usize) -> String {
    let own = ranked.iter().filter(|(bot, it)| *bot < count && it.games > 0);
    let shares = listed(own.map(|(_, it)| format!("{} for {}", share(it.outcomes()), it.name)));
    let opponents = text::count((ranked.len() - count) as u64, "opponent");
    format!(
        "Share of the points in a gauntlet against {opponents}: {}.",
        shares.unwrap_or_default()
    )
}

/// Says which bot has the largest share of the points.
fn winner(ranked: &Ranked, is_finished: bool) -> String {
    let best = ranked[0].1.outcomes();
    let top = ranked.iter().take_while(|(_, it)| it.outcomes().share() == best.share());
    let names = listed(top.clone().map(|(_, it)| it.name.clone())).unwrap_or_default();
    let verb = if is_finished { "won" } else { "leads" };
    match top.count() {
        1 => format!("{names} {verb} the tournament, with {} of the points.", share(best)),
        _ => format!("These bots are level at the top, with {} each: {names}.", share(best)),
    }
}

/// Sentences about withdrawn bots, and about ratings that one-sided results leave uncertain.
fn notes(tally: &Tally, ranked: &Ranked) -> Vec<String> {
    let withdrawn = tally.withdrawn.iter().map(|(&bot, reason)| {
        let reason = if reason.is_empty() { ".".into() } else { format!(": {reason}") };
        text::one_line(&format!("{} was withdrawn{reason}", tally.header().name(bot)))
    });
    let walkovers = ranked.iter().any(|(_, it)| it.walkovers > 0).then(|| {
        "A walkover is a win over a withdrawn bot. It earns a point, but does not count for ratings."
            .into()
    });
    // The index in `ONE_SIDED` of the remark that fits a bot's results.
    let remark = |it: &Standing| match (it.wins, it.draws, it.losses) {
        (_, 0, 0) => 0,
        (0, 0, _) => 1,
        _ => 2,
    };
    let one_sided = ONE_SIDED.iter().enumerate().filter_map(|(index, text)| {
        let bots = ranked.iter().map(|(_, it)| it).filter(|it| remark(it) == index);
        let bots = bots.filter(|it| it.elo.is_none() && it.rating.is_some());
        Some(text.replace("BOTS", &listed(bots.map(|it| it.name.clone()))?))
    });
    withdrawn.chain(walkovers).chain(one_sided).collect()
}

/// Names the pairings in which most games are repeats, if there are any.
fn repeats(tally: &Tally, advice: Advice) -> Option<String> {
    let name = |bot| tally.header().name(bot);
    let repeating = tally.paired().filter(|(_, totals)| totals.is_mostly_repeats());
    let pairings = listed(repeating.map(|([a, b], _)| format!("{} against {}", name(a), name(b))))?;
    Some(format!(
        "Most games are repeats in {pairings}, so the ratings look more certain than they are.\n{}",
        repeats_advice(advice)
    ))
}

/// Joins the first few items as in "a, b, and 3 more". Returns `None` if there are no items.
fn listed(mut items: impl Iterator<Item = String>) -> Option<String> {
    let mut shown: Vec<_> = items.by_ref().take(MAX_LISTED).collect();
    let more = items.count();
    shown.extend((more > 0).then(|| format!("and {more} more")));
    (!shown.is_empty()).then(|| text::one_line(&shown.join(", ")))
}
