"""Running scripts: each scene's tasks, their order and their owners."""

from collections.abc import Iterator
from inspect import isgenerator, isroutine
from typing import Any

from saisei.errors import SaiseiError
from saisei.sim.scripting.waits import Several, Ticks, Until, Waitable
from saisei.state.base import UNSAVED, State
from saisei.state.scripts.program import Script
from saisei.state.scripts.runtime import close_script


class Task(State, Waitable):
    """A running script. Another script can `yield` it to wait for its result."""

    result: Any = None
    _script: Any  # None once it has ended
    _scheduler: "Scheduler"
    _serial: int
    _owner: State | None
    _due: int = 0
    _until: Until | None = None
    _answer: Any = None  # what its yield gives when it wakes
    _parts: tuple["Task", ...] = ()
    _mode: str = ""  # how it waits for its parts: "one", "all" or "first"
    _started_parts: tuple["Task", ...] = ()
    _waiters: tuple["Task", ...] = ()
    _first_living: int = UNSAVED  # the parts before this one are known to have ended

    @property
    def alive(self) -> bool:
        """True until the script returns or is cancelled."""
        return self._script is not None

    def cancel(self) -> None:
        """Stop the script now, and the tasks that it owns. Its `finally` blocks run."""
        if self._script is not None:
            self._scheduler.finish(self)


def owned_by(owner: Any) -> dict[int, Task]:
    """Return the tasks that die with `owner`, by their `id`."""
    if not hasattr(owner, "__tasks__"):
        owner.__tasks__ = {}
    return owner.__tasks__  # type: ignore[no-any-return]


def cancel_owned(owner: Any) -> None:
    """Cancel the tasks that die with `owner`, oldest first."""
    if getattr(owner, "__tasks__", None):
        for task in _doomed_with(owner):
            task.cancel()


def _doomed_with(owner: Any) -> Iterator[Task]:
    while tasks := getattr(owner, "__tasks__", None):
        ordered = sorted(tasks.values(), key=lambda task: (task._scheduler.depth, task._serial))
        for task in ordered:
            _stop_waiting(task)  # or the end of one would wake another
        yield from (task for task in ordered if task._script is not None)


