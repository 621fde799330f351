"""Draws which row can follow which, as SVG. Time runs down the page."""

import re
from collections import defaultdict
from xml.etree import ElementTree

from saisei import Vec
from saisei.kits.story.book import Book
from saisei.kits.story.checking.search import DEAD_END, START, Findings
from saisei.kits.story.player.layout import ems

_BOX, _PITCH, _MARGIN = Vec(160, 44), Vec(190, 88), 100
_LOOKS = {  # fill, and outline
    "event": ("#eef1ff", "#5b6bb5"),
    "ending": ("#dcf5e3", "#2c8a4b"),
    "unreachable": ("#ffffff", "#c43d3d"),
    "not reached yet": ("#ffffff", "#a98216"),
    "dead end": ("#ffdcdc", "#c43d3d"),
    "start": ("#ffffff", "#555555"),
}


def _levels(book: Book, flow: set[tuple[int, int]]) -> dict[int, int]:
    """Put each row below every earlier phase, and below the earlier rows that lead to it."""
    sources = defaultdict(list)
    for source, target in flow:
        sources[target].append(source)
    levels, phase, top, deepest = {START: 0}, 0, 0, 0
    for number, row in sorted(enumerate(book.rows), key=lambda each: each[1].first):
        if row.first != phase:
            phase, top = row.first, deepest + 1
        levels[number] = max(
            [top, *(levels[each] + 1 for each in sources[number] if each in levels)]
        )
        deepest = max(deepest, levels[number])
    return levels | ({DEAD_END: deepest + 1} if sources[DEAD_END] else {})


def _add(
    parent: ElementTree.Element, tag: str, text: str = "", **values: object
) -> ElementTree.Element:
    named = {name.replace("_", "-"): str(value) for name, value in values.items()}
    element = ElementTree.SubElement(parent, tag, named)
    element.text = re.sub(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)  # XML has no such
    return element


def _shortened(name: str) -> str:
    while ems(name) > 13:
        name = name[:-2] + "…"
    return name


def _curve(start: Vec, end: Vec, side: float) -> str:
    if 0 < end.y - start.y <= _PITCH.y:
        start, end = start + (0, _BOX.y / 2), end - (0, _BOX.y / 2)
        bends = start + (0, 24), end - (0, 24)
    else:  # around the rows in between
        start, end = start + (side * _BOX.x / 2, 8), end + (side * _BOX.x / 2, -8)
        reach = side * min(30 + abs(end.y - start.y) / 6, _MARGIN)
        bends = start + (reach, 10), end + (reach, -10)
    first, *rest = (f"{x:.0f},{y:.0f}" for x, y in (start, *bends, end))
    return f"M{first} C{' '.join(rest)}"


def draw_flow(book: Book, findings: Findings) -> bytes:
    """Return the picture of a search that kept its flow."""
    floors = defaultdict(list)
    for number, level in _levels(book, findings.flow).items():
        floors[level].append(number)
    width = max(map(len, floors.values())) * _PITCH.x + 2 * _MARGIN
    height = (max(floors) + 1) * _PITCH.y
    places = {
        number: Vec(width / 2 + (n - (len(floor) - 1) / 2) * _PITCH.x, (level + 0.5) * _PITCH.y)
        for level, floor in floors.items()
        for n, number in enumerate(floor)
    }
    size = {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
    font = {"font-family": "sans-serif", "text-anchor": "middle"}
    svg = ElementTree.Element("svg", {"xmlns": "http://www.w3.org/2000/svg", **size, **font})
    _add(svg, "rect", width=width, height=height, fill="white")
    head = _add(
        svg, "marker", id="head", markerWidth=8, markerHeight=8, refX=8, refY=4, orient="auto"
    )
    _add(head, "path", d="M0,0 L8,4 L0,8 z", fill="#7a82a6")
    for source, target in sorted(findings.flow):
        side = 1 if places[source].x + places[target].x >= width else -1
        path = _curve(places[source], places[target], side)
        _add(svg, "path", d=path, fill="none", stroke="#7a82a6", marker_end="url(#head)")
    for number, (x, y) in places.items():
        kind, name, detail = _described(book, findings, number)
        fill, ink = _LOOKS[kind]
        box = {"x": x - _BOX.x / 2, "y": y - _BOX.y / 2, "width": _BOX.x, "height": _BOX.y}
        _add(svg, "rect", "", **box, rx=8, fill=fill, stroke=ink)
        _add(svg, "text", _shortened(name), x=x, y=y - 3 if detail else y + 5, font_size=13)
        _add(svg, "text", detail, x=x, y=y + 14, font_size=11, fill=ink)
    return ElementTree.tostring(svg, "utf-8", xml_declaration=True)  # type: ignore[no-any-return]


def _described(book: Book, findings: Findings, number: int) -> tuple[str, str, str]:
    if number < 0:
        kind = "start" if number == START else "dead end"
        return kind, kind.capitalize(), ""
    row = book.rows[number]
    kind = "ending" if row.is_ending else "event"
    if row.id not in findings.reached:
        kind = "unreachable" if findings.complete else "not reached yet"
    phases = f"{row.first}" if row.first == row.last else f"{row.first}-{row.last}"
    return kind, f"{row.id} {row.scenario.title}".strip(), f"{kind}, phase {phases}"
