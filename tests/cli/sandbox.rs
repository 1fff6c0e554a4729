//! Tests each guarantee of the sandbox, on files and sockets that the test itself creates. Each
//! forbidden action is also run with `--no-sandbox`, to show that only the sandbox prevents it.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixDatagram;
use std::process::Command;

use crate::arena::{Arena, FIRST_C, FIRST_PY, Run, lacks};

/// An arena with a home folder that holds a secret file and two bots. The first bot runs the Python
/// code `deed`, either when it loads or before each move.
fn scene(deed: &str, as_it_loads: bool) -> Arena {
    let arena = Arena::new();
    let imports = "import os, socket, subprocess\nHOME = os.environ['HOME']\n";
    let bot = if as_it_loads {
        format!("{deed}\n{FIRST_PY}")
    } else {
        FIRST_PY.replace("return", &format!("{deed}\n    return"))
    };
    arena
        .write("home/bots/bot.py", imports.to_owned() + &bot)
        .write("home/bots/rival.py", FIRST_PY);
    arena.write("home/secret.txt", "hush").write("home/bots/marks.csv", "hush");
    arena
}

/// A command that plays one game. To save time, the second bot is the opponent only if the first
/// bot's code mentions it.
fn play(arena: &Arena, flags: &str) -> Command {
    let needs_rival = arena.read("home/bots/bot.py").contains("rival");
    let opponent = if needs_rival { "home/bots/rival.py" } else { "random" };
    let mut command =
        arena.command(&format!("match home/bots/bot.py {opponent} --games 1 --json {flags}"));
    command.env("HOME", arena.path("home")).env("TOKEN", "hush");
    command
}

#[track_caller]
fn assert_plays(command: &mut Command) {
    let run = Run::of(command);
    assert_eq!(run.stderr, "");
    assert_eq!(run.json()["forfeits"][0], 0);
}

#[test]
fn what_a_bot_may_not_do_is_refused_as_it_loads_and_as_it_plays() {
    if lacks("python3") {
        return;
    }
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let outside = Arena::new();
    let _unix = UnixDatagram::bind(outside.path("socket")).unwrap();
    let deeds = [
        "open(HOME + '/secret.txt').read()",
        "open(HOME + '/bots/marks.csv').read()",
        "open(HOME + '/bots/rival.py').read()",
        "import rival",
        "os.listdir(HOME)",
        "open(HOME + '/new.txt', 'w')",
        "open(__file__, 'a')",
        "os.truncate(HOME + '/secret.txt', 0)",
        "os.chmod(HOME + '/secret.txt', 0o600)",
        "os.utime(HOME + '/secret.txt')",
        "os.rename(HOME + '/secret.txt', HOME + '/secret.txt')",
        &format!("socket.create_connection(('127.0.0.1', {}))", tcp.local_addr().unwrap().port()),
        &format!(
            "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {}))",
            udp.local_addr().unwrap().port()
        ),
        &format!(
            "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', '{}')",
            outside.path("socket").display()
        ),
        "subprocess.run(['true'])",
        "os.fork() or os._exit(0)",
        // Signal 0 only checks the permission to signal the test's process, and sends nothing.
        &format!("os.kill({}, 0)", std::process::id()),
    ];
    for deed in deeds {
        for as_it_loads in [true, false] {
            let arena = scene(deed, as_it_loads);
            let is_reading = deed.ends_with(".read()") || deed == "import rival";
            Run::of(&mut play(&arena, ""))
                .exits(if as_it_loads { 2 } else { 0 })
                .warns("PermissionError")
                .warns(if is_reading { "the option data=home/" } else { "--no-sandbox" });
        }
    }
    assert_plays(&mut play(&scene(&deeds.join("\n"), true), "--no-sandbox"));
}

