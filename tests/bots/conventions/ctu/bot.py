from rules import first


class MyPlayer:
    def __init__(self, my_color, opponent_color):
        self.colors = my_color, opponent_color

    def move(self, board):
        assert -1 in sum(board, [])
        return first(board, *self.colors)
