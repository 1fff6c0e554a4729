"""Finds the player's modules in Python's order: neighbours, the standard library, packages."""

from __future__ import annotations

import os
import site
import sys
from collections.abc import Iterable
from importlib import machinery
from importlib.machinery import FileFinder, ModuleSpec
from types import ModuleType

from arguments import FOLDER

STANDARD_PATH = list(sys.path)
# No neighbour replaces what Python imports before any file, nor `random`, which the judge seeds.
IRREPLACEABLE = {
    *("abc", "codecs", "encodings", "genericpath", "io", "os", "posixpath", "site", "stat"),
    *("__future__", "__main__", "random", *sys.builtin_module_names),
}


class Neighbours(FileFinder):
    """Finds the modules beside the player, and passes over those that the sandbox keeps from it."""

    def __init__(self) -> None:
        super().__init__(
            FOLDER,
            (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
            (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES),
            (machinery.SourcelessFileLoader, machinery.BYTECODE_SUFFIXES),
        )
        self.found: set[str] = set()
        self.refused: dict[str, PermissionError] = {}

    def find_spec(self, fullname: str, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = super().find_spec(fullname, target)
        if spec is None:
            return None
        try:
            if sys.platform != "win32":  # where no folder can be opened
                os.close(os.open(spec.origin or os.path.join(FOLDER, fullname), os.O_RDONLY))
        except PermissionError as refusal:
            self.refused[fullname] = refusal
            return None
        if spec.origin:
            self.found.add(fullname)
        else:
            # A folder without `__init__.py` yields to a package of its name.
            PACKAGES.set_up()
        return spec


class Packages:
    """Sets up the user's packages at the first import that finds nothing without them.

    Python starts without them, since their hooks can take longer than a whole test.
    """

    is_set_up = False

    def set_up(self) -> None:
        if not self.is_set_up:
            self.is_set_up = True
            with WithoutNeighbours():
                site.main()

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if path is not None or (self.is_set_up and name not in NEIGHBOURS.refused):
            return None
        self.set_up()
        spec = ask_other_finders(self, name, None)
        if spec is None and name in NEIGHBOURS.refused:
            raise NEIGHBOURS.refused[name]
        return spec

    def find_distributions(self, *args: object, **kwargs: object) -> Iterable[object]:
        """Lets `importlib.metadata` see the packages before any of them is imported."""
        if self.is_set_up:
            return ()
        self.set_up()
        return machinery.PathFinder.find_distributions(*args, **kwargs)  # type: ignore[arg-type]


class WithoutNeighbours:
    """A block whose imports get the standard library, whatever lies beside the player."""

    def __enter__(self) -> None:
        self.path = list(sys.path)
        self.modules = forget(NEIGHBOURS.found)
        sys.path[:] = STANDARD_PATH

    def __exit__(self, *_: object) -> None:
        sys.path[:] = self.path + [folder for folder in sys.path if folder not in self.path]
        sys.modules.update(self.modules)


NEIGHBOURS = Neighbours()
PACKAGES = Packages()


def ask_other_finders(asker: object, name: str, path: list[str] | None) -> ModuleSpec | None:
    """What an import would find without the finder `asker`."""
    others = (it for it in sys.meta_path if it is not asker and hasattr(it, "find_spec"))
    return next(filter(None, (finder.find_spec(name, path) for finder in others)), None)


def forget(packages: set[str]) -> dict[str, ModuleType]:
    """Takes these modules out of `sys.modules`, with their submodules."""
    names = [name for name in list(sys.modules) if name.partition(".")[0] in packages]
    return {name: sys.modules.pop(name) for name in names}


def stems_of_neighbours() -> set[str]:
    try:
        return {name.partition(".")[0] for name in os.listdir(FOLDER)}
    except PermissionError:
        return set()


def install() -> None:
    sys.path.insert(0, FOLDER)
    sys.path_importer_cache[FOLDER] = NEIGHBOURS
    sys.meta_path.append(PACKAGES)
    # What only the host has imported must not stand in a neighbour's way.
    for name in (stems_of_neighbours() & sys.modules.keys()) - IRREPLACEABLE:
        NEIGHBOURS.find_spec(name)
    forget(NEIGHBOURS.found)
