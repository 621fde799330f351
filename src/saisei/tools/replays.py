"""Opens, verifies and exports replays."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from saisei.errors import BadInputError, LoadError
from saisei.finding import find_game, named_game
from saisei.render import export
from saisei.render.choosing import offscreen_renderer
from saisei.sim import stepping
from saisei.sim.definition import Definition, definition_of
from saisei.state.files import container
from saisei.timeline.playback import Playback
from saisei.timeline.recording import Recording, read_replay
from saisei.timeline.saves import Header, check_game

GIF_FRAME_MILLISECONDS = 50
GIF_LONGEST_SIDE = 640
MOST_GIF_FRAMES = 1200  # all are in memory at once


def replay_and_game(path: Path, game: str | None) -> tuple[Header, Recording, Definition]:
    """Read a replay with the given game, or else the bundled or installed one that it names."""
    header, recording = read_replay(path)
    found = find_game(game) if game else named_game(header.game)
    if found is None:
        raise LoadError(
            f"{path} is a replay of {header.game!r}, which is neither bundled nor installed. "
            "Say where that game is with --game."
        )
    with container.blaming(path):
        check_game(header, definition_of(found))
    return header, recording, definition_of(found)


def open_replay(path: Path, game: str | None, *, seekable: bool = False) -> Playback:
    """Start playing a replay."""
    header, recording, definition = replay_and_game(path, game)
    return Playback(path, definition, (header, recording), seekable=seekable)


def verify(playback: Playback) -> dict[str, Any]:
    """Play a replay through, and return what `saisei replay --json` prints."""
    divergence, header = playback.verify(), playback.header
    if header.crashed and not divergence:
        offscreen_renderer(playback.definition, "software").render(stepping.draw(playback.world))
    problem = str(divergence or "")
    if divergence and header.game_version != playback.definition.version:
        problem += f". It was recorded with version {header.game_version!r} of the game"
    if not playback.comparable:
        problem = "was recorded by another version of Saisei. It plays, but cannot be verified"
    elif not divergence and not playback.verified:
        problem = "holds no checksum, because the game's state could not be saved"
    return {
        "game": header.game,
        "tick": playback.world.tick,
        "checksum": playback.checksum(),
        "verified": not problem,
        "problem": problem or None,
        "interval": divergence,
    }


def export_gif(playback: Playback, path: Path, start: int, end: int | None, renderer: str) -> None:
    """Write part of a replay as a GIF at the recorded pace. A long part is sped up to fit."""
    recording = playback.recording
    start, end = (
        max(start, recording.start),
        recording.end if end is None else min(end, recording.end),
    )
    if start > end:
        raise BadInputError(f"{playback.path} runs from tick {recording.start} to {recording.end}.")
    shown = recording.frames[start - recording.start : end - recording.start]
    lengths = [frame.microseconds / 1000 or 1000 / 60 for frame in shown]
    gap = max(GIF_FRAME_MILLISECONDS, sum(lengths) / MOST_GIF_FRAMES)
    if gap > GIF_FRAME_MILLISECONDS:
        speed = gap / GIF_FRAME_MILLISECONDS
        print(f"The GIF runs at {speed:.1f}× to fit in a minute. --from and --to choose a part.")
    painter = offscreen_renderer(playback.definition, renderer)

    def frames() -> Iterator[tuple[Any, int]]:
        owed = 1e-6
        playback.seek(start)
        for length in (*lengths, gap):
            owed += length
            if owed >= gap:
                count, owed = divmod(owed, gap)
                surface = painter.render(stepping.draw(playback.world))
                yield export.shrunk(surface, GIF_LONGEST_SIDE), int(count) * GIF_FRAME_MILLISECONDS
            if playback.world.tick < end:
                playback.step()

    container.write_atomically(path, export.gif(frames()))
