"""The entry point of the Python side of the adapter: imports the module `host` and runs it.

The arguments are the board's width and the bot's file. The sources of the adapter's modules are in
environment variables. These modules stay out of `sys.modules`, because the bot may have its own
modules with the same names. Each module is compiled when it is first imported, so a module that few
bots need does not slow down the others.
"""

import builtins
import sys

# Remove the current folder from the import path, since it may hold other students' modules.
sys.path[:] = [folder for folder in sys.path if folder]
import os  # noqa: E402

PREFIX = "REVERSI_MODULE_"
Module = type(sys)
variables = [name for name in os.environ if name.startswith(PREFIX)]
sources = {name[len(PREFIX) :].lower(): os.environ.pop(name) for name in variables}
modules: "dict[str, object]" = {}


def import_module(name: str, *details: object) -> object:
    """Replaces `__import__` inside the adapter's modules, so that they can import each other."""
    if name not in sources:
        return __import__(name, *details)  # type: ignore[arg-type]
    if name not in modules:
        module = modules[name] = Module(name)
        vars(module)["__builtins__"] = host_builtins
        exec(compile(sources[name], f"<reversi {name}>", "exec"), vars(module))
    return modules[name]


host_builtins = {**vars(builtins), "__import__": import_module}
# In the browser, Pyodide uses the value of this last expression to start the request handler.
vars(import_module("host"))["main"]()
