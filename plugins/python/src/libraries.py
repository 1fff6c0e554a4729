"""The generators of other libraries than `random`."""

from __future__ import annotations

import gc
import random
import sys

import seeds
from seeds import Library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any


class NumPy(Library):
    def __init__(self, module: ModuleType) -> None:
        self.seed_shared = module.seed
        self.base_class = module.PCG64.__base__
        self.entropies: set[int] = set()
        self.unseeded: list[Any] = []
        # Every generator without a seed gets its entropy through this name.
        vars(sys.modules[module.SeedSequence.__module__])["randbits"] = self.draw_entropy

    def draw_entropy(self, bits: int) -> int:
        entropy = seeds.draw_seed(bits)
        self.entropies.add(entropy)
        return entropy

    def after_loading(self) -> None:
        # The classes are compiled, so only the collector knows their instances.
        if self.entropies:
            generators = (it for it in gc.get_objects() if issubclass(type(it), self.base_class))
            self.unseeded = [it for it in generators if self.is_unseeded(it)]

    def is_unseeded(self, generator: Any) -> bool:
        entropy = getattr(generator._seed_seq, "entropy", None)
        if not isinstance(entropy, int) or entropy not in self.entropies:
            return False
        # Unpickling and `jumped` set a state and keep the entropy. That state is off its stream.
        kind = type(generator)
        twin = kind(0)
        twin.state = generator.state
        upcoming = twin.random_raw(2).tobytes()
        streams = (kind(generator._seed_seq).random_raw(draws) for draws in (1 << 12, 1 << 22))
        return any(upcoming in stream.tobytes() for stream in streams)

    def seed(self) -> None:
        self.seed_shared(seeds.game_seed >> 32)
        for generator in self.unseeded:
            first = generator._seed_seq
            generator.__init__([seeds.game_seed, first.entropy, *first.spawn_key])


class Torch(Library):
    def __init__(self, module: ModuleType) -> None:
        self.generator = module.default_generator
        self.last_seed = self.generator.initial_seed()

    def seed(self) -> None:
        if self.generator.initial_seed() == self.last_seed:
            self.last_seed = seeds.draw_seed(63)
            self.generator.manual_seed(self.last_seed)


class Numba(Library):
    """Compiled code has its own `random` and `numpy.random`, which lose their seeds in a fork."""

    def __init__(self, module: ModuleType) -> None:
        self.module = module

    def seed(self) -> None:
        for state in (self.module.rnd_get_py_state_ptr(), self.module.rnd_get_np_state_ptr()):
            self.module.rnd_seed(state, seeds.draw_seed(32))


class Tempfile(Library):
    """Its names must stay unseeded, or workers that share a folder would choose the same."""

    def __init__(self, module: ModuleType) -> None:
        vars(module)["_Random"] = random.SystemRandom
