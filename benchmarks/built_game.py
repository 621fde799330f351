"""The size of a build of the shooter template, and its first start beside its later ones."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

COPIES, LATER_STARTS = 5, 3


def saisei(*arguments: str, folder: Path) -> str:
    command = [sys.executable, "-m", "saisei", *arguments]
    return subprocess.check_output(command, cwd=folder, text=True, stderr=subprocess.DEVNULL)


def seconds_to_start(program: Path, home: Path) -> float:
    variables = os.environ | {"SAISEI_HOME": str(home), "HOME": str(home)}
    started = time.perf_counter()
    subprocess.check_output([program, "run", "--ticks", "60", "--draw"], env=variables)
    return time.perf_counter() - started


def main(folder: Path) -> None:
    saisei("new", "comet", "--template", "shooter", folder=folder)
    built = json.loads(saisei("build", "comet", "--json", folder=folder))
    zipped = (folder / built["archive"]).stat().st_size / 1e6
    print(f"{built['megabytes']} MB, and {zipped:.1f} MB zipped")
    firsts, laters = [], []
    for number in range(COPIES):
        copy = shutil.copytree(folder / "dist", folder / str(number))
        program, home = copy / Path(built["program"]).relative_to("dist"), copy / "home"
        firsts.append(seconds_to_start(program, home))
        laters += [seconds_to_start(program, home) for _ in range(LATER_STARTS)]
    first, later = median(firsts), median(laters)
    print(f"first start {first:.3f} s, later ones {later:.3f} s: {first / later:.2f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work:
        main(Path(work))