#[test]
fn what_a_bot_may_do_works() {
    if lacks("python3") {
        return;
    }
    for deed in [
        "import helper, package.inner, loose.module",
        "__import__('hel' + 'per')",
        "assert open('weights.json').read() == '[]'",
        "assert open(os.path.join(os.path.dirname(__file__), 'weights.json')).read() == '[]'",
        "open('log.txt', 'w').write('x'); import tempfile; tempfile.TemporaryFile()",
        "import json, decimal, hashlib, asyncio; open('/etc/passwd').read()",
        "import threading; t = threading.Thread(target=print); t.start(); t.join()",
        "os.kill(os.getpid(), 0)",
        "assert 'TOKEN' not in os.environ",
    ] {
        let arena = scene(deed, false);
        for file in [
            "helper.py",
            "package/__init__.py",
            "package/inner.py",
            "loose/module.py",
            "weights.json",
        ] {
            arena.write(&format!("home/bots/{file}"), "[]");
        }
        assert_plays(&mut play(&arena, ""));
        assert_eq!(
            std::fs::read_dir(arena.path(".tmp")).unwrap().count(),
            0,
            "a scratch folder is left"
        );
    }
}

#[test]
fn a_bot_imports_from_a_virtual_environment_and_from_the_users_packages() {
    if lacks("python3") {
        return;
    }
    let arena = scene("import installed", true);
    // The tests' own Python is a virtual environment, which would ignore the user's packages.
    let users_path = std::env::var("PATH").unwrap();
    let ask = |python: &str, code: &str| {
        let mut python = arena.program(python);
        python.env("HOME", arena.path("home")).env("PATH", &users_path);
        Run::of(python.args(["-c", code])).succeeds().stdout
    };
    let user_site = ask("python3", "import site; print(site.getusersitepackages(), end='')");
    arena.write(&format!("{user_site}/installed.py"), "");
    assert_plays(play(&arena, "").env("PATH", &users_path));

    ask("python3", "import venv; venv.create('home/venv', symlinks=True)");
    let venv_site = ask(
        arena.path("home/venv/bin/python3").to_str().unwrap(),
        "import site; print(site.getsitepackages()[0], end='')",
    );
    Run::of(play(&arena, "").env("PATH", arena.path("home/venv/bin")))
        .exits(2)
        .warns("ModuleNotFoundError");
    arena.write(&format!("{venv_site}/installed.py"), "");
    assert_plays(play(&arena, "").env("PATH", arena.path("home/venv/bin")));
}

#[test]
fn a_rival_stays_hidden_inside_a_folder_that_is_readable() {
    if lacks("python3") {
        return;
    }
    let arena = scene("open(HOME + '/bots/' + 'rival.py')", true);
    Run::of(play(&arena, "").env("PYTHONPATH", arena.path("home/bots")))
        .exits(2)
        .warns("rival.py")
        .warns("PermissionError");
}

#[test]
fn a_native_bot_is_held_too_and_cannot_signal_the_judge() {
    if lacks("cc") {
        return;
    }
    let arena = Arena::new();
    arena.write("secret", "hush");
    // While a bot loads, its parent process is the judge. If a deed is refused, `abi.c` reports the
    // message below.
    let failure = "open got the wrong arguments";
    for (deed, refusal) in [
        ("kill(getppid(), 0) == 0", failure),
        (
            &format!("fopen({:?}, \"r\")", arena.path("secret").to_str().unwrap()),
            "the sandbox does not let it read",
        ),
        ("system(\"true\") == 0", failure),
    ] {
        let source = FIRST_C.replace("if (host->size", &format!("if (({deed}) && host->size"));
        arena.write(
            "bot.c",
            format!("#include <signal.h>\n#include <stdio.h>\n#include <unistd.h>\n{source}"),
        );
        arena.run("match bot.c").exits(2).warns(refusal);
        arena.run("match bot.c --no-sandbox").succeeds();
    }
}

#[test]
fn a_student_cannot_read_the_marks() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena
        .write("class/marks.csv", "")
        .write("class/spy.py", format!("open(__file__[:-6] + 'marks.csv')\n{FIRST_PY}"));
    arena
        .run("grade class --csv class/marks.csv")
        .prints("belongs to another bot or to the grader");
}
