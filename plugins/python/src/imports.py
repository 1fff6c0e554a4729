"""Sets up imports for the bot.

Modules are found in Python's usual order: first the bot's neighbours, which are the modules in its
own folder, then the standard library, and then installed packages.
"""

from __future__ import annotations

import os
import site
import sys
from collections.abc import Callable, Iterable
from importlib import machinery
from importlib.machinery import FileFinder, ModuleSpec
from types import ModuleType

from arguments import FOLDER, SCRATCH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STANDARD_PATH = list(sys.path)
# The modules that a file next to the bot cannot shadow: those that Python imports at startup, and
# `random`, which the judge has to seed.
IRREPLACEABLE = {
    *("abc", "codecs", "encodings", "genericpath", "io", "os", "posixpath", "site", "stat"),
    *("__future__", "__main__", "random", *sys.builtin_module_names),
}


class Neighbours(FileFinder):
    """Finds the modules in the bot's folder. A withheld module is used only as a last resort."""

    def __init__(self) -> None:
        super().__init__(
            FOLDER,
            (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
            (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES),
            (machinery.SourcelessFileLoader, machinery.BYTECODE_SUFFIXES),
        )
        self.found: set[str] = set()
        self.withheld: dict[str, ModuleSpec] = {}

    def find_spec(self, fullname: str, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = super().find_spec(fullname, target)
        if spec is None:
            return None
        if is_withheld(spec.origin, os.path.join(FOLDER, fullname)):
            self.withheld[fullname] = spec
            return None
        if spec.origin:
            self.found.add(fullname)
        else:
            # A folder without `__init__.py` loses to an installed package of the same name, so the
            # installed packages must be on the import path.
            PACKAGES.set_up()
        return spec


def is_withheld(file: str | None, folder: str) -> bool:
    """Whether the bot is forbidden to read a module.

    In the sandbox's copy of the bot's folder, such a module is a symbolic link. In a ladder's copy,
    it is a file without read permission.
    """
    is_link = any(os.path.islink(path) for path in (file or folder, folder))
    return bool(SCRATCH and is_link) or not os.stat(file or folder).st_mode & 0o444


class Packages:
    """Adds the installed packages to the import path, the first time that an import needs them.

    Python is started without them (`-S`), because their startup hooks can take longer than all the
    games of a test.
    """

    is_set_up = False
    # The folders that setting up has added to the import path.
    folders: Iterable[str] = ()

    def set_up(self) -> None:
        if not self.is_set_up:
            self.is_set_up = True
            with WithoutNeighbours():
                site.main()
                self.folders = set(sys.path).difference(STANDARD_PATH)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if path is not None or (self.is_set_up and name not in NEIGHBOURS.withheld):
            return None
        self.set_up()
        # If only a withheld module has this name, try to import it. The judge sees the attempt, and
        # tells the user why the module cannot be read.
        return ask_other_finders(self, name, None) or NEIGHBOURS.withheld.get(name)

    def find_distributions(self, *args: object, **kwargs: object) -> Iterable[object]:
        """Lets `importlib.metadata` find installed packages before any has been imported."""
        if self.is_set_up:
            return ()
        self.set_up()
        return machinery.PathFinder.find_distributions(*args, **kwargs)  # type: ignore[arg-type]


class Hooks:
    """An import hook that passes certain modules to a callback as soon as they are imported."""

    def __init__(self) -> None:
        self.callbacks: dict[str, Callable[[ModuleType], None]] = {}

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        spec = ask_other_finders(self, name, path) if name in self.callbacks else None
        if spec is None or spec.loader is None:
            return None
        execute = spec.loader.exec_module

        def execute_and_call(module: ModuleType) -> None:
            execute(module)
            # One loader may load many modules, as for a zip archive, so check which module this is.
            if module.__name__ == name:
                self.callbacks[name](module)

        spec.loader.exec_module = execute_and_call  # type: ignore[method-assign]
        return spec


class WithoutNeighbours:
    """A `with` block in which imports ignore the bot's folder, and get the standard library."""

    def __enter__(self) -> None:
        self.path = list(sys.path)
        self.modules = forget(NEIGHBOURS.found)
        sys.path[:] = STANDARD_PATH

    def __exit__(self, *_: object) -> None:
        sys.path[:] = self.path + [folder for folder in sys.path if folder not in self.path]
        sys.modules.update(self.modules)


NEIGHBOURS = Neighbours()
PACKAGES = Packages()
HOOKS = Hooks()


def ask_other_finders(asker: object, name: str, path: list[str] | None) -> ModuleSpec | None:
    """Looks up a module with every import finder except `asker`."""
    others = (it for it in sys.meta_path if it is not asker and hasattr(it, "find_spec"))
    return next(filter(None, (finder.find_spec(name, path) for finder in others)), None)


def forget(packages: set[str]) -> dict[str, ModuleType]:
    """Removes these packages and their submodules from `sys.modules`, and returns the modules."""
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
    sys.meta_path[:] = [HOOKS, *sys.meta_path, PACKAGES]
    # If the adapter has already imported a standard module with the same name as one of the bot's
    # files, forget that module, so that the bot imports its own file.
    for name in (stems_of_neighbours() & sys.modules.keys()) - IRREPLACEABLE:
        NEIGHBOURS.find_spec(name)
    forget(NEIGHBOURS.found)
