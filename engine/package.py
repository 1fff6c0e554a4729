"""Builds the Python wheel and the archive of `reversi` for this system, in `target/packages`.

Install Node.js and run `pip install maturin` first.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ROOT / "target" / "packages"
# What the wheel has besides the module `reversi_arena`. `pyproject.toml` names this folder.
STAGE = ROOT / "target" / "wheel-data"
HELPERS = ROOT / "plugins" / "python" / "src" / "reversi_course"
# The newest glibc that a Linux wheel may need. Gradescope's default image, Ubuntu 22.04, has 2.35.
LINUX_COMPATIBILITY = "manylinux_2_35"
# `engine/build.rs` says why nothing is stripped on macOS.
STRIPS = sys.platform != "darwin"
COMPLETIONS = {
    "bash": "reversi.bash",
    "fish": "reversi.fish",
    "powershell": "reversi.ps1",
    "zsh": "_reversi",
}


def bundle_editor() -> None:
    # On Windows npm is a batch file, which can be started only by its full name.
    npm = shutil.which("npm")
    if npm is None:
        sys.exit("The packages contain the web page's code editor. To bundle it, install Node.js.")
    subprocess.run([npm, "run", "bundle"], cwd=ROOT / "engine" / "editor", check=True)


def stage_program(profile: str) -> None:
    """Builds the program, and stages it with `reversi_course` and the licence notices."""
    command = ["cargo", "rustc", "--locked", "--profile", profile, "--bin", "reversi"]
    command += ["--config", "env.REVERSI_REQUIRE_EDITOR='1'"]
    command += ["--message-format", "json-render-diagnostics"]
    command += ["--", "-C", "strip=symbols"] if STRIPS else []
    messages = list(map(json.loads, subprocess.check_output(command, cwd=ROOT).splitlines()))
    built = next(it for it in messages if it.get("executable"))
    own = (it for it in messages if it.get("package_id") == built["package_id"])
    generated = next(it["out_dir"] for it in own if "out_dir" in it)

    shutil.rmtree(STAGE, ignore_errors=True)
    helpers = STAGE / "platlib" / HELPERS.name
    shutil.copytree(HELPERS, helpers, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(Path(generated, "licences.txt"), helpers)
    (STAGE / "scripts").mkdir()
    shutil.copy(built["executable"], STAGE / "scripts")


def make_wheel(profile: str, compatibility: str) -> Path:
    flags = ["--profile", profile, "--out", str(PACKAGES), "--strip", str(STRIPS).lower()]
    if sys.platform == "linux":
        flags += ["--compatibility", compatibility]
    subprocess.run([sys.executable, "-m", "maturin", "build", *flags], cwd=ROOT, check=True)
    return next(PACKAGES.glob("*.whl"))


def fill_archive_folder(folder: Path) -> None:
    """Fills the archive's folder with the staged program, licences, completions and docs."""
    program = shutil.copy(next((STAGE / "scripts").iterdir()), folder)
    shutil.copy(STAGE / "platlib" / HELPERS.name / "licences.txt", folder)

    (folder / "completions").mkdir()
    for shell, name in COMPLETIONS.items():
        script = subprocess.check_output([program, "completions", shell])
        (folder / "completions" / name).write_bytes(script)
    shutil.copytree(ROOT / "docs", folder / "docs")
    for name in ("README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)


def make_archive(wheel: Path) -> str:
    _, version, *_, platform = wheel.stem.split("-")
    name = f"reversi-{version}-{platform}"
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, name).mkdir()
        fill_archive_folder(Path(scratch, name))
        kind = "zip" if sys.platform == "win32" else "gztar"
        return shutil.make_archive(str(PACKAGES / name), kind, scratch, name)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", default="dist", help="cargo profile (default: dist)")
    parser.add_argument(
        "--compatibility",
        default=LINUX_COMPATIBILITY,
        help="on Linux, the oldest system that the packages must run on (default: %(default)s)",
    )
    arguments = parser.parse_args()
    bundle_editor()
    shutil.rmtree(PACKAGES, ignore_errors=True)
    # The program and the module embed the same stock plugins, which are then built only once.
    os.environ.setdefault("REVERSI_STOCK_DIR", str(ROOT / "target" / "stock"))
    stage_program(arguments.profile)
    made = make_wheel(arguments.profile, arguments.compatibility)
    print(made, make_archive(made), sep="\n")
