"""Runs the application on waitress."""

import logging
import socket
from typing import Any

import waitress

from saisei.tipjar.items import TipJarError
from saisei.tipjar.web import LARGEST_BODY


def bind(host: str, port: int) -> socket.socket:
    """Return a socket that listens there."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        raise TipJarError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another --port or --host."
        ) from None


def server(app: Any, listener: socket.socket) -> Any:
    """Return a server that has yet to `run`."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a queue is no fault
    return waitress.create_server(
        app,
        sockets=[listener],
        # Between the two limits the application answers, with a page that a reader can follow.
        max_request_body_size=16 * LARGEST_BODY,
        max_request_header_size=16 * 1024,
        channel_timeout=20,
        cleanup_interval=5,
        connection_limit=400,
        clear_untrusted_proxy_headers=False,  # the application decides whom to believe
    )
