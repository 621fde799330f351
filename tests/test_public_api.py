"""A program written against a released version must keep working.

released_api.txt may gain lines, and its lines may gain optional parameters. Nothing may leave it.
`python tests/test_public_api.py` prints today's.
"""

import inspect
from pathlib import Path

import typer.main
from support import ROOT
from support.games import load_module

from saisei import Scene, State
from saisei.cli import build_app

make_api = load_module(ROOT / "docs" / "make_api.py")
Kind = inspect.Parameter
MARKS = {Kind.KEYWORD_ONLY: ":", Kind.VAR_POSITIONAL: "*", Kind.VAR_KEYWORD: "**"}


def spelt(parameter):
    """A colon marks a parameter as keyword-only, and a question mark as optional."""
    optional = parameter.default is not Kind.empty or "*" in MARKS.get(parameter.kind, "")
    return MARKS.get(parameter.kind, "") + parameter.name + "?" * optional


def commands(command, name):
    yield (
        name,
        [
            (f":{flag}" if flag[0] == "-" else flag) + "?" * (not parameter.required)
            for parameter in command.params
            for flag in parameter.opts
        ],
    )
    for inner, each in getattr(command, "commands", {}).items():
        yield from commands(each, f"{name}/{inner}")


def today():
    names = {
        f"{module}.{entry.name}": [*map(spelt, entry.parameters or ())]
        for module in make_api["MODULES"]
        for entry in make_api["entries"](module)
    }
    return names | dict(commands(typer.main.get_command(build_app([])), "command"))


def breaks(old, new):
    """Say whether some call that suited the old parameters would not suit the new."""
    before, after = (
        [each.rstrip("?") for each in side if each[0] not in ":*"] for side in (old, new)
    )
    lost = {each.strip(":?") for each in old} - {each.strip(":?") for each in new}
    required = [{each.strip(":") for each in side if each[-1] != "?"} for side in (old, new)]
    return bool(lost or after[: len(before)] != before or required[1] - required[0])


def test_the_comparison_itself():
    assert not breaks(["a", ":b"], ["a?", "b?", ":c?"])
    assert breaks(["a", "b"], ["b", "a"]) and breaks(["a?"], ["a"]) and breaks(["a"], [":a"])


def test_nothing_released_has_gone_and_nothing_new_is_unrecorded():
    lines = Path(__file__).with_name("released_api.txt").read_text().splitlines()
    released, now = {name: rest for name, *rest in map(str.split, lines)}, today()
    assert [name for name in released if name not in now or breaks(released[name], now[name])] == []
    assert now == released


def test_state_and_scene_gain_no_name_that_a_field_could_have():
    assert [name for name in dir(State) if name[0] != "_"] == []
    hooks = ["draw", "enter", "leave", "transparent", "update"]
    assert [name for name in dir(Scene) if name[0] != "_"] == hooks


def test_the_api_page_is_current():
    assert (ROOT / "docs" / "api.md").read_text("utf-8") == make_api["page"]()


if __name__ == "__main__":
    for name, parameters in today().items():
        print(name, *parameters)
