"""`saisei relay`."""

import signal
from contextlib import suppress
from typing import Annotated

import typer

from saisei.errors import BadInputError

app = typer.Typer()


@app.command()
def relay(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="For UDP and WebSocket. 0 takes a free one.")
    ] = 7777,
    bind: Annotated[
        str, typer.Option(help="Where to listen. 0.0.0.0 lets other computers in.")
    ] = "127.0.0.1",
    proxied_port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, help="Move WebSocket here, on loopback, for a TLS proxy."),
    ] = None,
    rooms: Annotated[int, typer.Option(min=1, help="The most that may be open at once.")] = 500,
) -> None:
    """Run the server at which players of any game meet."""
    from saisei.net.addresses import Place
    from saisei.net.server import Server, speaks_websocket

    if not speaks_websocket():
        raise BadInputError("The relay needs the net extra: pip install 'saisei[net]'")
    server = Server(Place(bind, port), most_rooms=rooms, proxied_port=proxied_port)
    print(f"Relaying at {server.place}. Join with --join {server.place}/ROOM", flush=True)
    signal.signal(signal.SIGTERM, lambda *details: server.stop())
    with suppress(KeyboardInterrupt):
        server.run()
