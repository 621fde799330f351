"""The real server, under load and in a browser."""

import io
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

import pytest
from PIL import Image, ImageChops
from support import eventually, saisei
from support.tipjar import add, browsing, codes, listening, served

from saisei.tipjar import badge
from saisei.tipjar.database import Database

CLIENTS = 32
TAB, ENTER = "\ue004", "\ue007"


def post(connection, body, **headers):
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    connection.request("POST", "/tip", body, headers)
    with connection.getresponse() as response:
        response.read()
        return response.status


def give(port, buttons, amounts, acknowledged):
    """Tip until done, or until the server dies."""
    connection = HTTPConnection("127.0.0.1", port, timeout=120)
    with closing(connection), suppress(OSError, HTTPException):
        for amount in amounts:
            assert post(connection, f"code={buttons[amount]}") == 303
            acknowledged.append(amount)


def stored(db):
    with closing(Database(db)) as database:
        (item,) = database.ranking()
        amounts = [amount for _, _, amount in database.tips()]
        days = sum(total for _, total in database.daily_totals(item.key, 0))
    assert (item.total, item.tips, days) == (sum(amounts), len(amounts), sum(amounts))
    return amounts


def test_ten_thousand_tips_sum_exactly_and_a_kill_loses_none(tmp_path):
    db, copy = tmp_path / "t.db", tmp_path / "copy.db"
    buttons, amounts, thanked = codes(add(db).out), [1, 10, 100, 1] * 2500, []
    with served(db, "--rate", 10**6) as (server, port), ThreadPoolExecutor(CLIENTS) as pool:
        shares = [amounts[n::CLIENTS] for n in range(CLIENTS)]
        list(pool.map(lambda share: give(port, buttons, share, thanked), shares))
        assert sorted(stored(db)) == sorted(thanked) == sorted(amounts)

        clients = [pool.submit(give, port, buttons, amounts, thanked) for _ in range(CLIENTS)]
        try:
            eventually(lambda: len(thanked) > 10_200)
            assert saisei("tipjar", "backup", copy, "--db", db).status == 0
        finally:
            server.kill()
        for client in clients:
            client.result()
    assert len(stored(copy)) > 10_200
    # Each client may have had one more stored, whose answer never left.
    assert len(thanked) <= len(stored(db)) <= len(thanked) + CLIENTS
    assert all(stored(db).count(each) >= thanked.count(each) for each in buttons)


def test_the_server_believes_its_proxy_and_limits_bodies(tmp_path):
    body = f"code={codes(add(tmp_path / 't.db').out)[1]}"
    with (
        served(tmp_path / "t.db", "--rate", 1, "--proxy", "127.0.0.1") as (_, port),
        closing(HTTPConnection("127.0.0.1", port)) as connection,
    ):
        readers = [{"X-Forwarded-For": f"192.0.2.{n}"} for n in (1, 2, 1)]
        assert [post(connection, body, **each) for each in readers] == [303, 303, 429]
        assert post(connection, body + "0" * 5000) == 413
        assert post(connection, None, **{"Content-Length": 10**9}) == 413


@pytest.mark.browsers
def test_a_reader_tips_from_a_static_page_with_no_scripts(tmp_path):
    def shows(total):
        wanted = Image.open(io.BytesIO(badge.png(total))).convert("RGB")
        seen = Image.open(io.BytesIO(browser.screenshot(browser.find("img")))).convert("RGB")
        inside = (6, 6, wanted.width - 6, wanted.height - 6)
        return not ImageChops.difference(wanted.crop(inside), seen.crop(inside)).getbbox()

    def thanked(total):
        eventually(lambda: f"<strong>{total}</strong>" in browser.get("/source"))
        return browser.get(browser.find("h1") + "/text") == "Thank you!"

    db, site = tmp_path / "t.db", tmp_path / "site"
    site.mkdir()
    static = [sys.executable, "-u", "-m", "http.server", 0, "--bind", "127.0.0.1", "-d", site]
    with (
        listening(static, r"port (\d+)") as (_, site_port),
        served(db) as (_, port),
        browsing() as browser,
    ):
        page = f"http://127.0.0.1:{site_port}/"
        snippet = add(db, page=page, base=f"http://127.0.0.1:{port}").out
        head = '<meta name="viewport" content="width=device-width">'
        head += "<style>img { position: fixed; left: 0; top: 200px }</style>"  # on whole pixels
        (site / "index.html").write_text(f"<!doctype html><title>Moon</title>{head}{snippet}")
        browser.resize(320, 640)
        browser.post("/url", url=page)
        assert shows(0)
        browser.post(browser.find("button:nth-of-type(3)") + "/click")
        assert thanked("¥100")
        card = browser.get(browser.find(".card") + "/rect")
        assert 0 < card["x"] < card["x"] + card["width"] < 320
        browser.post("/refresh")
        browser.post(browser.find(".back") + "/click")
        eventually(lambda: browser.get("/url") == page and shows(100))

        browser.press(TAB, TAB, ENTER)
        assert thanked("¥110")
        browser.press(TAB, ENTER)
        eventually(lambda: browser.get("/url") == page and shows(110))
    assert stored(db) == [100, 10]
