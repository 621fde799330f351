"""Compiles a document to a table of instructions.

A routine knows how many parameters it uses, and callers pass exactly that many. So every place
on a machine's stack is known here, and a machine needs no frame pointer.
"""

from typing import NamedTuple

from saisei.inner import suggestion
from saisei.kits.danmaku.bulletml import layout
from saisei.kits.danmaku.bulletml.document import ACTIONS, Document, Element, located
from saisei.kits.danmaku.bulletml.turns import mark_counted_turns

MOST_INSTRUCTIONS = 200_000
_MOST_SUGGESTIONS = 10  # each one searches every label
_TYPES = {
    "aim": layout.AIM,
    "absolute": layout.ABSOLUTE,
    "relative": layout.RELATIVE,
    "sequence": layout.SEQUENCE,
}


class Scope(NamedTuple):
    """The stack of the routine being compiled."""

    parameters: int  # the place of $1
    depth: int

    def deeper(self, values: int) -> "Scope":
        return Scope(self.parameters, self.depth + values)


class Compiler:
    """Compiles what the top actions can reach."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.code: list[list[float]] = []
        self.shots: dict[int, Element] = {}  # the bullet that each FIRE makes
        self.failures: list[str] = []  # a message for each unknown reference
        self._horizontal = document.elements[0].type == "horizontal"
        self._labelled = {(each.tag, each.label): each for each in document.elements if each.label}
        self._failure_numbers: dict[Element, int] = {}
        self._routines: dict[Element, int] = {}
        self._jumps: list[tuple[int, Element]] = []
        self._line = 0
        actions = (each for each in document.elements if each.tag == "action")
        self.tops = [self._top(each) for each in actions if each.label.lower().startswith("top")]
        for address, target in self._jumps:  # which grows as routines are compiled
            if target not in self._routines:
                self._routine(target)
            self.code[address][layout.FIRST] = self._routines[target] - address
        mark_counted_turns(self.code, sorted([*self.tops, *self._routines.values()]))

    def _emit(self, operation: int, first: float = 0, second: float = 0) -> None:
        if len(self.code) >= MOST_INSTRUCTIONS:
            cause = f"The pattern is past the limit of {MOST_INSTRUCTIONS:,} instructions."
            self.document.refuse(self._line, cause)
        self.code.append([operation, first, second, self._line, 0, 0])

    def _link(self, operation: int, target: Element) -> None:
        self._jumps.append((len(self.code), target))
        self._emit(operation, 0, target.parameters)

    def _top(self, action: Element) -> int:
        start, self._line = len(self.code), action.line
        self._arguments([], action, Scope(0, 0))
        self._link(layout.JUMP, action)
        return start

    def _routine(self, owner: Element) -> None:
        self._routines[owner] = len(self.code)
        scope = Scope(0, owner.parameters)
        actions = [owner] if owner.tag == "action" else owner.all("action") + owner.all("actionRef")
        for number, action in enumerate(actions):
            if number:
                self._emit(layout.NEXT_ACTION)
            self._command(action, scope, last=action is actions[-1])
        self._drop(scope.depth)
        self._emit(layout.RETURN)

    def _command(self, element: Element, scope: Scope, last: bool = False) -> None:
        self._line = element.line
        match element.tag:
            case "action":
                for child in element.children:
                    self._command(child, scope, last and child is element.children[-1])
            case "actionRef":
                if target := self._find(element):
                    self._arguments(element.children, target, scope)
                    self._drop(scope.depth if last else 0)
                    self._link(layout.JUMP if last else layout.CALL, target)
            case "repeat":
                self._value(element.all("times")[0], scope)
                self._emit(layout.KEEP, 1)
                start = len(self.code)
                for child in element.children:
                    if child.tag != "times":
                        self._command(child, scope.deeper(1))
                self._line = element.line
                self._emit(layout.LOOP, start - len(self.code))
            case "wait":
                self._value(element, scope)
                self._emit(layout.WAIT)
            case "vanish":
                self._emit(layout.VANISH)
            case "fire" | "fireRef":
                self._fire(element, scope)
            case _:
                self._change(element, scope)

    def _fire(self, element: Element, outer: Scope) -> None:
        fire, scope = self._enter(element, outer)
        if fire is None:
            return
        given = self._heading(fire, scope)
        bullet, scope = self._enter(fire.all("bullet", "bulletRef")[0], scope)
        if bullet is None:
            return
        given += self._heading(bullet, scope)
        self._line = element.line
        if "speed" not in given:
            self._emit(layout.NUMBER, 1)
            self._emit(layout.SET_SPEED, layout.ABSOLUTE)
        if "direction" not in given:
            self._emit(layout.NUMBER, 0)
            self._emit(layout.SET_DIRECTION, layout.AIM)
        if any(each.children or each.tag == "actionRef" for each in bullet.all(*ACTIONS)):
            for number in range(1, bullet.parameters + 1):
                self._parameter(number, scope)
            self._link(layout.FIRE, bullet)
        else:
            self._emit(layout.FIRE)
        self.shots[len(self.code) - 1] = bullet
        self._drop(scope.depth - outer.depth)

    def _heading(self, owner: Element, scope: Scope) -> list[str]:
        given = []
        for tag, operation in (("speed", layout.SET_SPEED), ("direction", layout.SET_DIRECTION)):
            if element := owner.first(tag):
                self._value(element, scope)
                self._emit(operation, _TYPES[element.type])
                given.append(tag)
        return given

    def _change(self, element: Element, scope: Scope) -> None:
        channels = {"direction": layout.DIRECTION, "speed": layout.SPEED}
        across, down = ("horizontal", "vertical")[:: -1 if self._horizontal else 1]
        channels |= {across: layout.DRIFT_X, down: layout.DRIFT_Y}
        # The term is worked out once, since both axes of an accel share it.
        self._value(element.all("term")[0], scope)
        parts = [part for tag in channels if (part := element.first(tag))]
        for part in parts:
            self._value(part, scope)
            self._emit(layout.CHANGE, _TYPES[part.type], channels[part.tag])
        self._emit(layout.DISCARD)

    def _enter(self, element: Element, scope: Scope) -> tuple[Element | None, Scope]:
        """Follow a reference in place, with its parameters on the stack."""
        if not element.tag.endswith("Ref"):
            return element, scope
        target = self._find(element)
        if target is None or not target.parameters:
            return target, scope
        self._arguments(element.children, target, scope)
        self._emit(layout.KEEP, target.parameters)
        return target, Scope(scope.depth, scope.depth + target.parameters)

    def _find(self, reference: Element) -> Element | None:
        tag, label = reference.tag.removesuffix("Ref"), reference.label
        if target := self._labelled.get((tag, label)):
            return target
        self._line = reference.line
        if reference not in self._failure_numbers:
            cause = f"No <{tag}> has the label {label!r}."
            if len(self.failures) < _MOST_SUGGESTIONS:
                cause += suggestion(label, (name for kind, name in self._labelled if kind == tag))
            self._failure_numbers[reference] = len(self.failures)
            self.failures.append(located(self.document.name, reference.line, cause))
        self._emit(layout.FAIL, self._failure_numbers[reference])
        return None

    def _arguments(self, given: list[Element], target: Element, scope: Scope) -> None:
        line = self._line
        for argument in given[: target.parameters]:
            self._value(argument, scope)
        self._line = line
        for _ in range(len(given), target.parameters):
            self._emit(layout.NUMBER, 1)

    def _value(self, element: Element, scope: Scope) -> None:
        self._line = element.line
        for operation, number in element.terms:
            if operation == layout.PARAMETER:
                self._parameter(int(number), scope)
            else:
                self._emit(operation, number)
        if self._horizontal and element.tag == "horizontal":
            self._emit(layout.NEGATE)
        if self._horizontal and (element.tag, element.type) == ("direction", "absolute"):
            self._emit(layout.NUMBER, 90)
            self._emit(layout.SUBTRACT)

    def _parameter(self, number: int, scope: Scope) -> None:
        self._emit(layout.PARAMETER, scope.depth - (scope.parameters + number - 1))

    def _drop(self, values: int) -> None:
        if values:
            self._emit(layout.DROP, values)
