"""Where the work runs: on this machine's cores, or on a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from typing import NamedTuple

from saisei.errors import BadInputError
from saisei.portability import command_line
from saisei.tools.playtest.messages import Setup
from saisei.tools.playtest.processes import dismiss

CONNECTING_SECONDS = 5


class Workers(NamedTuple):
    """An executor, and how many tasks to keep in its hands."""

    executor: Executor
    backlog: int


@contextmanager
def local(setup: Setup, jobs: int) -> Iterator[Workers]:
    """Each thread only waits for a process."""
    with ThreadPoolExecutor(jobs) as executor:
        try:
            yield Workers(executor, 2 * jobs)
        finally:
            dismiss(setup)


@contextmanager
def cluster(setup: Setup, address: str) -> Iterator[Workers]:
    """A Dask worker plays in child processes too, so no game can hang or kill it."""
    if not find_spec("distributed"):
        raise BadInputError('--scheduler needs an extra. Run: pip install "saisei[cluster]"')
    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise BadInputError(
            f"No Dask scheduler answers at {address} ({error}). Start one with `dask scheduler` "
            "and give the address that it prints, or leave --scheduler out to use this machine."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECTING_SECONDS)
        except TimeoutError:
            command = command_line(["dask", "worker", address])
            raise BadInputError(f"The scheduler has no workers. Run: {command}") from None
        try:
            yield Workers(client.get_executor(pure=False), 4 * sum(client.nthreads().values()))
        except (CancelledError, KilledWorker, ConnectionError) as error:
            message = f"The cluster at {address} failed ({error}). Restart it, and run this again."
            raise BadInputError(message) from None
        finally:
            if client.status == "running":
                with suppress(OSError):
                    client.run(dismiss, setup, on_error="ignore")
