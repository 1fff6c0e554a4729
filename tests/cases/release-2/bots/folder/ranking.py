def worth(weights: list, cell: tuple) -> int:
    return weights[cell[0]] * weights[cell[1]]
