"""The screen on which a player changes the game's bindings."""

from saisei.screens.page import BACK, Page, worded
from saisei.screens.services import HOST_PREFIX, REWIND, services_of
from saisei.sim.definition import TICKS_A_SECOND, definition_of
from saisei.sim.input.actions import split_binding
from saisei.sim.widgets.simple import Button
from saisei.sim.world import World

_PATIENCE = 5 * TICKS_A_SECOND  # a pad has no Esc to give up with
_RESET = "Reset to defaults"


def rebound(bindings: tuple[str, ...], player: int, source: str) -> tuple[str, ...]:
    """Put a key in the place of this player's keys, or a pad's control in that of the pad's."""
    pad = source.startswith("pad:")
    kept = []
    for binding in bindings:
        owner, name = split_binding(binding)
        if name.startswith("pad:") != pad or (not pad and owner != player):
            kept.append(binding)
    return (source if pad or not player else f"p{player + 1}:{source}", *kept)


def _summary(world: World, bindings: tuple[str, ...], player: int) -> str:
    names = [*map(split_binding, bindings)]
    keys = [name for owner, name in names if owner == player and not name.startswith("pad:")]
    pads = [name for _, name in names if name.startswith("pad:")]
    return ", ".join(map(services_of(world).label, [*keys[:3], *pads[:1]])) or "None"


def _title(action: str) -> str:
    return action.removeprefix(HOST_PREFIX).replace(".", " ").replace("_", " ").capitalize()


def _warning(world: World, action: str, source: str) -> str:
    """Say which other action has the key that this one was just given."""
    services, translated = services_of(world), definition_of(world).translated
    label = services.label(source)
    others = [
        translated(_title(name))
        for name, bindings in services.bindings.items()
        if name != action and label in map(services.label, bindings)
    ]
    return worded(world, "That key is also used for {}.", ", ".join(others[:3])) if others else ""


class KeysScreen(Page):
    width = 13
    title: str = "Controls"
    targets: list[tuple[int, str]] = []  # a player and an action for each row
    listening: int = 0  # ticks left

    def enter(self, world: World) -> None:
        bindings = services_of(world).bindings
        players = range(definition_of(world).players)
        used = [name for name, own in bindings.items() if own and name != "click"]
        self.targets = [(n, name) for n in players for name in used if name != REWIND or not n]
        rows = []
        for player, action in self.targets:
            label = _title(action)
            label = f"P{player + 1} {label}" if len(players) > 1 else label
            rows.append(Button(text=label, detail=_summary(world, bindings[action], player)))
        self.lay_out(world, [*rows, _RESET, BACK])
        self.help = "Pick an action, then press its new key."

    def update(self, world: World) -> None:
        if not self.listening:
            return super().update(world)
        services = services_of(world)
        self.listening = 0 if services.struck else self.listening - 1
        warning = ""
        if services.struck not in ("", "escape"):
            player, action = self.targets[self.menu.index]
            services.settings.bindings[action] = rebound(
                services.bindings[action], player, services.struck
            )
            warning = _warning(world, action, services.struck)
        if not self.listening:
            services.apply_settings()
            self.enter(world)
            self.help = warning or self.help

    def choose(self, world: World, text: str) -> None:
        if text == _RESET:
            services = services_of(world)
            services.settings.bindings.clear()
            services.apply_settings()
            return self.enter(world)
        self.listening = _PATIENCE
        self.menu.items[self.menu.index].detail = "Press a key or button…"
        self.help = "Esc leaves it as it is."
