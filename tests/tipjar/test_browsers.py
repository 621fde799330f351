"""A static page with the snippet in it, in real browsers that run no scripts."""

import io
import sys

import pytest
from PIL import Image, ImageChops
from support import eventually
from support.tipjar import add, browsing, listening, served

from saisei.tipjar import badge
from saisei.tipjar.database import Database

pytestmark = pytest.mark.browsers
TAB, ENTER = "\ue004", "\ue007"


class Site:
    def __init__(self, folder, port, jar_port):
        self.folder, self.db = folder, folder / "t.db"
        self.page, self.base = f"http://127.0.0.1:{port}/", f"http://127.0.0.1:{jar_port}"

    def paste(self, name="Moon", *options):
        snippet = add(self.db, name, *options, page=self.page, base=self.base).out
        head = '<meta name="viewport" content="width=device-width">'  # and no charset
        head += "<style>img { position: fixed; left: 0; top: 200px }</style>"  # on whole pixels
        page = f"<!doctype html><title>Moon</title>{head}{snippet}"
        (self.folder / "index.html").write_text(page, "utf-8")


@pytest.fixture
def site(tmp_path):
    Database(tmp_path / "t.db", create=True).close()
    static = [sys.executable, "-u", "-m", "http.server", 0, "--bind", "127.0.0.1", "-d", tmp_path]
    with listening(static, r"port (\d+)") as (_, port), served(tmp_path / "t.db") as (_, jar_port):
        yield Site(tmp_path, port, jar_port)


@pytest.fixture(params=["chromium", "firefox"])
def browser(request):
    with browsing(request.param) as opened:
        yield opened


def picture(browser, element=""):
    return Image.open(io.BytesIO(browser.screenshot(element))).convert("RGB")


def heading(browser, total):
    eventually(lambda: f"<strong>{total}</strong>" in browser.get("/source"))
    return browser.get(browser.find("h1") + "/text")


def luminance(color):
    """WCAG 2's relative luminance."""
    shares = [each / 255 for each in color]
    light = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares]
    return 0.2126 * light[0] + 0.7152 * light[1] + 0.0722 * light[2]


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def test_a_reader_tips_by_pointer_and_by_keys(site, browser):
    def shows(total):
        wanted = Image.open(io.BytesIO(badge.png(total))).convert("RGB")
        seen = picture(browser, browser.find("img"))
        inside = (6, 6, wanted.width - 6, wanted.height - 6)
        return not ImageChops.difference(wanted.crop(inside), seen.crop(inside)).getbbox()

    site.paste()
    browser.post("/url", url=site.page)
    assert shows(0)
    browser.post(browser.find("button:nth-of-type(3)") + "/click")
    assert heading(browser, "¥100") == "Thank you!"
    browser.post("/refresh")
    browser.post(browser.find(".back") + "/click")
    eventually(lambda: browser.get("/url") == site.page and shows(100))

    browser.press(TAB, TAB, ENTER)
    assert heading(browser, "¥110") == "Thank you!"
    browser.press(TAB, ENTER)
    eventually(lambda: browser.get("/url") == site.page and shows(110))
    assert [amount for _, _, amount in Database(site.db).tips()] == [100, 10]


def test_focus_is_plain_and_japanese_needs_no_charset(site, browser):
    site.paste("月夜", "--language", "ja")
    browser.post("/url", url=site.page)
    assert "バーチャル投げ銭" in browser.get(browser.find("form") + "/text")

    button, before = browser.get(browser.find("button") + "/rect"), picture(browser)
    browser.press(TAB)
    after = picture(browser)
    left, top, right, bottom = ImageChops.difference(before, after).getbbox()
    points = [(x, y) for x in range(left, right) for y in range(top, bottom)]
    ring = sum(contrast(before.getpixel(point), after.getpixel(point)) >= 3 for point in points)
    assert ring >= 2 * (button["width"] + button["height"])

    browser.press(ENTER)
    assert heading(browser, "¥1") == "ありがとう！"


def test_a_long_name_leaves_the_buttons_on_a_phones_screen(site):
    site.paste("The Very Long Night of the Moonlit Storm " * 4 + "W" * 30)
    (item,) = Database(site.db).ranking()
    with browsing() as browser:
        browser.resize(320, 640)
        browser.post("/url", url=f"{site.base}/item/{item.key}")
        card, coins = (browser.get(browser.find(each) + "/rect") for each in (".card", ".coins"))
        assert 0 < card["x"] < card["x"] + card["width"] < 320
        assert coins["y"] + coins["height"] < 640
