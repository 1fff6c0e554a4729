from rules import first


class Strategy:
    def best_strategy(self, board, player, best_move, still_running):
        rows = [board[start : start + 8] for start in range(0, 64, 8)]
        row, column = first(rows, player, "xo".replace(player, ""))
        best_move.value = 8 * row + column
