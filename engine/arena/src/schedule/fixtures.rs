//! A tournament's schedule, which is a list of pairings. The schedule gives each game its number,
//! its colours and its random streams.

use reversi_rules::Side;
use sha2::{Digest, Sha256};

use crate::player::Seed;

/// How many games a pairing plays before the next pairing has its turn: one with each colour.
pub const STRETCH: u64 = 2;
/// How many games a pairing plays in a row when the bots cannot all stay loaded. A longer run of
/// games means that each bot is reloaded less often.
pub const LONG_STRETCH: u64 = 16;

/// Version 1 of the rules by which a schedule assigns colours and random streams. Each pairing
/// plays the same games as a match between its two bots, with the same random streams.
pub(super) const MATCH_VERSION: u64 = 1;
/// Version 2 of a schedule's rules. Each pairing has its own random streams. With an odd number of
/// games, the colours of a pairing's last game are chosen so that each bot has Black about as often
/// as White.
pub(super) const ROUND_ROBIN_VERSION: u64 = 2;
/// Version 3 of a schedule's rules. It is version 2 with only the pairings of a gauntlet.
pub(super) const GAUNTLET_VERSION: u64 = 3;

/// Two bots that play each other.
#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    /// The seats (indices in the list of bots) of the two bots, the lower first. The first bot has
    /// Black in the first game.
    pub bots: [usize; 2],
    /// Which set of random streams the games use. A match uses set 0.
    pub streams: u32,
}

impl Pairing {
    /// The only pairing of a match between two bots.
    pub const MATCH: Self = Self { bots: [0, 1], streams: 0 };

    /// A pairing whose random streams are derived from the two bots' names, as in a round robin.
    pub fn with_own_streams(bots: [usize; 2], names: [&str; 2]) -> Self {
        Self::keyed(bots, names.map(name_key))
    }

    fn keyed(bots: [usize; 2], [first, second]: [u32; 2]) -> Self {
        Self { bots, streams: first.wrapping_add(second) }
    }

    /// The pairing's game number `place`, counted from 0. The bots swap colours after each game.
    pub fn fixture(self, place: u64) -> Fixture {
        let [first, second] = self.bots;
        let bots = if place.is_multiple_of(2) { [first, second] } else { [second, first] };
        Fixture { number: place, pairing: 0, place, bots, streams: self.streams }
    }
}

/// A hash of a bot's name, which selects the random streams of the bot's pairings. Unlike the bot's
/// seat, the hash does not depend on which other bots take part.
fn name_key(name: &str) -> u32 {
    let hash = Sha256::digest(name);
    u32::from_le_bytes([hash[0], hash[1], hash[2], hash[3]])
}

/// How many pairings a tournament of `bots` bots has. `gauntlet` is its number of challengers, if
/// it is a gauntlet.
pub fn pairing_count(bots: usize, gauntlet: Option<usize>) -> u64 {
    gauntlet.map_or(bots * (bots - 1) / 2, |count| count * (bots - count)) as u64
}

/// Pairings that each play the same number of games. The games are numbered pairing by pairing.
#[derive(Clone, Debug)]
pub struct Schedule {
    /// The pairings, sorted by their seats.
    pub pairings: Vec<Pairing>,
    games: u64,
    /// [`MATCH_VERSION`] or a later version.
    version: u64,
}

/// One scheduled game: who plays which colour, and with which random streams.
#[derive(Clone, Copy, Debug)]
pub struct Fixture {
    /// The game's number in the schedule.
    pub number: u64,
    /// The index of the game's pairing in the schedule.
    pub pairing: usize,
    /// The game's number among the games of its pairing, from 0.
    pub place: u64,
    /// The seats of the bots that play Black and White.
    pub bots: [usize; 2],
    /// Which set of random streams the game's pairing uses.
    pub streams: u32,
}

impl Fixture {
    /// The two seats, in the order in which a match must name the bots to repeat this game.
    pub fn as_in_match(&self) -> [usize; 2] {
        Pairing::MATCH.fixture(self.place).bots.map(|index| self.bots[index])
    }

