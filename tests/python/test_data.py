import csv
import pickle
import re
from operator import attrgetter
from pathlib import Path

import numpy as np
import pytest
import reversi_arena as arena
from reversi_arena import Batch, Position

# Some games here are forfeited on purpose.
pytestmark = pytest.mark.filterwarnings("ignore:game .* illegal move")


def minimax(position):
    """The exact value by the definition. Empty cells count for the winner, except on hex."""
    if not position.is_over:
        return max(-minimax(position.play(it)) for it in position.legal_moves())
    black, white = position.discs
    lead = black - white if position.side == "B" else white - black
    return lead if position.game == "hex" else lead + np.sign(lead) * str(position).count("-")


@pytest.mark.parametrize("game, plies", [("6x6", 26), ("8x8", 54), ("hex", 47)])
def test_solve_gives_each_move_its_minimax_value(game, plies):
    batch = Batch(game, 10, openings=f"random:{plies}")
    labels = arena.solve(batch.observe())
    for row, position in enumerate(batch.positions()):
        wanted = np.full(batch.legal().shape[1], np.nan)
        for move in position.legal_moves():
            wanted[position.action(move)] = -minimax(position.play(move))
        np.testing.assert_array_equal(labels.action_values[row], wanted)
        assert labels.values[row] == np.nanmax(wanted) == wanted[labels.best[row]]
    assert labels.exact.all()


def test_solve_agrees_with_the_published_ffo_scores(public_data):
    file = public_data / "fforum-1-19.obf"
    positions = [game.positions[0] for game in arena.read_games(file)]
    values = arena.solve(positions).action_values
    for position, row, line in zip(positions, values, file.read_text().splitlines()):
        published = {name.lower(): int(it) for name, it in re.findall(r"(\w\d):([+-]\d+)", line)}
        assert {it: row[position.action(it)] for it in position.legal_moves()} == published


def test_a_finished_game_has_its_score_and_no_moves():
    labels = arena.evaluate("XXX--- ------ ------ ------ ------ -----O O")
    assert (labels.values[0], labels.best[0], labels.exact[0]) == (-34, 36, True)
    assert np.isnan(labels.action_values).all()


@pytest.mark.parametrize("nodes", [1, 3000])
def test_an_estimate_depends_neither_on_the_threads_nor_on_the_other_positions(nodes):
    batch = Batch("8x8", 30, openings="random:20")
    positions = batch.positions()
    together = arena.evaluate(positions, nodes, jobs=3)
    backwards = arena.evaluate(reversed(positions), nodes, jobs=1)
    np.testing.assert_array_equal(together.action_values, backwards.action_values[::-1])
    assert np.array_equal(~np.isnan(together.action_values), batch.legal())
    assert not together.exact.any()


@pytest.mark.parametrize("game, copies", [("6x6", 8), ("hex", 12)])
def test_each_row_of_a_dataset_is_a_true_position_with_its_move_and_values(game, copies):
    games = arena.match("house", "random", 2, game=game, openings="random:4").played
    data = arena.dataset(games, nodes=2000, symmetries=True)
    for row in range(0, len(data), copies):
        played, ply = games[data.games[row]], data.plies[row]
        position = played.positions[ply]
        assert position == Position.from_array(data.positions[row], data.sides[row])
        assert position.name(data.actions[row]) == played.moves[ply]
        lead = (played.discs[0] - played.discs[1]) * (1 if position.side == "B" else -1)
        assert (data.margins[row], data.results[row]) == (lead, np.sign(lead))
    assert data.plies.min() == (0 if game == "hex" else 4)
    assert len({it.tobytes() for it in data.positions[10 * copies : 11 * copies]}) == copies

    for row, array in enumerate(data.positions):
        position, original = Position.from_array(array), row - row % copies
        assert np.flatnonzero(data.legal[row]).tolist() == [
            position.action(it) for it in position.legal_moves()
        ]
        flips = Position.from_array(data.positions[original]).flips(data.actions[original])
        assert len(position.flips(data.actions[row])) == len(flips)
    exact = data.labels.exact
    solved = arena.solve(data.positions[exact]).action_values
    np.testing.assert_array_equal(data.labels.action_values[exact], solved)


def test_only_a_game_with_a_true_result_has_one_in_a_dataset():
    Path("games.pgn").write_text('[Result "*"]\n1. f5 d6\n\n[Result "0-1"]\n1. f5 f6\n')
    forfeited = arena.match("house", lambda board, me: None, 1, game="8x8").played
    games = arena.read_games("games.pgn") + forfeited
    ends = [(it.end, it.winner) for it in games]
    assert ends == [("unfinished", None), ("unfinished", "W"), ("illegal", "B")]
    data = arena.dataset(games)
    np.testing.assert_array_equal(data.results, [np.nan, np.nan, -1, 1, np.nan])
    assert np.isnan(data.margins).all()
    with pytest.raises(AttributeError, match="nodes="):
        _ = data.labels


def test_a_mask_takes_the_rows_of_one_game():
    games = arena.match("random", games=2).played
    both, second = arena.dataset(games, nodes=9), arena.dataset(games[1:], nodes=9)
    part = both[both.games == 1]
    np.testing.assert_array_equal(part.positions, second.positions)
    np.testing.assert_equal(vars(part.labels), vars(second.labels))


