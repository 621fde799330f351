"""The settings screen."""

from saisei.screens.page import BACK, Page
from saisei.screens.services import services_of
from saisei.sim.widgets.simple import Slider, Toggle
from saisei.sim.world import World


class SettingsScreen(Page):
    width = 10.5
    title: str = "Settings"

    def enter(self, world: World) -> None:
        settings = services_of(world).settings
        music = Slider(text="Music", value=settings.music)
        effects = Slider(text="Effects", value=settings.effects)
        toggles = [Toggle(text="Full screen")]
        if services_of(world).has_pad:
            toggles.append(Toggle(text="Rumble", value=settings.rumble))
        self.lay_out(world, [music, effects, *toggles, "Controls", BACK])

    def update(self, world: World) -> None:
        # The host's own key changes this too.
        self.menu["Full screen"].value = services_of(world).settings.fullscreen
        super().update(world)

    def choose(self, world: World, text: str) -> None:
        if text == "Controls":
            return world.open("keys")
        services = services_of(world)
        services.settings.music = self.menu["Music"].value
        services.settings.effects = self.menu["Effects"].value
        services.settings.fullscreen = self.menu["Full screen"].value
        if text == "Rumble":
            services.settings.rumble = self.menu["Rumble"].value
            world.rumble()
        services.apply_settings()
