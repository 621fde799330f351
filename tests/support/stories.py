"""Writes stories for tests, and reads them in the real player."""

import io
import textwrap
import zipfile
from xml.sax.saxutils import escape

from saisei import press
from saisei.kits.story import reading_bot
from saisei.kits.story.game import game_of_folder
from saisei.kits.story.player.reader import Reader

QUICK = {"story.text speed": 1}


def write_story(folder, events, **files):
    """A keyword names a scenario, or with a table's name, that table."""
    folder.mkdir(exist_ok=True, parents=True)
    for name, text in {"events": events, **files}.items():
        suffix = "csv" if name in ("events", "flags", "settings") else "txt"
        (folder / f"{name}.{suffix}").write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
    return folder


def workbook(*sheets):
    """Return an XLSX file. A cell is text, a number, or ("date", a day's serial number)."""
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def cell(name, value):
        if isinstance(value, str):
            return f'<c r="{name}" t="inlineStr"><is><t>{escape(value)}</t></is></c>' * bool(value)
        style, number = (1, value[1]) if isinstance(value, tuple) else (0, value)
        return f'<c r="{name}" s="{style}"><v>{number}</v></c>'

    def relations(*targets):
        each = (
            f'<Relationship Id="r{n}" Type="{links}/{kind}" Target="{target}"/>'
            for n, (kind, target) in enumerate(targets)
        )
        return f"<Relationships>{''.join(each)}</Relationships>"

    numbers = range(len(sheets))
    listed = "".join(f'<sheet name="S{n}" sheetId="{n + 1}" r:id="r{n}"/>' for n in numbers)
    parts = {
        "_rels/.rels": relations(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook {main} xmlns:r="{links}">'
        f"<sheets>{listed}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": relations(*(("worksheet", f"{n}.xml") for n in numbers)),
        "xl/styles.xml": f'<styleSheet {main}><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/>'
        "</cellXfs></styleSheet>",
    }
    for n, rows in enumerate(sheets):
        body = "".join(
            f'<row r="{r}">{"".join(cell(f"{chr(65 + c)}{r}", v) for c, v in enumerate(row))}</row>'
            for r, row in enumerate(rows, 1)
        )
        parts[f"xl/{n}.xml"] = f"<worksheet {main}><sheetData>{body}</sheetData></worksheet>"
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def begin(game, store=QUICK):
    """Return a session that has picked Start."""
    session = (game if hasattr(game, "start") else game_of_folder(game)).start(store=store)
    tap(session)
    assert isinstance(session.world.scene, Reader)
    return session


def tap(session, *actions, **others):
    """Press and let go, and return what the game asked of the host."""
    frame = press(*(actions or ([] if others else ["confirm"])), **others)
    return session.step(frame) + session.step(ticks=2)


def line_of(session):
    return str(session.world.scene.telling.message.speech.text)


def follow(session, options, results=(), typed=()):
    """Read to the end by these options, and return the ending, or "" for a dead end."""
    bot, telling = reading_bot(options, pace=2), session.world.scene.telling
    results = results if isinstance(results, list) else list(results)
    typed = list(typed)
    for _ in range(20_000):
        if telling.is_over:
            assert telling.progress.choices == len(options)
            return telling.ending
        if telling.message and telling.message.entry and typed:
            session.step(press(text="\b" * 30))
            session.step(press(text=typed.pop(0)))
            session.step(ticks=14)
            tap(session)
        elif telling.message and not telling.message.is_moment:  # it stands in for a call
            telling.message.menu.index = telling.answers.index(results.pop(0))
            session.step(ticks=14)
            session.step(press("confirm"))
            session.step()
        else:
            session.step(bot(session.world) or press())
    raise AssertionError("it never ended")
