"""Builds the launcher and the bundled games as one site."""

import html
import shutil
from pathlib import Path
from string import Template

from saisei.errors import BadInputError
from saisei.finding import bundled_names, find_game
from saisei.sim.definition import definition_of
from saisei.tools.build.manifest import is_build
from saisei.tools.launcher.previews import SHIPPED, blurb
from saisei.tools.web.building import replacing
from saisei.tools.web.pages import write_page
from saisei.tools.web.parts import parts_of

_CARD = """\
<a href="{name}/index.html">
  <span class="shot" style="background-image: url({name}/picture.png)">
    <img src="{name}/picture.png" alt="">
  </span>
  <h2>{title}</h2>
  <p>{blurb}</p>
</a>"""


def build_site(out: Path, replace: bool) -> None:
    """The launcher is plain HTML, so that it shows before Python has been downloaded."""
    if out.exists() and not (replace and is_build(out)):
        raise BadInputError(f"{out} already exists. If it is an earlier site, add --replace.")
    with replacing(out, replace) as folder:
        cards = []
        for name in sorted(bundled_names(), key=lambda each: each != "storm"):
            (folder / name).mkdir()
            definition = definition_of(find_game(name))
            write_page(parts_of(definition), folder / name, in_site=True)
            if (picture := SHIPPED / f"{name}.png").exists():
                shutil.copyfile(picture, folder / name / "picture.png")
            title = html.escape(definition.title)
            cards.append(_CARD.format(name=name, title=title, blurb=html.escape(blurb(name))))
        page = Template(Path(__file__).with_name("launcher.html").read_text("utf-8"))
        (folder / "index.html").write_text(page.substitute(cards="\n".join(cards)), "utf-8")
