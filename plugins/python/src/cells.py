"""Parses the cells of a notebook or a Python file, and replaces the syntax of IPython in them.

The rules follow IPython's `inputtransformer2.py`. Every line keeps its number.
"""

from __future__ import annotations

import os

import notes
from arguments import FOLDER
from imports import WithoutNeighbours, is_withheld
from sources import Cell, Source

with WithoutNeighbours():
    import ast
    import re
    from typing import cast

# The cell magics that only measure or silence the code after them.
TRANSPARENT_MAGICS = ("%%time", "%%capture", "%%prun")
SAVING_MAGICS = ("%%writefile", "%%file")
# IPython runs a line such as `pip install numpy` as if the line began with `%`.
COMMAND = r"[!%?].*|(pip3?|conda) install .*"
HELP = r"[\w.*\[\]-]+\?\??"
ASSIGNED_COMMAND = r"([^=(#]+=\s*)([!%].*)"
COMMAND_NOTE = "skipped, because only a notebook can run this command"


class ParsedCell:
    """A cell's statements, or the syntax error that keeps the whole cell from running."""

    def __init__(self, source: Source, cell: Cell) -> None:
        self.source, self.cell = source, cell
        lines = cell.text.split("\n")
        # The words of the cell magic, such as `%%writefile a.py`, if it changes what the cell does.
        self.magic: list[str] = []
        # The text that follows the cell magic.
        self.content = cell.text
        if cell.number or cell.is_commented:
            lines = without_margin(lines)
            self.take_magic(lines)
            lines = without_margin(lines)
        self.body: list[ast.stmt] = []
        self.error: SyntaxError | None = None
        is_saved = self.is_saved() and self.magic[-1].strip("'\"").endswith(".py")
        if not self.magic or self.magic[0] == "%%timeit" or is_saved:
            self.parse(lines)

    def is_saved(self) -> bool:
        """Whether a notebook would save the cell as a file, rather than run the cell."""
        return len(self.magic) > 1 and self.magic[0] in SAVING_MAGICS

    def take_magic(self, lines: list[str]) -> None:
        """Blanks the cell magics at the top of the cell. Colab allows comments before them."""
        for index, line in enumerate(lines):
            if not is_code(line):
                continue
            if not line.startswith("%%"):
                return
            lines[index] = ""
            if line.split()[0] not in TRANSPARENT_MAGICS:
                self.magic, self.content = line.split(), "\n".join(lines[index + 1 :])
                return

    def parse(self, lines: list[str]) -> None:
        # Python's messages may quote a line number, so Python must count as the user does.
        before = self.cell.lines.start - 1
        shift = before if self.cell.number else 0
        # With a notebook's real name, Python would quote the notebook's JSON in an error.
        name = self.source.path + (f", cell {self.cell.number}" if self.cell.number else "")
        while True:
            try:
                text = "\n" * (before - shift) + "\n".join(lines)
                tree = compile(text, name, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
            except SyntaxError as error:
                index = (error.lineno or 1) - 1 - (before - shift)
                if not (0 <= index < len(lines) and self.replace_command(lines, index)):
                    error.filename, error.lineno = self.source.path, before + index + 1
                    if getattr(error, "end_lineno", None):
                        error.end_lineno += shift  # type: ignore[operator]
                    self.error = error
                    return
            else:
                self.body = ast.increment_lineno(cast(ast.Module, tree), shift).body
                return

    def replace_command(self, lines: list[str], index: int) -> bool:
        """Replaces a line with Python code if the line is IPython's, and says whether it was."""
        line, target = lines[index].strip(), ""
        indent = lines[index][: -len(lines[index].lstrip())]
        if not re.fullmatch(COMMAND, line):
            # In a script's function, `done = !done` is a mistake and not a shell command.
            if indent and not self.source.is_notebook:
                return False
            if assignment := re.fullmatch(ASSIGNED_COMMAND, line):
                target, line = assignment.groups()
            elif not re.fullmatch(HELP, line):
                return False
        self.source.is_notebook = True

        last = index
        while line.endswith("\\") and last + 1 < len(lines):
            last += 1
            line, lines[last] = f"{line[:-1]} {lines[last].strip()}", ""
        magic, _, rest = line.partition(" ")
        if magic == "%time" and rest:
            code = rest.lstrip()
        elif magic == "%run" and not target and self.can_import(rest.strip()):
            code = f"from {rest.strip()[: -len('.py')]} import *"
        else:
            code = ("[]" if line.startswith("!") else "None") if target else "pass"
            if magic not in TRANSPARENT_MAGICS:
                notes.add(COMMAND_NOTE, self.source, self.cell.lines[index : last + 1])
        lines[index] = indent + target + code
        return True

    def can_import(self, file: str) -> bool:
        """Whether a file is a module that a cell saves, or that lies beside the bot."""
        if not re.fullmatch(r"[^\W\d]\w*\.py", file):
            return False
        path = os.path.join(FOLDER, file)
        is_beside = os.path.isfile(path) and not is_withheld(path, path)
        return is_beside or any(f"{it} {file}" in self.source.text for it in SAVING_MAGICS)


def is_code(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def without_margin(lines: list[str]) -> list[str]:
    """Removes the indentation or the `>>>` prompts with which a whole cell was pasted."""
    first = next(filter(is_code, lines), "")
    indent = first[: len(first) - len(first.lstrip())]
    prompt = r"((>>>|\.\.\.)( |$))?" if first.lstrip().startswith(">>> ") else ""
    return [re.sub(f"^{indent}{prompt}", "", line) for line in lines]


def apparent_names(code: str) -> set[str]:
    """The globals that code seems to set, for code that cannot be parsed."""
    definitions = r"^(?:async +)?(?:def|class) +(\w+)"
    assignments = r"^((?:\w+, *)*\w+)[\w.\[\]'\" ]*(?::.*)?[-+*|]?=(?!=)"
    imports = r"^(?:from +\S+ +)?import +(.+)"
    found = (re.findall(it, code, re.MULTILINE) for it in (definitions, assignments, imports))
    return {name for texts in found for text in texts for name in re.findall(r"\w+", text)}


def parse(source: Source) -> list[ParsedCell]:
    parsed = [ParsedCell(source, cell) for cell in source.cells]
    if source.is_notebook:
        import stand_ins

        with WithoutNeighbours():
            import linecache

        lines = [line + "\n" for line in source.text.split("\n")]
        linecache.cache[source.path] = len(source.text), None, lines, source.path
        for cell in parsed:
            cell.body = stand_ins.rewrite(source, cell.body)
    source.nodes = [node for cell in parsed for node in cell.body]
    return parsed
