//! Property tests, with a fixed seed, of the parsers for records and manifests.

use std::fmt::Write;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use reversi::{Bot, ErrorKind, Existing, Manifest, Openings, Settings, Tournament};
use reversi_rules::Game;

use crate::arena::{Arena, as_people_save};

/// Fragments that a typo or a disk error might put into a file.
const SLIPS: &[&str] = &[
    "", "0", "9", "-1", "1e999", "\"", "[", "]", "{", "}", ",", "=", "\n", "\0", "é", "null",
    "pass",
];

/// Replaces `length` bytes of `text`, starting at `place`, with the fragment `slip`.
fn damaged(text: &str, (place, length, slip): (Index, usize, &str)) -> Vec<u8> {
    let (mut bytes, start) = (text.as_bytes().to_vec(), place.index(text.len()));
    bytes.splice(start..text.len().min(start + length), slip.bytes());
    bytes
}

fn damage() -> impl Strategy<Value = (Index, usize, &'static str)> {
    (any::<Index>(), 0..4_usize, select(SLIPS))
}

prop_compose! {
    fn settings()(game in select(Game::ALL), games in 1..4_u64, seed: u64, plies in 0..5_u32) -> Settings {
        let mut settings = Settings::default();
        (settings.game, settings.games, settings.seed) = (Some(game), games, seed);
        (settings.openings, settings.jobs) = (Some(Openings::Random(plies)), 1);
        settings
    }
}

/// Plays or resumes a tournament with the record `r.jsonl`, and returns the standings as text. The
/// standings hold no timings, which a record does not store.
fn resume(arena: &Arena, settings: &Settings) -> reversi::Result<String> {
    let bots = ["random", "house", "random"].map(|name| Bot::named(name).unwrap());
    let tournament = Tournament::round_robin(&bots, settings)?;
    let results = tournament.record(arena.path("r.jsonl"), Existing::Resume).play()?;
    Ok(format!("{:?}", results.standings))
}

fn manifest(settings: &Settings, names: &[String]) -> String {
    let (game, openings) = (settings.game.unwrap(), settings.openings.as_ref().unwrap());
    let mut text = format!(
        "[tournament]\ngame = \"{game}\"\ngames = {}\nseed = {}\nopenings = \"{openings}\"\n",
        settings.games, settings.seed
    );
    for name in names {
        let name = serde_json::json!(name);
        writeln!(text, "[[strategy]]\nname = {name}\nplugin = 'stable'\noptions.depth = 1")
            .unwrap();
    }
    text
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_part_of_any_record_resumes_to_the_same_results(settings in settings(), cut: Index) {
        let arena = Arena::new();
        let results = resume(&arena, &settings).unwrap();
        let whole = arena.read("r.jsonl");
        arena.write("r.jsonl", &whole[..cut.index(whole.len() + 1)]);
        prop_assert_eq!(resume(&arena, &settings).unwrap(), results);
    }

    #[test]
    fn a_damaged_record_is_refused_untouched_or_gives_the_true_results(
        settings in settings(),
        damage in damage(),
    ) {
        let arena = Arena::new();
        let results = resume(&arena, &settings).unwrap();
        let bytes = damaged(&arena.read("r.jsonl"), damage);
        match resume(arena.write("r.jsonl", &bytes), &settings) {
            Ok(resumed) => prop_assert_eq!(resumed, results),
            Err(error) => {
                prop_assert_eq!(error.kind(), ErrorKind::Input);
                prop_assert_eq!(std::fs::read(arena.path("r.jsonl")).unwrap(), bytes);
            }
        }
    }

    #[test]
    fn a_manifest_gives_back_what_was_written_however_it_was_saved(
        settings in settings(),
        names in prop::collection::btree_set(prop::collection::vec(prop::char::range('!', 'ɏ'), 1..9), 0..4),
        form in 0..5_usize,
    ) {
        let letters = |name: &Vec<char>| name.iter().map(|&it| if it.is_control() || it.is_whitespace() { '_' } else { it }).collect();
        let mut names: Vec<String> = names.iter().map(letters).collect();
        names.sort();
        names.dedup();
        let arena = Arena::new();
        arena.write("m.toml", &as_people_save(&manifest(&settings, &names))[form]);
        let read = Manifest::load(arena.path("m.toml")).unwrap();
        let essence = |it: Settings| (it.game, it.games, it.seed, it.openings);
        prop_assert_eq!(essence(read.settings()), essence(settings));
        prop_assert!(read.bots().unwrap().iter().map(Bot::name).eq(&names));
    }

    #[test]
    fn a_damaged_manifest_is_read_or_refused_at_a_line(settings in settings(), damage in damage()) {
        let arena = Arena::new();
        arena.write("m.toml", damaged(&manifest(&settings, &["a".into(), "b".into()]), damage));
        if let Err(error) = Manifest::load(arena.path("m.toml")).and_then(|it| it.bots()) {
            prop_assert_eq!(error.kind(), ErrorKind::Input);
            let message = error.to_string();
            let line = message.split(':').nth(1).unwrap().parse::<u32>();
            prop_assert!(line.is_ok_and(|line| (1..=15).contains(&line)), "{}", message);
        }
    }
}
