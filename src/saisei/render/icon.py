"""A game's icon, for its window and its builds."""

import zlib

import pygame

from saisei.assets.images import decode_image
from saisei.sim.definition import Definition

_USUAL = "icon.png"


def icon_of(definition: Definition, side: int) -> pygame.Surface:
    """Return the game's own icon, or else Saisei's mark in a colour that comes from its name."""
    name = definition.icon or _USUAL
    if definition.icon or (definition.assets.folder / name).is_file():
        pixels = decode_image(definition.assets.read(name), name)
        image = pygame.image.frombytes(pixels.tobytes(), pixels.shape[1::-1], "RGBA")
    else:
        image = _mark(zlib.crc32(definition.name.encode(errors="replace")) % 360, 2 * side)
    icon = pygame.Surface((side, side), pygame.SRCALPHA)
    area = image.get_rect().fit(icon.get_rect())
    is_blocky = definition.pixel_art and image.width < side
    resize = pygame.transform.scale if is_blocky else pygame.transform.smoothscale
    icon.blit(resize(image, area.size), area)
    return icon


def _mark(hue: int, side: int) -> pygame.Surface:
    mark, unit = pygame.Surface((side, side), pygame.SRCALPHA), side / 16
    ground = pygame.Color.from_hsva(hue, 70, 62, 100)
    mark.fill((*ground[:3], 0))
    pygame.draw.rect(mark, ground, (unit, unit, 14 * unit, 14 * unit), 0, round(3 * unit))
    for left in (3, 7.5):
        corners = (left, 8), (left + 4.75, 4.5), (left + 4.75, 11.5)
        pygame.draw.polygon(mark, "white", [(x * unit, y * unit) for x, y in corners])
    return mark
