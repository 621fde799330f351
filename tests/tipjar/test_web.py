"""The application, through Flask's test client."""

import io
import re
import sqlite3
import time
from contextlib import closing
from urllib.parse import urljoin

import pytest
from PIL import Image
from support.tipjar import add, codes

from saisei.tipjar import badge, create_app, plots
from saisei.tipjar.database import DAY, Database
from saisei.tipjar.items import signed
from saisei.tipjar.limiter import Limiter, Proxies


class Jar:
    def __init__(self, db, **options):
        self.codes = codes(add(db).out)
        self.key = self.codes[1].split(".")[0]
        self.client = create_app(db, **options).test_client()
        self.database = Database(db)

    def tip(self, amount=1, peer="192.0.2.1", forwarded=""):
        reader = {"environ_base": {"REMOTE_ADDR": peer}, "headers": {"X-Forwarded-For": forwarded}}
        return self.client.post("/tip", data={"code": self.codes[amount]}, **reader)

    @property
    def total(self):
        return self.database.item(self.key).total

    @property
    def pages(self):
        return "/", "/help", f"/item/{self.key}", f"/thanks/{self.key}?amount=1"


@pytest.fixture
def jar(tmp_path):
    return Jar(tmp_path / "t.db")


def read_picture(data):
    """Read the text back out of the pixels, splitting at empty columns."""
    picture = Image.open(io.BytesIO(data))
    columns = [
        "".join(".#"[picture.getpixel((x, y)) == badge.INK] for y in range(9, 33, 3))
        for x in range(0, picture.width, 3)
    ]
    shapes = {
        " ".join(map("".join, zip(*rows, strict=True))).strip(". "): character
        for character, rows in badge.GLYPHS.items()
    }
    runs = re.split(r"(?:^| )(?:\.{8}(?: |$))+", " ".join(columns))
    return "".join(shapes[run.strip(". ")] for run in runs if run)


def test_the_picture_spells_the_total_with_digits_of_one_width():
    assert read_picture(badge.png(1234567890)) == "¥1,234,567,890"
    widths = {n: Image.open(io.BytesIO(badge.png(n))).width for n in (*range(10), 10, 100, 1000)}
    assert len({widths[n] for n in range(10)}) == 1
    digit = widths[10] - widths[1]
    assert widths[100] + digit < widths[1000] < widths[100] + 2 * digit


def test_a_tip_shows_at_once_and_reloading_adds_nothing(jar):
    picture = f"/total/{jar.key}.png"
    assert read_picture(jar.client.get(picture).data) == "¥0"
    jar.tip(10)
    response = jar.tip(100)
    assert response.status_code == 303
    for _ in range(3):
        thanks = jar.client.get(urljoin("/tip", response.location)).text
    assert "<strong>¥110</strong>" in thanks
    assert 'href="https://example.com/moon"' in thanks
    assert read_picture(jar.client.get(picture).data) == "¥110"
    assert "no-store" in jar.client.get(picture).headers["Cache-Control"]


def test_only_a_post_of_a_true_code_tips(jar, tmp_path):
    good = jar.codes[1]
    altered = [good[:n] + "01"[good[n] == "0"] + good[n + 1 :] for n in range(len(good))]
    foreign = codes(add(tmp_path / "other.db").out)[1]
    others = [good.replace(".1.", ".100."), good.replace(".1.", ".01."), foreign, "", "é" * 40]
    forms = [{"code": each} for each in (*altered, *others, good + "\n", [good, good])]
    for form in (*forms, {}, {"amount": 1}, {"code": good, "amount": 100}):
        assert jar.client.post("/tip", data=form).status_code == 400, form
    unknown = signed(jar.database.secret, "0" * 12, 1)
    assert jar.client.post("/tip", data={"code": unknown}).status_code == 404
    assert jar.client.get(f"/tip?code={good}").status_code == 405
    assert jar.client.post("/tip", data={"code": good, "x": "x" * 5000}).status_code == 413
    for path in ("/total/x.png", "/item/x", "/thanks/x", "/?page=0", f"/?page={10**30}"):
        assert jar.client.get(path).status_code == 404
    assert jar.total == 0


