//! A test bot that always plays the first legal cell. As White, on its third move, it misbehaves in
//! the way that its option `fault` names.

use std::hint::black_box;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;
use std::{process, thread};

use reversi_strategy::{Cell, Move, OptionSpec, Result, Rng, Setup, Side, Strategy, Turn, export};

/// The number of moves made since the library was loaded. A worker forks for each game, so there
/// the count covers one game.
static MOVES: AtomicU32 = AtomicU32::new(0);

struct Misfit {
    fault: String,
}

impl Strategy for Misfit {
    const OPTIONS: &[OptionSpec] = &[OptionSpec::text("fault", "what to do wrong").or("none")];

    fn new(setup: &Setup) -> Result<Self> {
        match setup.option::<String>("fault")? {
            fault if fault == "refuse" => Err("it is not in the mood".into()),
            fault => Ok(Self { fault }),
        }
    }

    fn choose(&mut self, turn: &Turn, _: &mut Rng) -> Move {
        let position = turn.position();
        let replayed =
            turn.moves().fold(turn.start(), |before, played| before.play_unchecked(played));
        assert_eq!(replayed, position);
        if MOVES.fetch_add(1, Ordering::Relaxed) == 2 && position.side() == Side::White {
            match self.fault.as_str() {
                "taken" => return position.discs(Side::White).first().into(),
                "outside" => return Cell::new(63).into(),
                "pass" => return Move::Pass,
                other => misbehave(other),
            }
        }
        position.placements().first().into()
    }
}

fn misbehave(fault: &str) {
    match fault {
        "panic" => panic!("no idea"),
        // SAFETY: this write is deliberately unsafe. The tests need a segmentation fault.
        "segfault" => unsafe { black_box(std::ptr::null_mut::<u8>()).write_volatile(1) },
        "abort" => process::abort(),
        "exit" => process::exit(3),
        "overflow" => drop(descend(0)),
        "loop" => loop {
            std::hint::spin_loop();
        },
        "sleep" => thread::sleep(Duration::MAX),
        "hog" => drop(black_box((0..).map(|_| vec![1_u8; 1 << 20]).take(4096).collect::<Vec<_>>())),
        "babble" => loop {
            println!("\x1b[2J{}", "chatter ".repeat(100));
        },
        _ => {}
    }
}

fn descend(depth: u64) -> Vec<u64> {
    let frame = black_box([depth; 64]);
    if depth < u64::MAX { [descend(depth + 1), frame.to_vec()].concat() } else { Vec::new() }
}

export!(Misfit);
