"""Makes the short codes by which players meet."""

import secrets

_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # no two look alike, and they spell no word


def new_code() -> str:
    """Return one of 387 million codes."""
    return "".join(secrets.choice(_LETTERS) for _ in range(6))
