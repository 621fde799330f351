"""A game in headless Chromium: its download, its start, and its speed beside the desktop's.

Name `starting`, `bullets` or `storm` to measure only that.
"""

import shutil
import sys
import tempfile
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import web_timing
from measuring import report

from saisei.render.choosing import offscreen_renderer
from saisei.tools.web import runtime

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "tests"))
from support import eventually  # noqa: E402
from support.browser import Site, chromium  # noqa: E402

ROUNDS, RUNS = 3, 5
Ticks = list[float]
_WHEEL = "numpy-0-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
_BARE = f"""<body><script type="module">
import {{ loadPyodide }} from "./pyodide.mjs";
const pyodide = await loadPyodide({{ packages: [new URL("{_WHEEL}", location).href] }});
pyodide.runPython("import numpy");
document.body.dataset.tick = 1;
</script>"""
_WATCH = """new MutationObserver(() => (window.firstFrame ??= performance.now()))
  .observe(document, { subtree: true, attributeFilter: ["data-tick"] })"""
# A page that cannot tell that it has no GPU submits instances, as it would to one.
_HIDE_RENDERER = """const { prototype } = WebGL2RenderingContext, { getExtension } = prototype;
prototype.getExtension = function (name) {
  return name === "WEBGL_debug_renderer_info" ? null : getExtension.call(this, name);
};"""


def bare_page(site: Site) -> str:
    """Pyodide as npm has it, and NumPy as a wheel."""
    folder = shutil.copytree(runtime.pyodide_folder(), site.folder / "bare")
    wheels = runtime.wheels_folder(runtime.CORE)
    with zipfile.ZipFile(folder / _WHEEL, "w", zipfile.ZIP_DEFLATED) as wheel:
        for file in wheels.glob("numpy*/**/*"):
            wheel.write(file, file.relative_to(wheels))
    (folder / "index.html").write_text(_BARE)
    return f"{site.address}/bare/"


def first_frame(address: str, work: Path) -> float:
    """From the navigation, in a new profile, over loopback."""
    with chromium(work) as browser:
        browser.devtools("Page.addScriptToEvaluateOnNewDocument", source=_WATCH)
        browser.post("/url", url=address)
        return eventually(lambda: browser.script("return window.firstFrame"))


def compare(what: str, ours: Callable[[], float], peer: Callable[[], float], most: float) -> None:
    """Report the round in which the peer was fastest."""
    rounds = []
    for _ in range(ROUNDS):
        rounds.append((peer(), ours()))
        print(f"  {rounds[-1][1]:.4g} ms against {rounds[-1][0]:.4g} ms", flush=True)
    rounds.sort()
    ratios = [each / base for base, each in rounds]
    detail = f"{rounds[0][1]:.4g} ms against {rounds[0][0]:.4g} ms"
    report(what, ratios[0], f"{detail}; all {min(ratios):.2f} to {max(ratios):.2f}", at_most=most)


def compare_ticks(what: str, ours: Callable[[], Ticks], peer: Callable[[], Ticks]) -> None:
    """Take each tick at its least over equal runs, which leaves out a busy machine's pauses."""
    runs = np.array([(ours(), peer()) for _ in range(RUNS)])
    web, desktop = np.median(runs.min(axis=0), axis=1)
    ratios = np.divide(*np.median(runs, axis=2).T)
    detail = f"{web:.3g} ms against {desktop:.3g} ms; runs {min(ratios):.2f} to {max(ratios):.2f}"
    report(what, web / desktop, detail, at_most=3)


def starting(site: Site, work: Path) -> None:
    sky, bare = site.build(HERE.parent / "examples" / "01_first_game.py"), bare_page(site)
    size = sum(each.stat().st_size for each in site.folder_of(sky).rglob("*") if each.is_file())
    report("the first game's whole folder, in MB", size / 1e6, at_most=10)
    what = "its first frame ÷ a bare start of Pyodide with NumPy"
    compare(what, lambda: first_frame(sky, work), lambda: first_frame(bare, work), 1.5)


def bullets(site: Site, work: Path) -> None:
    game = work / "workload"
    game.mkdir()
    shutil.copy(HERE / "bullet_storm.py", game)
    shutil.copy(HERE / "web_timing.py", game / "game.py")
    renderer = offscreen_renderer(web_timing.game._definition, "opengl")
    address, code = site.build(game), "import game; game.bullets(host.window.renderer)"
    for path, source in (("as instances", _HIDE_RENDERER), ("as this browser chooses", "")):
        with chromium(work) as browser:
            browser.devtools("Page.addScriptToEvaluateOnNewDocument", source=source)
            browser.play(address)
            browser.script("document.body.dataset.state = 'ended'")
            what = f"100,000 bullets, simulated and submitted {path}: web ÷ desktop"
            compare_ticks(what, partial(browser.python, code), lambda: web_timing.bullets(renderer))


def storm(site: Site, work: Path) -> None:
    with chromium(work) as browser:
        browser.play(site.build("storm"))
        browser.script("document.body.dataset.state = 'ended'")
        for name in ("bullet_storm.py", "web_timing.py"):
            text = (HERE / name).read_text("utf-8")
            browser.python(f"open({name!r}, 'w').write({text!a})")
        code = "import web_timing; web_timing.storm_ticks()"
        what = "storm's median tick: web ÷ desktop"
        compare_ticks(what, lambda: browser.python(code), web_timing.storm_ticks)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for part in (starting, bullets, storm):
            if part.__name__ in (sys.argv[1:] or part.__name__):
                served = Site(Path(tempfile.mkdtemp(dir=folder)))
                part(served, Path(folder))
                served.close()
