class GameState:
    def __init__(self, board, player):
        self.board, self.player = board, player
