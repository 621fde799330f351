import subprocess
import sys
from pathlib import Path

from saisei.testing import check

from game import game


def test_it_saves_replays_and_rewinds() -> None:
    check(game, ticks=120)


def test_every_ending_can_be_reached() -> None:
    story = Path(__file__).parent / "story"
    subprocess.run([sys.executable, "-m", "saisei", "story", "check", story], check=True)
