"""A test program that plays the first legal cell. Its first argument names its protocol."""

import re
import sys

from reversi_course import flips, legal_moves, place

SWAP = False
START = ["." * 8] * 3 + ["...WB...", "...BW..."] + ["." * 8] * 3


def first(cells, marks, side):
    cells = cells.translate(str.maketrans(marks, ".BW"))
    row, column = legal_moves(re.findall(".{8}", cells), "BW"[side])[0]
    return (column, row) if SWAP else (row, column)


def name(row, column):
    return "abcdefgh"[column] + str(row + 1)


def line():
    input()
    print("ready")
    for turn in sys.stdin:
        cells, side, *moves = turn.split()
        cell = name(*first(cells, "-XO", "XO".index(side)))
        assert SWAP or cell == moves[0]
        print(cell)


def caltech():
    board, (me, other) = START, "BW" if sys.argv[2] == "Black" else "WB"
    print("Init done")
    for turn in sys.stdin:
        x, y, _ = map(int, turn.split())
        if x >= 0:
            assert flips(board, y, x, other)
            board = place(board, y, x, other)
        y = x = -1
        if legal_moves(board, me):
            y, x = first("".join(board), ".BW", "BW".index(me))
            board = place(board, y, x, me)
        print(x, y)


def columbia(fields=1):
    print("First")
    colour = [int(it) for it in input().split(",")]
    assert len(colour) == fields
    for score in sys.stdin:
        cells = "".join(map(str, sum(eval(input()), ())))
        assert score.split() == ["SCORE", str(cells.count("1")), str(cells.count("2"))]
        print(*first(cells, "012", colour[0] - 1)[::-1])


def toronto():
    columbia(fields=5)


def codingame():
    side, size, is_expert = int(input()), int(input()), False
    while True:
        cells = "".join(input() for _ in range(size))
        assert not is_expert or re.fullmatch("(([a-h][1-8]|pass);)+", input())
        moves = [input() for _ in range(int(input()))]
        print("EXPERT", name(*first(cells, ".01", side)), "MSG of", len(moves))
        is_expert = True


def nboard():
    for command in sys.stdin:
        if command.startswith("set game"):
            cells, side = re.search(r"BO\[8 (.{64}) (.)]", command).groups()
        elif command.startswith("ping"):
            print("status ready\npong", command.split()[1])
        elif command == "go\n":
            print(f"=== {name(*first(cells, '-*O', '*O'.index(side))).upper()}/1.5/0")


globals()[sys.argv[1]]()
