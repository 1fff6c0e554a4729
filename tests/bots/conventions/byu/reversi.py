import reversi_bot  # noqa: F401  (the course's file imports the bot too)


class ReversiGameState:
    def __init__(self, board, turn):
        self.board, self.turn = board, turn
