"""The clack of tiles, and a tune in the yo scale."""

from saisei import Part, Song, Tone

SLIDE = Tone.named("click", volume=0.15)
CLACK = Tone("noise", 2600, 0.03, attack=0, decay=0.012, brightness=0.7, volume=0.6)
CLEAR = Tone("bell", "D5", 0.7, steps=(0, 5, 7, 12), decay=0.2, volume=0.35)
WIN = Tone("bell", "D5", 1.4, steps=(0, 2, 5, 7, 9, 12, 14, 17, 19, 24), decay=0.4, volume=0.4)
LEVEL = Tone.named("powerup", wave="triangle", pitch="G4")
LOSE = Tone.named("lose")

TUNE = Song(
    Part(
        """A4 - B4 D5 E5 - D5 B4 | A4 - G4 E4 G4:4 | E4 - G4 A4 B4 - D5 B4 | A4:6 . . |
        D5 - E5 G5 A5 - G5 E5 | D5 - B4 A4 B4:4 | A4 - B4 A4 G4 - E4 G4 | D4:6 . . |
        .:4 A5 G5 E5 - | .:4 E5 D5 B4 - | G4 A4 B4 D5 E5 - G5 - | E5:6 . . |
        D5 E5 D5 B4 A4 - G4 - | E4 G4 A4 B4 G4:4 | E4 - D4 E4 G4 - A4 - | D4:6 . .""",
        "pluck",
        echo=0.35,
        pan=-0.2,
    ),
    Part(
        "D3 A3 D4 A3 D3 A3 E4 A3 | G2 D3 G3 D3 G2 D3 B3 D3 | E3 B3 E4 B3 G2 D3 G3 D3 | "
        "D3 A3 D4 A3 D3 A3 D4 .",
        "piano",
        volume=0.45,
        pan=0.25,
    ),
    Part("t . . . . . h . | . . t . h . . .", "drums", volume=0.3),
    tempo=88,
)
