"""Files as writers really save them."""

import csv
import io

import pytest
from support import saisei, shared
from support.stories import workbook, write_story

from saisei import Part, Song
from saisei.kits.story.files.folder import Folder
from saisei.kits.story.files.loading import load_book
from saisei.kits.story.files.problems import Problems
from saisei.kits.story.files.tables import read_table

ROWS = [
    ["id", "phase", "when", "set", "kind", "note"],
    ["100", "1", "", "信頼 += 2; 鍵 = 1", "event", "駅で待つ, それから"],
    ["110", "2-3", "信頼 >= 1 and not 鍵", "", "", "雨が降る"],
    ["900", "4", "信頼 != 0", "sys.seen = choice == 1", "ending", ""],
]
WIDE = {code: code + 0xFEE0 for code in range(33, 127)} | {32: 0x3000}


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def rules(folder, name, data):
    folder.mkdir()
    (folder / name).write_bytes(data)
    return [
        (*row[:3], row.when and row.when.tree, [(*a[:2], a[2].tree) for a in row.effect], row[5])
        for row in load_book(folder).rows
    ]


def numbers(row):
    return [float(each) if each.isdigit() else each for each in row]


VARIANTS = {
    **{name: as_csv(ROWS).encode(name) for name in ("utf-8-sig", "cp932", "utf-16", "utf-16-be")},
    "semicolons": as_csv(ROWS, ";").encode(),
    "tabs": as_csv(ROWS, "\t").encode("utf-16"),
    "reordered": as_csv(
        [[f" {c.upper()} " for c in ROWS[0]][::-1], *(r[::-1] for r in ROWS[1:])]
    ).encode(),
    "titled": as_csv([["My story; draft 2"], [], ROWS[0], [""] * 6, *ROWS[1:], [], []]).encode(),
    "decimals": as_csv(map(numbers, ROWS)).encode(),
    "full-width": as_csv([[each.translate(WIDE) for each in row] for row in ROWS]).encode(),
    "old Mac": as_csv(ROWS).replace("\r\n", "\r").encode(),
    "workbook": workbook([["Read me"]], [["Title"], [], *(["", *numbers(row)] for row in ROWS)]),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_table_reads_as_the_clean_one(variant, tmp_path):
    clean = rules(tmp_path / "clean", "events.csv", as_csv(ROWS).encode())
    assert clean[1] == ("110", 2, 3, ("and", (">=", "信頼", 1), ("not", "鍵")), [], False)
    name = "Events.XLSX" if variant == "workbook" else "events.csv"
    assert rules(tmp_path / "other", name, VARIANTS[variant]) == clean


def test_the_public_flag_tables():
    folder = Folder(shared("data/tables"))
    for path in folder.path.glob("*.csv"):
        _, count, encoding = path.stem.split("_")
        lines = path.read_text(encoding).splitlines()[1:]
        records = read_table(folder, path.stem, ("flag", "note"), ("default",), Problems())
        assert [each.text("note") for each in records] == [line[10:] for line in lines], path.name
        assert len(records) == int(count)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            (text, "cp932")
            for text in ("終", "はい。", "澪：雨だ。", "｜灯籠《とうろう》を流そう。", "……")
        ),
        *((text, "cp1252") for text in ("Café.", "It’s late.", "Wait…", "Die Tür ist zu.")),
        *(("Да.", "cp1251"), ("Мио: Привет!", "cp1251"), ("Mio: Où es-tu ?", "cp1252")),
        *(("é", "utf-8"), ("No.", "utf-16"), ("終", "utf-16"), ("", "utf-8-sig")),
    ],
)
def test_a_short_scenario(text, encoding, tmp_path):
    (tmp_path / "a.txt").write_bytes(f"{text}\r\n".encode(encoding))
    assert Folder(tmp_path).text("a.txt") == f"{text}\r\n"


@pytest.mark.parametrize(
    ("language", "text", "encoding"), [("pl", "Już późno.", "cp1250"), ("ja", "Mio: 雨", "cp932")]
)
def test_the_language_decides_the_code_page(language, text, encoding, tmp_path):
    write_story(tmp_path, "id,phase\na,1")
    settings = f"setting,value\nlanguage,{language}\ntitle,{text}"
    (tmp_path / "settings.csv").write_bytes(settings.encode(encoding))
    (tmp_path / "a.txt").write_bytes(f"@title {text}".encode(encoding))
    book = load_book(tmp_path)
    assert book.setting("title", language) == book.rows[0].scenario.title == text


@pytest.mark.parametrize(
    ("encoding", "texts"),
    [
        ("cp932", ("Mio: 雨", "END①", "Mio：OK", "mio ＋＝ １")),
        ("cp1252", ("Déjà vu", "La lanterne s’éloigne.", "Tu rentres à l’aube.")),
        ("cp1250", ("Już późno.", "Ostatni pociąg odjechał.", "Idź z nią")),
        ("cp950", ("結束", "最後一班火車已經開走了。")),
    ],
)
def test_the_setting_reads_short_files_and_check_states_each_encoding(encoding, texts, tmp_path):
    files = {f"s{number}": f"@title {text}".encode(encoding) for number, text in enumerate(texts)}
    files |= {"plain": "@title Привет!".encode(), "wide": "@title Привет!".encode("utf-16")}
    write_story(tmp_path, "id,phase\n" + "".join(f"{name},1\n" for name in files))
    (tmp_path / "settings.csv").write_text(f"setting,value\nencoding,{encoding}")
    for name, data in files.items():
        (tmp_path / f"{name}.txt").write_bytes(data)
    titles = [row.scenario.title for row in load_book(tmp_path).rows]
    assert titles == [*texts, "Привет!", "Привет!"]
    stated = [
        line for line in saisei("story", "check", tmp_path).out.splitlines() if "Read" in line
    ]
    assert stated == [f"Read s{number}.txt as {encoding}." for number in range(len(texts))]