class Scheduler(State):
    """One scene's tasks. They run oldest first, and sleeping ones cost nothing."""

    depth: int = 0  # its scene's place in the stack
    clock: int = 0
    started: int = 0
    tasks: dict[int, Task] = {}
    agenda: dict[int, dict[int, Task]] = {}
    running: Task | None = None

    def start(self, script: Script, owner: State | None, *, is_covered: bool = False) -> Task:
        """Run a script up to its first yield: now, or when its scene is next on top."""
        if not isgenerator(script):
            name = getattr(script, "__name__", "my_script")
            raise TypeError(f"world.start needs a called script, as in world.start({name}(...)).")
        self.started += 1
        task = Task(_script=script, _scheduler=self, _serial=self.started, _owner=owner)
        self.tasks[task._serial] = task
        if owner is not None:
            owned_by(owner)[id(task)] = task
        if is_covered:
            self.sleep(task, 1)
        else:
            self.advance(task, None)
        return task

    def relink(self) -> None:
        """After a load, tell each owner of its tasks."""
        for task in self.tasks.values():
            if task._owner is not None:
                owned_by(task._owner)[id(task)] = task

    def unlink(self) -> None:
        """Undo `relink`."""
        for task in self.tasks.values():
            if task._owner is not None:
                owned_by(task._owner).pop(id(task), None)

    def wake(self, task: Task) -> None:
        """Give up a task's wait, so that it runs on the next tick."""
        started, task._until, task._answer = task._started_parts, None, None
        _stop_waiting(task)
        for part in started:
            part.cancel()
        self._take_off_agenda(task)
        self.sleep(task, 1)

    def tick(self) -> None:
        """Run the tasks that are due."""
        self.clock += 1
        due = self.agenda.pop(self.clock, None)
        if due is None:
            return
        for serial in sorted(due):
            task = due[serial]
            value, task._answer = task._answer, None
            if task._script is None:
                continue
            if task._until is not None:
                if not (value := task._until.condition()):
                    if task._script is not None:
                        self.sleep(task, 1)
                    continue
                task._until = None
            self.advance(task, value)

    def sleep(self, task: Task, ticks: int) -> None:
        task._due = due = self.clock + ticks
        if due in self.agenda:
            self.agenda[due][task._serial] = task
        else:
            self.agenda[due] = {task._serial: task}

    def advance(self, task: Task, value: Any) -> None:
        """Run a task until it has to wait."""
        if self._run(task, value):
            outer, self.running = self.running, task
            try:
                self.finish(task)
            finally:
                self.running = outer

    def _run(self, task: Task, value: Any) -> bool:
        """Return True if the script returned, and its task has yet to be finished."""
        script, outer = task._script, self.running
        if script is None:
            return False
        self.running = task
        try:
            while task._script is not None:
                try:
                    wanted = script.send(value)
                except StopIteration as stop:
                    if task._script is not None:
                        task.result = stop.value
                    return task._script is not None
                if task._script is None:
                    break
                if wanted is None:
                    self.sleep(task, 1)
                    return False
                ready, value = self.begin_wait(task, wanted)
                if not ready:
                    return False
            # It was cancelled while it ran, and could not be closed then.
            close_script(script)
            return False
        finally:
            self.running = outer

    def begin_wait(self, task: Task, wanted: Any) -> tuple[bool, Any]:
        """Return whether the wait is over already, and if so its value."""
        if isinstance(wanted, Ticks):
            if wanted.count:
                self.sleep(task, wanted.count)
            return not wanted.count, None
        if isinstance(wanted, Until):
            task._until = wanted
            self.sleep(task, 1)
            return False, None
        if isinstance(wanted, Task):
            return self.join(task, (wanted,), "one")
        if isinstance(wanted, Several):
            return self.join(task, wanted.parts, "first" if wanted.first else "all")
        advice = "Yield nothing, or wait(...), until(...), all_of(...), first_of(...) or a Task."
        if isgenerator(wanted) or isroutine(wanted):
            advice = f"To run another script, write `yield from {wanted.__name__}(...)`."
        # Raised inside the script, so that the traceback ends on the line at fault.
        task._script.throw(SaiseiError(f"A script yielded {wanted!r}. {advice}"))
        raise SaiseiError(advice)

    def join(self, task: Task, wanted: tuple[Any, ...], mode: str) -> tuple[bool, Any]:
        parts, started = [], []
        for part in wanted:
            if task._script is None:
                return True, None
            if not isinstance(part, Task):
                part = self.start(iter(part) if isinstance(part, Waitable) else part, task)
                started.append(part)
            parts.append(part)
            if mode == "first" and not part.alive:
                break
        task._parts, task._started_parts, task._mode = tuple(parts), tuple(started), mode
        task._first_living = 0
        if _is_ready(task):
            return True, _collect(task)
        for part in task._parts:
            part._waiters += (task,)
        return False, None

    def finish(self, task: Task) -> None:
        """End a task, and carry on with the scripts that waited for it."""
        # One ending leads to others. They are stacked here, since Python's own stack is short.
        endings, outer = [self._ending(task)], self.running
        try:
            while endings:
                if inner := next(endings[-1], None):
                    endings.append(inner)
                else:
                    endings.pop()
        finally:
            self.running = outer

    def _ending(self, task: Task) -> Iterator[Any]:
        script, task._script = task._script, None
        del self.tasks[task._serial]
        if task._owner is not None:
            del owned_by(task._owner)[id(task)]
        self._take_off_agenda(task)
        task._owner = task._until = None
        _stop_waiting(task)
        if getattr(task, "__tasks__", None):
            yield from (each._scheduler._ending(each) for each in _doomed_with(task))
        if not script.gi_running:
            close_script(script)
        waiters, task._waiters = task._waiters, ()
        for waiter in waiters:
            if not (_is_ready(waiter) and task in waiter._parts):
                continue
            value = _collect(waiter)
            if waiter._scheduler is not self:
                # Another scene is running, so that one is frozen.
                if waiter.alive:
                    waiter._answer = value
                    waiter._scheduler.sleep(waiter, 1)
            elif self._run(waiter, value):
                outer, self.running = self.running, waiter
                yield self._ending(waiter)
                self.running = outer

    def _take_off_agenda(self, task: Task) -> None:
        sleepers = self.agenda.get(task._due)
        if sleepers and sleepers.pop(task._serial, None) and not sleepers:
            del self.agenda[task._due]

    def cancel_all(self) -> None:
        """Cancel every task, without waking any that wait for another."""
        for task in self.tasks.values():
            _stop_waiting(task)
        while self.tasks:
            for task in list(self.tasks.values()):
                task.cancel()


def _stop_waiting(task: Task) -> None:
    for part in task._parts:
        part._waiters = tuple(each for each in part._waiters if each is not task)
    task._parts = task._started_parts = ()


def _is_ready(task: Task) -> bool:
    """Say whether a task's wait for its parts is over."""
    parts = task._parts
    if task._mode != "all":
        return any(part._script is None for part in parts)
    place = getattr(task, "_first_living", 0)
    while place < len(parts) and parts[place]._script is None:
        place += 1
    task._first_living = place
    return place >= len(parts)


def _collect(task: Task) -> Any:
    """End a wait that is over, and return its value."""
    ended, started = [part for part in task._parts if not part.alive], task._started_parts
    _stop_waiting(task)
    for part in started:
        part.cancel()
    return [part.result for part in ended] if task._mode == "all" else ended[0].result
