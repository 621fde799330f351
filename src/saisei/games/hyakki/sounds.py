"""Effects, and tunes in the scale of festival music."""

from saisei import Part, Song, Tone

THROW = Tone("noise", 5000, 0.05, decay=0.03, volume=0.08)
SLASH = Tone("noise", 3000, 0.12, slide=-14, decay=0.05, volume=0.2)
BELL = Tone("bell", "D3", 1.2, decay=0.35, chorus=0.1, volume=0.35)
THUNDER = Tone("noise", 500, 0.25, decay=0.07, brightness=0.5, volume=0.18)
ARROW = Tone("triangle", "A5", 0.18, slide=-17, decay=0.07, volume=0.2)
POP = Tone("triangle", "A3", 0.05, slide=-9, decay=0.03, volume=0.16)
SOUL = Tone("sine", "A5", 0.06, decay=0.04, volume=0.12)
HURT = Tone.named("hurt", volume=0.3)
LEVEL = Tone("bell", "D5", 0.6, steps=(0, 5, 7, 12), decay=0.2, volume=0.35)
GIFT = Tone.named("coin", volume=0.2)
OMEN = Tone("sine", "D6", 0.9, slide=-6, vibrato=0.6, attack=0.2, volume=0.2)
ROAR = Tone("saw", "D2", 0.6, slide=-5, vibrato=1, brightness=0.3, volume=0.35)
HOUR = Tone("bell", "D2", 3, decay=0.9, chorus=0.15, volume=0.6)
DAWN = Tone("bell", "D4", 2.5, steps=(0, 2, 4, 7, 9, 12, 14, 16, 19, 24), decay=0.8, volume=0.5)
FALL = Tone.named("lose")

_TUNE = """D5 - Eb5 D5 G5:4 | A5 - Bb5 A5 G5 - Eb5 - | D5 - Eb5 G5 A5 G5 Eb5 - | D5:6 . . |
    A5 - Bb5 A5 D6:4 | Bb5 - A5 G5 A5:4 | G5 - Eb5 D5 Eb5 G5 Eb5 - | D5:4 A4:2 . ."""
_STRINGS = "D3 A3 D4 A3 Eb4 D4 A3 D3 | G3 D4 G4 D4 Bb3 A3 G3 D3"
LULLABY = Song(Part(_TUNE, "flute", echo=0.4), Part(_STRINGS, "pluck", volume=0.4), tempo=76)
MARCH = Song(
    Part(_TUNE, "flute", echo=0.25, volume=0.7),
    Part(_STRINGS, "pluck", volume=0.55),
    Part("k . t t k h t h | k . t t k k s .", "drums", volume=0.6),
    tempo=132,
)
GIANT = Song(
    Part(_TUNE, "lead", volume=0.5),
    Part("D2 D2 Eb2 D2 D2 D2 Ab2 G2", "bass"),
    Part("k t k t s t k k", "drums", volume=0.7),
    tempo=164,
)
