"""Where a match is: HOST:PORT, or HOST:PORT/ROOM."""

import re
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import urlsplit

from saisei.errors import BadInputError
from saisei.net.packets import LONGEST_CODE

USUAL_PORT = 7777
LOOPBACK = "127.0.0.1"


class Place(NamedTuple):
    host: str
    port: int
    code: str = ""

    @property
    def relay(self) -> str:
        """Its host and port."""
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def __str__(self) -> str:
        return f"{self.relay}/{self.code}" if self.code else self.relay


def is_code(text: str) -> bool:
    """Say whether this is a room's code with no address."""
    return bool(re.fullmatch(r"[\w-]+", _plain(text))) and _plain(text).lower() != "localhost"


def _plain(text: str) -> str:
    return re.sub(r"\s", "", normalize("NFKC", text[:400]))


def parse_place(text: str, relay: str | None = None) -> Place:
    """Read an address as people type it: in either case, or with ws:// or spaces.

    With a `relay`, a code alone is a room there.
    """
    typed = _plain(text)
    if relay and is_code(text):
        typed = f"{parse_place(relay).relay}/{typed}"
    try:
        parts = urlsplit(typed if "://" in typed else f"//{typed}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = None
    if not host or not re.fullmatch(r"[\w.:%-]+", host) or host.isdigit():
        raise BadInputError(f"{text[:80]!r} is no address. Write HOST:PORT, or HOST:PORT/ROOM.")
    code = parts.path.strip("/").upper()
    if not re.fullmatch(rf"[\w-]{{0,{LONGEST_CODE}}}", code):
        raise BadInputError(
            f"A room's code has up to {LONGEST_CODE} letters, digits and dashes, unlike {code!r}."
        )
    usual = 443 if parts.scheme in ("wss", "https") else USUAL_PORT
    return Place(host, usual if port is None else port, code)


def place_to_host(text: str) -> Place:
    """Read what --host takes. A port alone is on loopback, and port 0 is any that is free."""
    return parse_place(f"{LOOPBACK}:{text}" if re.fullmatch(r"\s*-?\d+(/.*)?\s*", text) else text)
