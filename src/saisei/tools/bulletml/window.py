"""Runs the preview in a window, and tells it whenever its file reads differently."""

import secrets
import sys
from contextlib import closing
from typing import cast

from saisei.errors import AssetError
from saisei.game import Game
from saisei.host.desktop.platform import open_host, run
from saisei.host.loop import Keys
from saisei.host.play_mode import PlayMode
from saisei.kits.danmaku.bulletml.pattern import read_text
from saisei.sim.definition import definition_of
from saisei.sim.input.actions import InputFrame
from saisei.timeline.profile import Profile
from saisei.tools.bulletml.preview import NOTICES, Preview

_TICKS_BETWEEN_READS = 15


class PreviewMode(PlayMode):
    """Polls the one file that is showing, which works for any editor and any file system."""

    _name = _reported = ""
    _notice = ("", "")
    _countdown = 0

    def tick(self, frame: InputFrame, keys: Keys) -> None:
        scene = cast(Preview, self.world.scene)
        self._countdown -= 1
        if scene.name != self._name or self._countdown <= 0:
            self._name, self._countdown = scene.name, _TICKS_BETWEEN_READS
            try:
                self._notice = "text", read_text(scene.name)
            except AssetError as error:
                self._notice = "unreadable", str(error)
        if scene.problem and scene.problem != self._reported:
            print(scene.problem, file=sys.stderr, flush=True)
        self._reported = scene.problem
        # Compared with the scene's own copy, so that a rewind past an edit gets the edit again.
        self.notices = [each for each in self.notices if each[0] not in NOTICES]
        if scene.notice != self._notice:
            self.notices.append(self._notice)
        super().tick(frame, keys)


def show(game: Game, renderer: str) -> None:
    """Run the preview until its window is closed."""
    session = game.start(secrets.randbits(31))
    with (
        closing(open_host(definition_of(game), Profile(game.name), renderer)) as host,
        closing(PreviewMode(host, session)) as mode,
    ):
        run(host, mode)
