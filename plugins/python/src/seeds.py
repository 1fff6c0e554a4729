"""Holds the current game's seed, and derives seeds for other random generators from it."""

import os
import random

game_seed = game_process = seeds_drawn = 0


def begin_game(seed: int) -> None:
    global game_seed, game_process, seeds_drawn
    game_seed, game_process, seeds_drawn = seed, os.getpid(), 0


def draw_seed(bits: int) -> int:
    """Derives a seed for a new generator, without disturbing the `random` module's sequence."""
    global seeds_drawn
    seeds_drawn += 1
    # If the bot has started child processes, mix in the process id so that each gets different
    # seeds.
    process = 0 if os.getpid() == game_process else os.getpid()
    return random.Random(process << 128 | seeds_drawn << 64 | game_seed).getrandbits(bits)


class Library:
    """The base class for seeding the random generators of one library."""

    def after_loading(self) -> None:
        """Records which of the library's generators exist after the bot has loaded."""

    def seed(self) -> None:
        """Seeds the library's generators from `game_seed`."""
