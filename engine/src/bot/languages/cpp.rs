//! A C++ file, which the engine builds into a program.

use super::language::{Language, Recipe, Starter};
use super::{c, program};
use crate::system::output;

pub(super) static CPP: Language = Language {
    extension: Some("cpp"),
    claim: Some(program::claim),
    recipe: Some(&RECIPE),
    modules: Some(c::HEADERS),
    starter: Some(Starter {
        names: &["cpp", "c++"],
        write: Some(|path| output::write_whole(path, include_str!("../../../templates/bot.cpp"))),
        opponent: "house",
    }),
    ..program::built("C++")
};

#[rustfmt::skip]
static RECIPE: Recipe = Recipe {
    // Fused multiplications would make a bot's arithmetic depend on the CPU.
    compiler: &[
        "c++", "-std=gnu++20", "-O2", "-ffp-contract=off", "-pthread", "-w", "-Wfatal-errors",
        "-MMD", "-MF", "sources.d", "-o", "out/bot", "-x", "c++",
    ],
    folder_flag: "-I",
    command: |products, _| products.iter().map(|name| format!("./{name}")).collect(),
};
