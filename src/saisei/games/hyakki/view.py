"""Draws the grounds and the status."""

from typing import Literal

from saisei import Canvas, Pool, Vec
from saisei.games.hyakki import art
from saisei.games.hyakki.field import Field, Gift
from saisei.games.hyakki.parade import hour_of
from saisei.games.hyakki.rules import HOUR, HOURS, SCREEN, TOP_RANK, WEAPONS

INK, PAPER, DIM, GOLD, RED, JADE = "#0d0820", "#fdf6ec", "#b3a8d0", "#ffc857", "#f0433f", "#7dffc8"


def label(
    canvas: Canvas,
    text: str,
    position: tuple[float, float],
    color: str,
    size: int,
    anchor: Literal["left", "center", "right"] = "center",
) -> None:
    canvas.text(text, position, color, size=size, anchor=anchor, outline=INK)


def draw_field(
    canvas: Canvas, field: Field, gifts: Pool[Gift], is_walking: bool, safe: int, dawn: int
) -> None:
    field.level.draw(canvas)
    canvas.image(art.dusk(), canvas.view.center)
    canvas.swarm(field.souls)
    frame = art.walk(field.hero).at(canvas.scene_tick * 1.5 if is_walking else 0)
    with canvas.sorted_by_y():
        canvas.crowd(field.parade, field.scenery)
        for gift in gifts:
            canvas.image(art.figure(gift.name, 2), gift.position)
    for swarm in (field.charms, field.sparks, field.flames, field.curses):
        canvas.swarm(swarm)
    # Above everything, since a hero who is lost in the crowd is soon dead.
    tint, feet = RED if safe > 12 else "white", field.position
    canvas.image(frame, feet, (0.5, 0.75), flip="x" if field.facing.x < 0 else "", tint=tint)
    share = max(field.health, 0) / field.most_health
    left, top = round(feet.x) - 12, round(feet.y) + 7
    canvas.rect((left - 1, top - 1, 26, 5), INK)
    canvas.rect((left, top, round(24 * share), 3), JADE if share > 0.35 else RED)
    if dawn:
        canvas.rect(canvas.view, "#ffcf9a", opacity=min(dawn // 10 / 40, 0.45))


def draw_status(canvas: Canvas, field: Field, level: int, share: float, banished: int) -> None:
    canvas.rect((0, 0, SCREEN.width, 58), INK, opacity=0.6)
    canvas.rect((0, 0, SCREEN.width, 8), INK)
    canvas.rect((0, 0, round(SCREEN.width * min(share, 1)), 6), JADE)
    hour = HOURS[hour_of(field)]
    label(canvas, f"Level {level}", (10, 24), JADE, 18, "left")
    label(canvas, f"Hour of the {hour.name}", (480, 24), PAPER, 18)
    label(canvas, f"{banished:,} banished", (950, 24), PAPER, 18, "right")
    label(canvas, f"{len(field.parade):,} marching", (950, 46), DIM, 18, "right")
    left, color = 1 - field.clock % HOUR / HOUR, GOLD
    if field.boss is not None:
        left, color = field.boss.health / field.boss_health if field.boss else 0, RED
    canvas.rect((379, 39, 202, 7), INK)
    canvas.rect((380, 40, round(200 * left), 5), color)
    if field.clock - hour_of(field) * HOUR < 200:
        label(canvas, hour.omen, (480, 96), GOLD, 27)
    for place, name in enumerate(sorted(field.ranks, key=lambda each: each not in WEAPONS)):
        x, rank = 8 + 36 * place, field.ranks[name]
        canvas.rect((x, 494, 34, 38), INK, opacity=0.9)
        canvas.image(art.figure(name, 2), (x + 17, 508))
        for pip in range(min(rank, TOP_RANK)):
            canvas.rect((x + 3 + 6 * pip, 525, 4, 4), RED if rank > TOP_RANK else GOLD)


def draw_pointers(canvas: Canvas, middle: Vec, field: Field, gifts: Pool[Gift]) -> None:
    """Show at the screen's edge which way a chest or the giant lies."""
    marks = [(each.name, each.position) for each in gifts if each.name == "Chest"]
    if field.boss:
        marks.append(("gashadokuro", field.boss.position))
    for name, position in marks:
        place = position - middle + SCREEN.center
        if not SCREEN.contains(place) and canvas.scene_tick % 30 < 22:
            canvas.image(art.figure(name), SCREEN.grown(-18).clamp(place))
