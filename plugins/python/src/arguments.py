"""The command-line arguments with which the adapter has started this Python process."""

import os
import sys

WIDTH = int(sys.argv[1])
FILE = os.path.realpath(sys.argv[2])
FOLDER = os.path.dirname(FILE)
# The values of the bot options `package`, `player` and `convention`. The browser passes none.
PACKAGE, PLAYER, CONVENTION = sys.argv[3:] or ("0", "", "")

# The sandbox starts a bot in its TMPDIR, the only folder that the bot can write to. So SCRATCH is
# that folder inside the sandbox, and None outside.
_temporary = os.environ.get("TMPDIR")
SCRATCH = _temporary if _temporary and os.path.realpath(_temporary) == os.getcwd() else None
