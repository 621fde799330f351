"""BulletML in plain Python: an object for each bullet and a generator for each action.

It shares no code with Saisei's runner, so it serves as the benchmark's peer and the tests' model.
It is not made slow: the tree and the expressions are turned into closures beforehand, and a
velocity is worked out again only when something changes. It knows only well-formed vertical
patterns.
"""

import ast
import math
import operator
import random
from collections.abc import Callable, Iterator
from typing import Any
from xml.etree import ElementTree

Parameters = list[float]
Expression = Callable[[Parameters], float]
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: math.fmod,
}


class Node:
    def __init__(self, element: ElementTree.Element, field: "Field") -> None:
        self.tag = element.tag.rpartition("}")[2]
        self.label, self.type = element.get("label", ""), element.get("type")
        if not self.tag.endswith("Ref"):
            field.labelled[self.tag, self.label] = self
        self.children = [Node(child, field) for child in element]
        self.named = {child.tag.removesuffix("Ref"): child for child in reversed(self.children)}
        self.actions = sorted(
            (child for child in self.children if child.tag.startswith("action")),
            key=lambda child: child.tag,
        )
        if text := (element.text or "").strip():
            self.value = field.closure(ast.parse(text.replace("$", "_"), mode="eval").body)


class Thread:
    __slots__ = ("changes", "last_direction", "last_speed", "script", "wake")

    def __init__(self) -> None:
        self.changes: dict[str, tuple[float, float, int]] = {}
        self.last_direction = self.last_speed = None
        self.wake = 0


class Body:
    __slots__ = (
        *("alive", "direction", "horizontal", "speed", "threads"),
        *("vertical", "vx", "vy", "x", "y"),
    )

    def __init__(self, x: float, y: float, direction: float, speed: float) -> None:
        self.x, self.y, self.direction, self.speed = x, y, direction, speed
        self.horizontal = self.vertical = 0.0
        self.alive = True
        self.threads: list[Thread] = []
        self.steer()

    def steer(self) -> None:
        angle = math.radians(self.direction)
        self.vx = self.speed * math.sin(angle) + self.horizontal
        self.vy = -self.speed * math.cos(angle) + self.vertical


class Field:
    """An emitter and its bullets."""

    def __init__(self, text: str, position: tuple[float, float], rank: float = 0.5) -> None:
        self.rank, self.now, self.target = rank, 0, (0.0, 0.0)
        self.labelled: dict[tuple[str, str], Node] = {}
        self.bullets: list[Body] = []
        self.fired: list[Body] = []
        self.emitter = Body(*position, 180.0, 0.0)
        for action in Node(ElementTree.fromstring(text), self).children:
            if action.tag == "action" and action.label.startswith("top"):
                self.attach(self.emitter, [action], [])

    def closure(self, tree: Any) -> Expression:
        match tree:
            case ast.Constant(value):
                return lambda given: value
            case ast.Name("_rank"):
                return lambda given: self.rank
            case ast.Name("_rand"):
                return lambda given: random.random()
            case ast.Name(name):
                place = int(name[1]) - 1
                return lambda given: given[place] if place < len(given) else 1.0
            case ast.UnaryOp(sign, operand):
                inner, factor = self.closure(operand), -1 if isinstance(sign, ast.USub) else 1
                return lambda given: factor * inner(given)
        apply, left, right = OPERATORS[type(tree.op)], *map(self.closure, (tree.left, tree.right))
        return lambda given: apply(left(given), right(given))

    def step(self, target: tuple[float, float], box: tuple[float, float, float, float]) -> None:
        self.now = now = self.now + 1
        self.target, self.fired = target, []
        for body in [self.emitter] * self.emitter.alive + self.bullets:
            for thread in body.threads:
                if changes := thread.changes:
                    for name, (end, rate, until) in list(changes.items()):
                        setattr(body, name, end - rate * (until - now))
                        if until == now:
                            del changes[name]
                    body.steer()
            for thread in body.threads:
                if thread.wake <= now:
                    thread.wake = now + next(thread.script, math.inf)
        left, top, right, bottom = box
        bullets, self.bullets = self.bullets + self.fired, []
        for body in bullets:
            body.x += body.vx
            body.y += body.vy
            if body.alive and left <= body.x <= right and top <= body.y <= bottom:
                self.bullets.append(body)
        self.emitter.x += self.emitter.vx
        self.emitter.y += self.emitter.vy

    def attach(self, body: Body, actions: list[Node], given: Parameters) -> None:
        def script() -> Iterator[int]:
            for action in actions:
                yield from self.perform([action], body, thread, given)
                yield 1

        thread = Thread()
        thread.script = script()
        body.threads.append(thread)

    def resolve(self, node: Node, given: Parameters) -> tuple[Node, Parameters]:
        if not node.tag.endswith("Ref"):
            return node, given
        return self.labelled[node.tag[:-3], node.label], [p.value(given) for p in node.children]

    def perform(
        self, nodes: list[Node], body: Body, thread: Thread, given: Parameters
    ) -> Iterator[int]:
        for node in nodes:
            if node.tag == "wait":
                if (ticks := int(node.value(given))) >= 1:
                    yield ticks
            elif node.tag in ("action", "actionRef"):
                action, passed = self.resolve(node, given)
                yield from self.perform(action.children, body, thread, passed)
            elif node.tag == "repeat":
                action = node.named["action"]
                commands = action.children if action.tag == "action" else [action]
                for _ in range(max(1, int(node.named["times"].value(given)))):
                    yield from self.perform(commands, body, thread, given)
            elif node.tag in ("fire", "fireRef"):
                self.fire(node, body, thread, given)
            elif node.tag == "vanish":
                body.alive = False
            else:
                self.change(node, body, thread, given)

    def aim(self, body: Body) -> float:
        return math.degrees(math.atan2(self.target[0] - body.x, body.y - self.target[1]))

    def fire(self, node: Node, body: Body, thread: Thread, given: Parameters) -> None:
        fire, outer = self.resolve(node, given)
        bullet, inner = self.resolve(fire.named["bullet"], outer)
        direction, speed = self.aim(body), 1.0
        for owner, scope in ((fire, outer), (bullet, inner)):
            if part := owner.named.get("speed"):
                speed = part.value(scope) + (body.speed if part.type == "relative" else 0)
                if part.type == "sequence":
                    speed = 1.0 if thread.last_speed is None else thread.last_speed + speed
                thread.last_speed = speed
            if part := owner.named.get("direction"):
                last, aim = thread.last_direction, self.aim(body)
                bases = {"absolute": 0, "relative": body.direction, "sequence": last}
                base = bases.get(part.type, aim)
                direction = thread.last_direction = (
                    aim if base is None else base + part.value(scope)
                )
        thread.last_direction, thread.last_speed = direction, speed
        self.fired.append(Body(body.x, body.y, direction % 360, speed))
        if bullet.actions:
            self.attach(self.fired[-1], bullet.actions, inner)

    def change(self, node: Node, body: Body, thread: Thread, given: Parameters) -> None:
        term = int(node.named["term"].value(given))
        for part in node.children:
            if part.tag == "term":
                continue
            current, end = getattr(body, part.tag), part.value(given)
            if part.type in ("relative", "sequence"):
                end = current + end * (term if part.type == "sequence" else 1)
            elif part.tag == "direction" and part.type != "absolute":
                end += self.aim(body)
            if part.tag == "direction" and part.type != "sequence":
                end = current + math.remainder(end - current, 360)
            ticks = max(term, 1)
            thread.changes[part.tag] = end, (end - current) / ticks, self.now + ticks
