from store import register_agent

from agents.rules import first


@register_agent("first")
class First:
    def step(self, chess_board, player, opponent):
        return first(chess_board.tolist(), player, opponent)
