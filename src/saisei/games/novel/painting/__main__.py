"""Writes every picture, and the sound of the sea, into the story's folder."""

from pathlib import Path

from saisei.games.novel.painting import indoors, outdoors, paper, people, surf

STORY = Path(__file__).parents[1] / "story"

if __name__ == "__main__":
    painters = outdoors.PICTURES | indoors.PICTURES | paper.PICTURES
    pictures = {name: paint().finished() for name, paint in painters.items()}
    for name, picture in (pictures | dict(people.layers())).items():
        path = STORY / "pictures" / f"{name}.webp"
        path.parent.mkdir(exist_ok=True)
        picture.save(path, quality=88)
    surf.write(STORY / "music" / "surf.wav")
