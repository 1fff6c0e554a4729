import reversi
from rules import first


class ReversiBot:
    def __init__(self, move_num):
        self.move_num = move_num

    def make_move(self, state):
        assert isinstance(state, reversi.ReversiGameState) and state.turn == self.move_num
        return first(state.board.tolist(), state.turn, 3 - state.turn)
