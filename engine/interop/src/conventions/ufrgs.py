"""The convention of UFRGS's course. The bot gets the course's `GameState`, and returns (x, y)."""

from typing import Any

DEFINES = ["make_move(state)"]
WIDTHS = [8]
HELPERS = ["../othello/board.py", "../othello/gamestate.py"]


def start(player: Any, game: Any) -> Any:
    return player, game.helper("..othello.gamestate"), game.helper("..othello.board")


def ask(bot: Any, board: Any, game: Any) -> Any:
    make_move, states, boards = bot
    # In earlier versions of the course's code, `from_string` is a function, not a method of
    # `Board`.
    from_string = getattr(boards.Board, "from_string", None) or boards.from_string
    return make_move(states.GameState(from_string("\n".join(board)), game.me))


def cell(answer: Any, game: Any) -> Any:
    x, y = answer
    return y, x
