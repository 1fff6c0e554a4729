def last(cells: list) -> tuple:
    return cells[-1]
