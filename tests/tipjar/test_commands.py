"""`saisei tipjar`."""

import csv
import io
import shutil
import socket
import sqlite3
import sys
from contextlib import closing
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from support import saisei
from support.tipjar import add, codes

from saisei.tipjar import create_app

FIXTURE = Path(__file__).parent / "fixtures" / "version-1.db"
NAMES = [
    '<script>"&amp;',
    "](javascript:x) *a* `b` {{ c }}",
    "'); DROP TABLE items; --",
    "灯籠の物語",
]


@pytest.fixture
def db(tmp_path):
    return tmp_path / "t #1?.db"


def tipjar(db, *arguments):
    return saisei("tipjar", *arguments, "--db", db)


def parsed(html):
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(html)
    return tags, texts


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text_everywhere(db, name):
    tags, _ = parsed(add(db, name, base="https://example.com/a (b)/").out)
    assert [tag for tag, _ in tags] == ["form", "span", *["button"] * 3, "span", "img", "a"]
    assert tags[0][1]["aria-label"] == f"Give a virtual tip to {name}"
    assert tags[0][1]["action"] == "https://example.com/a%20%28b%29/tip"
    markdown = add(db, name, "--markdown", base="https://example.com/a (b)").out
    tags, texts = parsed(MarkdownIt().render(markdown))
    assert [tag for tag, _ in tags] == ["p", "a", "a", "img", "a"]
    assert f"Give a virtual tip to {name}" in texts
    assert "/item/" in tags[1][1]["href"]
    assert tipjar(db, "list").out.splitlines()[1].split(None, 2) == ["¥0", "0", name]
    assert list(csv.reader(io.StringIO(tipjar(db, "export").out)))[1][0] == name


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", " \t=1"])
def test_a_name_is_never_a_formula(db, name):
    create_app(db).test_client().post("/tip", data={"code": codes(add(db, name).out)[10]})
    for options in ((), ("--tips",)):
        (row,) = csv.DictReader(io.StringIO(tipjar(db, "export", *options).out))
        assert row["name"] == f"'{name.strip()}"


@pytest.mark.parametrize(
    "page",
    [
        *("javascript:alert(1)", "ftp://example.com", "example.com", "//example.com", "https://"),
        *("https://a.example@b.example", "https://a.example\\b", "https://a.example/\nb"),
        *("https://a.example:port", "https://[", 'https://a"b'),
    ],
)
def test_a_page_is_a_plain_web_address(db, page):
    assert add(db, page=page).refused("--page must be an http or https")
    assert not db.exists()


def test_other_bad_arguments(db):
    assert add(db, " ").refused("A name is one line")
    assert add(db, "a\x1b[2Jb").refused("A name is one line")
    assert add(db, base="https://example.com/?a").refused("--base")
    assert add(db / "nowhere" / "t.db").refused("cannot be written")
    assert tipjar(db, "list").refused("There is no database")
    assert tipjar(db, "serve", "--proxy", "nginx").refused("A proxy is given as")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert tipjar(db, "serve", "--port", taken.getsockname()[1]).refused("Cannot listen")


def test_adding_again_keeps_the_codes_and_moving_needs_update(db):
    first = codes(add(db).out)
    assert codes(add(db).out) == first
    assert add(db, page="https://example.com/new").refused("--update")
    assert codes(add(db, "Moon", "--update", page="https://example.com/new").out) == first
    assert "https://example.com/new" in tipjar(db, "export").out


def test_other_files_are_refused_and_left_alone(db):
    db.write_text("notes\n" * 100)
    assert add(db).refused("cannot be used as a tip jar")
    db.unlink()
    with closing(sqlite3.connect(db)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    before = db.read_bytes()
    assert add(db).refused("is not a tip jar's database")
    assert db.read_bytes() == before


def test_a_database_of_version_1_opens_and_a_later_one_is_refused(db):
    shutil.copy(FIXTURE, db)
    code = "1f1dcc44d0ec.10.655cfe11654c3961a567efa254d32710"
    assert create_app(db).test_client().post("/tip", data={"code": code}).status_code == 303
    assert tipjar(db, "list").out.split()[3:] == ["¥121", "4", "Moon", "¥0", "0", "灯籠の物語"]
    assert '"2024-10-04T00:00:00Z","Moon",1\n' in tipjar(db, "export", "--tips").out
    with closing(sqlite3.connect(db)) as connection:
        connection.execute("PRAGMA user_version = 2")
    assert tipjar(db, "list").refused("schema version 2", "Upgrade")


def test_a_backup_is_private_and_nothing_is_overwritten(db, tmp_path):
    snippet, copy = add(db).out, tmp_path / "copy.db"
    assert tipjar(db, "backup", copy).status == 0
    assert add(copy).out == snippet
    assert db.stat().st_mode & 0o077 == copy.stat().st_mode & 0o077 == 0
    assert tipjar(db, "backup", db).refused("there already")
    assert tipjar(db, "export", db).refused("exists")
    assert tipjar(db, "export", tmp_path / "t.csv").status == 0
    assert (tmp_path / "t.csv").read_text("utf-8-sig") == tipjar(db, "export").out


def test_a_missing_extra_names_the_command_that_fixes_it(db, monkeypatch):
    monkeypatch.setitem(sys.modules, "flask", None)
    for outcome in (add(db), tipjar(db, "serve"), tipjar(db, "list")):
        assert outcome.refused('pip install "saisei[tipjar]"')
