"""The real server, under load and behind nginx."""

import re
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urljoin

import pytest
from support import ROOT, eventually, program, saisei
from support.tipjar import add, codes, served

from saisei.tipjar.database import Database

CLIENTS = 32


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


@pytest.mark.slow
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


@contextmanager
def documented_nginx(folder, jar_port):
    """Run nginx with the manual's own lines, and give its port."""
    manual = (ROOT / "docs" / "tipjar.md").read_text("utf-8")
    location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1].replace("8080", str(jar_port))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    server = f"server {{ listen 127.0.0.1:{port}; {location} }}"
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log access.log; {paths} {server} }}"
    )
    command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command) as nginx:
        try:
            eventually((folder / "nginx.pid").exists)
            yield port
        finally:
            nginx.kill()


def test_the_documented_nginx_serves_under_a_path_and_tells_readers_apart(tmp_path):
    def ask(reader, path, body=None, **headers):
        """Return the status, the last address and the text, after any redirects."""
        headers |= {"Accept": "text/html", "Content-Type": "application/x-www-form-urlencoded"}
        with closing(HTTPConnection("127.0.0.1", port, source_address=(reader, 0))) as connection:
            connection.request("POST" if body else "GET", path, body, headers)
            response = connection.getresponse()
            status, text, location = response.status, response.read(), response.headers["Location"]
        if location:
            return ask(reader, urljoin(path, location))
        return status, path.partition("?")[0], text.decode()

    code = codes(add(tmp_path / "t.db").out)[10]
    key, body = code.partition(".")[0], f"code={code}"
    with (
        served(tmp_path / "t.db", "--rate", 1, "--proxy", "127.0.0.1") as (_, jar_port),
        documented_nginx(tmp_path, jar_port) as port,
    ):
        status, path, text = ask("127.0.0.2", "/jar/tip", body)
        assert (status, path) == (200, f"/jar/thanks/{key}") and "Your ¥10 is in the jar" in text
        disguise = {"X-Forwarded-For": "192.0.2.9"}
        assert ask("127.0.0.2", "/jar/tip", body, **disguise)[:2] == (429, f"/jar/wait/{key}")
        assert "<strong>¥20</strong>" in ask("127.0.0.3", "/jar/tip", body)[2]
        assert ask("127.0.0.2", "/jar/help/")[:2] == (200, "/jar/help")
        assert ask("127.0.0.2", "/jar/?page=9")[:2] == (200, "/jar/")
    assert (tmp_path / "access.log").read_text() == ""
