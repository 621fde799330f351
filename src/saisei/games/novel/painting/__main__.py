"""Writes every picture into the story's folder."""

from pathlib import Path

from saisei.games.novel.painting import indoors, outdoors, people

FOLDER = Path(__file__).parents[1] / "story" / "pictures"

if __name__ == "__main__":
    for name, paint in (outdoors.PICTURES | indoors.PICTURES | people.PICTURES).items():
        paint().finished().save(FOLDER / f"{name}.webp", quality=88)
