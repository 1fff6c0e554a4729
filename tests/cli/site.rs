//! Tests which files `reversi site` writes, and which input it refuses. `tests/web` tests the site
//! in browsers.

use std::fs;

use serde_json::{Value, json};

use crate::arena::{Arena, FIRST_JS, as_people_save, is_editor_bundled, json_lines, lacks};

const CRASHER_JS: &str = "function t1move() { throw Error('secret of Ann'); }";
const ALIASED: &str = "site out --record class.jsonl --names names.csv";

/// An arena with the record of a class tournament in `class.jsonl`.
fn class() -> Arena {
    let arena = Arena::new();
    arena.write("class/ann/t1.js", CRASHER_JS).write("class/bob/t2.js", FIRST_JS);
    arena
        .run("tournament class/ann/t1.js class/bob/t2.js random --games 2 --out class.jsonl")
        .succeeds();
    arena
}

fn names(arena: &Arena) -> Vec<Value> {
    let header = &json_lines(&arena.read("out/record.jsonl"))[0];
    header["bots"].as_array().unwrap().iter().map(|bot| bot["name"].clone()).collect()
}

#[test]
fn a_script_is_published_as_it_is_and_chooses_the_board() {
    let arena = Arena::new();
    arena.write("team/t34.js", FIRST_JS).run("site out team/t34.js champion").succeeds();
    assert_eq!(arena.read("out/bots/t34.js"), FIRST_JS);
    assert!(arena.read("out/index.html").contains("&quot;game&quot;:&quot;hex&quot;"));
}

#[test]
fn a_bot_that_no_browser_can_run_is_refused_before_anything_is_written() {
    let arena = Arena::new();
    arena.write("mine.c", "").write("a/t1.js", FIRST_JS).write("b/t1.js", FIRST_JS);
    for (bots, reason) in [
        ("mine.c", "a compiled bot cannot run in a browser"),
        ("gtp:command=edax", "a browser cannot start a program"),
        ("stable:depth=4", "cannot have options"),
        ("a/t1.js b/t1.js", "two scripts are called t1.js"),
        ("--pyodide a", "a has no pyodide.mjs"),
        ("--about none.md", "none.md"),
    ] {
        arena.run(&format!("site out {bots}")).exits(2).warns(reason);
        assert!(!arena.path("out").exists());
    }
    arena.run("site a/t1.js").exits(2).warns("name the site's folder first");
}

#[test]
fn a_script_that_needs_its_neighbour_is_warned_of() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("mine.py", "from helper import move").write("helper.py", "def move(b, me): pass");
    arena
        .run("site out mine.py")
        .succeeds()
        .warns("mine.py may not work on the site")
        .warns("helper");
}

#[test]
fn an_earlier_site_is_replaced_but_no_other_file() {
    let arena = Arena::new();
    arena.write("t1.js", FIRST_JS).write("out/.git/HEAD", "").run("site out t1.js").succeeds();
    arena.run("site out").succeeds();
    assert!(!arena.path("out/bots/t1.js").exists());

    for name in ["out/thesis.tex", "out/css/theme.css"] {
        arena.write(name, "mine").run("site out").exits(2).warns(&name[4..]).warns("--force");
        assert_eq!(arena.read(name), "mine");
    }
    arena.run("site out --force").succeeds();
    assert_eq!(arena.read("out/thesis.tex"), "mine");
    assert_ne!(arena.read("out/css/theme.css"), "mine");
}

#[test]
fn a_script_that_lies_in_the_site_is_never_removed() {
    let arena = Arena::new();
    arena.write("out/bots/t1.js", FIRST_JS).run("site out out/bots/t1.js").succeeds();
    arena.run("site out --force").succeeds();
    assert_eq!(arena.read("out/bots/t1.js"), FIRST_JS);
}

