"""Runs the host from its sources.

Its arguments are the board's width, the player's file, and then each module's name and source.
The modules stay out of `sys.modules`, since the player may have its own of the same names. Each is
compiled at its first import, so those that few players need cost the others nothing.
"""

import builtins
import sys

Module = type(sys)
sources = dict(zip(sys.argv[3::2], sys.argv[4::2]))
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
# The current folder may be full of other people's modules.
sys.path[:] = [folder for folder in sys.path if folder]
# Pyodide takes the value of this last line.
vars(import_module("host"))["main"]()
