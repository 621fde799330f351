"""What a reader is told, and whether it is true."""

import html
import re
import sqlite3
import time
from contextlib import closing
from urllib.parse import urljoin

import pytest
from support import saisei
from support.tipjar import add, codes

from saisei.tipjar.database import DAY, Database
from saisei.tipjar.limiter import Limiter, Proxies
from saisei.tipjar.receipts import LIFETIME, SAME_BREATH, Press, Receipts
from saisei.tipjar.web import application


class Reader:
    """Follows redirects as a browser does. The limiter's clock stands still."""

    def __init__(self, db, rate=60, *options):
        self.snippet = add(db, "Moon", *options).out
        self.codes, self.now = codes(self.snippet), 0.0
        self.key, self.database = self.codes[1].partition(".")[0], Database(db)
        limiter = Limiter(rate, clock=lambda: self.now)
        self.client = application(self.database, limiter, Proxies([])).test_client()
        self.client.environ_base |= {"HTTP_ACCEPT": "text/html", "HTTP_ACCEPT_LANGUAGE": "en"}

    def open(self, address, data=None, **options):
        method = "POST" if data else "GET"
        response = self.client.open(address, method=method, data=data, **options)
        if response.location:
            return self.open(urljoin(address, response.location))
        self.address, self.status, self.method = address, response.status_code, method
        return response.text

    def tip(self, amount, action="/tip"):
        return self.open(action, {"code": self.codes[amount]})

    def follow(self, text, label):
        link = re.search(rf'href="([^"]*)"[^>]*>{label}', text)[1]
        return self.open(urljoin(self.address, html.unescape(link)))

    @property
    def total(self):
        return self.database.item(self.key).total


@pytest.fixture
def reader(tmp_path):
    return Reader(tmp_path / "t.db")


def test_a_japanese_snippet_leads_to_japanese_pages(tmp_path):
    reader = Reader(tmp_path / "t.db", 60, "--language", "ja")
    found = re.findall(r'(?:action|href)="https://example.com/jar(.*?)"', reader.snippet)
    action, explanation = map(html.unescape, found)
    assert "ありがとう！" in reader.tip(1, action)
    assert "お金はかかりますか" in reader.open(explanation)


@pytest.mark.parametrize("options", [(), ("--markdown",)])
def test_a_snippet_is_ascii_and_says_what_it_shows(tmp_path, options):
    english = add(tmp_path / "t.db", "Moon", *options).out
    assert "virtual" in english and "Total so far" in english
    japanese = add(tmp_path / "t.db", "月夜", "--language", "ja", *options).out
    assert japanese.isascii()
    assert all(each in html.unescape(japanese) for each in ("月夜", "バーチャル", "合計"))


def test_the_ranking_counts_only_its_period(reader):
    def ranked(span):
        text = reader.open(f"/?span={span}")
        return re.findall(r'href="item/\w+"[^>]*>(\w+)<.*?<strong>(.*?)<', text, re.DOTALL)

    other = reader.database.add("Sun", "https://example.com", "https://example.com")
    for key, amount, age in ((reader.key, 3000, 100), (reader.key, 100, 0), (other.key, 301, 3)):
        reader.database.tip(key, amount, time.time() - age * DAY)
    reader.database.tip(other.key, 9000, time.time() - 400 * DAY)
    assert ranked("month") == [("Sun", "¥301"), ("Moon", "¥100")]
    assert ranked("year") == [("Moon", "¥3,100"), ("Sun", "¥301")]
    assert ranked("all") == [("Sun", "¥9,301"), ("Moon", "¥3,100")]


def test_the_wait_page_says_how_long_and_reloading_it_tips_nothing(tmp_path):
    reader = Reader(tmp_path / "t.db", 2)
    text = [reader.tip(10) for _ in range(3)][-1]
    assert (reader.status, reader.method) == (429, "GET")
    assert all(each in text for each in ("in 30 seconds", "not counted", "<strong>¥20</strong>"))
    reader.now += 31
    assert "You can tip again now" in reader.open(reader.address)
    assert reader.total == 20


def test_only_the_giver_is_thanked(reader):
    assert "Your ¥100 is in the jar" in reader.tip(100)
    thanks = reader.address
    elsewhere = {"environ_overrides": {"REMOTE_ADDR": "192.0.2.7"}}
    shared = [
        reader.open(thanks, **elsewhere),
        reader.open(thanks, headers={"User-Agent": "another at the same address"}),
        reader.open(thanks.replace("amount=100", "amount=10")),
        reader.open(f"/thanks/{reader.key}?amount=100"),
    ]
    for text in shared:
        assert "in the jar" not in text and "Thank you" not in text
        assert "<strong>¥100</strong>" in text
    assert "チャリン" in reader.follow(reader.open(thanks), "日本語")


def test_a_double_click_is_thanked_for_two_whichever_answer_is_seen(reader):
    reader.tip(100)
    first = reader.address
    for text in (reader.tip(100), reader.open(first)):
        assert "Your 2 tips of ¥100" in text
    assert reader.total == 200


def test_a_receipt_expires_and_a_later_press_counts_alone():
    receipts, press = Receipts(b"secret"), Press("reader", "browser", "key", 10)
    first = receipts.issue(press, 1000)
    later = receipts.issue(press, 1001 + SAME_BREATH)
    assert [receipts.tips(press, each, 1020) for each in (first, later)] == [1, 1]
    assert receipts.tips(press, first, 1001 + LIFETIME) == 0
    assert receipts.tips(press, first.replace(".1.", ".9."), 1020) == 0


def test_help_and_errors_lead_back_switch_language_and_say_what_was_counted(reader):
    explanation = reader.open(f"/help?item={reader.key}")
    assert "Was my tip counted?" in explanation
    japanese = reader.follow(explanation, "日本語")
    assert "加算されましたか" in japanese and 'href="https://example.com/moon"' in japanese

    refusal = reader.open("/tip", {"code": reader.codes[1] + "0"})
    assert reader.status == 400 and "No tip was counted" in refusal
    japanese = reader.follow(refusal, "日本語")
    assert "このボタンは無効です" in japanese and 'href="https://example.com/moon"' in japanese

    assert "Moon" in reader.follow(reader.open("/nowhere/at/all"), "Back to all the jars")
    with closing(sqlite3.connect(reader.database.path)) as connection:
        connection.execute("DROP TABLE days")
    assert "No tip was counted" in reader.tip(1)
    assert (reader.status, reader.method, reader.total) == (503, "GET", 0)


def test_a_chart_has_its_unit_or_says_that_it_is_empty(reader):
    assert "No tips in the last 30 days" in reader.open(f"/item/{reader.key}")
    reader.tip(10)
    assert "Yen a day" in reader.open(f"/item/{reader.key}")
    assert "Yen a week" in reader.open("/?span=year")


def test_a_trailing_slash_and_a_page_past_the_last_lead_somewhere(reader):
    reader.open(f"/item/{reader.key}/?lang=ja")
    assert (reader.status, reader.address) == (200, f"/item/{reader.key}?lang=ja")
    assert "Moon" in reader.open("/?page=7&span=year")
    assert reader.address == "/?span=year&page=1"


def test_serving_a_mistyped_database_makes_none(tmp_path):
    assert saisei("tipjar", "serve", "--db", tmp_path / "tipjr.db").refused("tipjr.db")
    assert not list(tmp_path.iterdir())
