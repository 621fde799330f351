"""The music and the effects, all synthesised."""

from saisei import Part, Song, Tone, World

SHOT = Tone.named("shoot", volume=0.05)
VOLLEY = Tone("triangle", "A4", 0.07, slide=-9, decay=0.04, volume=0.14)
GRAZE = Tone("noise", 14000, 0.03, decay=0.015, volume=0.2)
POP = Tone.named("explosion", seconds=0.25, decay=0.05, volume=0.35)
BLAST = Tone.named("explosion", seconds=1.4, decay=0.3)
BOMB = Tone("noise", 400, 1.2, slide=40, attack=0.05, decay=0.45, brightness=0.7, volume=0.55)
BEAM = Tone.named("laser", seconds=0.5, decay=0.2)
HURT = Tone.named("hurt")
GIFT = Tone.named("coin", volume=0.1)
POWER = Tone.named("powerup")
CHIME = Tone.named("chime")
SIREN = Tone("saw", "A3", 0.5, slide=7, chorus=0.2, brightness=0.5, volume=0.25)
WIND = Tone("noise", 900, 4, vibrato=3, attack=0.01, release=0.01, brightness=0.35, volume=0.4)

_CHORDS = {
    "Am": ("A2", "A3", "C4", "E4"),
    "C": ("C3", "G3", "C4", "E4"),
    "Dm": ("D2", "A3", "D4", "F4"),
    "E": ("E2", "G#3", "B3", "E4"),
    "Em": ("E2", "G3", "B3", "E4"),
    "F": ("F2", "A3", "C4", "F4"),
    "G": ("G2", "G3", "B3", "D4"),
}


def play_music(world: World, song: Song) -> None:
    """Fade to a song, softly enough for the effects to be heard over it."""
    world.audio.music(song, volume=0.55, fade=60)


def _song(chords: str, melody: str, voice: str, drums: str, tempo: float, key: int = 0) -> Song:
    """Arrange a melody over chords, one to a bar of eight steps."""
    bars = [_CHORDS[name] for name in chords.split()]
    ripple = " ".join(bar[place] for bar in bars for place in (1, 2, 3, 2, 1, 3, 2, 3))
    parts = [
        Part(melody, voice, echo=0.3, transpose=key),
        Part(ripple, "pluck", volume=0.45, pan=-0.4, echo=0.25, transpose=key + 12),
        Part(" ".join("+".join(bar[1:]) + ":8" for bar in bars), "pad", pan=0.3, transpose=key),
    ]
    if drums:
        bass = " ".join("{0} . {0} {0} . {0} {0} {0}".format(bar[0]) for bar in bars)
        parts += [Part(bass, "bass", transpose=key), Part(drums, "drums", volume=0.7)]
    return Song(*parts, tempo=tempo)


_THEME = (
    "E5:3 A5:3 B5:2 | C6:3 B5 A5:2 F5:2 | G5:3 E5:3 G5:2 | D5:6 . . | "
    "E5:3 A5:3 B5:2 | C6:3 D6 E6:2 C6:2 | D6:3 B5:3 G5:2 | A5:6 . ."
)
TITLE = _song("Am F C G Am F G Am", _THEME, "bell", "", 84)
DUSK = _song("Am F C G Am F G Am", _THEME, "lead", "k h s h k k s h", 144)
RAIN = _song(
    "Dm Am F G Dm Am F E",
    "D5:2 F5 A5:3 G5 F5 | E5:4 C5:2 E5:2 | F5:2 A5 C6:3 B5 A5 | B5:4 G5:4 | "
    "D6:2 C6 A5:3 F5 A5 | C6:2 B5 A5:3 E5:2 | F5:2 G5 A5:3 C6:2 | B5:4 G#5:4",
    *("flute", "k h h k s h k o", 132, -2),
)
THUNDER = _song(
    "Am Em F C Dm Am F E",
    "A5 . A5 C6:2 B5 A5 E5 | G5:3 E5:3 B4:2 | F5 . F5 A5:2 G5 F5 A5 | G5:6 E5:2 | "
    "F5:2 A5:2 D6:3 C6 | C6:2 B5 A5:3 E6:2 | F6:3 E6 D6:2 C6:2 | B5:4 E6:4",
    *("lead", "k k s h k h s s", 156, -4),
)
BOSS = _song(
    "Am Am F G Am Am F E",
    "A5 E5 A5 B5 C6:2 B5 A5 | E6:3 D6 C6 B5 C6:2 | A5 F5 A5 C6 F6:2 E6 C6 | D6:3 B5:3 G5:2 | "
    "A5 E5 A5 B5 C6:2 D6 E6 | A6:3 G6 E6 D6 E6:2 | F6:2 E6 D6 C6:2 A5 C6 | B5:2 G#5:2 E5:2 G#5:2",
    *("lead", "k+h h s+h k k+h h s+h o", 172, -7),
)
