from rules import first


class AIPlayer:
    def __init__(self, color):
        self.color = color

    def get_move(self, board):
        row, column = first(board._board, self.color, "XO".replace(self.color, ""))
        return "ABCDEFGH"[column] + str(row + 1)
