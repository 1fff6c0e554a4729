"""Carries out a notebook's `%%writefile` cells.

A module is kept in memory and imported from there. So its errors name the notebook's cell, and no
file of the user's is overwritten.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

import notes
from arguments import FOLDER, SCRATCH
from cells import ParsedCell
from imports import WithoutNeighbours

with WithoutNeighbours():
    import ast

COLAB_FOLDER = "/content/"


class SavedModules:
    """The import finder and the loader of the modules that cells have saved."""

    def __init__(self) -> None:
        self.cells_by_path: dict[str, list[ParsedCell]] = {}

    def find_spec(
        self, name: str, path: list[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        for folder in ["", *sys.path] if path is None else path:
            stem = os.path.normpath(os.path.join(FOLDER, folder, name.rpartition(".")[2]))
            is_package = any(it.startswith(stem + os.sep) for it in self.cells_by_path)
            file = os.path.join(stem, "__init__.py") if is_package else f"{stem}.py"
            if is_package or file in self.cells_by_path:
                spec = ModuleSpec(name, self, origin=file)  # type: ignore[arg-type]
                spec.submodule_search_locations = [stem] if is_package else None
                return spec
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        module = ModuleType(spec.name)
        module.__file__ = spec.origin
        return module

    def exec_module(self, module: ModuleType) -> None:
        for cell in self.cells_by_path.get(module.__file__ or "", []):
            if cell.error:
                raise cell.error
            tree = ast.Module(cell.body, [])
            exec(compile(tree, cell.source.path, "exec", dont_inherit=True), vars(module))


MODULES = SavedModules()
# The data files that cells have written.
written: set[str] = set()


def file_of(cell: ParsedCell) -> str:
    """The path under which a cell is saved. Colab's working folder counts as the bot's."""
    words = [word for word in cell.magic[1:] if word not in ("-a", "--append")]
    file = " ".join(words).strip("'\"")
    return file[len(COLAB_FOLDER) :] if file.startswith(COLAB_FOLDER) else file


def save(cell: ParsedCell) -> None:
    file, appends = file_of(cell), bool({"-a", "--append"}.intersection(cell.magic))
    if file.endswith(".py"):
        if not MODULES.cells_by_path:
            sys.meta_path.insert(0, MODULES)  # type: ignore[arg-type]
        path = os.path.normpath(os.path.join(FOLDER, file))
        earlier = MODULES.cells_by_path.get(path, []) if appends else []
        MODULES.cells_by_path[path] = [*earlier, cell]
    elif SCRATCH or file in written or not os.path.exists(file):
        # The scratch folder has a link to each of the bot's files, which are read-only.
        if os.path.islink(file):
            with open(file, "rb") as original:
                data = original.read()
            os.remove(file)
            with open(file, "wb") as copy:
                copy.write(data)
        os.makedirs(os.path.dirname(file) or ".", exist_ok=True)
        with open(file, "a" if appends else "w", encoding="utf-8") as output:
            output.write(cell.content)
        written.add(file)
    else:
        notes.add(f"skipped, because {file} exists already", cell.source, cell.cell.lines)
