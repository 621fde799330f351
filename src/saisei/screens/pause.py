"""The pause screen."""

from saisei.screens.page import Page, Question
from saisei.screens.services import services_of
from saisei.sim.definition import definition_of
from saisei.sim.world import World
from saisei.state.scripts.program import Script, script

# The sections that plugins place their items against, each with the host's own items.
PAUSE_SECTIONS = {
    "play": ("Resume",),
    "files": ("Save", "Load"),
    "options": ("Settings",),
    "leave": ("Quit",),
}

ONLINE, PLAYERS = "Play online", "Players"  # before a match, and in one


class PauseScreen(Page):
    title: str = "Paused"

    def enter(self, world: World) -> None:
        services = services_of(world)
        items = [each for each in services.pause_items() if each not in services.choices]
        after = items.index("Resume") + 1 if "Resume" in items else 0
        self.lay_out(world, [*items[:after], *services.choices, *items[after:]])

    def choose(self, world: World, text: str) -> None:
        if text in services_of(world).choices:
            world.pop(text)
        elif text == "Resume":
            world.pop()
        elif text == "Quit":
            world.start(self.quit(world))
        elif text in ("Save", "Load", "Settings"):
            world.open(text.lower())
        elif text in (ONLINE, PLAYERS):
            world.open("online")
        else:
            services_of(world).open_item(text)

    @script
    def quit(self, world: World) -> Script:
        is_sure = services_of(world).is_saved
        if not is_sure:
            saves = definition_of(world).saves_on_closing
            warning = "Your place will be saved." if saves else "Unsaved progress will be lost."
            is_sure = yield from world.call(Question(title="Quit?", help=warning, verb="Quit"))
        if is_sure:
            world.quit()
