"""`saisei demo`."""

from pathlib import Path

import typer

from saisei.finding import find_game
from saisei.sim.definition import definition_of
from saisei.timeline.autoplay import InputKind
from saisei.tools import replays
from saisei.tools.headless import HeadlessRun

app = typer.Typer()
_TICKS = 3300  # far enough for the bot to meet the boss


@app.command()
def demo() -> None:
    """Open the launcher of games. With no display, the bundled shooter's bot plays."""
    from saisei.host.desktop import window
    from saisei.tools.launcher import run_launcher

    if window.has_display():
        return run_launcher()
    definition = definition_of(find_game("storm"))
    print("There is no display, so the bot plays storm with no window.", flush=True)
    picture, recording = Path("saisei-demo.png"), Path("saisei-demo.replay")
    runner = HeadlessRun(definition)
    runner.advance(_TICKS, InputKind.BOT)
    runner.screenshot(picture)
    runner.session.save_replay(recording, runner.label())
    result = replays.verify(replays.open_replay(recording, None))
    if not result["verified"]:
        print(f"{recording} {result['problem']}.")
        raise typer.Exit(1)
    print(f"The replay {recording} is verified: {result['tick']} ticks.")
    print(f"The screenshot is {picture}.")
