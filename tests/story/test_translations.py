import csv
import random
import shutil

import pytest
from python_calamine import CalamineWorkbook
from support import ROOT, saisei, shared
from support.stories import QUICK, begin, line_of, tap, workbook, write_story

from saisei.kits.story.files.loading import load_book

NOVEL = ROOT / "src" / "saisei" / "games" / "novel" / "first_edition"
TWO = 'setting,value\nlanguages,"en, ja"'


def translated(folder, language="ja"):
    book = load_book(folder)
    lines = (book.translated(n, language) for each in book.files for n in each.words)
    return [(each.speaker, each.text) for each in lines]


def bilingual(folder, original, other=None):
    write_story(folder, "id,phase,kind\na,1,ending", a=original, settings=TWO)
    (folder / "ja").mkdir(exist_ok=True)
    if other is not None:
        (folder / "ja/a.txt").write_text(other, "utf-8")
    return folder


def lags(folder):
    found = saisei("story", "check", folder, "--json").json["translations"]["ja"]
    return [(each["status"], each["line"]) for each in found]


def filled_in(folder, sheet, change):
    assert saisei("story", "export", folder, "--out", sheet).status == 0
    rows = list(csv.DictReader(sheet.open(encoding="utf-8-sig", newline="")))
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(row | change(row) for row in rows)
    return sheet


def test_the_original_decides_what_is_speech():
    assert translated(shared("cases/story/speakers")) == [
        ("父", "よその人に構うな"),
        ("", "ひとつ確かなこと：今夜は誰も眠れない。"),
    ]


def test_an_added_line_is_read_in_the_original_and_named():
    folder = shared("cases/story/added_line")
    session, lines = begin(folder, QUICK | {"story.language": "ja"}), []
    for _ in range(3):
        lines.append(line_of(session))
        tap(session)
    assert lines == ["灯が消えていた。", "A line that has no translation yet.", "誰？"]
    result = saisei("story", "check", folder)
    assert result.status == 0 and "Untranslated in ja: a.txt, line 2" in result.out


def test_most_added_lines_are_found_in_the_novel_by_likeness_alone(tmp_path):
    shutil.copytree(NOVEL, tmp_path / "s")
    expected, rng = translated(tmp_path / "s"), random.Random(1)
    for path in sorted((tmp_path / "s" / "ja").glob("*.txt")):
        lines = path.read_text("utf-8").splitlines()
        del lines[rng.randrange(1, len(lines)) if len(lines) > 1 else 0]
        path.write_text("\n".join(lines), "utf-8")
    found = translated(tmp_path / "s")
    wrong = [
        n for n, right in zip(found, expected, strict=True) if n != right and not n[1].isascii()
    ]
    assert len(wrong) <= len(expected) // 25


def test_imported_lines_stay_with_their_originals_through_any_edit(tmp_path):
    lines = ["One lamp.", "Mio: Two boats are coming in.", "Yes.", "Three.", "Yes.", "* Go"]
    folder = bilingual(tmp_path / "s", "\n".join(lines))
    sheet = filled_in(folder, tmp_path / "ja.csv", lambda row: {"translation": f"訳{row['line']}"})
    assert saisei("story", "import", folder, sheet).status == 0
    assert lags(folder) == []
    edited = ["Three.", "New.", "Mio: Two boats were coming in.", "Yes.", "Yes.", "* Go"]
    bilingual(folder, "\n".join(edited))
    texts = [text for _, text in translated(folder)]
    assert texts == ["訳4", "New.", "Two boats were coming in.", "訳3", "訳5", "訳6"]
    assert lags(folder) == [("missing", 2), ("stale", 3), ("unused", 2)]
    again = filled_in(folder, sheet, lambda row: {"translation": row["former"]})
    assert saisei("story", "import", folder, again).status == 0
    assert translated(folder)[2] == ("Mio", "訳2") and lags(folder) == [("missing", 2)]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_sheet_keeps_its_cells_as_text_and_loses_nothing(suffix, tmp_path):
    odd = ["=1+1", "- Wait, he said.", "1/2", "007", "'Tis", "'=x", "TRUE", "\\@home", "\\a: b"]
    other = "@title 題\n# a note\n" + "\n".join([*odd, "ミオ「はい」", "* +1"])
    folder = bilingual(tmp_path / "s", "\n".join(["@title T", *odd, "Mio: Yes", "* +1"]), other)
    before, sheet = translated(folder), tmp_path / f"ja.{suffix}"
    saisei("story", "export", folder, "--out", sheet)
    if suffix == "csv":
        cells = [row[-1] for row in csv.reader(sheet.open(encoding="utf-8-sig"))]
        assert cells[2:7] == ["'=1+1", "'- Wait, he said.", "'1/2", "'007", "'Tis"]
    else:
        rows = CalamineWorkbook.from_path(sheet).get_sheet_by_index(0).to_python()
        assert [row[-1] for row in rows[2:9]] == odd[:7]
    assert saisei("story", "import", folder, sheet).status == 0
    assert translated(folder) == before and before[-2] == ("ミオ", "はい") and lags(folder) == []
    assert (folder / "ja/a.txt.1.old").read_text("utf-8") == other


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"translation": "#NAME?"}, ("cell J2", "spreadsheet")),
        ({"translation": "??????"}, ("cell J2", "lost its letters")),
        ({"translation": "{glod}"}, ("cell J2", "glod")),
        ({"translation": "[color=gld]a"}, ("cell J2", "gold")),
        ({"translation": "a", "original": "Something else"}, ("cell H2", "sorted")),
        ({"translation": "a", "id": "x", "file": "z.txt"}, ("cell A2", "No line has")),
        ({"translation": "a", "translated speaker": "A, B"}, ("cell J2", "a name has no")),
    ],
)
def test_a_bad_sheet_is_refused_whole(change, words, tmp_path):
    folder = bilingual(tmp_path / "s", "Mio: One lamp.\nTwo.")
    fine = {"translation": "二"}
    sheet = filled_in(folder, tmp_path / "ja.csv", lambda row: change if row["speaker"] else fine)
    assert saisei("story", "import", folder, sheet).refused("ja.csv", *words)
    assert not list((folder / "ja").iterdir())


def test_a_cell_that_became_a_date(tmp_path):
    folder = bilingual(tmp_path / "s", "March 3 [id=day]")
    rows = [["id", "original", "translation"], ["day", "March 3", ("date", 46056)]]
    (tmp_path / "ja.xlsx").write_bytes(workbook(rows))
    assert saisei("story", "import", folder, tmp_path / "ja.xlsx").refused("cell C2", "Text")
