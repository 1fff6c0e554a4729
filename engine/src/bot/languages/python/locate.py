"""Prints this interpreter's path, its installation, an empty text and its import path.

Each comes after a NUL.
It runs outside the sandbox, perhaps among students' files, so it imports nothing from disk.
"""

import sys

# This much must parse in any Python.
if sys.hexversion < 0x03080000:
    sys.exit("this is Python " + sys.version.split()[0])

prefixes = {sys.prefix, sys.base_prefix, sys.exec_prefix, sys.base_exec_prefix}
parts = ("bin", "lib", "lib64", "Lib", "DLLs", "pyvenv.cfg")
paths = [sys.executable, sys.executable]
paths += [prefix + "/" + part for prefix in sorted(prefixes) for part in parts]
paths += [""] + [path for path in sys.path if path]
sys.stdout.write("\0" + "\0".join(paths))
