"""Runs a page's examples in order. As a script, it runs the Python of the page at a path."""

import doctest
import re
import subprocess
import sys
from pathlib import Path


def follow(page, languages):
    """Runs each block in one of the languages, and returns how many blocks there were."""
    blocks = re.findall(rf"^```({'|'.join(languages)})\n(.*?)^```", page, re.M | re.S)
    names = {}
    for language, code in blocks:
        if language == "python":
            exec(code, names)
        elif language == "sh":
            subprocess.run(code, shell=True, check=True)
        else:
            session = doctest.DocTestParser().get_doctest(code, names, "the page", None, 0)
            assert doctest.DocTestRunner().run(session, clear_globs=False).failed == 0
            names.update(session.globs)
    return len(blocks)


if __name__ == "__main__":
    text = Path(sys.argv[1]).read_text(encoding="utf-8")
    assert follow(text, ["python"]) > 0
