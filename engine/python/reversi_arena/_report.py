"""The report of a run, as text, as HTML and as tables."""

from __future__ import annotations

import html
import json
from typing import TYPE_CHECKING, Any, Dict, Iterator, Mapping, NamedTuple, Sequence

if TYPE_CHECKING:
    import pandas

    from ._native import Game, Outcome

Row = Dict[str, Any]


class Table(NamedTuple):
    name: str
    rows: list[Row]
    # The columns that a notebook shows, and that the table has even without rows.
    columns: list[str]

    def to_html(self) -> str:
        def row(tag: str, cells: Sequence[object]) -> str:
            return "<tr>" + "".join(f"<{tag}>{cell_html(it)}</{tag}>" for it in cells) + "</tr>"

        body = "".join(row("td", [it[column] for column in self.columns]) for it in self.rows)
        return f"<table><thead>{row('th', self.columns)}</thead><tbody>{body}</tbody></table>"


def cell_html(value: object) -> str:
    if isinstance(value, float):
        value = round(value, 1)
    return "" if value is None else html.escape(str(value))


def games_table(games: list[Game]) -> Table:
    columns = ["number", "black", "white", "black_discs", "white_discs", "winner", "end", "moves"]
    rows = (
        (it.number, it.black, it.white, *it.discs, it.winner, it.end, " ".join(it.moves))
        for it in games
    )
    return Table("games", [dict(zip(columns, row)) for row in rows], columns)


class Report(Mapping[str, Any]):
    """What `match`, `tournament`, `review` or `rating` has found.

    A report prints as the command's text does, and shows as a table in a notebook. It is also a
    mapping with the keys of the command's JSON, as in `report["wins"]`.

    Attributes:
        played: The games, in the order of their numbers. A rating keeps none.
    """

    def __init__(self, outcome: Outcome, summary: Row, table: Table) -> None:
        self.played = outcome["played"]
        self._text, self._prose = outcome["text"], outcome["prose"]
        self._summary, self._table = summary, table

    def to_pandas(self, table: str | None = None) -> pandas.DataFrame:
        """Returns the report's table, or with "games" a table of the games. Needs pandas."""
        import pandas

        if table not in (None, self._table.name, "games"):
            raise ValueError(f'the tables are "{self._table.name}" and "games", not {table!r}')
        _, rows, columns = games_table(self.played) if table == "games" else self._table
        return pandas.json_normalize(rows, sep="_") if rows else pandas.DataFrame(columns=columns)

    def __getitem__(self, key: str) -> Any:
        if key not in self._summary:
            raise KeyError(f"{key!r} is not one of this report's keys: {', '.join(self)}")
        return self._summary[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._summary)

    def __len__(self) -> int:
        return len(self._summary)

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        prose = f'<pre style="white-space: pre-wrap">{html.escape(self._prose)}</pre>'
        return prose + (self._table.to_html() if self._table.rows else "")


def of_standings(outcome: Outcome) -> Report:
    columns = ["name", "games", "wins", "draws", "losses", "points", "discs", "forfeits", "rating"]
    table = Table("standings", json.loads(outcome["standings"] or "[]"), columns)
    return Report(outcome, json.loads(outcome["summary"]), table)


def of_review(outcome: Outcome) -> Report:
    summary = json.loads(outcome["summary"])
    rows = [mistake_row(loss) for loss in summary["losses"] if loss["mistake"]]
    columns = [
        "game",
        "move_number",
        "stage",
        "played",
        "played_value",
        "better",
        "better_value",
        "proven",
    ]
    return Report(outcome, summary, Table("mistakes", rows, columns))


def mistake_row(loss: Row) -> Row:
    mistake = loss["mistake"]
    row = {"game": loss["number"], "move_number": mistake["number"], "stage": mistake["stage"]}
    for key in ("played", "better"):
        row.update({key: mistake[key]["move"], f"{key}_value": mistake[key]["discs"]})
    return {**row, "proven": mistake["proven"], "position": mistake["position"]}


def of_rating(outcome: Outcome) -> Report:
    summary = json.loads(outcome["summary"])
    columns = ["rating", "rating_low", "rating_high", "games"]
    row = {column: summary["rating"][column] for column in columns}
    return Report(outcome, summary, Table("rating", [row], columns))
