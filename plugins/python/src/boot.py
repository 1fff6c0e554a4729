"""Runs the host from its sources.

Its arguments are the board's width and the player's file, and its environment has the modules.
The modules stay out of `sys.modules`, since the player may have its own of the same names. Each is
compiled at its first import, so those that few players need cost the others nothing.
"""

import builtins
import sys

# The current folder may be full of other people's modules.
sys.path[:] = [folder for folder in sys.path if folder]
import os  # noqa: E402

PREFIX = "REVERSI_MODULE_"
Module = type(sys)
variables = [name for name in os.environ if name.startswith(PREFIX)]
sources = {name[len(PREFIX) :].lower(): os.environ.pop(name) for name in variables}
modules: "dict[str, object]" = {}


def import_module(name: str, *details: object) -> object:
    """What `import` does in the host's modules."""
    if name not in sources:
        return __import__(name, *details)  # type: ignore[arg-type]
    if name not in modules:
        module = modules[name] = Module(name)
        vars(module)["__builtins__"] = host_builtins
        exec(compile(sources[name], f"<reversi {name}>", "exec"), vars(module))
    return modules[name]


host_builtins = {**vars(builtins), "__import__": import_module}
# Pyodide takes the value of this last line.
vars(import_module("host"))["main"]()