def test_past_the_rate_a_reader_is_told_when_to_return(tmp_path):
    jar = Jar(tmp_path / "t.db", rate=2)
    responses = [jar.tip(forwarded=f"198.51.100.{n}") for n in range(3)]
    assert [each.status_code for each in responses] == [303, 303, 429]
    assert 0 < int(responses[2].headers["Retry-After"]) <= 30
    assert "https://example.com/moon" in responses[2].text
    assert jar.tip(peer="192.0.2.2").status_code == 303
    assert jar.total == 3
    assert not any(b"192.0.2" in each.read_bytes() for each in tmp_path.iterdir())


@pytest.mark.parametrize(
    ("peer", "forwarded", "reader"),
    [
        ("192.0.2.1", "198.51.100.1", "192.0.2.1"),
        ("10.0.0.1", "203.0.113.9, 198.51.100.1", "198.51.100.1"),
        ("::ffff:10.0.0.1", "198.51.100.1, 10.0.0.2", "198.51.100.1"),
        ("10.0.0.1", "nonsense", "10.0.0.1"),
        ("2001:db8::1234", "", "20010db800000000"),
    ],
)
def test_forwarded_addresses_count_only_from_a_declared_proxy(peer, forwarded, reader):
    assert Proxies(["10.0.0.0/8"]).reader(peer, forwarded) == reader


def test_the_limiter_refills_and_its_memory_is_bounded():
    now = 0.0
    limiter = Limiter(6, most=100, clock=lambda: now)
    assert [limiter.take("a") for _ in range(8)] == [0] * 6 + [10, 10]
    now = 10.0
    assert [limiter.take("a") for _ in range(2)] == [0, 10]
    for number in range(1000):
        limiter.take(str(number))
        assert limiter.take("a")
    assert len(limiter) == 100


def test_pages_follow_the_readers_language_and_set_no_cookie(jar):
    for path in jar.pages:
        english = jar.client.get(path, headers={"Accept-Language": "fr, en-GB;q=0.8, ja;q=0.5"})
        japanese = jar.client.get(path, headers={"Accept-Language": "ja-JP, en;q=0.8"})
        assert "money is pretend" in english.text
        assert "お金はバーチャル" in japanese.text
        assert "Set-Cookie" not in english.headers
    response = jar.client.post("/tip?lang=ja", data={"code": jar.codes[1]}, follow_redirects=True)
    assert "ありがとう" in response.text
    assert "Set-Cookie" not in response.history[0].headers


def test_every_link_works_under_a_path_and_only_the_way_back_leaves(jar):
    for path in jar.pages:
        text = jar.client.get(path + "&?"["?" not in path] + "next=//other.example").text
        for link in re.findall(r'(?:href|action)="(.*?)"', text):
            address = urljoin(f"https://example.com/jar{path}", link.replace("&amp;", "&"))
            if address != "https://example.com/moon":
                assert address.startswith("https://example.com/jar/")
                with jar.client.get(address.partition("/jar")[2]) as response:
                    assert response.status_code == (405 if address.endswith("/tip") else 200)


def test_the_index_ranks_items_a_page_at_a_time_and_names_stay_text(jar):
    for number in range(51):
        item = jar.database.add(f"<b>{number}{{0}}", "https://example.com", "https://example.com")
        jar.database.tip(item.key, number + 1, time.time())
    shown = [
        re.findall(r'href="item/\w+">(.*?)<', jar.client.get(f"/?page={n}").text) for n in (1, 2)
    ]
    assert shown == [[f"&lt;b&gt;{n}{{0}}" for n in range(50, 0, -1)], ["&lt;b&gt;0{0}", "Moon"]]
    assert jar.client.get("/").text.count("<rect") == 50
    assert "<b>" not in jar.client.get(f"/item/{item.key}").text


def test_a_plot_sums_each_day_or_week(jar):
    now = 20_000 * DAY + 5
    for age, amount in ((0, 1), (0, 10), (1, 100), (29, 1), (30, 10), (400, 100)):
        jar.database.tip(jar.key, amount, now - age * DAY)
    month, year = (plots.bars(jar.database, jar.key, span, now) for span in ("month", "year"))
    assert [bar.total for bar in month] == [1] + [0] * 27 + [100, 11]
    assert [bar.total for bar in year] == [0] * 47 + [11, 0, 0, 0, 111]
    assert str(month[-1].start) == "2024-10-04"


def test_a_tip_that_cannot_be_stored_is_not_thanked(jar):
    with closing(sqlite3.connect(jar.database.path)) as connection:
        connection.execute("DROP TABLE days")
    assert (jar.tip().status_code, jar.total) == (503, 0)
