//! A ladder's standings, as JSON and as text. The structs' field names are the JSON keys.

use std::collections::HashMap;
use std::fmt;

use reversi_rules::Game;
use serde::Serialize;

use super::{Ladder, Limits, Member};
use crate::stats::Rating;
use crate::text::{self, Table, as_text};

/// The most characters of a bot's name that the table shows.
const NAME_WIDTH: usize = 40;
/// The most versions of one bot whose ratings the text lists.
const MAX_VERSIONS: usize = 8;
/// The explanation that is printed under the table.
const LEGEND: &str = "A rung is a built-in bot with a fixed rating, for comparison.\n\
                      The ± column shows how far off an added bot's rating could be.";

/// A ladder's bots with their ratings, as `ladder show` prints them.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Standings {
    #[serde(with = "as_text")]
    #[cfg_attr(feature = "typescript", ts(as = "String"))]
    game: Game,
    games: u64,
    limits: Option<Limits>,
    /// The bots and the rungs, with the highest rating first.
    bots: Vec<RankedBot>,
}

/// One row of the standings: a bot, with the figures of its latest version.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct RankedBot {
    name: String,
    #[serde(flatten)]
    latest: RatedVersion,
    rung: bool,
    retired: bool,
    /// Every version of the bot, oldest first.
    versions: Vec<RatedVersion>,
}

/// The rating of one version of a bot, with its 95% confidence interval and its game counts.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct RatedVersion {
    #[serde(rename = "version")]
    number: u32,
    rating: f64,
    rating_low: f64,
    rating_high: f64,
    games: u64,
    forfeits: u64,
}

impl RatedVersion {
    fn new(member: &Member, rating: Rating) -> Self {
        let [rating_low, rating_high] = rating.interval();
        let (number, games, forfeits) = (member.entry.version, member.games(), member.forfeits);
        Self { number, rating: rating.value, rating_low, rating_high, games, forfeits }
    }

    fn rounded(&self) -> i64 {
        self.rating.round() as i64
    }

    /// The half-width of the rating's confidence interval: the figure after "±".
    fn margin(&self) -> f64 {
        (self.rating_high - self.rating).ceil()
    }
}

impl Ladder {
    /// Fits ratings to all of the ladder's games, and ranks the bots by rating.
    pub fn standings(&self) -> Standings {
        let mut by_name = HashMap::<_, RankedBot>::new();
        for (member, rating) in self.members.iter().zip(self.ratings()) {
            let (name, latest) = (member.entry.name.clone(), RatedVersion::new(member, rating));
            let mut versions = by_name.remove(&name).map_or_else(Vec::new, |it| it.versions);
            versions.push(latest);
            let (rung, retired) = (member.entry.is_rung(), member.has_left);
            by_name.insert(name.clone(), RankedBot { name, latest, rung, retired, versions });
        }
        let bots = by_name.into_values().collect();
        let mut standings =
            Standings { game: self.game(), games: self.games, limits: self.limits, bots };
        standings.break_ties_by(str::to_owned);
        standings
    }
}