#[test]
fn a_record_is_not_replaced_by_its_published_copy() {
    let arena = class();
    fs::rename(arena.path("class.jsonl"), arena.path("record.jsonl")).unwrap();
    arena
        .run("site . --record record.jsonl --force")
        .exits(2)
        .warns("would overwrite ./record.jsonl");
    assert!(arena.read("record.jsonl").contains("secret"));
}

#[test]
fn paths_and_errors_are_published_only_when_asked_for() {
    let arena = class();
    arena.run("site out --record class.jsonl").succeeds();
    assert_eq!(names(&arena), ["t1.js", "t2.js", "random"]);
    let hash = json_lines(&arena.read("class.jsonl"))[0]["bots"][0]["sha256"].clone();
    for private in ["class/", "secret", hash.as_str().unwrap()] {
        assert!(!arena.read("out/record.jsonl").contains(private), "{private}");
    }
    let points = |record| {
        let report = arena.json(&format!("report {record}"));
        let standings = report["standings"].as_array().unwrap().iter();
        standings.map(|it| json!([it["points"], it["forfeits"]])).collect::<Vec<_>>()
    };
    assert_eq!(points("out/record.jsonl"), points("class.jsonl"));

    arena.run("site out --record class.jsonl --with-paths --with-errors").succeeds();
    assert_eq!(names(&arena)[0], "class/ann/t1.js");
    assert!(arena.read("out/record.jsonl").contains("secret of Ann"));
}

#[test]
fn aliases_are_read_as_spreadsheets_save_them() {
    let (arena, site) = (class(), ALIASED);
    let commas = "name,alias\nclass/ann/t1.js,\"Zoë, the first\"\nt2.js, Owl\n";
    let semicolons = "file;student;Alias\nt1;Ann;Zoë, the first\n;\nt2.js;Bob;Owl\n";
    for saved in as_people_save(commas).into_iter().chain([semicolons.into()]) {
        let run = arena.write("names.csv", saved).run(site).succeeds();
        assert!(!run.stderr.contains("alias"), "{}", run.stderr);
        let names = names(&arena);
        assert!(names[..2].contains(&json!("Owl")) && names[2] == "Zoë, the first", "{names:?}");
    }
    arena
        .write("names.csv", "t1.js,A\nt3.js,B")
        .run(site)
        .exits(2)
        .warns("line 2: there is no bot called t3.js, and class/bob/t2.js has no alias");
    arena
        .write("names.csv", "t1.js,A\nt2.js,A")
        .run(site)
        .exits(2)
        .warns("two bots have the alias A");
    arena.write("names.csv", "t1.js,Ann,A").run(site).exits(2).warns("needs the heading `alias`");
    arena.write("names.csv", "t1.js").run(site).exits(2).warns("line 1: a row needs");
}

#[test]
fn whatever_would_publish_a_real_name_is_refused() {
    let arena = class();
    for (names, flags, reason) in [
        (
            "t11.js,A\nt2.js,B",
            "",
            "line 1: there is no bot called t11.js, and class/ann/t1.js has no alias",
        ),
        ("name,alias\nt2.js,B", "", "names.csv: class/ann/t1.js has no alias"),
        ("", "", "class/ann/t1.js, class/bob/t2.js have no alias"),
        ("t1.js,t1\nt2.js,B", "", "line 1: t1 is the real name of a bot"),
        ("t1.js,A\nt2.js,random", "", "line 2: random is the real name of a bot"),
        ("t1.js,A\nt2.js,B", "--with-errors", "--with-errors cannot be used with --names"),
        ("t1.js,A\nt2.js,B", "class/bob/t2.js", "the file t2.js would reveal the real name"),
    ] {
        arena.write("names.csv", names).run(&format!("{ALIASED} {flags}")).exits(2).warns(reason);
        assert!(!arena.path("out").exists());
    }
}

