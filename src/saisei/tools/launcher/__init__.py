"""The launcher that `saisei demo` opens."""

from contextlib import closing

from saisei.finding import find_game, game_names
from saisei.game import Game
from saisei.host.desktop import launch
from saisei.host.desktop.platform import open_host, run
from saisei.host.loop import Host, Keys
from saisei.sim import stepping
from saisei.sim.definition import definition_of
from saisei.sim.input.actions import InputFrame
from saisei.sim.picture.draw_list import DrawList
from saisei.sim.requests import Quit
from saisei.timeline.profile import Profile
from saisei.tools.launcher.previews import Previews, blurb
from saisei.tools.launcher.shelf import SIZE, Listing, Shelf

_LOOK_EVERY = 12  # ticks between looks for new pictures


class LauncherMode:
    """A mode of the host. Its world is not recorded, since pictures arrive from outside."""

    timed = False

    def __init__(self, host: Host, previews: Previews) -> None:
        self.host = host
        self.previews = previews
        self.actions = host.definition.actions
        self.world = stepping.new_world(host.definition, 0)
        self.audible = [self.world]

    def tick(self, frame: InputFrame, keys: Keys) -> None:
        shelf = self.world.scene
        assert isinstance(shelf, Shelf)
        if self.world.tick % _LOOK_EVERY == 0:
            for listing in shelf.listings:
                listing.picture = listing.picture or self.previews.picture(listing.name)
                listing.title = listing.title or self.previews.title(listing.name)
            shelf.busy = self.previews.busy
        output = stepping.step(self.world, frame)
        self.host.speaker.play(output)
        if Quit() in output:
            self.host.quit()

    def draw(self) -> DrawList:
        return stepping.draw(self.world)


def run_launcher() -> None:
    """Offer every bundled and installed game, and come back when the chosen one ends."""
    names = sorted(game_names(), key=lambda name: name != "storm")
    shelf = Shelf(listings=[Listing(name=name, blurb=blurb(name)) for name in names])
    definition = definition_of(Game(lambda: shelf, name="saisei", title="Saisei", size=SIZE))
    profile = Profile(definition.name)
    while True:
        shelf.chosen = None
        with (
            closing(open_host(definition, profile, "software")) as host,
            closing(Previews(names, profile.folder / "previews")) as previews,
        ):
            run(host, LauncherMode(host, previews))
        if not shelf.chosen or not launch.play(definition_of(find_game(shelf.chosen))):
            return
