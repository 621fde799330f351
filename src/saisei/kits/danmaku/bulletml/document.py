"""Reads BulletML's XML into a tree, and checks which element may hold which."""

from dataclasses import dataclass, field
from typing import NoReturn
from xml.parsers import expat

from saisei import AssetError
from saisei.inner import suggestion
from saisei.kits.danmaku.bulletml import layout
from saisei.kits.danmaku.bulletml.expressions import Term, postfix

DEEPEST_NESTING = 100
ACTIONS = ("action", "actionRef")
_CHANGES = ("changeDirection", "changeSpeed", "accel")
_CHILDREN: dict[str, tuple[str, ...]] = {
    "bulletml": ("action", "bullet", "fire"),
    "action": (*ACTIONS, *_CHANGES, "fire", "fireRef", "repeat", "wait", "vanish"),
    "bullet": ("direction", "speed", *ACTIONS),
    "fire": ("direction", "speed", "bullet", "bulletRef"),
    "repeat": ("times", *ACTIONS),
    "changeDirection": ("direction", "term"),
    "changeSpeed": ("speed", "term"),
    "accel": ("horizontal", "vertical", "term"),
    "vanish": (),
    **dict.fromkeys(("actionRef", "bulletRef", "fireRef"), ("param",)),
}
_NUMBERS = ("direction", "speed", "horizontal", "vertical", "term", "times", "wait", "param")
_SPELLINGS = {tag.lower(): tag for tag in (*_CHILDREN, *_NUMBERS)}
_REQUIRED: dict[str, list[tuple[str, ...]]] = {
    "fire": [("bullet", "bulletRef")],
    "repeat": [("times",), ACTIONS],
    "changeDirection": [("direction",), ("term",)],
    "changeSpeed": [("speed",), ("term",)],
    "accel": [("term",)],
}
_AMOUNTS = ("absolute", "relative", "sequence")
_TYPES = {  # the default comes first
    "bulletml": ("none", "vertical", "horizontal"),
    "direction": ("aim", *_AMOUNTS),
    **dict.fromkeys(("speed", "horizontal", "vertical"), _AMOUNTS),
}


@dataclass(eq=False, slots=True)
class Element:
    """One of BulletML's elements."""

    tag: str
    line: int
    label: str = ""
    type: str = ""
    children: list["Element"] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)
    parameters: int = 0  # the highest $n inside it

    def all(self, *tags: str) -> list["Element"]:
        """Return the children with these tags, in order."""
        return [each for each in self.children if each.tag in tags]

    def first(self, *tags: str) -> "Element | None":
        """Return the first child with one of these tags."""
        return next((each for each in self.children if each.tag in tags), None)


class Document:
    """A checked tree. Expat opens no file or address, so a DOCTYPE is never fetched."""

    def __init__(self, text: str, name: str) -> None:
        self.name = name
        self.elements: list[Element] = []  # in the order of the file, so the root is first
        self.warnings: list[str] = []
        self._open: list[Element] = []
        self._text: list[str] = []
        self._foreign: list[tuple[str, int]] = []
        self._namespace = ""
        self._parser = parser = expat.ParserCreate(namespace_separator=" ")
        parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._entity
        try:
            parser.Parse(text, True)
        except expat.ExpatError as error:
            inside = "".join(f" inside the <{e.tag}> of line {e.line}" for e in self._open[-1:])
            self.refuse(error.lineno, f"Broken XML: {expat.ErrorString(error.code)}{inside}.")

    def refuse(self, line: int, cause: str) -> NoReturn:
        """Raise the error for a line of this file."""
        raise AssetError(located(self.name, line, cause)) from None

    def _entity(self, name: str, *details: object) -> None:
        cause = f"Entities such as &{name}; are never expanded. Write the value itself."
        self.refuse(self._parser.CurrentLineNumber, cause)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        line = self._parser.CurrentLineNumber
        namespace, _, written = name.rpartition(" ")
        tag = _SPELLINGS.get(written.lower(), written)
        if len(self._open) + len(self._foreign) >= DEEPEST_NESTING:
            self.refuse(line, f"Elements nest deeper than the limit of {DEEPEST_NESTING}.")
        if not self._open:
            self._namespace = namespace
            if tag != "bulletml":
                self.refuse(line, f"This is not BulletML: it starts with <{tag}>, not <bulletml>.")
        elif namespace not in ("", self._namespace):
            if not self._foreign:
                cause = f"<{written}> is another program's extension, and is ignored."
                self.warnings.append(located(self.name, line, cause))
            self._foreign.append((written, line))
            return
        elif self._foreign:
            outer, line = self._foreign[0]
            cause = f"<{outer}> is another program's extension. The <{tag}> in it could never run."
            self.refuse(line, cause)
        elif tag not in _CHILDREN.get(self._open[-1].tag, ()):
            self._report_stray(tag, line)
        named = {key.lower(): value.strip() for key, value in attributes.items()}
        element = Element(tag, line, named.get("label", ""))
        if types := _TYPES.get(tag):
            element.type = named.get("type", "").lower() or types[0]
            if element.type not in types:
                cause = f"The type of <{tag}> is one of {', '.join(types)}, not {element.type!r}."
                self.refuse(line, cause)
        if tag.endswith("Ref") and not element.label:
            self.refuse(line, f'<{tag}> needs a label, as in <{tag} label="name"/>.')
        self.elements.append(element)
        self._open.append(element)

    def _report_stray(self, tag: str, line: int) -> None:
        parent = self._open[-1]
        cause = f"<{parent.tag}> cannot hold <{tag}>."
        if tag not in _SPELLINGS.values():
            self.refuse(line, cause + suggestion(tag, _CHILDREN.get(parent.tag, ())))
        if parent.tag in _NUMBERS:
            self.refuse(line, cause)
        fate = "It runs with the repeat's actions." if _belongs(tag, parent) else "It is ignored."
        self.warnings.append(located(self.name, line, f"{cause} {fate}"))

    def _characters(self, text: str) -> None:
        # Published patterns have stray text between commands, which every runner passes over.
        if not self._foreign and self._open[-1].tag in _NUMBERS:
            self._text.append(text)

    def _end(self, name: str) -> None:
        if self._foreign:
            self._foreign.pop()
            return
        element = self._open.pop()
        for tags in _REQUIRED.get(element.tag, ()):
            if not element.first(*tags):
                self.refuse(element.line, f"<{element.tag}> needs <{'> or <'.join(tags)}>.")
        if element.tag in _NUMBERS:
            self._read_expression(element)
        if self._open and _belongs(element.tag, self._open[-1]):
            parent = self._open[-1]
            parent.children.append(element)
            parent.parameters = max(parent.parameters, element.parameters)

    def _read_expression(self, element: Element) -> None:
        text = "".join(self._text).strip() or ("0" if element.tag == "direction" else "")
        self._text.clear()
        try:
            element.terms = postfix(text)
        except ValueError as error:
            self.refuse(element.line, f"Bad expression {text[:60]!r} in <{element.tag}>: {error}.")
        used = (int(value) for operation, value in element.terms if operation == layout.PARAMETER)
        element.parameters = max(used, default=0)


def _belongs(tag: str, parent: Element) -> bool:
    """As in libbulletml, a command that follows a repeat's action runs with it."""
    follows = parent.tag == "repeat" and tag in _CHILDREN["action"] and parent.first(*ACTIONS)
    return tag in _CHILDREN[parent.tag] or bool(follows)


def located(name: str, line: int, cause: str) -> str:
    """Return a message in the form that editors can jump to."""
    return f"{name}:{line}: {cause}"
