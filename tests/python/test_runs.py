import _thread
import json
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import reversi_arena as arena
from reversi_course import legal_moves, report_thinking

MINE = """
import random
import numpy as np
from reversi_course import legal_moves, start_board

def move(board, me):
    assert len(start_board()) == len(board)
    moves = legal_moves(board, me)
    return random.choice(moves) if np.random.random() < 0.5 else np.array(moves[-1])
"""


@pytest.fixture
def move():
    """The function `move` of the file `mine.py`."""
    Path("mine.py").write_text(MINE)
    names = {}
    exec(MINE, names)
    return names["move"]


def first(board, me):
    return legal_moves(board, me)[0]


def moves_of(games):
    return [it.moves for it in games]


@pytest.mark.parametrize(
    "settings", [{}, {"seed": 7, "game": "8x8"}, {"seed": 2**64 - 1, "openings": "balanced"}]
)
def test_a_function_plays_the_games_that_the_command_plays_for_its_file(move, reversi, settings):
    flags = " ".join(f"--{name} {value}" for name, value in settings.items())
    printed = json.loads(reversi(f"match mine.py --out games.jsonl --json {flags}"))
    recorded = moves_of(arena.read_games("games.jsonl"))
    assert len(set(map(tuple, recorded))) == 10
    for bot in (move, "mine.py", Path("mine.py")):
        report = arena.match(bot, "house", **settings)
        assert moves_of(report.played) == recorded
        varying = {"bots": None, "ms_per_move": None}
        assert {**report, **varying} == {**printed, **varying}


def test_each_function_in_a_tournament_has_its_own_random_numbers(move, reversi):
    Path("copy.py").write_text(MINE)
    reversi("tournament mine.py copy.py random --games 4 --out games.jsonl")
    report = arena.tournament({"mine.py": move, "copy.py": move, "random": "random"}, 4, jobs=4)
    assert moves_of(report.played) == moves_of(arena.read_games("games.jsonl"))


def test_a_review_and_a_rating_find_what_the_command_finds(reversi):
    Path("first.py").write_text("def move(board, me):\n    return legal_moves(board, me)[0]\n")
    printed = json.loads(reversi("review first.py --games 2 --rate --json"))
    report = arena.review(first, games=2)
    assert len(printed["losses"]) > 0
    assert (report["losses"], report["habits"]) == (printed["losses"], printed["habits"])
    assert dict(arena.rating(first)) == printed["long_run"]


def test_a_match_leaves_the_callers_random_numbers_alone(move):
    def draws(between):
        random.seed(5)
        np.random.seed(5)
        between()
        return random.random(), np.random.random()

    assert draws(lambda: arena.match(move)) == draws(lambda: None)


def test_matches_on_several_threads_play_the_same_games_as_one_alone():
    def yielding(board, me):
        time.sleep(0.0001)
        return random.choice(legal_moves(board, me))

    with ThreadPoolExecutor(2) as pool:
        reports = list(pool.map(arena.match, [yielding] * 2))
    assert [moves_of(it.played) for it in reports] == [moves_of(arena.match(yielding).played)] * 2


def test_a_report_can_be_pickled():
    report = arena.match(first)
    copy = pickle.loads(pickle.dumps(report))
    assert (dict(copy), copy._repr_html_()) == (dict(report), report._repr_html_())


def test_a_function_runs_on_the_calling_thread_under_its_debugger():
    traced = []
    sys.settrace(lambda frame, *_: traced.append((frame.f_code.co_name, threading.get_ident())))
    try:
        arena.match(first, games=1)
    finally:
        sys.settrace(None)
    assert ("first", threading.get_ident()) in traced


@pytest.mark.parametrize("run", [arena.match, arena.review, arena.rating])
def test_a_functions_exception_is_raised_with_its_traceback(run):
    def broken(board, me):
        return board[99]

    with pytest.raises(IndexError) as caught:
        run(broken)
    assert caught.traceback[-1].name == "broken"


@pytest.mark.parametrize(
    "answer, words",
    [
        ((0, 0), "it returned (0, 0), which is a1 and turns nothing"),
        ((6, 0), "returned (6, 0), which is off the board"),
        ("c2", "returned 'c2', but a move must be (row, col), which position.cell(move) gives"),
        ((1.0, 2.0), "a move must be two integers"),
    ],
)
def test_a_wrong_answer_loses_the_game_and_is_shown(answer, words):
    with pytest.warns(UserWarning, match="loses by an illegal move"):
        report = arena.match(lambda board, me: answer, games=1)
    assert (report["forfeits"], report.played[0].end) == ([1, 0], "illegal")
    assert words in str(report)


