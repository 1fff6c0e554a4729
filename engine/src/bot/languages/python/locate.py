"""Prints where this Python interpreter is installed, and where it imports from.

The output is the executable's path, the installation's paths, an empty string, and the entries of
`sys.path`, each preceded by a NUL. This script runs outside the sandbox, perhaps in a folder of
students' files, so it must import nothing from disk.
"""

import sys

# The version check must use only syntax that every Python version can parse.
if sys.hexversion < 0x03080000:
    sys.exit("this is Python " + sys.version.split()[0])

prefixes = {sys.prefix, sys.base_prefix, sys.exec_prefix, sys.base_exec_prefix}
parts = ("bin", "lib", "lib64", "Lib", "DLLs", "pyvenv.cfg")
paths = [sys.executable, sys.executable]
paths += [prefix + "/" + part for prefix in sorted(prefixes) for part in parts]
paths += [""] + [path for path in sys.path if path]
sys.stdout.write("\0" + "\0".join(paths))
