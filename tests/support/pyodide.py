"""Runs Python under Pyodide with no browser, which starts in a third of the time."""

import json
import textwrap

from support import program

_WRAPPER = """
import json, pathlib, pyodide.code
from saisei.tools.web.entry import definition_at
answer = pyodide.code.eval_code({code!a}, {{"definition": definition_at({locator!a})}})
pathlib.Path("/work/answer.json").write_text(json.dumps(answer))
"""


def in_pyodide(game, code, work):
    """Return the code's last expression. It has the game's `definition`, and `work` as /work."""
    from saisei.finding import find_game
    from saisei.sim.definition import definition_of
    from saisei.tools.web.checking import run_with
    from saisei.tools.web.parts import parts_of

    program("npm")
    parts = parts_of(definition_of(find_game(str(game))))
    run_with(parts, _WRAPPER.format(code=textwrap.dedent(code), locator=parts.locator), work)
    return json.loads((work / "answer.json").read_text())
