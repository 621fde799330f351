"""Sets Saisei up in .venv, and then plays or tests. It needs only Python.

python3 start.py              opens the launcher of bundled games
python3 start.py test         runs the tests; further arguments go to pytest
python3 start.py play storm   runs any other `saisei` command
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")


def install(purpose: str, *options: str) -> None:
    """Install once for each purpose, and again when the project's requirements change."""
    stamp, requirements = ENVIRONMENT / f"{purpose}.stamp", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == requirements:
        return
    print(f"Installing into {ENVIRONMENT}. This happens once.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    for arguments in (["pip>=25.1"], ["--editable", ".", *options]):
        if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", *arguments], cwd=ROOT):
            sys.exit("The install failed, for the reason above.")
    stamp.write_bytes(requirements)


def main(arguments: list[str]) -> int:
    if arguments[:1] != ["test"]:
        install("play")
        return subprocess.call([PYTHON, "-m", "saisei", *(arguments or ["demo"])])
    install("test", "--group", "dev")
    environment = os.environ | {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"}
    command = [PYTHON, "-m", "pytest", "--numprocesses=auto", *arguments[1:]]
    return subprocess.call(command, cwd=ROOT, env=environment)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
