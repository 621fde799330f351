"""`world.audio`. Effects are output. Music and loops are state, so they save and rewind."""

from saisei.assets.library import Library, cached
from saisei.errors import AssetError
from saisei.sim.definition import TICKS_A_SECOND
from saisei.sim.numbers import maths
from saisei.sim.requests import PlaySound, Request
from saisei.sim.sound.sounds import Song, Sound, Tone
from saisei.state.added import added_fields
from saisei.state.base import UNSAVED, State

HIGHEST_PITCH = 48  # semitones, up or down
VOICE = "@voice"  # the name of the track that speech plays on


@added_fields("pitch", "pan", "ahead")
class Track(State):
    """A sound that goes on, and its fade. Times are the world's, in seconds."""

    sound: str | Tone | Song
    name: str | None  # None for music
    started: float
    repeat: bool = True
    stopping: bool = False
    levels: tuple[float, float] = (0.0, 0.0)
    fade: tuple[float, float] = (0.0, 0.0)
    pitch: float = 0.0
    pan: float = 0.0
    ahead: float = 0.0  # how far into the sound it was at `started`, when its pitch last changed

    @property
    def rate(self) -> float:
        """How many seconds of the sound go by in one."""
        return maths.pow(2, self.pitch / 12) if self.pitch else 1.0

    def played(self, now: float) -> float:
        """Return how far into the sound it is at this time, in the sound's own seconds."""
        return self.ahead + max(now - self.started, 0) * self.rate

    def steer(self, pitch: float, pan: float, now: float) -> None:
        """Change its pitch and its pan, and carry on from the same place."""
        pitch = float(maths.clamp(pitch, -HIGHEST_PITCH, HIGHEST_PITCH))
        if pitch != self.pitch:
            self.ahead, self.started, self.pitch = self.played(now), now, pitch
        self.pan = float(pan)

    def volume(self, now: float) -> float:
        """Return how loud it is at this time."""
        start, end = self.fade
        if not start <= now < end:
            return self.levels[1]
        return maths.lerp(*self.levels, (now - start) / (end - start))

    def fade_to(self, volume: float, now: float, ticks: float) -> None:
        """Start a fade, unless it is heading there already."""
        if volume != self.levels[1]:
            self.levels = (self.volume(now), volume)
            self.fade = (now, now + ticks / TICKS_A_SECOND)


class Audio(State):
    """A sound is a `Tone`, a `Song`, or the name of a WAV, OGG, MP3 or FLAC file.

    Volumes run from 0 to 1, and the player's settings scale them. Fades are in ticks.
    """

    _requests: list[Request] = UNSAVED
    _assets: Library = UNSAVED
    _now: float = 0.0
    _tracks: list[Track] = []

    def play(self, sound: Sound, *, volume: float = 1, pitch: float = 0, pan: float = 0) -> None:
        """Play an effect once, `pitch` semitones higher. `pan` runs from -1, left, to 1."""
        self._requests.append(
            PlaySound(self._checked(sound), float(volume), float(pitch), float(pan))
        )

    def music(
        self,
        sound: Sound | None,
        *,
        volume: float = 1,
        fade: float = 0,
        repeat: bool = True,
        pitch: float = 0,
        pan: float = 0,
    ) -> None:
        """Cross-fade to this music, or to silence. If it is on already, it carries on, changed."""
        self._keep(None, sound, volume, fade, repeat, pitch, pan)

    def loop(
        self,
        name: str,
        sound: Sound,
        *,
        volume: float = 1,
        fade: float = 0,
        pitch: float = 0,
        pan: float = 0,
    ) -> None:
        """Repeat a sound, such as rain or an engine, until `stop(name)`.

        Call it again, on every tick if need be, to change its volume, pitch or pan as it plays.
        """
        self._keep(str(name), sound, volume, fade, True, pitch, pan)

    def voice(self, sound: Sound | None, *, volume: float = 1) -> None:
        """Say a line once, cutting off the last one. The player has a volume for voices alone."""
        self._keep(VOICE, None, 0, 0, False)
        self._keep(VOICE, sound, volume, 0, False)

    def stop(self, name: str, *, fade: float = 0) -> None:
        """End a loop, if it is on."""
        self._keep(str(name), None, 0, fade, True)

    def playing(self, name: str | None = None) -> Sound | None:
        """Return the music that was last asked for, or the sound of the loop with this name."""
        track = self._track(name)
        return track.sound if track else None

    def _track(self, name: str | None) -> Track | None:
        return next((t for t in self._tracks if t.name == name and not t.stopping), None)

    def _keep(
        self,
        name: str | None,
        sound: Sound | None,
        volume: float,
        fade: float,
        repeat: bool,
        pitch: float = 0,
        pan: float = 0,
    ) -> None:
        if pitch != pitch or pan != pan:
            raise ValueError(f"A pitch and a pan are numbers, unlike {pitch, pan}.")
        track = self._track(name)
        if track and track.sound != sound:
            track.stopping = True
            track.fade_to(0.0, self._now, fade)
            track = None
        if sound is not None:
            if not track:
                track = Track(
                    sound=self._checked(sound), name=name, started=self._now, repeat=repeat
                )
                self._tracks.append(track)
            track.fade_to(float(volume), self._now, fade)
            track.steer(pitch, pan, self._now)

    def _advance(self, now: float) -> None:
        self._now = now
        if self._tracks:
            self._tracks = [t for t in self._tracks if not t.stopping or now < t.fade[1]]

    def _checked(self, sound: Sound) -> Sound:
        if isinstance(sound, str):
            try:
                # Only that it is there. Whether it is a sound is for the host's decoder to judge.
                cached(self._assets, (Audio, sound), lambda: self._assets.path(sound))
            except AssetError as error:
                if "." in sound:
                    raise
                raise AssetError(
                    f"{error} For a ready-made sound, use Tone.named({sound!r})."
                ) from None
        elif not isinstance(sound, Tone | Song):
            raise TypeError(f"A sound is a Tone, a Song or a file's name, not {sound!r}.")
        return sound
