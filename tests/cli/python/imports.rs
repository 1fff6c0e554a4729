//! Tests which modules and packages a Python bot's imports find.

use super::{assert_plays, bot};
use crate::arena::{Arena, FIRST_PY, Run, lacks};

/// Creates a virtual environment in the folder `venv`, and returns its `site-packages` folder.
fn make_venv(arena: &Arena) -> String {
    let code = "import venv; venv.create('venv', symlinks=True)";
    Run::of(arena.program("python3").args(["-c", code])).succeeds();
    let code = "import site; print(site.getsitepackages()[0], end='')";
    Run::of(arena.program(arena.path("venv/bin/python3").to_str().unwrap()).args(["-c", code]))
        .succeeds()
        .stdout
}

#[test]
fn a_neighbour_comes_before_the_standard_library() {
    if lacks("python3") {
        return;
    }
    // Two of these names could clash with the Python adapter, which imports `bisect` and has a
    // module called `course`.
    for name in ["statistics", "test", "bisect", "course"] {
        let top = format!(
            "import os, sys\nfrom {name} import mine\n\
             assert sys.path[0] == os.path.dirname(__file__)"
        );
        let arena = Arena::new();
        arena.write("own/bot.py", bot(&top, "pass")).write(&format!("own/{name}.py"), "mine = 1");
        for arguments in ["own/bot.py --no-sandbox", "own/bot.py"] {
            assert_plays(&arena, arguments);
        }
    }
}

#[test]
fn a_compiled_neighbour_imports() {
    if lacks("python3") || lacks("cc") {
        return;
    }
    // In Python's stable ABI, a `PyModuleDef` is 13 machine words. So this extension module
    // compiles without Python's headers.
    let source = "void *PyModule_Create2(void *definition, int version);\n\
                  static void *definition[13] = {(void *)1, [5] = \"fast\"};\n\
                  void *PyInit_fast(void) { return PyModule_Create2(definition, 3); }\n";
    let arena = Arena::new();
    arena.write("fast.c", source).write("own/bot.py", bot("import fast", "pass"));
    Run::of(arena.program("cc").args(["-shared", "-fPIC", "-o", "own/fast.so", "fast.c"]))
        .succeeds();
    for arguments in ["own/bot.py --no-sandbox", "own/bot.py"] {
        assert_plays(&arena, arguments);
    }
}

#[test]
#[cfg_attr(feature = "general-unix", ignore = "it needs the sandbox")]
fn a_rival_shadows_neither_the_standard_library_nor_a_package() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let packages = make_venv(&arena);
    arena.write(&format!("{packages}/installed.py"), "mean = 1");
    let python = arena.path("venv/bin/python3");
    for name in ["statistics", "installed"] {
        arena.write("bot.py", bot(&format!("from {name} import mean"), "pass"));
        arena.write(&format!("{name}.py"), FIRST_PY);
        assert_plays(&arena, &format!("bot.py:interpreter={} {name}.py", python.display()));
    }
}

#[test]
fn an_error_is_explained_whatever_the_neighbours_are_called() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("bot.py", bot("import token, traceback", "1 / 0"));
    for name in ["token", "traceback", "linecache", "re", "ast"] {
        arena.write(&format!("{name}.py"), "");
    }
    for flag in ["--no-sandbox", ""] {
        let run = arena.run(&format!("match bot.py --games 1 {flag}"));
        run.warns("bot.py, line 3: ZeroDivisionError: division by zero");
    }
}

#[test]
fn packages_are_found_however_they_were_installed() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let packages = make_venv(&arena);
    arena.write("project/editable.py", "mine = 1");
    arena.write(&format!("{packages}/editable.pth"), arena.path("project").to_str().unwrap());
    arena.write(&format!("{packages}/editable-2.dist-info/METADATA"), "Name: editable\nVersion: 2");
    // This folder has no `__init__.py`, so it must not hide the installed module of the same name.
    arena.write("own/editable/notes.txt", "");
    let python = arena.path("venv/bin/python3");
    for top in [
        "from editable import mine",
        "from importlib.metadata import version\nassert version('editable') == '2'",
    ] {
        arena.write("own/bot.py", bot(top, "pass"));
        for flag in ["--no-sandbox", ""] {
            assert_plays(&arena, &format!("own/bot.py:interpreter={} {flag}", python.display()));
        }
    }
}