def test_a_rating_shows_the_bots_first_fault():
    with pytest.warns(UserWarning, match="the bot returned None"):
        assert "* legal: " in str(arena.rating(lambda board, me: None))


def test_on_hex_a_function_sees_a_pass_and_may_pass():
    seen = []

    def passing(board, me):
        seen.append(arena.Position.from_board(board, me))
        return "pass"

    report = arena.match(passing, passing, 1, game="hex")
    assert seen == report.played[0].positions[:2]
    assert ([it.passes for it in seen], report["illegal"]) == ([0, 1], [0, 0])


def test_a_function_can_report_its_thinking():
    def thinking(board, me):
        report_thinking(depth=3)
        return first(board, me)

    assert arena.match(thinking, games=1)["search"][0]["depth"] == 3


def test_a_file_runs_on_the_callers_python_whatever_the_path(move):
    # A new process has not yet found and remembered any Python.
    code = "import reversi_arena; print(reversi_arena.match('mine.py', games=1)['forfeits'])"
    printed = subprocess.check_output([sys.executable, "-c", code], env={"PATH": os.devnull})
    assert printed == b"[0, 0]\n"


def test_names_come_from_the_manifest_and_the_ladder(move, reversi):
    Path("strategies.toml").write_text('[[strategy]]\nname = "own"\nplugin = "mine.py"\n')
    reversi("ladder add mine.py")
    assert arena.match("own", "mine.py@last", 1)["bots"] == ["own", "mine.py@1"]


def test_a_bot_that_cannot_load_is_an_error_in_a_match_and_a_warning_in_a_tournament():
    Path("broken.py").write_text("def move(board, me):\n    return (\n")
    with pytest.raises(RuntimeError, match="broken.py, line 2: SyntaxError"):
        arena.match("broken.py")
    with pytest.warns(UserWarning, match="broken.py is withdrawn") as caught:
        arena.tournament(["broken.py", "house", "random"])
    assert caught[0].filename == __file__


def test_a_name_stays_text_in_a_notebook():
    shown = arena.tournament({"<b>x</b>": first, "house": "house"})._repr_html_()
    assert "<td>&lt;b&gt;x&lt;/b&gt;</td>" in shown
    assert "<b>" not in shown


def endless(board, me):
    while True:
        pass


@pytest.mark.parametrize(
    "call",
    [
        lambda: arena.solve(arena.Batch("8x8", 50, openings="random:26").positions()),
        lambda: arena.evaluate(arena.Position.start("8x8"), 10**12),
        lambda: arena.dataset(arena.match("random", game="8x8").played, nodes=10**12),
        lambda: arena.Batch("8x8", 10**6).bot_actions("champion"),
        lambda: arena.match("champion", "champion", 10**6, game="8x8"),
        lambda: arena.match(endless),
        lambda: arena.rating("champion:nodes=2000000", game="8x8"),
    ],
)
def test_ctrl_c_stops_work_that_would_take_hours(call):
    # A process that a shell starts in the background would ignore the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        # The timer's thread can run only if the work has released the GIL.
        threading.Timer(0.2, _thread.interrupt_main).start()
        call()


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: arena.match("huose"), ValueError, "house"),
        (lambda: arena.match(first, 100), TypeError, "a bot is a name.* not 100"),
        (lambda: arena.match(first, games=-1), ValueError, "games cannot be negative"),
        (lambda: arena.match(first, games=1.5), TypeError, "games must be a whole number"),
        (lambda: arena.match(first, games=10**7), ValueError, "at most 1,000,000 games"),
        (lambda: arena.match(first, move_time=-1), ValueError, "seconds"),
        (lambda: arena.tournament("house"), TypeError, "bots is a list"),
        (lambda: arena.tournament([]), ValueError, "needs two bots"),
        (lambda: arena.match(first)["win"], KeyError, "wins"),
    ],
)
def test_bad_input_is_refused(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_ctrl_c_returns_while_a_stock_bot_is_deep_in_one_move():
    # The bot goes on in the background, so the test has a process of its own.
    code = """
import _thread, signal, threading, reversi_arena
signal.signal(signal.SIGINT, signal.default_int_handler)
batch = reversi_arena.Batch("8x8", 1, openings="random:24")
try:
    threading.Timer(0.2, _thread.interrupt_main).start()
    batch.bot_actions("stable:depth=12")
except KeyboardInterrupt:
    print(batch.observe().sum())
"""
    assert subprocess.check_output([sys.executable, "-c", code]) == b"28\n"