/// An arena with a manifest of four students' bots, and their aliases in `names.csv`.
fn students() -> Arena {
    let entry = |(name, depth)| {
        format!(
            "[[strategy]]\nname = '{name}'\nplugin = 'stable'\noptions = {{ depth = {depth} }}\n"
        )
    };
    let arena = Arena::new();
    let manifest = [("ann", 1), ("bob", 4), ("cy", 1), ("dee", 2)].map(entry).concat();
    arena.write("strategies.toml", manifest);
    arena.write("names.csv", "ann,Owl\nbob,Fox\ncy,Elk\ndee,Yak\n");
    arena
}

#[test]
fn a_record_under_aliases_is_the_same_whatever_the_order_of_entry() {
    let arena = students();
    // These four bots are deterministic. Ann's and Cy's bots are identical, so they tie in the
    // standings.
    for (name, choice) in [("ann", 0), ("bob", 1), ("cy", 0), ("dee", 2)] {
        let source = format!(
            "function t1move(board, side) {{
               var legal = [...board.keys()].filter((it) => t97alldirect(it, board, side) > 0);
               return legal[{choice} % legal.length] || 0;
             }}"
        );
        arena.write(&format!("{name}.js"), source);
    }
    let published = |bots| {
        let flags = "--games 4 --seed 7654321 --out class.jsonl --force";
        arena.run(&format!("tournament {bots} {flags}")).succeeds();
        arena.run(ALIASED).succeeds();
        arena.read("out/record.jsonl")
    };
    let record = published("ann.js bob.js cy.js dee.js");
    assert!(published("dee.js cy.js bob.js ann.js") == record);
    assert!(published("cy.js ann.js dee.js bob.js") == record);
    assert!(!record.contains("7654321"));
    arena.run("report out/record.jsonl").succeeds().prints("24 games on hex\n");

    let standings = |record: &str, keys: &[&str]| -> Vec<Value> {
        let report = arena.json(&format!("report {record}"));
        let bots = report["standings"].as_array().unwrap().iter();
        bots.flat_map(|bot| keys.iter().map(|&key| bot[key].clone())).collect()
    };
    assert_eq!(standings("out/record.jsonl", &["name"]), names(&arena));
    let figures = ["points", "discs", "as_black", "as_white"];
    assert_eq!(standings("out/record.jsonl", &figures), standings("class.jsonl", &figures));
}

#[test]
fn a_sequential_match_under_aliases_does_not_show_which_bot_was_first() {
    let arena = students();
    let played = arena.json("match ann bob --sprt 0,50 --openings random:4 --out class.jsonl");
    arena.run(ALIASED).succeeds();
    assert_eq!(names(&arena), ["Fox", "Owl"]);
    let report = arena.json("report out/record.jsonl");
    assert_eq!(
        [&report["missing"], &report["pairings"][0]["wins"]],
        [&json!(0), &played["losses"]]
    );
    assert_eq!(report["pairings"][0]["sprt"], Value::Null);
}

#[test]
fn a_record_whose_colours_or_gaps_would_show_the_order_of_entry_is_refused() {
    let arena = students();
    for (flags, reason) in [("--games 3", "an even number"), ("--shard 0/2", "games are missing")] {
        let play = |bots| {
            arena.run(&format!("tournament {bots} {flags} --out class.jsonl --force")).succeeds()
        };
        play("ann bob cy");
        arena.run(ALIASED).exits(2).warns(reason);
        arena.run("site out --record class.jsonl").succeeds();
        play("ann house random");
        arena.run(ALIASED).succeeds();
    }
}

