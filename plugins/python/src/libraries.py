"""Seeds the random generators of NumPy, PyTorch and Numba, and keeps `tempfile` unseeded."""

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
        # NumPy calls `randbits` to seed every generator that was given no seed, so replace that
        # function.
        vars(sys.modules[module.SeedSequence.__module__])["randbits"] = self.draw_entropy

    def draw_entropy(self, bits: int) -> int:
        entropy = seeds.draw_seed(bits)
        self.entropies.add(entropy)
        return entropy

    def after_loading(self) -> None:
        # NumPy's generator classes are compiled and cannot be patched, so the only way to find
        # their instances is to ask the garbage collector.
        if self.entropies:
            generators = (it for it in gc.get_objects() if issubclass(type(it), self.base_class))
            self.unseeded = [it for it in generators if self.is_unseeded(it)]

    def is_unseeded(self, generator: Any) -> bool:
        entropy = getattr(generator._seed_seq, "entropy", None)
        if not isinstance(entropy, int) or entropy not in self.entropies:
            return False
        # Unpickling and `jumped` set a generator's state but keep its entropy, and such a state
        # must be left alone. Detect it by checking whether the next outputs are in the entropy's
        # own stream.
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
    """Seeds Numba's own copies of `random` and `numpy.random`, which a fork would reseed."""

    def __init__(self, module: ModuleType) -> None:
        self.module = module

    def seed(self) -> None:
        for state in (self.module.rnd_get_py_state_ptr(), self.module.rnd_get_np_state_ptr()):
            self.module.rnd_seed(state, seeds.draw_seed(32))


class Tempfile(Library):
    """Keeps temporary file names random, or workers in one folder would pick the same names."""

    def __init__(self, module: ModuleType) -> None:
        vars(module)["_Random"] = random.SystemRandom
