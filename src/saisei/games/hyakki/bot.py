"""Plays for the demo and the tests: it keeps clear of the parade, and picks up what it can."""

import numpy as np

from saisei import InputFrame, Rect, Vec, World, press
from saisei.games.hyakki.choices import Choice
from saisei.games.hyakki.grounds import MIDDLE
from saisei.games.hyakki.night import Night
from saisei.games.hyakki.rules import SNACK, WEAPONS

_WAYS = [Vec(0, 0), *(Vec.polar(angle) for angle in range(0, 360, 30))]
_STRIDE = 18  # how far ahead it looks


def bot(world: World) -> InputFrame:
    scene = world.scene
    if isinstance(scene, Night):
        return press(move=_best_way(scene))
    if world.tick % 12:
        return press()
    if isinstance(scene, Choice):
        wanted = max(scene.offers, key=lambda name: _liking(name, scene.ranks))
        if scene.offers[scene.menu.index] != wanted:
            return press("move.down")
    return press("confirm")


def _liking(name: str, ranks: dict[str, int]) -> float:
    if name in WEAPONS:
        return 3 + ranks.get(name, 2.5)
    awakens = any(WEAPONS[each].charm == name for each in WEAPONS if each in ranks)
    return 0 if name == SNACK else 1 + awakens + 4 * (awakens and name not in ranks)


def _best_way(night: Night) -> Vec:
    field, here = night.field, night.field.position
    prize = night.gifts.nearest(here, within=400) or field.souls.nearest(here, within=300)
    goal = prize.position if prize else MIDDLE
    if field.boss and here.distance_to(field.boss.position) > 190:
        goal = field.boss.position
    lure = (goal - here).normalized()
    if not field.level.sees(here, goal):
        lure = field.level.flow(goal, reach=600).direction(here)
    near, curses = field.parade.in_circle(here, 70), field.curses.hit(here, radius=70)
    x = np.concatenate([near["x"], curses["x"] + 8 * curses["vx"]])
    y = np.concatenate([near["y"], curses["y"] + 8 * curses["vy"]])
    sizes = np.concatenate([near["radius"], curses["radius"]])
    spots = np.array([here + way * _STRIDE for way in _WAYS])
    gaps = np.hypot(spots[:, :1] - x, spots[:, 1:] - y) - sizes
    dangers = (500 / (gaps.clip(0) + 4) ** 2.5).sum(axis=1).tolist()
    scores = [way.dot(lure) - danger for way, danger in zip(_WAYS, dangers, strict=True)]
    ranked = sorted(zip(scores, _WAYS, strict=True), reverse=True)
    box = Rect.around(here, 8, 8)
    for _, way in ranked:
        if not way or field.level.move(box, way * 4).box.center.distance_to(here) > 2.5:
            return way
    return _WAYS[0]