    /// The colour that the pairing's first bot (the bot in the lower seat) has in this game.
    pub fn first_side(&self) -> Side {
        if self.bots[0] < self.bots[1] { Side::Black } else { Side::White }
    }

    /// The number of the game's pair. The two games of a pair share an opening, and swap colours.
    pub fn pair(&self) -> u64 {
        self.place / 2
    }

    pub(crate) fn seed(&self, run: u64) -> Seed {
        Seed { pairing: self.streams.into(), ..Seed::of_game(run, self.place) }
    }
}

impl Schedule {
    /// A schedule in which every bot plays every other. The pairings are (0, 1), (0, 2), …, (1, 2),
    /// and so on.
    pub(super) fn round_robin<'a>(
        version: u64,
        names: impl Iterator<Item = &'a str>,
        games: u64,
    ) -> Self {
        let key = |name| if version == MATCH_VERSION { 0 } else { name_key(name) };
        let keys: Vec<_> = names.map(key).collect();
        let seats =
            (0..keys.len()).flat_map(|low| (low + 1..keys.len()).map(move |high| [low, high]));
        let pairings = seats.map(|bots| Pairing::keyed(bots, bots.map(|seat| keys[seat])));
        Self { pairings: pairings.collect(), games, version }
    }

    /// This schedule with only the pairings between one of the first `challengers` bots and one of
    /// the others.
    pub(super) fn into_gauntlet(mut self, challengers: usize) -> Self {
        self.pairings
            .retain(|&Pairing { bots: [low, high], .. }| low < challengers && challengers <= high);
        self
    }

    /// A schedule in which the bot in seat 0 plays each of the others. Each pairing plays the games
    /// of a match, so that `reversi match` can repeat them.
    pub fn matches(opponents: usize, games: u64) -> Self {
        let pairings = (1..=opponents).map(|seat| Pairing { bots: [0, seat], ..Pairing::MATCH });
        Self { pairings: pairings.collect(), games, version: MATCH_VERSION }
    }

    /// The number of games of all pairings together.
    pub fn game_count(&self) -> u64 {
        self.pairings.len() as u64 * self.games
    }

    /// The index of the pairing between two seats, if there is one. `bots` has the lower seat
    /// first.
    pub(crate) fn pairing_of(&self, bots: [usize; 2]) -> Option<usize> {
        self.pairings.binary_search_by_key(&bots, |pairing| pairing.bots).ok()
    }

    /// The schedule's number for game `place` of the pairing between two seats. `bots` has the
    /// lower seat first.
    pub fn number(&self, bots: [usize; 2], place: u64) -> Option<u64> {
        Some(self.pairing_of(bots)? as u64 * self.games + place)
    }

    /// The game with this number.
    pub fn fixture(&self, number: u64) -> Fixture {
        let (pairing, place) = ((number / self.games) as usize, number % self.games);
        let mut fixture = Fixture { number, pairing, ..self.pairings[pairing].fixture(place) };
        let ([first, second], is_unpaired) = (fixture.bots, place | 1 == self.games);
        let is_balanced = self.version != MATCH_VERSION;
        // With an odd number of games, a pairing's last game has no partner with swapped colours.
        // Choosing its colours by the parity of the seats gives each bot Black in about half of
        // those games.
        if is_balanced && is_unpaired && (first + second).is_multiple_of(2) {
            fixture.bots.reverse();
        }
        fixture
    }

    /// The numbers of all games, in the order of play. The order cycles through the pairings, with
    /// `stretch` games of each at a time. So if the run is stopped early, all bots have played
    /// about equally often.
    pub fn order(&self, stretch: u64) -> impl Iterator<Item = u64> + Send + use<> {
        let mut pairings: Vec<_> = (0..self.pairings.len()).collect();
        pairings.sort_by_key(|&pairing| self.round(self.pairings[pairing].bots));
        let (games, count) = (self.games, pairings.len() as u64);
        (0..games.div_ceil(stretch) * count).flat_map(move |visit| {
            let (begun, pairing) = (visit / count * stretch, pairings[(visit % count) as usize]);
            let first = pairing as u64 * games;
            first + begun..first + games.min(begun + stretch)
        })
    }

    /// The round in which two bots meet, by the circle method. A bot has one opponent in a round.
    ///
    /// With an odd number of bots, two bots meet when the sum of their seats is the round, modulo
    /// that number. The bot that would meet itself rests. With an even number of bots, that bot
    /// meets the last bot instead.
    fn round(&self, [first, second]: [usize; 2]) -> usize {
        let odd = self.pairings.last().map_or(0, |last| last.bots[1]) | 1;
        (first + if second == odd { first } else { second }) % odd
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn round_robin(bots: usize, games: u64) -> Schedule {
        let names: Vec<_> = (0..bots).map(|bot| format!("bot {bot}")).collect();
        Schedule::round_robin(ROUND_ROBIN_VERSION, names.iter().map(String::as_str), games)
    }

    fn fields() -> impl Iterator<Item = (usize, u64)> {
        (2..=13).chain([60]).flat_map(|bots| (1..=5).map(move |games| (bots, games)))
    }

    #[test]
    fn the_order_has_every_game_once() {
        for ((bots, games), stretch) in fields().zip([2, 4, 16].into_iter().cycle()) {
            let schedule = round_robin(bots, games);
            let mut numbers: Vec<_> = schedule.order(stretch).collect();
            numbers.sort_unstable();
            assert!(numbers.into_iter().eq(0..schedule.game_count()));
        }
    }

    #[test]
    fn at_any_moment_the_bots_have_played_about_as_often_with_each_colour() {
        for (bots, games) in fields() {
            let (schedule, mut played) = (round_robin(bots, games), vec![[0_i64; 2]; bots]);
            for fixture in schedule.order(2).map(|number| schedule.fixture(number)) {
                for (side, bot) in fixture.bots.into_iter().enumerate() {
                    played[bot][side] += 1;
                }
                let totals = played.iter().map(|[black, white]| black + white);
                assert!(totals.clone().max().unwrap() - totals.min().unwrap() <= 4, "{played:?}");
                assert!(
                    played.iter().all(|[black, white]| (black - white).abs() <= 2),
                    "{played:?}"
                );
            }
            assert!(played.iter().all(|[black, white]| (black - white).abs() <= 1), "{played:?}");
        }
    }

    #[test]
    fn a_pairing_outside_a_schedule_has_the_streams_that_its_names_have_in_a_round_robin() {
        let scheduled = round_robin(4, 2).fixture(9);
        let alone = Pairing::with_own_streams([1, 3], ["bot 1", "bot 3"]).fixture(1);
        assert_eq!((alone.bots, alone.streams), (scheduled.bots, scheduled.streams));
    }

    #[test]
    fn a_gauntlet_has_the_round_robins_games_between_its_two_groups() {
        let (whole, gauntlet) = (round_robin(5, 3), round_robin(5, 3).into_gauntlet(2));
        let seats: Vec<_> = gauntlet.pairings.iter().map(|pairing| pairing.bots).collect();
        assert_eq!(seats, [[0, 2], [0, 3], [0, 4], [1, 2], [1, 3], [1, 4]]);
        let mut numbers: Vec<_> = gauntlet.order(2).collect();
        numbers.sort_unstable();
        assert!(numbers.iter().copied().eq(0..18));
        for own in numbers.into_iter().map(|number| gauntlet.fixture(number)) {
            let same = whole.fixture(whole.number(seats[own.pairing], own.place).unwrap());
            assert_eq!((own.bots, own.streams), (same.bots, same.streams));
        }
    }

    #[test]
    fn no_two_pairings_have_the_same_streams() {
        let schedule = round_robin(60, 1);
        let streams = (0..schedule.game_count()).map(|number| schedule.fixture(number).streams);
        assert_eq!(streams.collect::<HashSet<_>>().len(), 60 * 59 / 2);
    }
}
