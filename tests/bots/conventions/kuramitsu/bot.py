from a_missing_canvas import play_othello
from rules import first


class First:
    COLOURS = 3

    def place(self, board, stone):
        y, x = first(board, stone, OTHER[stone])
        return x, y


def prepare():
    for stone in (1, 2):
        OTHER.update({stone: First.COLOURS - stone})


OTHER = {}
prepare()
demonstrated = First()
play_othello(demonstrated)
while demonstrated:
    pass
