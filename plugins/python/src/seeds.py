"""The game's seed, and the seeds that follow from it."""

import os
import random

game_seed = game_process = seeds_drawn = 0


def begin_game(seed: int) -> None:
    global game_seed, game_process, seeds_drawn
    game_seed, game_process, seeds_drawn = seed, os.getpid(), 0


def draw_seed(bits: int) -> int:
    """A seed for a new generator. It is not from `random` itself, whose draws would then shift."""
    global seeds_drawn
    seeds_drawn += 1
    # The processes of a player's pool must not all make the same generators.
    process = 0 if os.getpid() == game_process else os.getpid()
    return random.Random(process << 128 | seeds_drawn << 64 | game_seed).getrandbits(bits)


class Library:
    """The generators of one library."""

    def after_loading(self) -> None:
        """Takes stock after loading."""

    def seed(self) -> None:
        """Seeds them from `game_seed`."""
