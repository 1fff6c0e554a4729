"""Keeps the student's code from importing packages that the course does not allow.

This is a rule of the course and no part of the sandbox. A bot that is written to evade it can.
"""

from __future__ import annotations

import builtins
import importlib
import os
import sys
from collections.abc import Callable, Iterable
from importlib.machinery import PathFinder
from types import FrameType

import player
import sources
from arguments import ALLOWED_PACKAGES, FILE, FOLDER, SUBMITTED
from imports import NEIGHBOURS, PACKAGES, WithoutNeighbours

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ALLOWED = (ALLOWED_PACKAGES or "").split()
STUDENTS_PATHS = [os.path.normpath(os.path.join(FOLDER, it)) for it in SUBMITTED.split("\n")]

# The top-level modules that are known to be allowed.
permitted = {
    *(name.partition(".")[0] for name in ALLOWED),
    *getattr(sys, "stdlib_module_names", sys.builtin_module_names),
    *("__main__", "__course__", player.NAME, "reversi_course"),
}
courses_files: set[str] = set()


def add_helpers(paths: Iterable[str]) -> None:
    """Counts a convention's `HELPERS` as the course's modules, even if they are missing."""
    for path in paths:
        courses_files.add(os.path.normpath(os.path.join(FOLDER, path)))
        permitted.update(os.path.splitext(path)[0].split("/"))


def is_students(frame: FrameType | None) -> bool:
    # The code that `exec` runs belongs to its caller.
    while frame and frame.f_code.co_filename == "<string>":
        frame = frame.f_back
    if frame is None:
        return False
    file = frame.f_code.co_filename
    if file in sources.by_path or file in courses_files:
        return file == FILE
    inside = os.path.normpath(file) + os.sep
    return any(inside.startswith(it + os.sep) for it in STUDENTS_PATHS)


def has_installed_packages(folder: str) -> bool:
    """Whether a folder on the import path is one into which pip or the system installs."""
    try:
        names = [] if folder == FOLDER else os.listdir(folder)
    except OSError:
        names = []
    is_site = folder in PACKAGES.folders or folder.endswith("-packages")
    return is_site or any(it.endswith(".dist-info") for it in names)


def needs_no_package(module: str) -> bool:
    """Whether a module is the bot's, the course's or the standard library's."""
    folders = [it for it in sys.path if not has_installed_packages(it)]
    if PathFinder.find_spec(module, folders) or module in NEIGHBOURS.withheld:
        return True
    import saved

    return saved.MODULES.find_spec(module) is not None


def modules_of(packages: list[str]) -> set[str]:
    """The top-level modules of the installed packages that pip knows by these names."""
    with WithoutNeighbours():
        from importlib import metadata

    PACKAGES.set_up()
    modules: set[str] = set()
    for name in packages:
        for package in metadata.distributions(name=name):
            modules.update((package.read_text("top_level.txt") or "").split())
            paths = (line.partition(",")[0] for line in (package.read_text("RECORD") or "").split())
            code = (it for it in paths if it.endswith((".py", ".so", ".pyd")))
            modules.update(it.partition("/")[0].partition(".")[0] for it in code)
    return modules


def check(module: str) -> None:
    if module not in permitted and not needs_no_package(module):
        permitted.update(modules_of(ALLOWED))
        if module not in permitted:
            allowed = ", ".join(["the standard library", *ALLOWED])
            raise ModuleNotFoundError(
                f"{module} is not one of the bot's files, and not a package that the course "
                f"allows; the course allows {'' if ALLOWED else 'only '}{allowed}",
                name=module,
            )
    permitted.add(module)


def checked(name: str, is_relative: bool, do_import: Callable[[], Any]) -> Any:
    if not is_relative:
        check(name.partition(".")[0])
    try:
        return do_import()
    except ModuleNotFoundError as error:
        missing = error.name or ""
        if "." not in missing or not (f"{name}.".startswith(f"{missing}.") or is_own(missing)):
            raise
        # Python's own words would make `engine/cli/grading/trouble.rs` blame the computer.
        raise ModuleNotFoundError(f"there is no module {missing}", name=missing) from None


def is_own(module: str) -> bool:
    """Whether a module would lie in the bot's own package."""
    return bool(player.package) and module.rpartition(".")[0] == player.package


def install() -> None:
    """Checks each import as it runs, because an import finder never sees a loaded module."""
    plain_import, plain_import_module = builtins.__import__, importlib.import_module

    def import_statement(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        # Compiled code, such as NumPy's, imports from its caller's frame with an empty list.
        if fromlist == [] or not is_students(sys._getframe(1)):
            return plain_import(name, globals, locals, fromlist, level)
        return checked(
            name, level > 0, lambda: plain_import(name, globals, locals, fromlist, level)
        )

    def import_module(name: str, package: str | None = None) -> Any:
        if not is_students(sys._getframe(1)):
            return plain_import_module(name, package)
        return checked(name, name.startswith("."), lambda: plain_import_module(name, package))

    builtins.__import__, importlib.import_module = import_statement, import_module
