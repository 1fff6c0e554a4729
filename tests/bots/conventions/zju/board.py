class Board:
    _board = None
