"""What an item is, what may go into one, and the codes on its buttons."""

import hmac
import re
import unicodedata
from typing import NamedTuple
from urllib.parse import quote, urlsplit

AMOUNTS = (1, 10, 100)
LONGEST_NAME, LONGEST_URL = 200, 2000
_CODE = re.compile(r"([0-9a-f]{12})\.([1-9][0-9]{0,2})\.[0-9a-f]{32}")
_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")


class TipJarError(Exception):
    """An argument or the database is at fault. The message says the fix."""


class Item(NamedTuple):
    """A game or an article. Addresses hold its random `key`, and never its name."""

    key: str
    name: str
    page: str
    base: str
    codes: str  # one for each of AMOUNTS, with spaces between
    total: int = 0
    tips: int = 0

    @property
    def buttons(self) -> list[tuple[int, str]]:
        """Each amount, with its code."""
        return list(zip(AMOUNTS, self.codes.split(), strict=True))


def signed(secret: bytes, key: str, amount: int) -> str:
    """Return the code that binds this item to this amount."""
    claim = f"{key}.{amount}"
    return f"{claim}.{hmac.digest(secret, claim.encode(), 'sha256')[:16].hex()}"


def verified(secret: bytes, code: str) -> tuple[str, int] | None:
    """Return the item's key and the amount, if the code was made with this secret."""
    match = _CODE.fullmatch(code)
    if match and hmac.compare_digest(code, signed(secret, match[1], int(match[2]))):
        return match[1], int(match[2])
    return None


def yen(amount: int) -> str:
    """Spell an amount."""
    return f"¥{amount:,}"


def checked_name(name: str) -> str:
    """Return a name as it is stored."""
    name = unicodedata.normalize("NFC", name.strip())
    if not 0 < len(name) <= LONGEST_NAME or _unprintable(name):
        raise TipJarError(f"A name is one line of 1 to {LONGEST_NAME} printable characters.")
    return name


def checked_url(url: str, option: str) -> str:
    """Return a web address, with whatever could end an attribute or a link percent-encoded."""
    url = url.strip()
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or _unprintable(url) or not re.fullmatch(r"[\w.:\[\]-]+", parts.netloc):
        raise TipJarError(
            f"{option} must be an http or https address with no user name, such as "
            f"https://example.com/game, not {url[:80]!r}."
        )
    if len(url) > LONGEST_URL:
        raise TipJarError(f"{option} is longer than the limit of {LONGEST_URL} characters.")
    rest = url[len(f"{parts.scheme}://{parts.netloc}") :]
    return f"{parts.scheme}://{parts.netloc}{quote(rest, safe='%/?#&=:@!$*+,;')}"


def checked_base(url: str) -> str:
    """Return the server's address, ready for a path to be added."""
    base = checked_url(url, "--base")
    if "?" in base or "#" in base:
        raise TipJarError("--base is the server's address, so it has no ? or # part.")
    return base.rstrip("/")


def _unprintable(text: str) -> bool:
    return any(unicodedata.category(each) in _UNPRINTABLE for each in text)
