"""Prints which of the packages in the arguments this Python interpreter lacks.

The output is the way to install packages, and then each missing name, each preceded by a NUL. This
script runs outside the sandbox, perhaps in a folder of students' files, so it imports only the
standard library. It finds the packages without running them.
"""

import sys

search_path = [folder for folder in sys.path if folder]
sys.path[:] = [it for it in search_path if it.startswith((sys.base_prefix, sys.base_exec_prefix))]

import os  # noqa: E402
import sysconfig  # noqa: E402
from importlib import machinery, metadata, util  # noqa: E402


def is_installed(name: str) -> bool:
    module = name.partition(".")[0]
    return bool(
        machinery.PathFinder.find_spec(module, search_path)
        or util.find_spec(module)
        or list(metadata.distributions(name=name, path=search_path))
    )


marker = os.path.join(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED")
if sys.prefix == sys.base_prefix and os.path.exists(marker):
    way = "venv"
else:
    way = "pip" if is_installed("pip") else "ensurepip"
sys.stdout.write("\0" + "\0".join([way] + [it for it in sys.argv[1:] if not is_installed(it)]))
