"""Makes a bot repeatable, by seeding every random generator that the OS would otherwise seed.

Loading the bot counts as a game with the seed 0. Generators that were created during loading are
seeded again for each game, unless the bot gave them a seed or a state of its own.
"""

from __future__ import annotations

import random
from _weakref import ref  # the same as weakref.ref, but quicker to import
from types import ModuleType

import imports
import seeds
from seeds import Library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

plain_seed, plain_setstate = random.Random.seed, random.Random.setstate


class Standard(Library):
    def __init__(self) -> None:
        # Maps the id of each generator that the bot did not seed to a weak reference to the
        # generator and the seed that it was given instead.
        self.unseeded: dict[int, tuple[ref[random.Random], int]] = {}

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            self.unseeded.pop(id(generator), None)
            if a is None:
                a = seeds.draw_seed(64)
                self.unseeded[id(generator)] = ref(generator), a
            plain_seed(generator, a, version)

        def setstate(generator: random.Random, state: Any) -> None:
            self.unseeded.pop(id(generator), None)
            plain_setstate(generator, state)

        # Patch every `random.Random`. `SystemRandom` overrides both methods, so it stays truly
        # random.
        random.Random.seed, random.Random.setstate = seed, setstate  # type: ignore[assignment]
        self.shared = vars(random)["_inst"]
        random.seed = self.shared.seed

    def seed(self) -> None:
        for reference, first_seed in list(self.unseeded.values()):
            if (generator := reference()) is not None:
                plain_seed(generator, first_seed << 64 | seeds.game_seed)
        plain_seed(self.shared, seeds.game_seed)


# For each module that has its own random generators, the class in libraries.py that seeds them.
LIBRARIES = {
    "numpy.random": "NumPy",
    "torch.random": "Torch",
    "numba._helperlib": "Numba",
    "tempfile": "Tempfile",
}
imported: list[Library] = []


def seed_library(module: ModuleType) -> None:
    """Seeds a library as soon as it is imported, which may be in the middle of a game."""
    import libraries

    imported.append(library := getattr(libraries, LIBRARIES[module.__name__])(module))
    library.seed()


def install() -> None:
    imported.append(Standard())
    imports.HOOKS.callbacks.update(dict.fromkeys(LIBRARIES, seed_library))
    seed(0)


def after_loading() -> None:
    """Records which generators exist after the bot has loaded, so that each game can seed them."""
    for library in imported:
        library.after_loading()


def seed(value: int) -> None:
    seeds.begin_game(value)
    for library in imported:
        library.seed()
