"""The fields and custom properties of the chosen object, or of the chosen layer and the map."""

from collections.abc import Callable
from functools import partial
from math import isfinite
from typing import Any, NamedTuple

from saisei import BadInputError, World
from saisei.tools.editor import changes, object_tool
from saisei.tools.editor.dialogs import Prompt
from saisei.tools.editor.editing import EditingState


class Row(NamedTuple):
    """With no `accept`, it is a heading."""

    label: str
    value: str = ""
    accept: Callable[[str], object] | None = None
    title: str = ""


def ask(editing: EditingState, row: Row, world: World) -> None:
    """Let the user type a row's new value."""

    def accept(text: str) -> None:
        try:
            if row.accept and text != row.value:
                row.accept(text)
        except BadInputError as error:
            editing.say(str(error))

    if row.accept:
        world.push(Prompt(title=row.title or row.label, text=row.value, accept=accept))


def rename(editing: EditingState, world: World) -> None:
    ask(editing, next(row for row in rows(editing) if row.label == "Name"), world)


def _number(text: str) -> float:
    try:
        if isfinite(number := float(text.replace(",", "."))):
            return int(number) if number.is_integer() else number
    except ValueError:
        pass
    raise BadInputError(f"{text!r} is not a number.")


def _shown(value: Any) -> str:
    if isinstance(value, tuple):
        return "#{3:02x}{0:02x}{1:02x}{2:02x}".format(*value)
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def _fields(record: changes.Record, change: Callable[..., object], **defaults: Any) -> list[Row]:
    def accept(key: str, text: str) -> None:
        change(**{key: text if isinstance(defaults[key], str) else _number(text)})

    labels = {"type": "Class", "offsetx": "Offset X", "offsety": "Offset Y"}
    labels |= {"parallaxx": "Parallax X", "parallaxy": "Parallax Y"}
    return [
        Row(labels.get(key, key.title()), _shown(record.get(key, default)), partial(accept, key))
        for key, default in defaults.items()
    ]


def _properties(
    record: changes.Record, values: dict[str, Any], change: Callable[..., object]
) -> list[Row]:
    def put(name: str, text: str) -> None:
        change(properties=changes.with_property(record, name, text))

    def add(text: str) -> None:
        name, _, value = (part.strip() for part in text.partition("="))
        if not (name and value):
            raise BadInputError("Type a name, = and a value, such as speed = 2.")
        put(name, value)

    shown = [
        Row(name, _shown(value), partial(put, name), f"{name} (no text removes it)")
        for name, value in values.items()
        if not isinstance(value, dict | list)  # those are Tiled's to edit
    ]
    return [*shown, Row("Add a property…", "", add, "A property, such as speed = 2")]


def rows(editing: EditingState) -> list[Row]:
    """Return what the Properties tab lists."""
    document, layer, do = editing.document, editing.layer, editing.workspace.do
    if shape := editing.object:
        record, change = (
            document.record(editing.path, editing.chosen),
            partial(object_tool.change, editing),
        )
        names = {"name": shape.name, "class" if "class" in record else "type": shape.type}
        sizes = {"width": shape.size.x, "height": shape.size.y, "rotation": shape.rotation}
        return [
            Row(f"{shape.shape.title()} {shape.id}"),
            *_fields(record, change, **names, x=0, y=0, **sizes),
            *_properties(record, shape.properties, change),
        ]

    def assign(path: tuple[int, ...], **fields: Any) -> None:
        do(document.assigning(path, **fields))

    def resize(side: int, text: str) -> None:
        size = list(editing.map.extent[2:])
        size[side] = int(_number(text))
        do(*changes.resizing(document, *size))

    def add_tileset(text: str) -> None:
        if do(changes.adding_tileset(document, document.path.parent / text)):
            editing.tab, editing.tileset = "Tiles", len(editing.map.tilesets) - 1

    listed = []
    if layer:
        record, change = document.record(layer.path), partial(assign, layer.path)
        plain = {"opacity": 1, "offsetx": 0, "offsety": 0, "parallaxx": 1, "parallaxy": 1}
        listed += [Row("Layer"), *_fields(record, change, name="", **plain)]
        listed += _properties(record, layer.properties, change)
    listed.append(Row("Map"))
    for side, label in () if editing.map.infinite else enumerate(("Columns", "Rows")):
        listed.append(Row(label, str(editing.map.extent[2 + side]), partial(resize, side)))
    listed += _properties(document.record(), editing.map.properties, partial(assign, ()))
    return [*listed, Row("Add a tileset…", "", add_tileset, "An image or a TSX file, from the map")]
