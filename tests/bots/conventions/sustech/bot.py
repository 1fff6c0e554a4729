from rules import legal


class AI:
    def __init__(self, chessboard_size, color, time_out):
        self.color, self.candidate_list = color, []

    def go(self, chessboard):
        self.candidate_list = legal(chessboard.tolist(), self.color, -self.color)[::-1]
