"""Running scripts: each scene's tasks, their order and their owners."""

from inspect import isgenerator, isroutine
from typing import Any

from saisei.errors import SaiseiError
from saisei.sim.scripting.waits import Several, Ticks, Until, Waitable
from saisei.state.base import State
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
    while tasks := getattr(owner, "__tasks__", None):
        ordered = sorted(tasks.values(), key=lambda task: (task._scheduler.depth, task._serial))
        for task in ordered:
            _stop_waiting(task)  # or the end of one would wake another
        for task in ordered:
            task.cancel()


class Scheduler(State):
    """One scene's tasks. They run oldest first, and sleeping ones cost nothing."""

    depth: int = 0  # its scene's place in the stack
    clock: int = 0
    started: int = 0
    tasks: dict[int, Task] = {}
    agenda: dict[int, dict[int, Task]] = {}
    running: Task | None = None

    def start(self, script: Script, owner: State | None) -> Task:
        """Run a script up to its first yield."""
        if not isgenerator(script):
            name = getattr(script, "__name__", "my_script")
            raise TypeError(f"world.start needs a called script, as in world.start({name}(...)).")
        self.started += 1
        task = Task(_script=script, _scheduler=self, _serial=self.started, _owner=owner)
        self.tasks[task._serial] = task
        if owner is not None:
            owned_by(owner)[id(task)] = task
        self.advance(task, None)
        return task

    def relink(self) -> None:
        """After a load, tell each owner of its tasks."""
        for task in self.tasks.values():
            if task._owner is not None:
                owned_by(task._owner)[id(task)] = task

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
        script, outer = task._script, self.running
        if script is None:
            return
        self.running = task
        try:
            while task._script is not None:
                try:
                    wanted = script.send(value)
                except StopIteration as stop:
                    if task._script is not None:
                        task.result = stop.value
                        self.finish(task)
                    return
                if task._script is None:
                    break
                if wanted is None:
                    return self.sleep(task, 1)
                ready, value = self.begin_wait(task, wanted)
                if not ready:
                    return
            # It was cancelled while it ran, and could not be closed then.
            close_script(script)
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
        ready, value = _collect(task)
        if not ready:
            for part in task._parts:
                part._waiters += (task,)
        return ready, value

    def finish(self, task: Task) -> None:
        """End a task, and carry on with the scripts that waited for it."""
        script, task._script = task._script, None
        del self.tasks[task._serial]
        if task._owner is not None:
            del owned_by(task._owner)[id(task)]
        sleepers = self.agenda.get(task._due)
        if sleepers and sleepers.pop(task._serial, None) and not sleepers:
            del self.agenda[task._due]
        task._owner = task._until = None
        _stop_waiting(task)
        cancel_owned(task)
        if not script.gi_running:
            close_script(script)
        waiters, task._waiters = task._waiters, ()
        for waiter in waiters:
            if task in waiter._parts:
                ready, value = _collect(waiter)
                if ready:
                    waiter._scheduler.resume(waiter, value, self)

    def resume(self, task: Task, value: Any, cause: "Scheduler") -> None:
        if cause is self:
            self.advance(task, value)
        elif task.alive:
            # Another scene is running, so this one is frozen.
            task._answer = value
            self.sleep(task, 1)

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


def _collect(task: Task) -> tuple[bool, Any]:
    """If a task's wait for its parts is over, end the wait and return its value."""
    ended, started = [part for part in task._parts if not part.alive], task._started_parts
    if len(ended) < (len(task._parts) if task._mode == "all" else 1):
        return False, None
    _stop_waiting(task)
    for part in started:
        part.cancel()
    return True, [part.result for part in ended] if task._mode == "all" else ended[0].result
