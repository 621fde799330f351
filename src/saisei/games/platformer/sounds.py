"""Effects, and a waltz like a music box's."""

from saisei import Part, Song, Tone

JUMP = Tone.named("jump", volume=0.18)
COIN = Tone.named("coin", volume=0.2)
STOMP = Tone.named("hit", volume=0.35)
SPRING = Tone("triangle", "C4", 0.25, slide=19, volume=0.4)
CRUMBLE = Tone("noise", 700, 0.18, decay=0.06, brightness=0.3, volume=0.3)
HURT = Tone.named("hurt")
SWITCH = Tone.named("click", volume=0.6)
TIMELESS = Tone("bell", "E5", 0.9, steps=(0, 4, 7, 11, 14), decay=0.3, volume=0.4)
RETURN = Tone("sine", "E6", 0.25, slide=-12, decay=0.1, volume=0.2)
CLEAR = Tone("bell", "G4", 1.3, steps=(0, 4, 7, 12, 7, 12, 16, 19), decay=0.4, volume=0.45)

WALTZ = Song(
    Part(
        """B4 - D5 - G5 - | F#5:3 E5 D5 - | E5 - C5 - E5 G5 | D5:6 |
        C5 - A4 - C5 E5 | D5 - B4 - G4 - | A4 - B4 C5 E5 - | D5:4 . . |
        G5 - F#5 G5 B5 - | A5:3 F#5 D5 - | E5 - G5 - C6 B5 | B5:2 G5:4 |
        A5 - E5 - C5 E5 | G5 - D5 - B4 D5 | C5 - A4 - F#4 A4 | G4:4 . .""",
        "bell",
        echo=0.3,
        volume=0.7,
    ),
    Part(
        """G2 - B3+D4 . B3+D4 . | D3 - A3+D4 . A3+D4 . | C3 - G3+E4 . G3+E4 . |
        G2 - B3+D4 . B3+D4 . | A2 - A3+E4 . A3+E4 . | E3 - G3+B3 . G3+B3 . |
        A2 - A3+C4 . A3+C4 . | D3 - A3+D4 . A3+C4 .""",
        "pluck",
        volume=0.5,
    ),
    tempo=138,
)
