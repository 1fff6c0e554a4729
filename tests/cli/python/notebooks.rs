//! Tests that a notebook's cells run as they do in Jupyter and Colab.

use serde_json::json;

use crate::arena::{Arena, Run, lacks};

/// A player that prints the global `K`.
const PLAYER: &str = "def move(board, me):
    print('K is', K)
    return legal_moves(board, me)[0]";

/// Writes a notebook that has a text cell and then these code cells, which count from 2.
fn write(arena: &Arena, cells: &[&str]) {
    let code = cells.iter().map(|it| json!({ "cell_type": "code", "source": it }));
    let cells: Vec<_> = [json!({ "cell_type": "markdown" })].into_iter().chain(code).collect();
    arena.write("mine.ipynb", json!({ "cells": cells }).to_string());
}

fn first_move(cells: &[&str]) -> Run {
    let arena = Arena::new();
    write(&arena, cells);
    arena.run("move mine.ipynb --game 6x6 --moves c2")
}

#[test]
fn what_only_a_notebook_can_do_is_skipped_and_reported() {
    if lacks("python3") {
        return;
    }
    first_move(&[
        "gpu = !nvidia-smi\n!pip install a \\\n  b\nlen?",
        "from google.colab import drive\ndrive.mount('/content/drive')\nget_ipython().system('ls')",
        "try:\n    import google.colab\n    A = 100\nexcept ImportError:\n    A = 1",
        "import ipywidgets as w\nfrom IPython.display import *\nB = w.IntSlider(value=2).value",
        "#@title Timed\n%%capture\n%%time\nC = %time 3\n%time D = 4",
        "  import asyncio\n  E = await asyncio.sleep(0, 5)",
        "def show(): clear_output(); display(gpu); return A + B + C + D + E\nK = show()",
        PLAYER,
        "%%timeit\nK = 0",
        "while True:\n    try: cell = int(input())\n    except: print('again')",
        "import absent\nabsent.plot(move)",
        "print('unclosed'",
        "exit()",
    ])
    .succeeds()
    .warns("K is 15")
    .warns("mine.ipynb, cell 2, lines 1 to 4: skipped, because only a notebook can run this")
    .warns("cell 10, lines 1 to 2: skipped, because only a notebook can run a %%timeit cell")
    .warns("cell 11, lines 1 to 3: skipped, because the bot works without this code (EOFError")
    .warns("cell 12, line 2: skipped, because this uses code that was skipped")
    .warns("cell 13, line 1: skipped, because the bot works without this code (SyntaxError");
}

#[test]
fn a_saved_cell_is_a_module_or_a_file_or_else_the_player() {
    if lacks("python3") {
        return;
    }
    first_move(&[
        "%%writefile data/k.txt\n3",
        "%%writefile lib/helper.py\nA = int(open('data/k.txt').read())",
        "%%writefile -a lib/helper.py\nA += 1",
        "A = 10\nfrom lib import helper\nK = A + helper.A",
        &format!("%%writefile agent.py\n{PLAYER}"),
    ])
    .succeeds()
    .warns("K is 14");
    first_move(&["%%writefile helper.py\ndef k(): 1 / 0", "%run helper.py\nK = k()", PLAYER])
        .warns("mine.ipynb, cell 2, line 2: ZeroDivisionError");
}

#[test]
fn a_failure_counts_only_if_the_final_player_needs_the_code() {
    if lacks("python3") {
        return;
    }
    let draft = "import absent\ndef move(board, me): return absent.best(board)";
    first_move(&[
        draft,
        "from other import K",
        "def move(board, me:",
        "K = 1 / 0",
        "K = 2",
        PLAYER,
    ])
    .warns("K is 2");
    first_move(&[PLAYER, "if __name__ == '__main__':\n    K = 3\n    play(move)"]).warns("K is 3");
    first_move(&["K = 1", PLAYER, "\ndef move(board, me)\n    pass"])
        .exits(2)
        .warns("mine.ipynb, cell 4, line 2: SyntaxError");
    first_move(&["K = 1", "K = open('/content/drive/k.txt').read()", PLAYER])
        .exits(2)
        .warns("mine.ipynb, cell 3, line 1: FileNotFoundError");
}

#[test]
fn games_between_a_notebooks_other_players_are_skipped() {
    if lacks("python3") {
        return;
    }
    first_move(&[
        "import absent\nclass Game:\n  def __init__(self, *players): self.depth = absent.depth",
        "class Human:\n  def place(self, board, stone): return input()",
        "class Slow:\n  def place(self, board, stone):\n    while True: pass",
        "Slow().place([], 1)",
        "class Mine:\n  def __init__(self): self.depth = 1\n  def place(self, b, s): return 1, 3",
        "ai = Mine()\ngame = Game(Human(), ai)",
    ])
    .succeeds()
    .warns("cell 5, line 1 and cell 7, lines 1 to 2: skipped, because this looks like code for a");
}

#[test]
fn a_fault_in_a_game_names_its_cell() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    for (body, words) in [
        ("1 / 0", "mine.ipynb\", cell 3, line 2, in move"),
        ("return 0, 0", "mine.ipynb, cell 3, line 2"),
        ("while True: pass", "mine.ipynb, cell 3, line 2"),
    ] {
        write(&arena, &["a = 1\nb = 2", &format!("def move(board, me):\n    {body}")]);
        arena.run("match mine.ipynb --games 1 --move-time 0.3").warns(words);
    }
}

#[test]
fn a_file_that_colab_has_saved_gets_the_same_tolerance() {
    if lacks("python3") {
        return;
    }
    let notice = "# Commented out IPython magic to ensure Python compatibility.";
    let source = format!(
        "from google.colab import files\n{notice}\n# %%writefile helper.py\n# A = 1\n\n{notice}\n\
         # %time B = 2\nimport helper\nK = helper.A + B\n{notice}\n# %%time\n# while True: pass\n\n\
         plot(K)\n{PLAYER}"
    );
    let arena = Arena::new();
    (arena
        .write("mine.py", source)
        .run("move mine.py --game 6x6 --moves c2")
        .succeeds()
        .warns("K is 3"))
    .warns("mine.py, lines 11 to 12: skipped, because Colab has commented it out")
    .warns("mine.py, line 14: skipped, because the bot works without this code (NameError");
    arena
        .write("script.py", format!("plot(1)\n{PLAYER}"))
        .run("move script.py --game 6x6 --moves c2")
        .exits(2);
    arena
        .write("c.py", format!("{PLAYER}\n    a = !a"))
        .run("move c.py --game 6x6 --moves c2")
        .warns("line 4: Syntax");
}
