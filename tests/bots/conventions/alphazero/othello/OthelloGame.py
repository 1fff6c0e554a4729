from Game import Game


class OthelloGame(Game):
    def __init__(self, n):
        self.n = n
