"""Serves a folder to this machine alone."""

import tempfile
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import xxhash

from saisei.sim.definition import Definition
from saisei.tools.web.pages import write_page
from saisei.tools.web.parts import parts_of

_FIRST_PORT, _PORTS = 8100, 800


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript"}  # Windows' registry may say otherwise

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """A line for each file would hide the address."""


def server_for(folder: Path, port: int = 0) -> ThreadingHTTPServer:
    """Return a server on loopback, at this port if it is free."""
    handler = partial(_Handler, directory=str(folder))
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError:
        return ThreadingHTTPServer(("127.0.0.1", 0), handler)


def play(definition: Definition) -> None:
    """Build a game, open it in the browser, and serve it until Ctrl+C."""
    # A browser keeps saves by address, so each game has a port of its own.
    port = _FIRST_PORT + xxhash.xxh32_intdigest(definition.name.encode(errors="replace")) % _PORTS
    with tempfile.TemporaryDirectory(prefix="saisei-") as folder:
        write_page(parts_of(definition), Path(folder))
        with server_for(Path(folder), port) as server, suppress(KeyboardInterrupt):
            address = f"http://127.0.0.1:{server.server_port}/"
            print(f"{definition.name} is at {address} until you press Ctrl+C.", flush=True)
            webbrowser.open(address)
            server.serve_forever()
