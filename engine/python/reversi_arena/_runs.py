"""Matches, tournaments, reviews and ratings."""

from __future__ import annotations

import contextlib
import os
from typing import TYPE_CHECKING, Any, Callable, Iterable, Mapping, Union

from . import _native, _report
from ._functions import FunctionPlayer, MoveFunction, surroundings_restored
from ._report import Report

if TYPE_CHECKING:
    from ._native import Outcome

    Path = Union[str, os.PathLike[str]]
    Bot = Union[Path, MoveFunction]


def match(
    bot: Bot,
    opponent: Bot = "house",
    games: int = 10,
    *,
    game: str | None = None,
    seed: int = 1,
    openings: Path | None = None,
    move_time: float | None = None,
    jobs: int | None = None,
) -> Report:
    """Plays two bots against each other, as the command `reversi match` does.

    A bot is a name that the command accepts, such as "stable:depth=3" or "mine.py", or a function
    `move(board, me)`. A function runs in this process with no time limit, one game at a time. An
    exception in the function ends the match, and is raised here.

    Args:
        bot: The bot to test. It is Black in the first game, and then the colours alternate.
        opponent: The other bot.
        games: How many games to play.
        game: "6x6", "8x8" or "hex". By default it is the bots' board, or else 6x6.
        seed: The seed for random choices. The same seed gives the same games.
        openings: "balanced", "random:PLIES", or the path of a file of openings.
        move_time: The seconds that a bot may take for a move, unless the bot is a function.
        jobs: How many games to play at the same time. By default there is one for each core.
    """
    settings = dict(game=game, seed=seed, openings=openings, move_time=move_time, jobs=jobs)
    bots = [(None, bot), (None, opponent)]
    return _report.of_standings(run(_native.play_match, bots, games=games, **settings))


def tournament(
    bots: Iterable[Bot] | Mapping[str, Bot],
    games: int = 10,
    *,
    game: str | None = None,
    seed: int = 1,
    openings: Path | None = None,
    move_time: float | None = None,
    jobs: int | None = None,
) -> Report:
    """Plays every bot against every other, as the command `reversi tournament` does.

    Args:
        bots: A list of bots, or a dict that gives each bot a name.
        games: How many games each pair of bots plays.

    `match` describes the bots and the other arguments.
    """
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise TypeError(f'bots is a list, such as [move, "house", "stable"], not {bots!r}')
    settings = dict(game=game, seed=seed, openings=openings, move_time=move_time, jobs=jobs)
    named = list(bots.items()) if isinstance(bots, Mapping) else [(None, it) for it in bots]
    return _report.of_standings(run(_native.play_tournament, named, games=games, **settings))


def review(
    bot: Bot,
    opponent: Bot = "house",
    games: int = 10,
    *,
    game: str | None = None,
    seed: int = 1,
    openings: Path | None = None,
    move_time: float | None = None,
    jobs: int | None = None,
) -> Report:
    """Plays a match, and finds the bot's worst mistake in each lost game, as `reversi review` does.

    `match` describes the arguments.
    """
    settings = dict(game=game, seed=seed, openings=openings, move_time=move_time, jobs=jobs)
    bots = [(None, bot), (None, opponent)]
    return _report.of_review(run(_native.play_review, bots, games=games, **settings))


def rating(
    bot: Bot, *, game: str | None = None, seed: int = 1, move_time: float | None = None
) -> Report:
    """Rates a bot in 500 games against the stock bots, as `reversi review --rate` does.

    `match` describes the arguments.
    """
    outcome = run(_native.play_rating, [(None, bot)], game=game, seed=seed, move_time=move_time)
    return _report.of_rating(outcome)


def run(
    play: Callable[[dict[str, Any]], Outcome], bots: Iterable[tuple[object, Bot]], **settings: Any
) -> Outcome:
    entries = [entry(name, bot) for name, bot in bots]
    has_function = any(isinstance(it, FunctionPlayer) for _, it in entries)
    with surroundings_restored() if has_function else contextlib.nullcontext():
        return play({"bots": entries, **settings})


def entry(name: object, bot: Bot) -> tuple[str | None, str | FunctionPlayer]:
    """A bot's name in the results, and the bot as the native module takes it."""
    given = None if name is None else str(name)
    if isinstance(bot, (str, os.PathLike)):
        return given, os.fsdecode(bot)
    if not callable(bot):
        raise TypeError(f"a bot is a name, a path or a function move(board, me), not {bot!r}")
    return given or getattr(bot, "__name__", type(bot).__name__), FunctionPlayer(bot)
