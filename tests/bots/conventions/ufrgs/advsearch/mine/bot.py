from ..othello.gamestate import GameState
from .rules import first


def make_move(state: GameState):
    assert isinstance(state, GameState)
    y, x = first(state.board, state.player, "BW".replace(state.player, ""))
    return x, y
