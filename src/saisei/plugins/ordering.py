"""Puts entries in an order that depends on what they ask for, and never on install order."""

import heapq
from collections.abc import Callable, Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from saisei.errors import BadInputError, suggestion
from saisei.plugins import Entry

Sections = Mapping[str, Sequence[str]]  # each with the host's own entries
Node = tuple[str, str]  # ("entry", name), or the ("start", name) or ("end", name) of a section
Place = tuple[tuple[int, str], ...]
_HERE = (0, "")


def ordered(
    kind: str, sections: Sections, added: Iterable[Entry], warn: Callable[[str], None]
) -> list[Entry]:
    """Return the host's entries and the added ones. The default section is the last but one."""
    own = [Entry(kind, name) for names in sections.values() for name in names]
    added = sorted(added, key=lambda each: (each.name, each.plugin))
    entries = _by_name([*own, *added])
    spine: list[Node] = []
    for section, names in sections.items():
        spine += [("start", section), *(("entry", name) for name in names), ("end", section)]
    graph: dict[Node, set[Node]] = {("entry", name): set() for name in entries}
    graph |= {later: {earlier} for earlier, later in pairwise(spine)}
    homes: dict[Node, list[tuple[int, Node]]] = {}
    for entry in added:
        node = ("entry", entry.name)
        homes[node] = _anchors(entry, sections, entries, warn)
        for side, anchor in homes[node][:-1]:
            later, earlier = (node, anchor) if side > 0 else (anchor, node)
            graph.setdefault(later, set()).add(earlier)
    places: dict[Node, Place] = {node: ((n, ""), _HERE) for n, node in enumerate(spine)}

    def place(node: Node, visiting: tuple[Node, ...] = ()) -> Place:
        """Return a sort key that lies right beside that of the entry's first usable anchor."""
        if node not in places:
            side, anchor = next(each for each in homes[node] if each[1] not in (*visiting, node))
            places[node] = (*place(anchor, (*visiting, node))[:-1], (side, node[1]), _HERE)
        return places[node]

    order = _sorted(graph, place, entries)
    return [entries[name] for role, name in order if role == "entry"]


def _by_name(entries: list[Entry]) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for entry in entries:
        if entry.name in found:
            raise BadInputError(
                f"The plugins {found[entry.name].plugin!r} and {entry.plugin!r} both add "
                f"{entry.name!r} to {entry.kind}. Rename one, or uninstall one."
            )
        found[entry.name] = entry
    return found


def _anchors(
    entry: Entry, sections: Sections, entries: Mapping[str, Entry], warn: Callable[[str], None]
) -> list[tuple[int, Node]]:
    """Return what it comes after (1) and before (-1), and last of all its section's end."""
    section = entry.section if entry.section and entry.section in sections else [*sections][-2:][0]

    def missing(name: str, known: Iterable[str]) -> None:
        warn(
            f"The plugin {entry.plugin!r} places {entry.name!r} by {name!r}, which is not in "
            f"{entry.kind}.{suggestion(name, known)} It goes at the end of {section!r}."
        )

    if entry.section and entry.section != section:
        missing(entry.section, sections)
    found: list[tuple[int, Node]] = []
    for side, edge, names in ((1, "end", entry.after), (-1, "start", entry.before)):
        for name in names:
            if name in sections or name in entries:
                found.append((side, (edge if name in sections else "entry", name)))
            else:
                missing(name, [*sections, *entries])
    return [*found, (-1, ("end", section))]


def _sorted(
    graph: dict[Node, set[Node]], place: Callable[[Node], Place], entries: Mapping[str, Entry]
) -> list[Node]:
    sorter = TopologicalSorter({node: sorted(earlier) for node, earlier in graph.items()})
    try:
        sorter.prepare()
    except CycleError as error:
        loop = [entries[name] for role, name in error.args[1][1:] if role == "entry"]
        named = ", ".join(f"{each.name!r} from {each.plugin!r}" for each in loop)
        raise BadInputError(
            f"The plugins' order has a cycle: {named}. Remove a `before` or an `after`."
        ) from None
    order: list[Node] = []
    ready: list[tuple[Place, Node]] = []
    while sorter.is_active():
        for node in sorted(sorter.get_ready()):
            heapq.heappush(ready, (place(node), node))
        order.append(heapq.heappop(ready)[1])
        sorter.done(order[-1])
    return order
