import inspect
import re
from pathlib import Path

import nbclient
import nbformat
import reversi_arena as arena
from pages import follow

DOCS = Path(__file__).resolve().parents[2] / "docs"


def test_the_examples_of_the_manual_run():
    page = (DOCS / "python.md").read_text(encoding="utf-8")
    assert follow(page, ["python", "pycon", "sh"]) == page.count("```") // 2


def test_the_notebooks_bot_loses_before_its_training_and_wins_after_it():
    notebook = nbformat.read(DOCS / "train-a-bot.ipynb", 4)
    nbclient.execute(notebook, cwd=".")
    shown = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", [])]
    text = "".join(it.get("text/plain", "") for it in shown)
    before, after = map(float, re.findall(r"took ([\d.]+)% of the points \(50%", text))
    assert before < 50
    assert after >= 90
    assert "image/svg+xml" in shown[0]
    assert sum("<table>" in it.get("text/html", "") for it in shown) == 3


def test_every_public_name_has_a_docstring():
    exported = [getattr(arena, name) for name in arena.__all__]
    classes = filter(inspect.isclass, exported)
    members = [it for kind in classes for name, it in vars(kind).items() if name[0] != "_"]
    assert len(members) > 30
    assert [it for it in exported + members if not inspect.getdoc(it)] == []
