"""`saisei demo`."""

from pathlib import Path
from typing import Annotated

import typer

from saisei.finding import find_game
from saisei.sim.definition import definition_of
from saisei.timeline.autoplay import InputKind
from saisei.tools import replays
from saisei.tools.headless import HeadlessRun

app = typer.Typer()
_TICKS = 3300  # far enough for the bot to meet the boss


@app.command()
def demo(
    site: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Build them all for the web instead.")
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace an earlier site.")] = False,
) -> None:
    """Open the launcher of games. With no display, the bundled shooter's bot plays."""
    if site:
        from saisei.tools.web.site import build_site

        build_site(site, replace)
        return print(f"Built {site / 'index.html'}. Upload the whole folder to any host.")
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
