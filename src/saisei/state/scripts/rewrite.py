"""Rewrites a script's body into the variant that runs it, or the one that resumes it.

Hidden locals all start with `_saisei`. `_saisei_at` numbers the yield at which the script rests,
and `_saisei_0`, `_saisei_1`... hold what the statements around that yield need, outermost first.
While a restored script walks back to its yield, `_saisei_to` holds that yield's number.
"""

import ast
import copy
from typing import Any, NamedTuple

from saisei.errors import ScriptError
from saisei.state.scripts.cursors import REPLACED_NAMES
from saisei.state.scripts.scopes import YIELDS, yields_in

Block = list[ast.stmt]


class Point(NamedTuple):
    """A yield at which a script can rest."""

    statement: ast.stmt
    holds: tuple[str, ...]  # what each numbered hidden local is for
    delegates: bool


def fill(template: str, at: ast.AST, **parts: Any) -> Any:
    """Parse statements, put them on `at`'s line, and swap each named blank for its part."""
    place = {name: getattr(at, name) for name in ast.stmt._attributes}

    def filled(node: Any) -> Any:
        if isinstance(node, list):
            pieces = (each if isinstance(each, list) else [each] for each in map(filled, node))
            return [each for piece in pieces for each in piece]
        if isinstance(node, ast.Name) and node.id in parts:
            return parts[node.id]
        if isinstance(node, ast.Expr):
            block = parts.get(getattr(node.value, "id", ""))
            if isinstance(block, list):
                return block or ast.Pass(**place)
        if isinstance(node, ast.AST):
            vars(node).update({name: filled(getattr(node, name)) for name in node._fields})
            vars(node).update(place if node._attributes else {})
        return node

    return filled(ast.parse(template).body)


def cloned(node: Any) -> Any:
    """Copy a tree, several times as fast as `deepcopy` does."""
    if isinstance(node, list):
        return [*map(cloned, node)]
    if isinstance(node, ast.AST) and node._fields:
        return type(node)(**{name: cloned(value) for name, value in vars(node).items()})
    return node


