"""`python -m reversi_course mine.py` runs a file that uses the helpers without importing them."""

import os
import runpy
import sys

import reversi_course

if len(sys.argv) < 2 or not os.path.isfile(sys.argv[1]):
    sys.exit("usage: python -m reversi_course FILE")
del sys.argv[0]
sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
helpers = {name: getattr(reversi_course, name) for name in reversi_course.__all__}
runpy.run_path(sys.argv[0], helpers, "__main__")
