def pick(cells: list, place: int) -> tuple:
    return cells[place % len(cells)]
