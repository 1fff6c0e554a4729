//! Tests how the engine seeds a Python bot's random number generators.

use serde_json::Value;

use super::assert_plays;
use crate::arena::{Arena, FIRST_PY, lacks, python_with_numpy};

/// Plays three games against a deterministic opponent, and returns their moves. The bot picks each
/// move with the Python expression `draw`. It has the same colour in games 0 and 2.
fn games(python: &str, top: &str, draw: &str, jobs: u8) -> Vec<Value> {
    let source = format!(
        "{top}\ndef move(board, me):\n    moves = legal_moves(board, me)\n    \
         return moves[int({draw} * len(moves))]\n"
    );
    let arena = Arena::new();
    arena.write("bot.py", source).write("first.py", FIRST_PY);
    let command = format!("match bot.py:interpreter={python} first.py --games 3 --jobs {jobs}");
    let games = arena.games(&command);
    assert!(games.iter().all(|game| game["reason"].is_null()), "{games:?}");
    games.iter().map(|game| game["moves"].clone()).collect()
}

#[track_caller]
fn assert_seeded_for_each_game(python: &str, top: &str, draw: &str) {
    let played = games(python, top, draw, 1);
    assert_eq!(games(python, top, draw, 2), played, "{top}\n{draw}");
    assert_ne!(played[0], played[2], "{top}\n{draw}");
}

#[track_caller]
fn assert_left_alone(python: &str, top: &str, draw: &str) {
    let played = games(python, top, draw, 1);
    assert_eq!(played[0], played[2], "{top}\n{draw}");
}

#[test]
fn each_game_starts_afresh_with_a_seeded_random() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let source = "import random\nsalt = random.random()\nseen = []\ndef move(board, me):\n    seen.append(board)\n    \
                  moves = legal_moves(board, me)\n    \
                  return moves[int(len(seen) + 99 * salt + 99 * random.random() + hash(me) % 99) % len(moves)]\n";
    arena.write("bot.py", source).write("first.py", FIRST_PY);
    let games = arena.games("match bot.py first.py --jobs 1");
    assert_eq!(arena.games("match bot.py first.py --jobs 4"), games);
    assert_ne!(games[0]["moves"], games[2]["moves"]);
}

#[test]
fn a_generator_without_a_seed_is_seeded_for_each_game() {
    if lacks("python3") {
        return;
    }
    for (top, draw) in [
        ("import random\nrng = random.Random()\nsalt = rng.random()", "(salt + rng.random()) % 1"),
        ("import random\nrng = random.Random(1)\nrng.seed()", "rng.random()"),
        ("import random", "random.Random().random()"),
        ("import random", "(random.seed() or random.random())"),
    ] {
        assert_seeded_for_each_game("python3", top, draw);
    }
}

#[test]
fn a_generator_with_a_seed_or_a_state_of_the_bots_keeps_it() {
    if lacks("python3") {
        return;
    }
    for making in ["random.Random(); rng.seed(7)", "copy.deepcopy(random.Random(7))"] {
        assert_left_alone(
            "python3",
            &format!("import copy, random\nrng = {making}"),
            "rng.random()",
        );
    }
}

#[test]
fn the_systems_generator_stays_unseeded() {
    if lacks("python3") {
        return;
    }
    let play = || games("python3", "import random\nrng = random.SystemRandom()", "rng.random()", 1);
    assert_ne!(play(), play());
}

#[test]
fn other_generators_do_not_shift_the_draws_of_random() {
    if lacks("python3") {
        return;
    }
    assert_eq!(
        games("python3", "import random", "(random.Random() and random.random())", 1),
        games("python3", "import random", "random.random()", 1)
    );
}

#[test]
#[ignore = "slow: it imports NumPy many times"]
fn numpys_generators_are_seeded_unless_the_bot_did_that() {
    let Some(python) = &python_with_numpy() else { return };
    let top = |making| format!("import copy, numpy as np\nrng = {making}");
    for making in [
        "np.random.default_rng()",
        "np.random.default_rng(); rng.random(9000)",
        "np.random.RandomState()",
    ] {
        assert_seeded_for_each_game(python, &top(making), "rng.random()");
    }
    for draw in ["random()", "default_rng().random()"] {
        assert_seeded_for_each_game(python, "", &format!("__import__('numpy').random.{draw}"));
    }
    for making in [
        "np.random.default_rng(7)",
        "copy.deepcopy(np.random.RandomState(7))",
        "np.random.Generator(np.random.PCG64(7).jumped())",
    ] {
        assert_left_alone(python, &top(making), "rng.random()");
    }
}

#[test]
fn torchs_generator_is_seeded_unless_the_bot_did_that() {
    if lacks("python3") {
        return;
    }
    let stand_in = "class Generator:\n    seed = -1\n    \
                    def initial_seed(self): return self.seed\n    \
                    def manual_seed(self, seed): self.seed = seed\n\
                    default_generator = Generator()\n";
    let arena = Arena::new();
    arena.write("bot/torch/__init__.py", "").write("bot/torch/random.py", stand_in);
    for (seeding, check) in [
        ("at_load = rng.seed", "assert -1 != at_load != rng.seed"),
        ("rng.manual_seed(7)", "assert rng.seed == 7"),
    ] {
        let top = format!("from torch.random import default_generator as rng\n{seeding}");
        assert_plays(arena.write("bot/bot.py", super::bot(&top, check)), "bot");
    }
}
