import os
import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def reversi():
    """Runs the wheel's own command, and returns what it printed."""
    program = Path(sysconfig.get_path("scripts"), "reversi")
    return lambda line: subprocess.check_output([program, *line.split()], text=True)


@pytest.fixture
def public_data():
    if "REVERSI_DATA" not in os.environ:
        pytest.skip("it needs the folder that REVERSI_DATA names")
    return Path(os.environ["REVERSI_DATA"])
