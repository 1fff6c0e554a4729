"""The command-line arguments with which the adapter has started this Python process."""

import os
import sys

WIDTH = int(sys.argv[1])
FILE = os.path.realpath(sys.argv[2])
FOLDER = os.path.dirname(FILE)
# The values of the bot options `package`, `player`, `convention`, `include` and `submitted`. The
# browser passes none.
PACKAGE, PLAYER, CONVENTION, PRELUDE, SUBMITTED = sys.argv[3:8] or ("0", "", "", "", "")
# The value of the option `packages`. An empty list allows no package, and None allows all.
ALLOWED_PACKAGES = sys.argv[8] if len(sys.argv) > 8 else None

# The sandbox starts a bot in its TMPDIR, the only folder that the bot can write to. So SCRATCH is
# that folder inside the sandbox, and None outside.
_temporary = os.environ.get("TMPDIR")
SCRATCH = _temporary if _temporary and os.path.realpath(_temporary) == os.getcwd() else None
