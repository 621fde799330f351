"""Writes small games for tests."""

import importlib.util
import itertools
import textwrap

from saisei.finding import find_game
from saisei.state.snapshots.snapshot import snapshot
from saisei.timeline.autoplay import InputKind, input_source
from saisei.timeline.saves import restore_world

PREAMBLE = """\
import collections, dataclasses, datetime, enum, functools, itertools, random, time, typing
import numpy as np
from saisei import *
"""
_numbers = itertools.count()


def write_game(folder, body, options=""):
    """Write a game whose first scene is `Main`, under a module name that no other test has."""
    name = f"game_{next(_numbers)}"
    path = folder / name / f"{name}.py"
    path.parent.mkdir()
    ending = f'\ngame = Game(Main, name="trial", size=(64, 48), {options})\n'
    path.write_text(PREAMBLE + textwrap.dedent(body) + ending, encoding="utf-8")
    return path


def make_game(folder, body, options=""):
    return find_game(str(write_game(folder, body, options)))


def load_module(path):
    """Run a file, and return its globals."""
    specification = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    return vars(module)


def reloaded(session, game):
    """Put a session's world through a snapshot, as a save and a load do."""
    definition = game._definition
    session.world = restore_world(snapshot(session.world, definition.catalog).data, definition)
    return session.world


def play(session, ticks, seed=0):
    """Advance with random input, and return the checksum after each tick, by tick."""
    source, checksums = input_source(InputKind.RANDOM, session._definition, seed), {}
    for _ in range(ticks):
        session.step(source(session.world))
        checksums[session.world.tick] = session.checksum()
    return checksums