def test_on_hex_a_pass_gets_a_row_unless_it_may_stand_for_an_illegal_move():
    for answer, sides in [("pass", {0, 1}), (None, {0})]:
        games = arena.match("house", lambda board, me, it=answer: it, 1, game="hex").played
        assert set(arena.dataset(games).sides) == sides


def test_a_pickled_game_is_the_same_game(reversi):
    Path("wrong.py").write_text("def move(board, me):\n    return (1, 2)\n")
    Path("stated.pgn").write_text('[Result "0-1"]\n1. f5 f6\n\n[Result "B+4"]\n1. f5\n')
    reversi("match random wrong.py --illegal random --goal fewest --out odd.jsonl")
    for games in [
        arena.read_games("odd.jsonl"),
        arena.read_games("stated.pgn"),
        arena.match("wrong.py", openings="balanced").played,
        arena.match(lambda board, me: None, game="hex", openings="random:3").played,
    ]:
        copies = pickle.loads(pickle.dumps(games))
        np.testing.assert_equal(vars(arena.dataset(copies)), vars(arena.dataset(games)))
        facts = attrgetter("moves", "positions", "discs", "winner", "end")
        assert [(repr(it), facts(it)) for it in copies] == [(repr(it), facts(it)) for it in games]


@pytest.mark.parametrize("rule", ["pass", "random"])
def test_moves_that_the_judge_made_for_a_bot_get_no_rows(reversi, rule):
    Path("wrong.py").write_text("def move(board, me):\n    return None\n")
    reversi(f"match house wrong.py --games 1 --illegal {rule} --out games.jsonl")
    assert set(arena.dataset(arena.read_games("games.jsonl")).sides) == {0}


def test_export_writes_the_rows_of_a_dataset(reversi):
    reversi("match house random --games 3 --game hex --out games.jsonl")
    reversi("export games.jsonl --out data.csv --nodes 100 --symmetries")
    data = arena.dataset(arena.read_games("games.jsonl"), nodes=100, symmetries=True)
    rows = list(csv.DictReader(Path("data.csv").read_text().splitlines()))
    action = Position.start("hex").action
    assert len(rows) == len(data)
    for index, row in enumerate(rows):
        own, other, passes = data.positions[index].reshape(3, -1)
        values = data.labels.action_values[index]
        for column, cell in row.items():
            if column.startswith("cell_"):
                assert int(cell) == (own - other)[action(column[5:])]
            elif column.startswith("value_"):
                np.testing.assert_equal(np.float32(cell or "nan"), values[action(column[6:])])
        figures = [int(row[it]) for it in ("game", "ply", "after_pass", "result", "margin")]
        arrays = data.games, data.plies, {index: passes[0]}, data.results, data.margins
        assert figures == [it[index] for it in arrays]
        assert action(row["move"]) == data.actions[index]
        assert action(row["best"]) == data.labels.best[index]


def test_the_same_games_are_read_from_two_formats(public_data):
    binary, text = (arena.read_games(public_data / f"wthor-1977.{it}") for it in ("wtb", "pgn"))
    assert [it.moves for it in binary] == [it.moves for it in text]
    assert (len(binary), binary[0].discs) == (12, (34, 30))


def test_a_damaged_game_is_skipped_with_a_warning():
    Path("games.txt").write_text("f5d6c3\nf5a1\nf5f6\n")
    with pytest.warns(UserWarning, match="games.txt:2: game 1"):
        assert [it.number for it in arena.read_games("games.txt")] == [0, 2]


def two_boards():
    return [arena.match("random", games=1, game=it).played[0] for it in ("6x6", "8x8")]


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: arena.solve(Position.start("8x8")), ValueError, "60 empty cells"),
        (lambda: arena.solve(Position.start("6x6").to_board()), ValueError, "from_board"),
        (lambda: arena.solve([]), ValueError, "no positions"),
        (lambda: arena.solve([Position.start("6x6"), 7]), TypeError, "position 1: .* not 7"),
        (lambda: arena.solve(np.zeros((4, 6, 6, 2))), ValueError, r"position 0: .*\(6, 6, 2\)"),
        (lambda: arena.evaluate(map(Position.start, ["6x6", "hex"])), ValueError, "is on hex"),
        (lambda: arena.evaluate(Position.start("6x6"), 0), ValueError, "nodes must be from 1"),
        (lambda: arena.evaluate(Position.start("6x6"), None), TypeError, "use solve"),
        (lambda: arena.evaluate(Position.start("6x6"), jobs=0), ValueError, "jobs must be"),
        (lambda: arena.dataset("games.pgn"), TypeError, "read_games"),
        (lambda: arena.dataset([]), ValueError, "no moves"),
        (lambda: arena.dataset(two_boards()), ValueError, "on 6x6 and 8x8"),
        (lambda: arena.read_games("none.pgn"), ValueError, "none.pgn: it does not exist"),
    ],
)
def test_bad_input_is_refused(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_rows_name_their_games_across_batches_of_labelling():
    games = arena.match("random", games=40).played
    assert np.unique(arena.dataset(games, jobs=1).games).tolist() == list(range(40))
