"""The light of a battle: glows beneath the craft, and filters over the field."""

from saisei import Bloom, Canvas, Grade, Vec, Vignette, picture
from saisei.games.storm.battle import GRACE, Battle
from saisei.games.storm.enemies import Boss


@picture(128, 128)
def _glow(canvas: Canvas, color: str) -> None:
    canvas.gradient(canvas.bounds, {0: color, 0.45: f"{color}50", 1: f"{color}00"}, radial=True)


def _dim_for_attack(canvas: Canvas, boss: Boss, share: float) -> None:
    """The sky loses its own colours to the boss's, and rings run out from it."""
    canvas.filter(Grade(saturation=1 - 0.55 * share, brightness=1 - 0.3 * share))
    canvas.image(_glow(boss.color), boss.position, scale=5, opacity=0.3, additive=True)
    for ring in range(3):
        age = (canvas.tick + 50 * ring) % 150 // 2 / 75
        radius, opacity = 130 + 130 * age, 0.3 * (1 - age) * min(8 * age, 1)
        for spoke in range(0, 360, 20):
            angle = spoke + (40 if ring % 2 else -40) * age
            place = boss.position + Vec.polar(angle, radius)
            canvas.circle(place, 2, boss.color, opacity=round(opacity, 1))


def draw_beneath(canvas: Canvas, battle: Battle) -> None:
    """Light the sky, before the craft and the bullets are drawn on it."""
    if battle.boss and battle.boss.attack:
        _dim_for_attack(canvas, battle.boss, 1 - battle.opening)
    with canvas.camera(battle.camera):
        for enemy in battle.enemies:
            size = enemy.radius / 20
            canvas.image(
                _glow(enemy.color), enemy.position, scale=size, opacity=0.45, additive=True
            )
        if battle.run.lives:
            for ship in battle.ships.values():
                canvas.image(_glow("#2a7fff"), ship.position, opacity=0.4, additive=True)


def draw_over(canvas: Canvas, battle: Battle) -> None:
    """Make the bullets glow, except in the last attack, where they fill the screen."""
    calm, doom = 1 - battle.opening, max(each.doom for each in battle.ships.values()) / GRACE
    edges = (
        Vignette(0.3 + 0.4 * doom, "#a01028") if doom else Vignette(0.45 * calm, "#020210", 0.55)
    )
    with canvas.clip(battle.field):
        canvas.filter(Bloom(1.3 * calm, radius=16, threshold=0.55), edges)
