"""`nox -s windows`: run a module with Windows' own CPython, under Wine.

    python -m tools.wine FOLDER MODULE [ARGUMENT ...]

FOLDER keeps Python and Wine's files between runs. The checkout is installed there anew each time.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
PYTHON = "3.11"
LINKER = "x86_64-w64-mingw32-ld"
NEEDED = {
    "wine": "apt install wine wine64",
    LINKER: "apt install binutils-mingw-w64-x86-64",
    "micromamba": "see mamba.readthedocs.io",
}
# Wine 8 lacks the function from which Rust extensions get random bytes. It has an older one.
FORWARDER = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL)


def install_python(folder: Path) -> None:
    options = ["--quiet", "--yes", "--platform=win-64", "--channel=conda-forge"]
    run("micromamba", "create", *options, f"--prefix={folder}", f"python={PYTHON}")


def install_checkout(python: Path) -> None:
    target = ["--target", str(python / "Lib" / "site-packages")]
    platform = ["--python-platform=x86_64-pc-windows-msvc", f"--python-version={PYTHON}"]
    run("uv", "pip", "install", "--quiet", "--reinstall", *target, *platform, f"{ROOT}[fast]")


def start_wine(prefix: Path) -> None:
    """Its services come first, or they would inherit a pipe of ours and hold it open."""
    prefix.mkdir(exist_ok=True)
    for command in (["wineserver", "--persistent"], ["wine", "wineboot", "--init"]):
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    library = prefix / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    if not library.exists():
        with tempfile.TemporaryDirectory() as folder:
            empty, exports = Path(folder, "empty.o"), Path(folder, "exports.def")
            exports.write_text(FORWARDER, encoding="ascii")
            run("x86_64-w64-mingw32-as", "-o", empty, os.devnull)
            run(LINKER, "--shared", "-e", "0", "-o", library, empty, exports)


def main(folder: str, *module: str) -> int:
    if missing := [f"{name} ({how})" for name, how in NEEDED.items() if not shutil.which(name)]:
        raise SystemExit(f"This needs {' and '.join(missing)}.")
    python, prefix = Path(folder, "python").absolute(), Path(folder, "wine").absolute()
    if not (python / "python.exe").exists():
        install_python(python)
    install_checkout(python)
    os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG="-all", PYTHONUTF8="1")
    try:
        start_wine(prefix)
        # Python cannot use a file or a terminal of Linux's as a standard stream, but a pipe works.
        with subprocess.Popen(
            ["wine", python / "python.exe", "-m", *module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process:
            for line in process.stdout or ():
                print(line, end="", flush=True)
        return process.returncode
    finally:
        subprocess.run(["wineserver", "--kill"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
