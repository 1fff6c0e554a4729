"""A test bot that checks the course's helper functions against `tests/cases` when it loads."""

import json
import pathlib

CASES = pathlib.Path(__file__).parent.parent / "cases"
house_moves = play_reversi.__globals__["house_moves"]


def cases(name):
    lines = (CASES / name).read_text().splitlines()
    return [case for case in map(json.loads, lines) if case["game"] != "hex"]


def read(position):
    cells, _, side = position.translate(str.maketrans("XO-", "BW.")).partition(" ")
    width = int(len(cells) ** 0.5)
    return [cells[start : start + width] for start in range(0, len(cells), width)], side


def cell(name):
    return int(name[1]) - 1, ord(name[0]) - ord("a")


def move(board, me):
    return legal_moves(board, me)[0]


assert start_board() == read(cases("games.jsonl")[0]["start"])[0]

for case in cases("games.jsonl"):
    board, disc = read(case["start"])
    for name, choices in zip(case["moves"], case["choices"]):
        legal = legal_moves(board, disc)
        assert legal == sorted(legal) and max(len(legal), 1) == choices
        if name != "pass":
            before = list(board)
            after = place(board, *cell(name), disc)
            assert board == before and flips(after, *cell(name), disc) == []
            board = after
        disc = "W" if disc == "B" else "B"
    assert board == read(case["final"])[0]

for case in cases("house.jsonl"):
    assert house_moves(*read(case["position"])) == sorted(map(cell, case["allowed"]))

result = play_reversi(move, 20, 1)
assert result == play_reversi(move, 20, 1) != play_reversi(move, 20, 2)
assert result["wins"] + result["draws"] + result["losses"] == result["games"] == 20
assert result["losses"] > result["wins"] and result["discs"] < 0
assert play_reversi(lambda board, me: None, 2, 1)["discs"] == -72
print("helpers agree")
