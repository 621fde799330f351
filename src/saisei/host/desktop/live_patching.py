"""Carries a running world into edited code, without stopping for any script."""

from collections.abc import Collection
from typing import Any

from saisei.sim.definition import Definition
from saisei.sim.scripting.tasks import Task
from saisei.sim.scripting.waits import wait
from saisei.sim.world import World, layers_of
from saisei.state.patches.patching import Patching
from saisei.state.scripts.frames import lost_mark
from saisei.state.snapshots.columns import Missing
from saisei.timeline.saves import restore_world


class LivePatching(Patching):
    """A script that cannot resume is restarted alone. One that cannot restart is ended."""

    def __init__(self, restart: Collection[str] = ()) -> None:
        super().__init__(lenient=True, restart=restart)
        self.ended: list[Task] = []

    def repair(self, root: Any) -> None:
        for task in _tasks(root):
            if any(isinstance(each, Missing) or lost_mark(each) for each in _chain(task)):
                task._script = iter(wait(0))
                self.ended.append(task)

    def world_from(self, data: bytes, definition: Definition) -> World:
        """Load a snapshot. A task that was restarted or ended does not sit out its old wait."""
        world = restore_world(data, definition, patching=self)
        restarted = {id(each.generator) for each in self.restarted}
        for task in _tasks(world):
            if task.alive and (
                task in self.ended or not restarted.isdisjoint(map(id, _chain(task)))
            ):
                task._scheduler.wake(task)
        return world

    def notices(self) -> list[str]:
        """Say what did not simply carry on."""
        names = sorted({each.edit.program.name for each in self.restarted})
        lines = [f"Restarted {', '.join(names)}"] if names else []
        if self.ended:
            lines.append(f"Ended {len(self.ended)} of its tasks, whose scripts cannot start again")
        return lines


def _tasks(world: World) -> list[Task]:
    return [task for layer in layers_of(world) for task in layer.scheduler.tasks.values()]


def _chain(task: Task) -> list[Any]:
    scripts = [task._script]
    while child := getattr(scripts[-1], "gi_yieldfrom", None):
        scripts.append(child)
    return scripts
