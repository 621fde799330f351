"""The WSGI application's routes."""

import math
import os
import sqlite3
import time
from collections.abc import Iterable
from contextlib import suppress

from flask import Flask, Response, abort, g, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from saisei.tipjar import art, badge, plots
from saisei.tipjar.database import Database
from saisei.tipjar.items import Item, verified, yen
from saisei.tipjar.limiter import TIPS_A_MINUTE, Limiter, Proxies
from saisei.tipjar.pages import NEVER_CACHED, page, see_other, without_trailing_slash
from saisei.tipjar.receipts import Press, Receipts
from saisei.tipjar.words import WORDS

LARGEST_BODY = 4096
ITEMS_A_PAGE = 50


def create_app(
    db: str | os.PathLike[str], *, rate: int = TIPS_A_MINUTE, proxies: Iterable[str] = ()
) -> Flask:
    """Return the tip jar as a WSGI application, making the database if it is not there.

    `rate` is the tips a minute that one reader may give. X-Forwarded-For counts only from
    `proxies`, a list of addresses or networks.
    """
    limiter, trusted = Limiter(rate), Proxies(proxies)
    return application(Database(db, create=True), limiter, trusted)


def application(database: Database, limiter: Limiter, trusted: Proxies) -> Flask:
    """Return the application that serves an open database."""
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.add_template_filter(yen)
    app.jinja_env.globals["art"] = art
    app.before_request(without_trailing_slash)
    _add_tipping(app, database, limiter, trusted)
    _add_reading(app, database, limiter.rate)
    _add_troubles(app, database)
    return app


def _add_tipping(app: Flask, database: Database, limiter: Limiter, trusted: Proxies) -> None:
    receipts = Receipts(database.secret)

    def reader() -> str:
        forwarded = request.headers.get("X-Forwarded-For", "")
        return trusted.reader(request.remote_addr or "", forwarded)

    def press(key: str, amount: int) -> Press:
        return Press(reader(), request.user_agent.string, key, amount)

    @app.post("/tip")
    def tip() -> ResponseReturnValue:
        g.key = request.form["code"].partition(".")[0]
        # A button sends its code and nothing else, so an added amount is refused, not ignored.
        fields = [*request.form.items(multi=True)]
        claim = len(fields) == 1 and verified(database.secret, request.form["code"])
        key, amount = claim or abort(400)
        item = database.item(key) or abort(404)
        if seconds := limiter.take(reader()):
            return see_other(f"wait/{key}") if _can_be_reloaded() else _wait_page(item, seconds)
        now = int(time.time())
        database.tip(key, amount, now)
        receipt = receipts.issue(press(key, amount), now)
        return see_other(f"thanks/{key}", amount=amount, receipt=receipt)

    @app.get("/thanks/<key>")
    def thanks(key: str) -> ResponseReturnValue:
        amount, receipt = request.args.get("amount", 0, int), request.args.get("receipt", "")
        g.key, g.tips = key, receipts.tips(press(key, amount), receipt, int(time.time()))
        item = database.item(key) or abort(404)
        if not g.tips:
            return _item_page(database, item)
        here = {"amount": amount, "receipt": receipt}
        return page("thanks", here, item=item, amount=amount, tips=g.tips)

    @app.get("/wait/<key>")
    def wait(key: str) -> ResponseReturnValue:
        return _wait_page(database.item(key) or abort(404), limiter.delay(reader()))


def _add_reading(app: Flask, database: Database, rate: int) -> None:
    @app.get("/total/<key>.png")
    def total(key: str) -> ResponseReturnValue:
        item = database.item(key) or abort(404)
        return Response(badge.png(item.total), 200, NEVER_CACHED, content_type="image/png")

    @app.get("/item/<key>")
    def item(key: str) -> ResponseReturnValue:
        return _item_page(database, database.item(key) or abort(404))

    @app.get("/help")
    def explanation() -> ResponseReturnValue:
        item = database.item(request.args.get("item", ""))
        return page("help", {"item": item and item.key}, item=item, rate=rate)

    @app.get("/")
    def index() -> ResponseReturnValue:
        number, span = request.args.get("page", 1, int), request.args.get("span", "month")
        if not 0 < number < 2**31 or span not in (*plots.SPANS, "all"):
            abort(404)
        last = max(1, math.ceil(database.count() / ITEMS_A_PAGE))
        if number > last:
            return see_other("", span=span, page=last)
        skip, now = (number - 1) * ITEMS_A_PAGE, time.time()
        plotted = "year" if span == "all" else span
        since = None if span == "all" else plots.first_day(span, now)
        rows = [
            (each, plots.bars(database, each.key, plotted, now))
            for each in database.ranking(skip, ITEMS_A_PAGE, since)
        ]
        here: dict[str, object] = {"span": span, "page": number}
        return page("index", here, rows=rows, skip=skip, last=last, plotted=plotted)

    @app.get("/jar.svg")
    def icon() -> ResponseReturnValue:
        return Response(render_template("icon.svg"), content_type="image/svg+xml")


def _add_troubles(app: Flask, database: Database) -> None:
    def trouble(status: int, headers: dict[str, str]) -> ResponseReturnValue:
        item = None
        with suppress(sqlite3.Error):  # then the way back is the ranking
            item = database.item(g.get("key") or request.args.get("item", ""))
        reason = str(status) if str(status) in WORDS["en"] else "503"
        here = {"item": item and item.key}
        return page("trouble", here, reason=reason, item=item, tips=g.get("tips")), status, headers

    @app.get("/sorry/<any('400', '404', '405', '413', '503'):reason>")
    def sorry(reason: str) -> ResponseReturnValue:
        return trouble(int(reason), {})

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> ResponseReturnValue:
        return trouble(error.code or 400, dict(error.get_headers()))

    @app.errorhandler(sqlite3.Error)
    def unavailable(error: sqlite3.Error) -> ResponseReturnValue:
        app.logger.error("The database failed: %s", error)
        if request.method == "POST" and _can_be_reloaded():
            return see_other("sorry/503", item=g.get("key"))
        return trouble(503, {"Retry-After": "10"})


def _can_be_reloaded() -> bool:
    """A browser repeats a POST on reload, so it is sent on. A program gets the refusal itself."""
    return "text/html" in request.accept_mimetypes.values()


def _item_page(database: Database, item: Item) -> ResponseReturnValue:
    return page("item", item=item, bars=plots.bars(database, item.key, "month", time.time()))


def _wait_page(item: Item, seconds: float) -> ResponseReturnValue:
    whole = math.ceil(seconds)
    shown = page("wait", item=item, seconds=whole)
    return (shown, 429, {"Retry-After": str(whole)}) if whole else shown
