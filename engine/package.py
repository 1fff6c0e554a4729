"""Builds the Python wheel and the archive of `reversi` for this system, in `target/packages`.

Install Node.js and run `pip install maturin` first.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ROOT / "target" / "packages"
# The newest glibc that a Linux wheel may need. Gradescope's default image, Ubuntu 22.04, has 2.35.
LINUX_COMPATIBILITY = "manylinux_2_35"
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


def make_wheel(profile: str, compatibility: str) -> Path:
    flags = ["--profile", profile, "--out", str(PACKAGES)]
    if sys.platform == "linux":
        flags += ["--compatibility", compatibility]
    subprocess.run([sys.executable, "-m", "maturin", "build", *flags], cwd=ROOT, check=True)
    return next(PACKAGES.glob("*.whl"))


def fill_archive_folder(folder: Path, wheel: Path) -> None:
    """Fills the archive's folder with the wheel's program, licences, completions and docs."""
    with zipfile.ZipFile(wheel) as files:
        name = next(name for name in files.namelist() if ".data/scripts/reversi" in name)
        program = folder / Path(name).name
        program.write_bytes(files.read(name))
        (folder / "licences.txt").write_bytes(files.read("reversi_course/licences.txt"))
    program.chmod(0o755)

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
        fill_archive_folder(Path(scratch, name), wheel)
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
    made = make_wheel(arguments.profile, arguments.compatibility)
    print(made, make_archive(made), sep="\n")
