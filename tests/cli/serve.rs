//! Tests `reversi serve`: its routes, and the checks with which it refuses foreign or bad requests.

use std::fs;
use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::arena::{
    Arena, FIRST_JS, FIRST_PY, HEX_START, bot, eventually, is_editor_bundled, lacks,
};
use crate::server::{Response, Server};

const ENDLESS_JS: &str = "function t1move() { for (;;); }";

#[test]
fn it_listens_on_loopback_only() {
    let server = Server::start();
    let port: u16 = server.host.strip_prefix("127.0.0.1:").unwrap().parse().unwrap();
    let table = fs::read_to_string(format!("/proc/{}/net/tcp", server.process.id())).unwrap();
    let rows = table.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
    let listening = rows.filter(|row| row[3] == "0A" && row[1].ends_with(&format!(":{port:04X}")));
    let addresses: Vec<_> = listening.map(|row| row[1][..8].to_owned()).collect();
    assert_eq!(addresses, [format!("{:08X}", u32::from_ne_bytes([127, 0, 0, 1]))]);
}

#[test]
fn every_path_needs_the_token_of_this_run() {
    let (server, other) = (Server::start(), Server::start());
    assert_eq!(server.token.len(), 32);
    let host = format!("Host: {}\r\n", server.host);
    let wrong = ["", "api", "js", &other.token, &server.token[..31], &format!("{}0", server.token)];
    for first in wrong {
        for rest in ["", "/", "/api/bots", "/js/main.js"] {
            let line = format!("GET /{first}{rest}");
            Response::read(server.send(&line, &host, "")).refuses(403, "token");
        }
    }
    assert_eq!(server.ask("GET", "", "").status, 200);
    assert_eq!(
        Response::read(server.send(&format!("GET /{}", server.token), &host, "")).status,
        307
    );
}

#[test]
fn only_its_own_host_and_origin_are_served() {
    let server = Server::start();
    let (own, line) = (&server.host, format!("GET /{}/api/bots", server.token));
    let ask = |headers: String| Response::read(server.send(&line, &headers, ""));
    let renamed = |name| own.replace("127.0.0.1", name);
    for host in [renamed("example.test"), renamed("localhost.test"), "127.0.0.1:1".into()] {
        ask(format!("Host: {host}\r\n")).refuses(403, "Host");
    }
    ask(String::new()).refuses(403, "Host");
    for origin in ["null", "http://example.test", "http://127.0.0.1:1", &format!("https://{own}")] {
        ask(format!("Host: {own}\r\nOrigin: {origin}\r\n")).refuses(403, "Origin");
    }
    for host in [own, &renamed("localhost")] {
        assert_eq!(ask(format!("Host: {host}\r\nOrigin: http://{host}\r\n")).status, 200);
    }
}

#[test]
fn the_page_may_load_only_its_own_files() {
    let head = Server::start().ask("GET", "", "").head;
    let scripts = "script-src 'self' 'wasm-unsafe-eval';";
    for part in ["default-src 'none'", scripts, "frame-ancestors 'none'", "nosniff"] {
        assert!(head.contains(part), "no {part} in {head}");
    }
}

#[test]
fn the_frame_of_a_bot_at_an_address_has_no_origin_and_only_the_page_may_embed_it() {
    let server = Server::start();
    let get = |path: &str, host: &str| {
        Response::read(server.send(&format!("GET {path}"), &format!("Host: {host}\r\n"), ""))
    };
    let head = get("/address-sandbox.html", &server.host).head;
    assert!(head.contains("sandbox allow-scripts; frame-ancestors 'self'"), "{head}");
    // The frame is the only path without the token, and nothing near it gives the token away.
    assert!(!head.contains(&server.token), "{head}");
    get("/address-sandbox.html/", &server.host).refuses(403, "token");
    get("/address-sandbox.html/api/bots", &server.host).refuses(403, "token");
    get("/address-sandbox.html", "example.test").refuses(403, "Host");
}

#[test]
fn it_says_how_to_get_the_editor_only_if_it_has_none() {
    let arena = Arena::new();
    let mut server = arena.start("serve --port 0");
    let notes = BufReader::new(server.stderr.take().unwrap()).lines().map(Result::unwrap);
    let notes: String = notes.take_while(|it| !it.starts_with("Open that address")).collect();
    server.kill().unwrap();
    server.wait().unwrap();
    assert_eq!(notes.contains("npm run bundle --prefix engine/editor"), !is_editor_bundled());
}