impl Standings {
    /// The names of the bots that users added, so that a published site can replace them by aliases.
    pub fn names_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.bots.iter_mut().filter(|it| !it.rung).map(|it| &mut it.name)
    }

    /// Sorts the bots by rating, and bots with equal ratings by `key(name)`.
    pub fn break_ties_by<K: Ord>(&mut self, key: impl Fn(&str) -> K) {
        self.bots.sort_by(|a, b| {
            let by_rating = b.latest.rating.total_cmp(&a.latest.rating);
            by_rating.then_with(|| key(&a.name).cmp(&key(&b.name)))
        });
    }

    /// One line with the named bot's rating, and the nearest rungs above and below that rating.
    pub fn place_of(&self, name: &str) -> Option<String> {
        let place = self.bots.iter().position(|it| it.name == name)?;
        let RankedBot { latest, rung, retired, .. } = self.bots[place];
        if rung {
            return Some(format!("a built-in bot, with a fixed rating of {}", latest.rounded()));
        }
        let rung = |word, it: &RankedBot| {
            it.rung.then(|| format!("{word} {} ({})", it.name, it.latest.rounded()))
        };
        let below = self.bots[..place].iter().rev().find_map(|it| rung("below", it));
        let above = self.bots[place..].iter().find_map(|it| rung("above", it));
        let neighbours: Vec<_> = above.into_iter().chain(below).collect();
        Some(format!(
            "rating {} (very likely between {} and {}) after {}, {}",
            latest.rounded(),
            latest.rating_low.floor() as i64,
            latest.rating_high.ceil() as i64,
            text::count(latest.games, "game"),
            neighbours.join(" and ") + if retired { "; this bot is retired" } else { "" }
        ))
    }

    /// Says which added bot ranks first, and whether its lead over the second could be luck.
    fn answer(&self) -> Option<String> {
        let mut added = self.bots.iter().filter(|it| !it.rung && !it.retired);
        let (RankedBot { name, latest, .. }, second) = (added.next()?, added.next());
        let certainty = second.map(|RankedBot { name: other, latest: second, .. }| {
            let is_clear =
                latest.rating - second.rating > libm::hypot(latest.margin(), second.margin());
            let verb = if is_clear { "are enough to tell that" } else { "cannot yet tell whether" };
            text::one_line(&format!("The games {verb} {name} is stronger than {other}."))
        });
        let role = if certainty.is_some() { " is the best of the added bots" } else { "" };
        let place = text::one_line(&format!("{name}{role}: {}.", self.place_of(name)?));
        Some([place].into_iter().chain(certainty).map(|line| line + "\n").collect())
    }

    fn table(&self) -> Table {
        let header = ["#", "bot", "version", "rating", "±", "games", "forfeits", ""];
        let (mut table, mut rank) = (Table::new(header, &[1, 7]), 0);
        for RankedBot { name, latest, rung, retired, .. } in &self.bots {
            rank += u32::from(!rung && !retired);
            let status = if *retired { "retired" } else { "" };
            let unless_rung = |cell: String| if *rung { String::new() } else { cell };
            table.row([
                if *retired { String::new() } else { unless_rung(rank.to_string()) },
                text::shorten(name, NAME_WIDTH),
                unless_rung(latest.number.to_string()),
                latest.rounded().to_string(),
                unless_rung(latest.margin().to_string()),
                latest.games.to_string(),
                latest.forfeits.to_string(),
                if *rung { "rung" } else { status }.into(),
            ]);
        }
        table
    }
}

impl RankedBot {
    /// The ratings of the bot's latest versions, as in "mine.py: v1 310 ± 90, v2 455 ± 85".
    fn progress(&self) -> String {
        let skipped = self.versions.len().saturating_sub(MAX_VERSIONS);
        let step = |it: &RatedVersion| format!("v{} {} ± {}", it.number, it.rounded(), it.margin());
        let steps: Vec<_> = self.versions[skipped..].iter().map(step).collect();
        let earlier = if skipped > 0 { "…, " } else { "" };
        format!("{}: {earlier}{}", text::one_line(&self.name), steps.join(", "))
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = text::count(self.games, "game");
        let limits = self.limits.map(|limits| format!(" ({limits})")).unwrap_or_default();
        if let Some(answer) = self.answer() {
            writeln!(f, "{answer}")?;
        }
        let (game, table) = (self.game, self.table());
        write!(f, "A ladder on {game}, with {games}{limits}\n\n{table}\n\n{LEGEND}")?;
        let changed = self.bots.iter().filter(|it| !it.rung && it.versions.len() > 1);
        let lines: Vec<_> = changed.map(RankedBot::progress).collect();
        if !lines.is_empty() {
            write!(f, "\n\nProgress over versions\n{}", text::indent(&lines.join("\n")))?;
        }
        Ok(())
    }
}