class Rewriter:
    """One pass over a script. It leaves the tree that it is given unchanged."""

    def __init__(self, filename: str, function: ast.FunctionDef, *, resuming: bool) -> None:
        self.filename = filename
        self.resuming = resuming
        self.numbers = {node: count for count, node in enumerate(yields_in(*function.body), 1)}
        self.points: dict[int, Point] = {}
        self.holds: list[str] = []
        self.protected = 0
        self.body = self.block(function.body)

    def block(self, statements: Block) -> Block:
        result: Block = []
        for statement in statements:
            if not yields_in(statement):
                result += self.unless_resuming([cloned(statement)], statement)
                continue
            rewritten = getattr(self, f"on_{type(statement).__name__}", self.on_simple)(statement)
            if self.resuming:
                template = f"if not _saisei_to or {self.leads_into([statement])}: BODY"
                rewritten = fill(template, statement, BODY=rewritten)
            result += rewritten
        return result

    def leads_into(self, block: Block) -> str:
        numbers = [self.numbers[node] for node in yields_in(*block)]
        return f"{min(numbers)} <= _saisei_to <= {max(numbers)}" if numbers else "False"

    def unless_resuming(self, block: Block, at: ast.AST) -> Block:
        return fill("if not _saisei_to: BODY", at, BODY=block) if self.resuming else block

    def holding(self, purpose: str, block: Block) -> Block:
        self.holds.append(purpose)
        rewritten = self.block(block)
        self.holds.pop()
        return rewritten

    def forbid(self, *nodes: ast.AST | None, where: str = "inside an expression") -> None:
        for found in yields_in(*filter(None, nodes)):
            raise ScriptError(
                f"{self.filename}, line {found.lineno}: a script cannot be resumed at a yield "
                f"{where}. Give the yield a statement of its own, outside any finally block: "
                "`yield ...`, `value = yield ...` or `return (yield ...)`."
            )

    def on_simple(self, node: Any) -> Block:
        plain = (ast.Expr, ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Return)
        if isinstance(node, ast.TryStar):
            self.forbid(node, where="in a try statement with except*")
        if not isinstance(node, plain) or not isinstance(node.value, YIELDS):
            self.forbid(node)
        self.forbid(node.value.value, *getattr(node, "targets", ()), getattr(node, "target", None))
        number, delegates = self.numbers[node.value], isinstance(node.value, ast.YieldFrom)
        holds, statement = tuple(self.holds), cloned(node)
        before: Block = []
        after: Block = []
        if isinstance(node, ast.AugAssign):
            holds += ("update",)
            before, after = self.split_update(cloned(node))
            statement = fill("_saisei_sent = VALUE", node, VALUE=statement.value)[0]
        if self.resuming:
            operand = statement.value.value or ast.copy_location(ast.Constant(None), node)
            before = fill(
                "if _saisei_to: _saisei_to = 0; _saisei_value = _saisei_frame.take_child()\n"
                "else:\n BEFORE\n _saisei_value = OPERAND",
                node,
                BEFORE=before,
                OPERAND=operand,
            )
            statement.value.value = fill("_saisei_value", node)[0].value
        self.points[number] = Point(node, holds, delegates)
        template = f"BEFORE\n_saisei_at = {number}\n"
        if self.protected:
            template += (
                "try: YIELD\nexcept GeneratorExit:\n _saisei_dead = _saisei.dropped()\n"
                " if _saisei_dead: raise _saisei.Abandoned\n raise"
            )
        else:
            template += "YIELD"
        return [*fill(template, node, BEFORE=before, YIELD=[statement]), *after]

    def split_update(self, node: ast.AugAssign) -> tuple[Block, Block]:
        """Split `target += yield`, since Python loads the target before it pauses."""
        held, target = f"_saisei_{len(self.holds)}", node.target
        if isinstance(target, ast.Name):
            before, place = fill(f"{held} = ({target.id},)", node), target.id
        elif isinstance(target, ast.Attribute):
            template = f"{held} = OWNER\n{held} = ({held}, {held}.{target.attr})"
            before, place = fill(template, node, OWNER=target.value), f"{held}[0].{target.attr}"
        else:
            place = f"{held}[0][{held}[1]]"
            template = f"{held} = (OWNER, KEY)\n{held} += ({place},)"
            before = fill(template, node, OWNER=target.value, KEY=target.slice)
        after = fill(f"{place} = _saisei_sum", node)
        update = fill(f"_saisei_sum = {held}[-1]\n_saisei_sum += _saisei_sent", node)
        update[1].op = node.op
        return before, update + after

    def on_If(self, node: ast.If | ast.While) -> Block:
        self.forbid(node.test)
        result = copy.copy(node)
        result.test = cloned(node.test)
        if self.resuming:
            template = f"({self.leads_into(node.body)}) if _saisei_to else TEST"
            result.test = fill(template, node.test, TEST=result.test)[0].value
        result.body, result.orelse = self.block(node.body), self.block(node.orelse)
        return [result]

    on_While = on_If

    def on_For(self, node: ast.For) -> Block:
        self.forbid(node.target, node.iter)
        held, target = f"_saisei_{len(self.holds)}", cloned(node.target)
        items = _with_cursors(cloned(node.iter))
        start = fill(f"{held} = _saisei.cursor(ITEMS)", node.iter, ITEMS=items)
        body = self.holding(f"for {ast.unparse(node.target)}", node.body)
        template = f"for TARGET in {held}: BODY"
        if self.resuming:
            template = (
                f"for _saisei_item in {held} if not _saisei_to "
                f"else _saisei.again({held}) if {self.leads_into(node.body)} else ():\n"
                " if not _saisei_to: TARGET = _saisei_item\n BODY"
            )
        loop = fill(template, node.iter, TARGET=target, BODY=body)[0]
        loop.orelse = self.block(node.orelse)
        return [*self.unless_resuming(start, node), loop]

    def on_With(self, node: ast.With) -> Block:
        item, *others = node.items
        self.forbid(item)
        item, held = cloned(item), f"_saisei_{len(self.holds)}"
        inner = [ast.copy_location(ast.With(others, node.body), node)] if others else node.body
        self.protected += 1
        body = self.holding("with", list(inner))
        self.protected -= 1
        if item.optional_vars:
            bind = fill("TARGET = _saisei_item", node, TARGET=item.optional_vars)
            body = self.unless_resuming(bind, node) + body
        start = fill(f"{held} = MANAGER", node, MANAGER=item.context_expr)
        entered = "_saisei_to" if self.resuming else "False"
        guard = fill(f"with _saisei.Guard({held}, {entered}) as _saisei_item: B", node, B=body)
        return [*self.unless_resuming(start, node), *guard]

    def on_Try(self, node: ast.Try) -> Block:
        self.forbid(*node.finalbody, where="inside finally")
        held, result = f"_saisei_{len(self.holds)}", copy.copy(node)
        self.protected += 1
        result.body, result.orelse = self.block(node.body), self.block(node.orelse)
        result.handlers = []
        for original in node.handlers:
            self.forbid(original.type)
            handler = copy.copy(original)
            template = f"if _saisei_dead: raise\n{held} = _saisei.exception()\nBODY"
            handler.body = fill(template, handler, BODY=self.holding("except", original.body))
            result.handlers.append(handler)
            if self.resuming:
                result.body[:0] = fill(f"if {self.leads_into(original.body)}: raise {held}", node)
        self.protected -= 1
        if node.finalbody:
            cleanup = cloned(node.finalbody)
            result.finalbody = fill("if not _saisei_dead: BODY", cleanup[0], BODY=cleanup)
        return [result]

    def on_Match(self, node: ast.Match) -> Block:
        # The match only picks a number, so that a restore can enter a case without testing it.
        self.forbid(node.subject, *(case.guard for case in node.cases))
        choice = cloned(node)
        branches: Block = []
        for number, case in reversed(list(enumerate(node.cases))):
            choice.cases[number].body = fill(f"_saisei_case = {number}", case.pattern)
            test = f"_saisei_case == {number}"
            if self.resuming:
                test = f"({self.leads_into(case.body)}) if _saisei_to else {test}"
            template = f"if {test}: BODY\nelse: OTHERS"
            branches = fill(template, case.pattern, BODY=self.block(case.body), OTHERS=branches)
        return self.unless_resuming([*fill("_saisei_case = -1", node), choice], node) + branches


def _with_cursors(node: ast.expr) -> ast.expr:
    if not isinstance(node, ast.Call):
        return node
    if getattr(node.func, "id", getattr(node.func, "attr", "")) in REPLACED_NAMES:
        node.args = [node.func, *map(_with_cursors, node.args)]
        node.func = fill("_saisei.call", node)[0].value
    return node