#[test]
fn no_request_names_a_path_or_a_command() {
    let server = Server::start();
    server.arena.write("mine.js", FIRST_JS);
    let absolute = server.arena.path("mine.js").display().to_string();
    for bot in ["mine.js", &absolute, "javascript:file=mine.js", "gtp:command=touch ran", "gtp"] {
        let asked = json!({ "game": "hex", "bot": bot }).to_string();
        server.ask("POST", "api/move", &asked).refuses(400, "bot");
        let entry = json!({ "game": "hex", "bots": ["house", bot] }).to_string();
        server.ask("POST", "api/tournaments", &entry).refuses(400, "bot");
    }
    assert!(!server.arena.path("ran").exists());

    let entry = json!({ "game": "hex", "bots": ["house", "random"], "openings": "mine.js" });
    server.ask("POST", "api/tournaments", &entry.to_string()).refuses(422, "unknown field");
    for name in ["..%2Fmine.js", "%2Fmine.js", ".js", "mine.so", "mine.c", "a%0A.js", "a%00.js"] {
        server.ask("PUT", &format!("api/bots/{name}"), FIRST_JS).refuses(400, "plain name");
    }
    for file in ["../templates/bot.js", "..%2Ftemplates%2Fbot.js", &absolute] {
        server.ask("GET", file, "").refuses(404, "no such file");
    }
}

#[test]
fn a_bad_request_gets_a_4xx_with_its_reason() {
    let server = Server::start();
    let over =
        json!({ "game": "hex", "start": HEX_START, "moves": ["pass", "pass"], "bot": "house" });
    let entry = |bots: usize, games: u64| json!({ "game": "6x6", "bots": vec!["house"; bots], "games": games });
    for (route, body, status, reason) in [
        ("line", json!({}), 422, "missing field `game`"),
        ("line", json!({ "game": "7x7" }), 422, "is not a game"),
        (
            "line",
            json!({ "game": "6x6", "moves": ["c2", "a1"] }),
            400,
            "move 2, a1, flips no discs",
        ),
        ("line", json!({ "game": "6x6", "moves": ["pass"] }), 400, "is not allowed"),
        ("values", json!({ "game": "6x6", "start": HEX_START }), 400, "not a position of 6x6"),
        ("parse", json!({ "game": "6x6", "text": "XO- X" }), 400, "36, 64 or 61 cells"),
        ("move", over, 400, "the game is over"),
        ("tournaments", entry(1, 10), 400, "from 2 to 1,000 bots"),
        ("tournaments", entry(1001, 1), 400, "from 2 to 1,000 bots"),
        ("tournaments", entry(2, 0), 400, "games must be from 1"),
        ("tournaments", entry(3, u64::MAX), 400, "at most 500,000 games"),
        ("tournaments/9/stop", json!({}), 404, "no tournament 9"),
        ("records", json!({}), 400, "line 1: this is not a record"),
        ("bots", json!({}), 405, "another method"),
    ] {
        server.ask("POST", &format!("api/{route}"), &body.to_string()).refuses(status, reason);
    }
    server.ask("POST", "api/line", "{").refuses(400, "JSON");
}

/// Appends spaces to `text` until it has `size` bytes.
fn padded(text: &str, size: usize) -> String {
    text.to_owned() + &" ".repeat(size - text.len())
}

#[test]
fn a_request_may_have_1_mib_and_a_player_16() {
    let server = Server::start();

    let line = r#"{"game": "6x6"}"#;
    assert_eq!(server.ask("POST", "api/line", &padded(line, 1 << 20)).status, 200);
    server.ask("POST", "api/line", &padded(line, (1 << 20) + 1)).refuses(413, "limit");
    // The complaint about the name shows that the body was within the limit.
    server.ask("PUT", "api/bots/big.c", &padded(FIRST_JS, 16 << 20)).refuses(400, "plain name");
    server.ask("PUT", "api/bots/big.js", &padded(FIRST_JS, (16 << 20) + 1)).refuses(413, "limit");
}

#[test]
#[ignore = "slow: it loads a script of 16 MiB"]
fn a_player_of_16_mib_loads() {
    Server::start().add("big.js", &padded(FIRST_JS, 16 << 20));
}

#[test]
#[cfg_attr(feature = "general-unix", ignore = "it needs the sandbox")]
fn a_dropped_player_is_in_the_sandbox() {
    if lacks("python3") {
        return;
    }
    let server = Server::start();
    server.arena.write("secret.txt", "secret");
    let source = format!("open('{}')\n{FIRST_PY}", server.arena.path("secret.txt").display());
    let answer = server.ask("PUT", "api/bots/nosy.py", &source).json();
    assert!(
        answer["fault"].as_str().unwrap().contains("the sandbox does not let it read"),
        "{answer}"
    );
}