#[test]
fn a_ladder_under_aliases_does_not_follow_the_real_names() {
    let (arena, site) = (students(), "site out --ladder ladder --names names.csv");
    arena.run("ladder add ann cy dee --jobs 1").succeeds();
    arena.run(site).succeeds();

    let whole = arena.read("ladder/games.jsonl");
    let first_game = whole.find("{\"number\"").unwrap();
    let one_game = first_game + whole[first_game..].find('\n').unwrap() + 1;
    arena.write("ladder/games.jsonl", &whole[..one_game]);
    arena.run(site).exits(2).warns("a `ladder add` has not finished");

    // Cut the ladder's file before its first game, so that all ratings are tied.
    arena.write("ladder/games.jsonl", &whole[..first_game]);
    let published = |names| {
        arena.write("names.csv", names).run(site).succeeds();
        arena.read("out/ladder.json")
    };
    assert_eq!(published("ann,Owl\ncy,Elk\ndee,Yak"), published("ann,Yak\ncy,Owl\ndee,Elk"));
    arena.write("names.csv", "ann,Owl\ncy,Elk").run(site).exits(2).warns("dee has no alias");
}

#[test]
fn the_owners_words_stay_text_and_their_images_come_along() {
    let arena = Arena::new();
    let about = "# Us\n\n<script>x()</script>\n\n![we](my%20team.png) [code](t34.js) ![](lost.png)";
    arena
        .write("doc/about.md", about)
        .write("doc/my team.png", "picture")
        .write("t34.js", FIRST_JS);
    arena.run("site out t34.js --about doc/about.md --title '<b>&'").succeeds().warns("lost.png");
    let page = arena.read("out/index.html");
    for part in [
        "<title>&lt;b&gt;&amp;</title>",
        "<span>&lt;b&gt;&amp;</span>",
        "<h2>Us</h2>",
        "&lt;script&gt;x()",
        r#"src="about/1.png""#,
        r#"href="bots/t34.js""#,
    ] {
        assert!(page.contains(part), "no {part}");
    }
    assert_eq!(arena.read("out/about/1.png"), "picture");
}

#[test]
fn a_link_of_the_about_page_leads_to_its_heading_or_view_or_is_reported() {
    let arena = Arena::new();
    let links = "[a](#our-method) [b](#play) [c](#results) [d](#study?game=hex) [e](#)";
    arena.write("about.md", format!("{links}\n\n[f](#typo)\n# Our method\n# Play\n# Results"));
    let run = arena.run("site out --about about.md").succeeds();
    assert_eq!(run.stderr.matches("warning").count(), 1, "{}", run.stderr);
    run.warns("about.md, line 3: the link #typo matches no heading");
    let page = arena.read("out/index.html");
    for part in [
        r##""#about?section=our-method">a<"##,
        r##""#play">b<"##,
        r##""#about?section=results">c<"##,
        r##""#study?game=hex">d<"##,
        r##""#about">e<"##,
        r##""#about">f<"##,
        r#"<h2 id="section-our-method">"#,
    ] {
        assert!(page.contains(part), "no {part}");
    }
}

#[test]
fn html_and_images_that_the_about_page_cannot_show_are_reported() {
    let arena = Arena::new();
    for (markdown, warning) in [
        ("<img src=we.png>", "line 3: the About page shows this HTML"),
        ("We are <b>Team 34</b>.", "line 3: the About page shows this HTML"),
        ("![we](http://example.test/we.png)", "line 3: browsers will not show this image"),
    ] {
        arena.write("about.md", format!("`<img>` ![](https://example.test/a.png)\n\n{markdown}"));
        let run = arena.run("site out --about about.md").succeeds().warns(warning);
        assert_eq!(run.stderr.matches("warning").count(), 1, "{}", run.stderr);
    }
}

#[test]
fn a_site_has_the_editor_and_its_notices_or_the_command_says_how_to_get_them() {
    let arena = Arena::new();
    let run = arena.run("site out").succeeds();
    let is_bundled = is_editor_bundled();
    assert_eq!(arena.read("out/js/editor/codemirror.js").contains("CodeMirrorField"), is_bundled);
    assert_eq!(arena.read("out/licences.txt").contains("@codemirror/view"), is_bundled);
    assert_eq!(run.stderr.contains("npm run bundle --prefix engine/editor"), !is_bundled);
    assert!(!arena.read("out/reversi-site.json").contains("node_modules"));
}
