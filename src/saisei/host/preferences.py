"""A player's settings, kept in the store under a key that no world sees."""

import msgspec

from saisei.errors import BadInputError
from saisei.host.bindings import parse_binding
from saisei.screens.services import REWIND, Settings
from saisei.sim.definition import Definition
from saisei.sim.input.actions import Actions
from saisei.timeline.profile import Profile

_KEY = "@settings"


def read_settings(profile: Profile) -> Settings:
    """Return the player's settings, or the defaults."""
    try:
        settings = msgspec.msgpack.decode(profile.store.get(_KEY, b"\x80"), type=Settings)
        for bindings in settings.bindings.values():
            for binding in bindings:
                parse_binding(binding)
    except (msgspec.DecodeError, BadInputError) as error:
        profile.warning += f"The saved settings cannot be read, so the defaults apply: {error}"
        return Settings()
    return settings


def write_settings(profile: Profile, settings: Settings) -> None:
    """Put the settings in the store."""
    profile.put(_KEY, msgspec.msgpack.encode(settings))


def with_bindings(definition: Definition, settings: Settings) -> Actions:
    """Return a game's actions and the host's rewind key, with the player's own bindings."""
    usual = dict(definition.actions.buttons)
    if definition.history_bytes and not definition.tool and "rewind" not in usual:
        usual[REWIND] = definition.host_keys.get("rewind", ())
    buttons = {name: settings.bindings.get(name, own) for name, own in usual.items()}
    return definition.actions._replace(buttons=buttons)
