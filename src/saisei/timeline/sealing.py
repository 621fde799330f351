"""Makes a checksum and a snapshot from a checkpoint, a little on each tick."""

from collections.abc import Generator

from saisei.state.checkpoints.checkpoint import Checkpoint
from saisei.state.checkpoints.scripts import Scripts
from saisei.state.snapshots.catalog import Catalog
from saisei.state.snapshots.snapshot import naming_the_path, packing
from saisei.state.snapshots.writer import Writer

_TICKS = 20  # over which it aims to spread the work
_BATCH_WORK = 300


class Sealing:
    """`checksum` and `data` are set once `advance` has returned True."""

    def __init__(self, tick: int, checkpoint: Checkpoint, catalog: Catalog, *, packs: bool) -> None:
        self.tick = tick
        self.checkpoint = checkpoint
        self.checksum = ""
        self.data = b""
        work = 2 * checkpoint.values + _BATCH_WORK * len(checkpoint.batches)
        self._share = (work + (checkpoint.bulk_bytes >> 11)) // _TICKS
        self._steps = self._work(Writer(catalog, checkpoint.root, checkpoint), packs=packs)

    def advance(self, *, to_the_end: bool = False) -> bool:
        """Do a tick's share, and say whether all is done. It may raise `SaveError`."""
        done = 0
        with naming_the_path(self.checkpoint.root):
            for work in self._steps:
                done += work
                if done >= self._share and not to_the_end:
                    return False
        self.checkpoint.forget_places()
        return True

    def _work(self, writer: Writer, *, packs: bool) -> Generator[int, None, None]:
        yield from self.checkpoint.find_places()
        yield from writer.write_body()
        self.checksum = writer.checksum
        if packs:
            self.data = (yield from packing(writer, for_patches=False)).data
        for batch in self.checkpoint.batches:
            if isinstance(batch, Scripts) and "resuming_code" not in vars(batch.program):
                # Compiled now, or the first frame of a rewind would compile every script.
                yield self._share
                batch.program.resuming_code  # noqa: B018
                yield self._share