#[test]
fn a_bot_remembers_its_game_until_a_move_is_taken_back() {
    let server = Server::start();
    server.add("count.js", "var calls = 0; function t1move() { return 'call ' + ++calls; }");
    let fault = |moves: &[&str]| {
        let asked = json!({ "game": "hex", "start": HEX_START, "moves": moves, "bot": "count.js" });
        server.post("api/move", &asked)["fault"].as_str().unwrap().to_owned()
    };
    let passed = json!({ "game": "hex", "start": HEX_START, "moves": ["pass"] });
    let placements = &server.post("api/line", &passed)["positions"][1]["placements"];
    let reply = placements.as_object().unwrap().keys().next().unwrap();
    assert!(fault(&[]).contains("call 1"));
    assert!(fault(&["pass", reply]).contains("call 2"));
    assert!(fault(&[]).contains("call 1"));
}

#[test]
fn a_slow_bot_holds_up_nobody_and_ends_when_its_client_leaves() {
    let server = Server::start();
    server.add("endless.js", ENDLESS_JS);
    let asked = json!({ "game": "hex", "start": HEX_START, "bot": "endless.js" }).to_string();
    let waiting: Vec<_> = (0..3).map(|_| server.begin("POST", "api/move", &asked)).collect();
    eventually("each has a worker and its fork", || server.workers() == 6);
    let values = server.post("api/values", &json!({ "game": "6x6" }));
    assert_eq!(values["values"].as_array().unwrap().len(), 4);
    drop(waiting);
    eventually("the workers end", || server.workers() == 0);
}

#[test]
#[ignore = "slow: it waits for the server to give up"]
fn a_tournament_stops_when_nobody_asks_about_it() {
    if lacks("python3") {
        return;
    }
    let server = Server::start();
    server.add("asleep.py", &bot("import time", "time.sleep(3600)"));
    let id = &server
        .post("api/tournaments", &json!({ "game": "6x6", "bots": ["asleep.py", "house"] }))["id"];
    let report = || server.ask("GET", &format!("api/tournaments/{id}"), "").json();
    eventually("the games begin", || report()["running"] == true && server.workers() > 0);
    eventually("the workers end", || server.workers() == 0);
    eventually("the report says so", || report()["running"] == false);
    assert_eq!(report()["missing"], 10);
}

#[test]
fn a_round_robin_withdraws_the_bots_that_forfeit_at_their_first_move() {
    let server = Server::start();
    for name in ["a.js", "b.js"] {
        server.add(name, "function t1move() { throw Error('not yet'); }");
    }
    server.post("api/tournaments", &json!({ "game": "hex", "bots": ["a.js", "b.js", "random"] }));
    let report = || server.ask("GET", "api/tournaments/1", "").json();
    eventually("the games end", || report()["running"] == false);
    let report = report();
    assert!(report["withdrawn"]["b.js"].as_str().unwrap().contains("before its first legal move"));
    assert_eq!([1, 2].map(|rank| report["standings"][rank]["points"].clone()), [0.0, 0.0]);
}

#[test]
fn a_signal_ends_the_work_and_leaves_no_file_behind() {
    let mut server = Server::start();
    server.add("endless.js", ENDLESS_JS);
    server.post("api/tournaments", &json!({ "game": "hex", "bots": ["endless.js", "house"] }));
    server.post("api/move", &json!({ "game": "6x6", "bot": "house" }));
    // SAFETY: the process is this test's child, and has not been reaped.
    unsafe { libc::kill(server.process.id() as i32, libc::SIGINT) };
    assert!(server.process.wait().unwrap().success());
    eventually("the workers end", || server.arena.processes().is_empty());
    assert_eq!(fs::read_dir(server.arena.path(".tmp")).unwrap().count(), 0);
}

#[test]
fn a_port_that_is_taken_is_an_error() {
    let server = Server::start();
    let port = server.host.rsplit(':').next().unwrap();
    server.arena.run(&format!("serve --port {port}")).exits(1).warns("cannot listen on port");
}

#[test]
fn a_large_tournament_of_stock_bots_needs_no_worker_and_has_a_brief_report() {
    let server = Server::with("");
    server.post(
        "api/tournaments",
        &json!({ "game": "8x8", "bots": vec!["stable"; 40], "games": 600 }),
    );
    let report = |query: &str| server.ask("GET", &format!("api/tournaments/1{query}"), "");
    eventually("the games begin", || report("?brief=true").json()["played"].as_u64() > Some(100));
    assert_eq!(server.workers(), 0);
    assert!(report("?brief=true").body.len() < 40 * 600);
    assert_eq!(report("").json()["pairings"].as_array().unwrap().len(), 780);
}
