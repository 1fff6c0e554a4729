//! A ladder's figures, whose fields are the JSON's keys, and the same as text.

use std::collections::HashMap;
use std::fmt;

use reversi_rules::Game;
use serde::Serialize;

use super::{Ladder, Limits, Member};
use crate::stats::Rating;
use crate::text::{self, Table, as_text};

const NAME_WIDTH: usize = 40;
/// The most versions of a bot in the text.
const MOST_VERSIONS: usize = 8;

/// All that is shown of a ladder.
#[derive(Serialize)]
pub struct Standings {
    #[serde(with = "as_text")]
    game: Game,
    games: u64,
    limits: Option<Limits>,
    /// Best first.
    bots: Vec<Standing>,
}

/// A bot, at its latest version.
#[derive(Serialize)]
struct Standing {
    name: String,
    #[serde(flatten)]
    latest: Version,
    rung: bool,
    retired: bool,
    /// From the first.
    versions: Vec<Version>,
}

#[derive(Clone, Copy, Serialize)]
struct Version {
    #[serde(rename = "version")]
    number: u32,
    rating: f64,
    rating_low: f64,
    rating_high: f64,
    games: u64,
    forfeits: u64,
}

impl Version {
    fn new(member: &Member, rating: Rating) -> Self {
        let [rating_low, rating_high] = rating.interval();
        let (number, games, forfeits) = (member.entry.version, member.games(), member.forfeits);
        Self { number, rating: rating.value, rating_low, rating_high, games, forfeits }
    }

    fn rounded(&self) -> i64 {
        self.rating.round() as i64
    }

    fn reach(&self) -> f64 {
        (self.rating_high - self.rating).ceil()
    }
}

impl Ladder {
    /// Fits the ratings.
    pub fn standings(&self) -> Standings {
        let mut versions = HashMap::<_, Vec<_>>::new();
        for (member, rating) in self.members.iter().zip(self.ratings()) {
            versions
                .entry(&member.entry.name)
                .or_default()
                .push((member, Version::new(member, rating)));
        }
        let standing = |all: Vec<(&Member, Version)>| {
            let &(member, latest) = all.last()?;
            let (name, rung) = (member.entry.name.clone(), member.entry.is_rung());
            let versions = all.into_iter().map(|(_, version)| version).collect();
            Some(Standing { name, latest, rung, retired: member.has_left, versions })
        };
        let bots = versions.into_values().filter_map(standing).collect();
        let mut standings =
            Standings { game: self.game(), games: self.games, limits: self.limits, bots };
        standings.break_ties_by(str::to_owned);
        standings
    }
}

impl Standings {
    /// The names of the users' bots, to be changed.
    pub fn names_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.bots.iter_mut().filter(|it| !it.rung).map(|it| &mut it.name)
    }

    /// Puts bots with equal ratings in the order of a key of their names.
    pub fn break_ties_by<K: Ord>(&mut self, key: impl Fn(&str) -> K) {
        self.bots.sort_by(|a, b| {
            b.latest
                .rating
                .total_cmp(&a.latest.rating)
                .then_with(|| key(&a.name).cmp(&key(&b.name)))
        });
    }

    /// Where a bot stands among the rungs, in a line.
    pub fn place_of(&self, name: &str) -> Option<String> {
        let place = self.bots.iter().position(|it| it.name == name)?;
        if self.bots[place].rung {
            return Some(format!("a rung, whose rating is {}", self.bots[place].latest.rounded()));
        }
        let rung = |word, it: &Standing| {
            it.rung.then(|| format!("{word} {} ({})", it.name, it.latest.rounded()))
        };
        let below = self.bots[..place].iter().rev().find_map(|it| rung("below", it));
        let above = self.bots[place..].iter().find_map(|it| rung("above", it));
        let neighbours: Vec<_> = above.into_iter().chain(below).collect();
        let latest = self.bots[place].latest;
        Some(format!(
            "rating {} (95% interval: {} to {}) after {}, {}",
            latest.rounded(),
            latest.rating_low.floor() as i64,
            latest.rating_high.ceil() as i64,
            text::count(latest.games, "game"),
            neighbours.join(" and ")
                + if self.bots[place].retired { "; it is retired" } else { "" }
        ))
    }

    fn table(&self) -> Table {
        let header = ["#", "bot", "version", "rating", "±", "games", "forfeits", ""];
        let (mut table, mut rank) = (Table::new(header, &[1, 7]), 0);
        for Standing { name, latest, rung, retired, .. } in &self.bots {
            rank += u32::from(!rung && !retired);
            let unless_rung = |cell: String| if *rung { String::new() } else { cell };
            table.row([
                if *retired { String::new() } else { unless_rung(rank.to_string()) },
                text::shorten(name, NAME_WIDTH),
                unless_rung(latest.number.to_string()),
                latest.rounded().to_string(),
                unless_rung(latest.reach().to_string()),
                latest.games.to_string(),
                latest.forfeits.to_string(),
                if *rung {
                    "rung"
                } else if *retired {
                    "retired"
                } else {
                    ""
                }
                .into(),
            ]);
        }
        table
    }
}

impl Standing {
    /// As in "mine.py: v1 310 ± 90, v2 455 ± 85".
    fn progress(&self) -> String {
        let skipped = self.versions.len().saturating_sub(MOST_VERSIONS);
        let step = |it: &Version| format!("v{} {} ± {}", it.number, it.rounded(), it.reach());
        let steps: Vec<_> = self.versions[skipped..].iter().map(step).collect();
        let earlier = if skipped > 0 { "…, " } else { "" };
        format!("{}: {earlier}{}", text::one_line(&self.name), steps.join(", "))
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = text::count(self.games, "game");
        let limits = self.limits.map(|limits| format!(" ({limits})")).unwrap_or_default();
        write!(f, "A ladder on {}, with {games}{limits}\n\n{}", self.game, self.table())?;
        let changed = self.bots.iter().filter(|it| !it.rung && it.versions.len() > 1);
        let lines: Vec<_> = changed.map(Standing::progress).collect();
        if !lines.is_empty() {
            write!(f, "\n\nProgress over versions\n{}", text::indent(&lines.join("\n")))?;
        }
        Ok(())
    }
}
