"""What the host was started with."""

import os
import sys

WIDTH = int(sys.argv[1])
FILE = os.path.realpath(sys.argv[2])
FOLDER = os.path.dirname(FILE)
# The options of these names. A browser gives none.
PACKAGE, PLAYER, CONVENTION = sys.argv[3:] or ("0", "", "")

# The sandbox starts a bot in its TMPDIR, the only folder in which it can write.
_temporary = os.environ.get("TMPDIR")
SCRATCH = _temporary if _temporary and os.path.realpath(_temporary) == os.getcwd() else None
