"""What to tell a player who cannot play."""

from saisei.errors import BadInputError
from saisei.net.packets import Reason
from saisei.sim.definition import Definition

UNREACHABLE = "Nobody answers at {relay}. Check the address, and that the host is running."
REFUSALS = {
    Reason.GONE: "The connection to {relay} was lost.",
    Reason.CLOSED: "The host has closed the match.",
    Reason.NO_ROOM: "There is no such room at {relay}. Check the code.",
    Reason.NEEDS_CODE: "Add the room's code to the address, as in {relay}/ROOM.",
    Reason.NO_SEAT: "The room is full. You can still watch, as with --spectate.",
    Reason.FULL: "The room is full, of spectators too.",
    Reason.BUSY: "The relay at {relay} has too many rooms open. Try again later.",
    Reason.TOO_MANY_TRIES: "Too many codes were tried from your address. Wait a minute.",
    Reason.OTHER_PROTOCOL: "The relay at {relay} runs another version of Saisei.",
}


def check_playable(definition: Definition) -> None:
    """Refuse a game that cannot be played online."""
    if definition.players < 2:
        raise BadInputError(f"{definition.name} has one player. A match needs Game(players=2).")
    if definition.tool or not definition.deterministic:
        raise BadInputError(f"{definition.name} is not deterministic, which a match needs.")
