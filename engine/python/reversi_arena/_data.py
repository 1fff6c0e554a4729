"""Labels for positions, and datasets from games."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Iterable, Union

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Game, Position

OnePosition = Union[Position, str, NDArray[Any]]


@dataclass(frozen=True, eq=False)
class Labels:
    """The values of some positions, with a row for each position.

    A value is the final lead in discs of the side to move, if both sides play their best.

    Attributes:
        values: The value of each position.
        best: The best action. It is the pass if the game is over.
        action_values: The value of each action, or NaN if it is illegal or the game is over.
        exact: Whether all the values in the row are proven.
    """

    values: NDArray[np.float32]
    best: NDArray[np.int64]
    action_values: NDArray[np.float32]
    exact: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Arrays with a row for each move that a player chose. Figures are for the side that moved.

    Attributes:
        positions: The position before the move, as `Batch.observe` gives it.
        legal: Which actions were legal, as `Batch.legal` gives them.
        actions: The action that was played.
        results: 1 for a win, 0 for a draw and -1 for a loss. NaN if the game has no result, or was
            forfeited.
        margins: The final lead in discs. NaN unless the game was played to its end.
        sides: 0 if Black moved, and 1 if White did.
        games: The index of the move's game among the given games.
        plies: The index of the move in its game's `moves`.

    A slice or a mask takes rows, as in `data[data.games % 10 == 0]`.
    """

    positions: NDArray[np.int8]
    legal: NDArray[np.bool_]
    actions: NDArray[np.int64]
    results: NDArray[np.float32]
    margins: NDArray[np.float32]
    sides: NDArray[np.int8]
    games: NDArray[np.int32]
    plies: NDArray[np.int32]
    _labels: Labels | None

    @property
    def labels(self) -> Labels:
        """The values of the positions. A turned or mirrored row has the values of its original."""
        if self._labels is None:
            raise AttributeError("this dataset has no labels: make it with dataset(games, nodes=N)")
        return self._labels

    def __getitem__(self, rows: slice | NDArray[Any]) -> Dataset:
        if not isinstance(rows, slice) and np.ndim(rows) != 1:
            raise TypeError(f"a dataset takes a slice, a mask or an array of rows, not {rows!r}")

        def take(arrays: object) -> dict[str, Any]:
            return {name: it[rows] for name, it in vars(arrays).items() if name != "_labels"}

        return Dataset(**take(self), _labels=self._labels and Labels(**take(self._labels)))

    def __len__(self) -> int:
        return len(self.actions)

    def __repr__(self) -> str:
        labels = "without" if self._labels is None else "with"
        return f"<Dataset of {len(self):,} rows, {labels} labels>"


def solve(positions: OnePosition | Iterable[OnePosition], *, jobs: int | None = None) -> Labels:
    """Finds the exact value of every move in each position.

    The time grows quickly with the number of empty cells. Use `evaluate` for earlier positions.

    Args:
        positions: Positions of one board, or their texts, or an array from `Batch.observe`.
        jobs: The number of threads. By default there is one for each core.
    """
    return Labels(**_native.label(positions, None, jobs))


def evaluate(
    positions: OnePosition | Iterable[OnePosition], nodes: int = 10_000, *, jobs: int | None = None
) -> Labels:
    """Estimates the value of every move in each position. Near the end, the values are exact.

    A position gets the same values on every machine, whatever the other positions are.

    Args:
        positions: Positions of one board, or their texts, or an array from `Batch.observe`.
        nodes: About how many positions the search may visit for each given position.
        jobs: The number of threads. By default there is one for each core.
    """
    if nodes is None:
        raise TypeError("nodes must be a whole number; for a search with no limit, use solve()")
    return Labels(**_native.label(positions, nodes, jobs))


def dataset(
    games: Iterable[Game],
    *,
    nodes: int | None = None,
    symmetries: bool = False,
    jobs: int | None = None,
) -> Dataset:
    """Turns games into arrays to train on.

    Forced passes, set openings and moves that the judge made for a bot get no rows.

    Args:
        games: Games of one board, from `read_games` or from a report's `played`.
        nodes: If given, each position is also labelled, as `evaluate` does with this many nodes.
        symmetries: Whether each row is followed by its turned and mirrored copies, which makes 8
            rows for each move, or 12 on hex.
        jobs: The number of threads. By default there is one for each core.
    """
    fields = _native.dataset(games, nodes, symmetries, jobs)
    labels = fields.pop("labels")
    return Dataset(**fields, _labels=labels and Labels(**labels))
