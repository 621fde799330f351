"""Opens a window on a game or a replay, and tidies up after it."""

import os
import re
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING

from saisei.diagnostics.dropped import warn_of_dropped_calls
from saisei.errors import SaiseiError
from saisei.host.desktop.platform import open_host, run
from saisei.host.desktop.tool_mode import run_tool
from saisei.host.play_mode import PlayMode
from saisei.host.replay_mode import ReplayMode
from saisei.portability import command_line
from saisei.sim.definition import Definition, definition_of
from saisei.timeline.autoplay import InputKind, input_source
from saisei.timeline.playback import Playback
from saisei.timeline.profile import Profile
from saisei.timeline.saves import Label
from saisei.timeline.session import Session

if TYPE_CHECKING:
    from saisei.net.visit import Plan

BUILT_PROGRAM = "SAISEI_PROGRAM"  # a built game sets this variable to the name of its program


def play(
    definition: Definition,
    *,
    seed: int | None = None,
    renderer: str = "auto",
    load: Path | None = None,
    record: Path | None = None,
    autoplay: InputKind = InputKind.NONE,
    reload: Callable[[], Definition] | None = None,
    plan: "Plan | None" = None,
) -> bool:
    """Play until the game quits or its window is closed. The run is kept as the replay "last".

    With a `plan`, it goes online at once. Return False if it was a signal or Ctrl+C that ended it.
    """
    if BUILT_PROGRAM not in os.environ:  # a player can do nothing about it
        warn_of_dropped_calls(definition)
    profile = Profile(definition.name)
    seed = SystemRandom().getrandbits(31) if seed is None else seed
    if definition.tool:
        return run_tool(definition, profile, seed, renderer)
    session = Session(definition, seed, tuple(profile.visible_store().items()), save=load)
    source = None if autoplay == InputKind.NONE else input_source(autoplay, definition, seed)
    with ExitStack() as cleanup:
        host = open_host(definition, profile, renderer)
        cleanup.callback(host.close)
        playing = PlayMode(host, session, source)
        cleanup.callback(playing.close)
        cleanup.callback(playing.go_offline)
        try:
            if plan:
                from saisei.net.bots import SeatedBot

                online = playing.online
                online.seed, online.record = seed, record
                online.bot = SeatedBot(autoplay, definition, seed) if source else None
                online.follow(plan)
            if reload:
                from saisei.host.desktop.reload_mode import ReloadMode

                cleanup.enter_context(closing(ReloadMode(playing, reload))).run()
            else:
                run(host, playing)
        except Exception as error:
            crashes = profile.folder / "crashes"
            if host.modes == [playing]:  # what goes wrong in a screen is in no recording
                leave_crash_replay(definition_of(session), session.save_replay, crashes, error)
            elif host.errand and (match := playing.online.take_crashed()):
                leave_crash_replay(definition, match.save_replay, crashes, error)
            raise
        if plan and not session.world.tick:
            return not host.terminated  # the match has left its own replay
        playing.stop_rewinding()
        if session.world.tick == playing.timeline.recording.end:
            playing.keep_replay("last")
        if record and not plan:
            session.save_replay(record, Label(datetime.now().astimezone()))
        return not host.terminated


def leave_crash_replay(
    definition: Definition, write: Callable[[Path, Label], None], folder: Path, error: BaseException
) -> None:
    """Write the run that ended in `error`, and add the command that repeats it to the error."""
    now = datetime.now().astimezone()
    name = re.sub(r'[<>:"|?*]', "-", definition.name)  # Windows allows none of these
    path = folder / f"{name}-crash-{now:%Y%m%d-%H%M%S}.replay"
    with suppress(SaiseiError):  # the crash itself matters more
        write(path, Label(now, crashed=True))
        command = ["saisei", "replay", str(path), "--game", definition.locator, "--verify"]
        if program := os.environ.get(BUILT_PROGRAM):
            command = [program, "replay", str(path), "--verify"]
        error.add_note(f"\nTo see this again: {command_line(command)}")


def view(playback: Playback, renderer: str = "auto") -> None:
    """Show a replay until its window is closed."""
    host = open_host(playback.definition, Profile(playback.definition.name), renderer)
    try:
        run(host, ReplayMode(host, playback))
    finally:
        host.close()
