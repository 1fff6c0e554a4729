"""Sets up the package around a bot's file, so that the bot's relative imports work."""

from __future__ import annotations

import os
import sys
from importlib.machinery import PathFinder, SourceFileLoader
from types import ModuleType

import player
from arguments import FOLDER
from imports import PACKAGES

# The package name for the outermost folder. The folder's real name might clash with another module,
# or might not be a valid identifier.
TOP = "__course__"


def add_package(name: str, folder: str) -> None:
    """Registers a folder as a package.

    The package's `__init__.py` is run only when one of its attributes is needed, because it may
    import every student's bot.
    """
    module = sys.modules[name] = ModuleType(name)
    module.__path__, module.__package__ = [folder], name
    script = os.path.join(folder, "__init__.py")

    def find(key: str) -> object:
        if key.startswith("__") or PathFinder.find_spec(key, [folder]):
            raise AttributeError(key)
        del vars(module)["__getattr__"]
        if os.path.isfile(script):
            SourceFileLoader(name, script).exec_module(module)
        return getattr(module, key)

    vars(module)["__getattr__"] = find


def enter(depth: int) -> None:
    """Makes a package of `depth` nested folders, of which the innermost is the bot's folder."""
    folders = [FOLDER]
    while len(folders) < depth:
        folders.append(os.path.dirname(folders[-1]))
    if depth > 1:
        # Put installed packages on the import path first, so that the parent folders cannot shadow
        # them.
        PACKAGES.set_up()
        sys.path += [os.path.dirname(folder) for folder in folders]

    player.package = TOP
    add_package(TOP, folders[-1])
    for folder in reversed(folders[:-1]):
        player.package += "." + os.path.basename(folder).replace(".", "_")
        add_package(player.package, folder)

    # The course's own files may import the bot's folder by its real name, so register that name
    # too.
    name = os.path.basename(FOLDER)
    if depth > 1 and name not in sys.modules and not PathFinder.find_spec(name, [FOLDER]):
        add_package(name, FOLDER)
