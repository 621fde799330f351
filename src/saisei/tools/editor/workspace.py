"""`Workspace`: a document, with its history, its journal and its file."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from saisei import Action, AssetError, BadInputError, UndoHistory
from saisei.kits.tilemap import MapDocument, TileMap
from saisei.tools.editor import journal
from saisei.tools.editor.journal import Journal, Recovery, Step


class Workspace:
    """Every change goes through here. `data` is the content of a map that has no file yet."""

    _joining: bool  # whether the next action belongs to the journal's last step

    def __init__(self, path: Path, data: bytes | None = None) -> None:
        self.path = path
        self.message = ""  # the latest news, for the status bar
        self.recovery: Recovery | None = None  # work that a killed editor left
        self._seen = self._stamp()
        document = MapDocument(path, data)
        self._on_disk = self._read()
        self._adopt(document, data or self._on_disk or b"")
        try:
            self.recovery = journal.read(self._journal.path)
        except (BadInputError, OSError) as error:
            self._set_journal_aside(error)

    @property
    def map(self) -> TileMap:
        return self.document.map

    @property
    def modified(self) -> bool:
        """Whether closing now would lose anything."""
        return self.history.modified or self._diverged

    def do(self, *actions: Action) -> bool:
        """Make a change, and say whether there was one. A refusal becomes the message."""
        try:
            changed = self.history.do(*actions)
        except BadInputError as error:
            self.message = str(error).removeprefix(f"{self.path}: ")
            return False
        if changed:
            self._note(Step(self._joining, [*actions]))
            self._joining = self._dragging
        return changed

    def begin_drag(self) -> None:
        """Make one step of everything until `end_drag`."""
        self.history.begin_group()
        self._dragging = True

    def end_drag(self) -> None:
        self.history.end_group()
        self._dragging = self._joining = False

    def undo(self) -> None:
        self._moved(self.history.undo(), "Nothing to undo")

    def redo(self) -> None:
        self._moved(self.history.redo(), "Nothing to redo")

    def save(self) -> bool:
        """Write the map. After a failure the old file and the journal are as they were."""
        try:
            self.document.save()
        except BadInputError as error:
            self.message = str(error)
            return False
        self._seen, self._on_disk, self._diverged = self._stamp(), self._read(), False
        self.history.mark_saved()
        self.discard_journal()
        self._journal = Journal(self.path, self._on_disk or self.document.to_bytes())
        self.message = f"Saved {self.path.name}"
        return True

    def changed_elsewhere(self) -> bool:
        """Say, once for each change, whether another program has written or removed the file."""
        if (stamp := self._stamp()) == self._seen:
            return False
        before, self._seen, self._on_disk = self._on_disk, stamp, self._read()
        return before != self._on_disk

    def reload(self) -> None:
        """Take the file as it is now. If it cannot be read, keep what is here, as unsaved work."""
        try:
            document = MapDocument(self.path, self._on_disk)
            _check_images(document)
        except BadInputError as error:
            self.keep_mine()
            self.message = f"Kept this version. {error}"
            return
        self.discard_journal()
        self._adopt(document, self._on_disk or b"")
        self.message = f"Reloaded {self.path.name}, which another program changed"

    def keep_mine(self) -> None:
        """Carry on although the file differs. The next save replaces it."""
        self._diverged = True

    def recover(self) -> None:
        """Do the journal's steps again, as steps that can be undone."""
        assert self.recovery
        (base, steps), self.recovery, done = self.recovery, None, 0
        try:
            self._adopt(MapDocument(self.path, base), base)
            for joined, actions in steps:
                if not joined:
                    self.history.end_group()
                    self.history.begin_group()
                self.history.do(*actions)
                done += 1
            self.message = "Recovered the unsaved work"
        except BadInputError as error:
            self._set_journal_aside(error)
        self.history.end_group()
        self._journal.adopt(steps[:done])
        self._diverged = base != self._on_disk

    def refuse_recovery(self) -> None:
        self.recovery = None
        with suppress(OSError):
            self._journal.path.unlink()

    def discard_journal(self) -> None:
        with suppress(OSError):
            self._journal.discard()

    def _adopt(self, document: MapDocument, base: bytes) -> None:
        _check_images(document)
        self.document, self.history = document, UndoHistory(target=document)
        self._journal = Journal(self.path, base)
        self._diverged = self._dragging = self._joining = False

    def _moved(self, actions: tuple[Action, ...], otherwise: str) -> None:
        self.message, self._joining = "" if actions else otherwise, False
        if actions:
            self._note(Step(False, [*actions]))

    def _note(self, step: Step) -> None:
        try:
            self._journal.add(step)
        except OSError as error:
            self.message = f"Save often: the journal cannot be written ({error.strerror})."

    def _set_journal_aside(self, cause: Exception) -> None:
        path = self._journal.path
        names = (path.with_name(f"{path.name}.{number}") for number in count(1))
        aside = next(each for each in names if not each.exists())
        with suppress(OSError):
            path.rename(aside)
        self.message = f"The journal was set aside as {aside.name}: {cause}"

    def _stamp(self) -> tuple[int, ...] | None:
        with suppress(OSError):
            status = self.path.stat()
            return status.st_mtime_ns, status.st_size, status.st_ino
        return None

    def _read(self) -> bytes | None:
        with suppress(OSError):
            return self.path.read_bytes()
        return None


def _check_images(document: MapDocument) -> None:
    for layer in document.map.layers:
        if layer.problem:
            raise AssetError(f"{document.path}: layer {layer.name!r}: {layer.problem}")
