from rules import first


class First:
    def __init__(self, game):
        self.game = game

    def play(self, board):
        row, column = first(board.tolist(), 1, -1)
        return self.game.n * row + column


class HumanPlayer(First):
    def play(self, board):
        return int(input())
