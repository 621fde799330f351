"""A page's way to its relay."""

from saisei.browser import bytes_for, page
from saisei.net.addresses import Place


class WebSocketLink:
    """It crosses into JavaScript once for all the packets that a frame receives."""

    def __init__(self, place: Place) -> None:
        self._socket = page().connect(place.host, place.relay, place.port)

    def send(self, data: bytes) -> None:
        self._socket.send(bytes_for(data))

    def receive(self) -> list[bytes]:
        return [bytes(each) for each in self._socket.take().to_py()]

    def close(self) -> None:
        self._socket.close()
