"""Finds the first legal cell for the example bots in this folder.

A test sets `SWAP` to exchange rows and columns, which must change the games.
"""

SWAP = False


def legal(rows, mine, theirs):
    marks = {mine: "B", theirs: "W"}
    board = ["".join(marks.get(cell, ".") for cell in row) for row in rows]
    return [cell[::-1] if SWAP else cell for cell in legal_moves(board, "B")]


def first(rows, mine, theirs):
    return legal(rows, mine, theirs)[0]
