"""Puts the player inside the package that its folders make."""

from __future__ import annotations

import os
import sys
from importlib.machinery import PathFinder, SourceFileLoader
from types import ModuleType

import player
from arguments import FOLDER
from imports import PACKAGES

# The name of the outermost folder, whose own could be any module's, or no name at all.
TOP = "__course__"


def add_package(name: str, folder: str) -> None:
    """Its `__init__.py` runs only when a name is wanted, as it may import every player."""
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
    """The package is the player's folder and those above it, `depth` in all."""
    folders = [FOLDER]
    while len(folders) < depth:
        folders.append(os.path.dirname(folders[-1]))
    if depth > 1:
        # Installed packages come before whatever lies up there.
        PACKAGES.set_up()
        sys.path += [os.path.dirname(folder) for folder in folders]

    player.package = TOP
    add_package(TOP, folders[-1])
    for folder in reversed(folders[:-1]):
        player.package += "." + os.path.basename(folder).replace(".", "_")
        add_package(player.package, folder)

    # The course's own files know the player's folder by its name.
    name = os.path.basename(FOLDER)
    if depth > 1 and name not in sys.modules and not PathFinder.find_spec(name, [FOLDER]):
        add_package(name, FOLDER)
