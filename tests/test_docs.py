"""Runs the manual's programs, and follows its links."""

import re

import pytest
from support import ROOT
from support.games import load_module, play

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "examples" / "README.md"]
PROGRAMS = {
    f"{page.stem}-{number}": code
    for page in PAGES
    for number, code in enumerate(
        re.findall(r"(?ms)^```python\n(.*?)^```", page.read_text("utf-8"))
    )
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_runs(name, tmp_path, monkeypatch):
    path = tmp_path / f"{name.replace('-', '_')}.py"
    path.write_text(PROGRAMS[name], "utf-8")
    monkeypatch.chdir(tmp_path)
    if game := load_module(path).get("game"):
        session = game.start()
        play(session, 120)
        session.save(tmp_path / "a.save")
        picture = game.screenshot(session)
        session.load(tmp_path / "a.save")
        assert (game.screenshot(session) == picture).all()


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text("utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), anchor


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []
