"""Renders a page in the reader's language. Links are relative, so any host and path will do."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, urlencode

from flask import Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from saisei.tipjar.words import LANGUAGES, WORDS

NEVER_CACHED = {"Cache-Control": "no-store, no-cache, max-age=0"}
_HEADERS = NEVER_CACHED | {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self'; "
    "form-action 'self'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def page(name: str, here: Mapping[str, object] | None = None, **values: Any) -> Response:
    """Render a template. `here` is the query that shows it again, for the language switch."""
    preferred = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
    language = _chosen_language() or next((tag for tag in preferred if tag in LANGUAGES), "en")
    common = {"language": language, "words": WORDS[language], "root": _root(), "query": _query}
    html = render_template(f"{name}.html", here=here or {}, **common, **values)
    return Response(html, 200, _HEADERS)


def see_other(path: str, **values: object) -> ResponseReturnValue:
    """Send the browser on to a GET, so that reloading what it then shows repeats nothing."""
    return redirect(f"{_root()}{path}{_query(**values)}".removeprefix("./") or "./", 303)


def without_trailing_slash() -> ResponseReturnValue | None:
    """Redirect an address that ends in a slash, under which relative links would go astray."""
    if request.path == "/" or not request.path.endswith("/"):
        return None
    query = urlencode([*request.args.items(multi=True)])
    return redirect(f"{_root()}{quote(request.path.strip('/'))}?{query}".rstrip("?"), 308)


def _root() -> str:
    return "../" * (request.path.count("/") - 1) or "./"


def _chosen_language() -> str | None:
    return next((each for each in LANGUAGES if each == request.args.get("lang")), None)


def _query(**values: object) -> str:
    """Return a link's query. With no cookie, a chosen language has to travel in it."""
    given = {name: each for name, each in ({"lang": _chosen_language()} | values).items() if each}
    return f"?{urlencode(given)}" if given else ""
