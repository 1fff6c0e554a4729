from rules import first

OUTER = "?"


class Strategy:
    def best_strategy(self, board, player, best_move, still_running, time_limit):
        rows = [board[start : start + 8] for start in range(11, 89, 10)]
        row, column = first(rows, player, "@o".replace(player, ""))
        best_move.value = 11 + 10 * row + column
