"""The WSGI application. Its links are relative, so it works under any host and path."""

import math
import os
import sqlite3
import time
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from flask import Flask, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from saisei.tipjar import art, badge, plots
from saisei.tipjar.database import Database
from saisei.tipjar.items import AMOUNTS, Item, verified, yen
from saisei.tipjar.limiter import TIPS_A_MINUTE, Limiter, Proxies
from saisei.tipjar.words import LANGUAGES, WORDS

LARGEST_BODY = 4096
ITEMS_A_PAGE = 50
_NEVER_CACHED = {"Cache-Control": "no-store, no-cache, max-age=0"}
_PAGE_HEADERS = _NEVER_CACHED | {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self'; "
    "form-action 'self'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def create_app(
    db: str | os.PathLike[str], *, rate: int = TIPS_A_MINUTE, proxies: Iterable[str] = ()
) -> Flask:
    """Return the tip jar as a WSGI application, making the database if it is not there.

    `rate` is the tips a minute that one reader may give. X-Forwarded-For counts only from
    `proxies`, a list of addresses or networks.
    """
    limiter, trusted = Limiter(rate), Proxies(proxies)
    database = Database(db, create=True)
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.add_template_filter(yen)
    app.jinja_env.globals["art"] = art

    def found(key: str) -> Item:
        return database.item(key) or abort(404)

    @app.get("/total/<key>.png")
    def total(key: str) -> ResponseReturnValue:
        return Response(badge.png(found(key).total), 200, _NEVER_CACHED, content_type="image/png")

    @app.post("/tip")
    def tip() -> ResponseReturnValue:
        # A button sends its code and nothing else, so an added amount is refused, not ignored.
        fields = [*request.form.items(multi=True)]
        claim = len(fields) == 1 and verified(database.secret, request.form["code"])
        key, amount = claim or abort(400)
        item = found(key)
        forwarded = request.headers.get("X-Forwarded-For", "")
        if seconds := limiter.take(trusted.reader(request.remote_addr or "", forwarded)):
            return _trouble(429, {"Retry-After": str(math.ceil(seconds))}, item)
        database.tip(key, amount, time.time())
        # The browser then shows a GET, so reloading adds nothing.
        return redirect(f"thanks/{key}{_query(amount=amount)}", 303)

    @app.get("/thanks/<key>")
    def thanks(key: str) -> ResponseReturnValue:
        amount = request.args.get("amount", type=int)
        return _page("thanks", item=found(key), amount=amount if amount in AMOUNTS else None)

    @app.get("/item/<key>")
    def item(key: str) -> ResponseReturnValue:
        return _page("item", item=found(key), bars=plots.bars(database, key, "month", time.time()))

    @app.get("/help")
    def explanation() -> ResponseReturnValue:
        return _page("help", rate=rate)

    @app.get("/")
    def index() -> ResponseReturnValue:
        page, span = request.args.get("page", 1, int), request.args.get("span", "month")
        if not 0 < page < 2**31 or span not in plots.SPANS:
            abort(404)
        skip, now = (page - 1) * ITEMS_A_PAGE, time.time()
        ranked = database.ranking(skip, ITEMS_A_PAGE + 1)
        rows = [(each, plots.bars(database, each.key, span, now)) for each in ranked[:ITEMS_A_PAGE]]
        more = len(ranked) > ITEMS_A_PAGE
        return _page("index", rows=rows, skip=skip, page=page, more=more, span=span)

    @app.get("/jar.svg")
    def icon() -> ResponseReturnValue:
        return Response(render_template("icon.svg"), content_type="image/svg+xml")

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> ResponseReturnValue:
        return _trouble(error.code or 400, dict(error.get_headers()))

    @app.errorhandler(sqlite3.Error)
    def unavailable(error: sqlite3.Error) -> ResponseReturnValue:
        app.logger.error("The database failed: %s", error)
        return _trouble(503, {"Retry-After": "10"})

    return app


def _chosen_language() -> str | None:
    return next((each for each in LANGUAGES if each == request.args.get("lang")), None)


def _query(**values: object) -> str:
    """Return a link's query. With no cookie, a chosen language has to travel in it."""
    given = {name: each for name, each in ({"lang": _chosen_language()} | values).items() if each}
    return f"?{urlencode(given)}" if given else ""


def _page(name: str, **values: Any) -> Response:
    preferred = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
    language = _chosen_language() or next((tag for tag in preferred if tag in LANGUAGES), "en")
    root = "../" * (request.path.count("/") - 1) or "./"
    common = {"language": language, "words": WORDS[language], "root": root, "query": _query}
    return Response(render_template(f"{name}.html", **common, **values), 200, _PAGE_HEADERS)


def _trouble(status: int, headers: dict[str, str], item: Item | None = None) -> ResponseReturnValue:
    reason = str(status) if str(status) in WORDS["en"] else "503"
    return _page("trouble", reason=reason, item=item), status, headers
