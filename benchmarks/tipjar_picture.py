"""Serves the tip jar's picture beside an empty Flask route, with ten tips and with a million."""

import sqlite3
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from flask import Flask
from measuring import interleaved, report
from werkzeug.test import create_environ

from saisei.tipjar import create_app, serving
from saisei.tipjar.database import Database


def empty_app() -> Flask:
    app = Flask("empty")
    app.get("/")(lambda: "")
    return app


def filled(path: Path, tips: int) -> str:
    """Make a database with a tip a minute, and return its picture's path."""
    with closing(Database(path, create=True)) as database:
        key = database.add("Moon", "https://example.com", "https://example.com").key
    now = int(time.time())
    with closing(sqlite3.connect(path)) as connection, connection:
        rows = ((key, 10, now - 60 * (tips - n)) for n in range(tips))
        connection.executemany("INSERT INTO tips VALUES (?, ?, ?)", rows)
    return f"/total/{key}.png"


def serve(factory: Callable[[], Flask], pipe: Any) -> None:
    server = serving.server(factory(), serving.bind("127.0.0.1", 0))
    pipe.send(int(server.effective_port))
    server.run()


def over_http(factory: Callable[[], Flask], path: str, cleanup: ExitStack) -> Callable[[], None]:
    context = get_context("spawn")
    ours, theirs = context.Pipe()
    server = context.Process(target=serve, args=(factory, theirs))
    server.start()
    cleanup.callback(server.kill)
    connection = HTTPConnection("127.0.0.1", ours.recv())

    def get() -> None:
        connection.request("GET", path)
        response = connection.getresponse()
        response.read()
        assert response.status == 200

    return get


def in_process(factory: Callable[[], Flask], path: str, cleanup: ExitStack) -> Callable[[], object]:
    app, environ = factory(), create_environ(path)

    def start(status: str, headers: object) -> None:
        assert status == "200 OK"

    return lambda: b"".join(app(dict(environ), start))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        routes = {"empty": (empty_app, "/")}
        for name, tips in (("ten", 10), ("million", 1_000_000)):
            db = Path(folder, name)
            routes[name] = partial(create_app, db), filled(db, tips)
        for how, client in (("on waitress", over_http), ("WSGI alone", in_process)):
            clients = {name: client(*route, cleanup) for name, route in routes.items()}
            times = interleaved(clients, rounds=40, calls=25)
            rates = {name: f"{1000 / ms:,.0f} a second" for name, ms in times.items()}
            report(
                f"Tip jar picture's rate / an empty route's, {how}",
                times["empty"] / times["ten"],
                f"{rates['ten']} against {rates['empty']}",
                at_least=0.5,
            )
            report(
                f"Its rate with a million tips / with ten, {how}",
                times["ten"] / times["million"],
                rates["million"],
                at_least=0.9,
            )


if __name__ == "__main__":
    main()
