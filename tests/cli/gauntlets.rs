//! Tests `tournament --gauntlet`.

use serde_json::{Value, json};

use crate::arena::{Arena, FIRST_JS, eventually};

const BOTS: &str = "stable house random greedy-random mystery";

#[test]
fn a_gauntlet_has_the_round_robins_pairings_between_its_two_groups() {
    let arena = Arena::new();
    let results = |flags| {
        let mut results = arena.json(&format!("tournament {BOTS} --games 6 {flags}"));
        for pairing in results["pairings"].as_array_mut().unwrap() {
            pairing["ms_per_move"] = Value::Null;
        }
        results
    };
    let (whole, gauntlet) = (results(""), results("--gauntlet 2"));
    assert_eq!(
        gauntlet["pairings"].as_array().unwrap()[..],
        whole["pairings"].as_array().unwrap()[1..7]
    );
    assert_eq!(gauntlet["missing"], 0);
}

#[test]
fn a_gauntlet_is_ranked_by_rating_and_not_by_share() {
    // `stable` meets many weak bots, and so takes a larger share than the stronger
    // `stable:depth=3`.
    let command = "tournament stable stable:depth=3 random random random random random random \
                   --gauntlet 1 --games 100 --openings balanced";
    let arena = Arena::new();
    arena.run(command).succeeds().prints("in a gauntlet against 7 opponents: ");
    let results = arena.json(command);
    let [first, second] = [0, 1].map(|rank| &results["standings"][rank]);
    let share = |it: &Value| it["points"].as_f64().unwrap() / it["games"].as_f64().unwrap();
    assert!(first["name"] == "stable:depth=3" && share(first) < share(second), "{results}");
}

#[test]
fn a_killed_a_resumed_and_a_sharded_gauntlet_give_the_games_of_an_unbroken_one() {
    let arena = Arena::new();
    let gauntlet = format!("tournament {BOTS} --gauntlet 2 --games 301 --openings balanced");
    let printed = arena.run(&format!("{gauntlet} --out whole")).succeeds().stdout;
    let whole = arena.record("whole");
    assert_eq!(whole.len(), 6 * 301);

    let (mut merged, mut bytes_when_killed) = (Vec::new(), 0);
    for shard in 0..3 {
        let resume = format!("{gauntlet} --shard {shard}/3 --out {shard} --resume --jobs 1");
        // A memory limit puts the bots in workers, which are slow enough to be caught.
        let mut child = arena.start(&format!("{resume} --memory 1024"));
        eventually("the record grows", || arena.size(&shard.to_string()) > 5000);
        child.kill().unwrap();
        child.wait().unwrap();
        bytes_when_killed += arena.size(&shard.to_string());
        arena.run(&resume).succeeds();
        merged.extend(arena.record(&shard.to_string()));
    }
    assert!(bytes_when_killed < arena.size("whole") * 9 / 10);
    merged.sort_by_key(|game| game["number"].as_u64());
    assert_eq!(merged, whole);
    assert_eq!(arena.run("report 2 0 1").prints(&printed).stderr, "");
}

#[test]
fn a_record_belongs_to_one_gauntlet() {
    let arena = Arena::new();
    let resume =
        |flags| arena.run(&format!("tournament {BOTS} --games 2 --out r --resume {flags}"));
    resume("--gauntlet 2").succeeds();
    resume("--gauntlet 1").exits(2).warns("its `gauntlet` setting is 2, not 1");
    resume("").exits(2).warns("its `gauntlet` setting is 2, not unset");

    let record = arena.read("r");
    let header: Value = serde_json::from_str(record.lines().next().unwrap()).unwrap();
    assert_eq!([&header["schedule"], &header["gauntlet"]], [&json!(3), &json!(2)]);
    for damaged in ["\"gauntlet\":5", "\"gauntlet\":null"] {
        let record = record.replace("\"gauntlet\":2", damaged);
        arena.write("bad", record).run("report bad").exits(2).warns("header is damaged");
    }
}

#[test]
fn a_gauntlet_without_both_groups_is_refused() {
    let arena = Arena::new();
    arena.write("t34.js", FIRST_JS);
    for (arguments, cause) in [
        ("house random --gauntlet 0", "at least 1 bot"),
        ("house random --gauntlet 2", "leaves no opponent"),
        ("t34.js house random --gauntlet 1 --game 6x6", "t34.js does not play 6x6"),
        ("house random t34.js --gauntlet 2 --game 6x6", "none of the gauntlet's opponents plays"),
    ] {
        arena.run(&format!("tournament {arguments}")).exits(2).warns(cause);
    }
}

#[test]
fn a_gauntlet_under_aliases_keeps_its_groups() {
    let arena = Arena::new();
    arena.write("names.csv", "mine,Fox\n");
    arena.write("strategies.toml", "[[strategy]]\nname = 'mine'\nplugin = 'random'");
    arena.run("tournament mine house stable --gauntlet 1 --seed 7 --out r").succeeds();
    arena.run("site public --record r --names names.csv").succeeds();
    let mut files = walkdir::WalkDir::new(arena.path("public")).into_iter().flatten();
    let record = files.find(|it| it.path().extension().is_some_and(|it| it == "jsonl")).unwrap();
    let results = arena.json(&format!("report '{}'", record.path().display()));
    assert_eq!(results["pairings"][0]["bots"][0], "Fox");
    assert_eq!(
        (results["pairings"].as_array().unwrap().len(), &results["missing"]),
        (2, &json!(0))
    );
}
