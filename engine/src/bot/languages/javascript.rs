//! JavaScript bots that follow the hex course's interface. The adapter is `plugins/javascript`.

use reversi_arena::course;
use reversi_text::tokens::{self, Syntax};

use super::language::{Claim, Language, PluginSource, Starter};

pub(super) static JAVASCRIPT: Language = Language {
    extension: Some("js"),
    claim: Some(|source, _| claim(source)),
    syntax: Some(Syntax::JavaScript),
    course: Some(&course::HEX),
    include_option: Some("include"),
    starter: Some(Starter { names: &["javascript", "js"], write: None, opponent: "mystery" }),
    ..Language::new("JavaScript", PluginSource::Adapter("javascript"))
};

fn claim(source: &str) -> Claim {
    let tokens = tokens::of(source, Syntax::JavaScript);
    let declared = tokens.windows(2).filter_map(|pair| match [pair[0].text, pair[1].text] {
        ["function" | "class", name] | [name, "="] => Some(name),
        _ => None,
    });
    declared.map(claim_of_name).min().unwrap_or(Claim::None)
}

fn claim_of_name(name: &str) -> Claim {
    let team = name.strip_prefix('t').and_then(|rest| rest.strip_suffix("move"));
    match team.map(str::parse::<u32>) {
        _ if name == "YourPlayer" => Claim::Main,
        Some(Ok(96..=99)) => Claim::Borrowed,
        Some(Ok(_)) => Claim::Team,
        _ => Claim::None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_definition_claims_to_be_a_player() {
        for (source, expected) in [
            ("function YourPlayer(side) {}", Claim::Main),
            ("var t34move=function (b, s) {}", Claim::Team),
            ("function t99move (b, s) {}", Claim::Borrowed),
            ("// function YourPlayer(side) {}\n/* function t1move() {} */", Claim::None),
            ("var url = 'http://a'; class YourPlayer {}", Claim::Main),
            ("console.log('t1move = ' + x)", Claim::None),
            ("var p = new YourPlayer(1); if (t34move == p) t34move(b, 1);", Claim::None),
        ] {
            assert_eq!(claim(source), expected, "{source}");
        }
    }
}