def test_what_keyboards_and_habits_put_in_cells(tmp_path):
    typed = as_csv([ROWS[0][:4], ["a", "'2-3", "ルビー ー 1 > ー1", "信頼ー＝１; ルビー=2"]])
    clean = as_csv([ROWS[0][:4], ["a", '="2-3"', "ルビー - 1 > -1", "信頼 -= 1; ルビー = 2"]])
    found = rules(tmp_path / "typed", "events.csv", typed.encode())
    assert found == rules(tmp_path / "clean", "events.csv", clean.encode())
    assert found[0][1:3] == (2, 3)


def test_the_encoding_setting_decides_what_is_too_short_to_tell(tmp_path):
    write_story(tmp_path, "id,phase\na,1\nb,1\nc,1\nd,1", c="Ça va, 澪 ?")
    (tmp_path / "a.txt").write_bytes("Ñ".encode("cp1252"))
    (tmp_path / "b.txt").write_bytes(("Он здесь, и она тоже." * 3).encode("cp1251"))
    (tmp_path / "d.txt").write_bytes(("終電はもう行ってしまった。" * 2).encode("cp932"))
    assert "may be misread" in load_book(tmp_path).notes[0]
    (tmp_path / "d.txt").unlink()
    (tmp_path / "settings.csv").write_text("setting,value\nencoding,Windows-1252")
    book = load_book(tmp_path)
    assert [book.by_id[n].scenario.words[0].text for n in "ac"] == ["Ñ", "Ça va, 澪 ?"]


@pytest.mark.parametrize(
    "date",
    ["3-Feb", "Feb-03", "2月3日", "2026/2/3", "02.03.2026", "02. Mrz", "02.мар", "2/3", "46056"],
)
def test_a_range_that_became_a_date(date, tmp_path):
    write_story(tmp_path, f"id,phase\n1,{date}")
    assert saisei("story", "check", tmp_path).refused("events.csv, cell B2", "Excel", "date")


def test_a_workbooks_date_and_a_damaged_workbook(tmp_path):
    data = workbook([["title"], ["", "id", "phase"], ["", 1, ("date", 46056)]])
    (tmp_path / "events.xlsx").write_bytes(data)
    assert saisei("story", "check", tmp_path).refused("events.xlsx, cell C3", "is a date")
    (tmp_path / "events.xlsx").write_bytes(data[:200])
    assert saisei("story", "check", tmp_path).refused("events.xlsx", "damaged")
    (tmp_path / "events.csv").write_text("id,phase\n1,1")
    assert saisei("story", "check", tmp_path).refused("events.xlsx is there too")


def test_all_mistakes_are_listed_at_once(tmp_path):
    events = """
        id,phase,when,set,kind
        a,x,trsut > 1,trust == 1,endign
        A,3-2,(trust,,
        b,1,,trust = 1, key = 2,event
    """
    scenario = "@if trust\n* Go -> goto nowhere\n@backgrund pier\n[color=gld]Hi\n@effect shak"
    write_story(tmp_path, events, flags="flag,default\ntrust,1.000\n2b,0", a=scenario)
    assert saisei("story", "check", tmp_path).refused(
        *("15 mistakes", "flags.csv, cell B2", "flags.csv, cell A3", "events.csv, cell B2"),
        *("cell C2 (when): The flag 'trsut'", "Did you mean 'trust'?", "cell D2", "'ending'?"),
        *("cell A3 (id): Row 2", "cell B3", "Close the bracket", "row 4: It has more cells"),
        *("a.txt, line 1: This @if", "line 2: There is no label", "'background'?", "'gold'?"),
        "line 5: There is no effect 'shak'",
    )


@pytest.mark.parametrize(
    ("events", "words"),
    [
        ("id,phaze\n1,1", "Did you mean 'phase'?"),
        ("", "No row has the headers"),
        ("id,phase\n", "has no events"),
        ("id,phase,when,when\n1,1,,", "two columns"),
        ("id,phase\n../a,1", "cell A2"),
        ('id,phase,when,note\n1,1,,"open\n2,1,,\n3,1,,', "left open"),
        ("id,phase\n" + "x,y\n" * 5000, "At least 200 mistakes"),
    ],
    ids=range(7),
)
def test_a_bad_table(events, words, tmp_path):
    assert saisei("story", "check", write_story(tmp_path, events)).refused(words)


def test_a_song_file(tmp_path):
    write_story(tmp_path, "id,phase\na,1", a="@music Slow Waltz")
    (tmp_path / "slow_waltz.song").write_text(
        "# ours\nTempo: 80\npiano volume=0.5: C4 E4\n+: G4:2\n"
    )
    expected = Song(Part(" C4 E4  G4:2", "piano", volume=0.5), tempo=80)
    assert load_book(tmp_path).media.sounds == {"Slow Waltz": expected}
    (tmp_path / "slow_waltz.song").write_text("tempo: fast\npiano: C4 H4\n")
    assert saisei("story", "check", tmp_path).refused(".song, line 1", "line 2: 'H4' is not a note")


def test_a_header_that_is_nearly_ours_is_pointed_out(tmp_path):
    (tmp_path / "events.csv").write_text("id,phase,Wehn,kind,scenario\n1,1,key,ending,\n")
    (note,) = load_book(tmp_path).notes
    assert "'wehn'" in note and "Did you mean 'when'?" in note
