"""What a save records of a function, so that a later load can tell how it was edited."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Annotated, Any, Literal

import msgspec
import xxhash

from saisei.errors import ScriptError
from saisei.state.scripts import scopes
from saisei.state.scripts.attributes import mangled
from saisei.state.scripts.frames import landmark_in
from saisei.state.scripts.program import program_of
from saisei.state.scripts.rewrite import cloned
from saisei.state.scripts.source import Function, fingerprint, source_of
from saisei.state.snapshots.catalog import Catalog, Namespace

MOST_STATEMENTS = 20_000
_MOST_CALLED = 400  # lines that are recorded of what one statement calls
_OPPOSITES = {ast.NotEq: ast.Eq, ast.IsNot: ast.Is, ast.NotIn: ast.In}

Kind = Literal["plain", "wait", "yield", "from", "choice", "loop", "block"]
Path = tuple[tuple[int, int], ...]


class Line(msgspec.Struct, array_like=True, frozen=True):
    """Hashes of what a statement says, whatever its locals are called."""

    text: int
    form: int  # without its literals
    marks: tuple[int, ...]  # its attributes, globals and strings


WAIT = Line(0, 0, ())  # any plain wait, so that one which is retuned is still the same line


class Statement(msgspec.Struct, array_like=True, frozen=True):
    """A simple statement, or the header of a compound one."""

    kind: Kind
    line: Line
    names: tuple[str, ...]  # the locals that it mentions, in order
    writes: tuple[str, ...]  # those that it sets, or may change
    path: Path  # the index of each header around it, and a hash of the branch that it is in
    called: tuple[Line, ...]  # the lines of the game's functions that it calls, at any depth
    landmark: str = ""


class Outline(msgspec.Struct, array_like=True, frozen=True):
    """A function's statements. `if not x` is written as `if x` with its branches swapped."""

    parameters: tuple[str, ...]
    statements: Annotated[tuple[Statement, ...], msgspec.Meta(max_length=MOST_STATEMENTS)]
    places: tuple[int, ...]  # each yield's index among them


def outline_of(code: CodeType, namespace: Namespace, catalog: Catalog) -> Outline:
    """Describe today's code."""
    return _written(code, namespace, catalog).outline()


def callee_of(statement: ast.stmt) -> str:
    """Return the name of the script that a `yield from` calls, or "" if it is not written there."""
    call = getattr(getattr(statement, "value", None), "value", None)
    function = call.func if isinstance(call, ast.Call) else None
    return getattr(function, "attr", None) or getattr(function, "id", "")


def _written(code: CodeType, namespace: Namespace, catalog: Catalog) -> "_Written":
    program = program_of(code)
    code = program.original if program else code
    key = code, code.co_filename
    if key not in catalog.outlined:
        catalog.outlined[key] = _Written(code, namespace, catalog)
    return catalog.outlined[key]  # type: ignore[no-any-return]


class _Written:
    """One function's source, taken apart."""

    def __init__(self, code: CodeType, namespace: Namespace, catalog: Catalog) -> None:
        self.namespace, self.catalog = namespace, catalog
        self.source = source_of(code.co_filename, namespace)
        self.tree, self.owner = self.source.find(code)
        self.locals = _bound_names(self.tree) | {*code.co_freevars}
        self.statements: list[Statement] = []
        self.headers: list[list[ast.AST]] = []
        self._index_of: dict[ast.AST, int] = {}
        self._outline: Outline | None = None
        self._callees: list[list[_Written]] | None = None
        body = self.tree.body
        self._add_block(body if isinstance(body, list) else [ast.Return(body)], ())

    def outline(self) -> Outline:
        if self._outline is None:
            statements = [
                msgspec.structs.replace(each, called=_lines_of(callees, self))
                for each, callees in zip(self.statements, self.callees(), strict=True)
            ]
            body = self.tree.body if isinstance(self.tree.body, list) else []
            places = [self._index_of.get(each, 0) for each in scopes.yields_in(*body)]
            parameters = [mangled(each, self.owner) for each in scopes.parameters(self.tree)]
            self._outline = Outline((*parameters,), (*statements,), (*places,))
        return self._outline

    def callees(self) -> list[list["_Written"]]:
        if self._callees is None:
            self._callees = [[*self._called_by(header)] for header in self.headers]
        return self._callees

    def _called_by(self, header: list[ast.AST]) -> Iterator["_Written"]:
        for node in (each for part in header for each in ast.walk(part)):
            found = self._resolve(node.func) if isinstance(node, ast.Call) else None
            if found and self.catalog.place(found[1])[0] == "game":
                with suppress(ScriptError):
                    yield _written(*found, self.catalog)

    def _resolve(self, function: ast.expr) -> tuple[CodeType, Namespace] | None:
        thing, name = None, getattr(function, "attr", None) or getattr(function, "id", "")
        match function:
            case ast.Name() if name not in self.locals:
                thing = self.namespace.get(name)
            case ast.Attribute(ast.Name(holder)):
                is_self = [holder] == scopes.parameters(self.tree)[:1]
                owner = self.namespace.get(self.owner if is_self else holder)
                bases = owner.__mro__ if isinstance(owner, type) else [owner]
                members = (getattr(each, "__dict__", {}).get(name) for each in bases)
                thing = next((each for each in members if each is not None), None)
        thing = thing.__func__ if isinstance(thing, staticmethod | classmethod) else thing
        if isinstance(thing, FunctionType):
            return thing.__code__, thing.__globals__
        if thing is not None or self.catalog.place(self.namespace)[0] != "game":
            return None
        # A method of some other object: take the file's only function of that name.
        named = [each for key, each in self.source.codes.items() if key.endswith(f".{name}")]
        return (named[0][0], self.namespace) if len(named) == 1 else None

    def _add_block(self, block: list[ast.stmt], path: Path) -> None:
        for node in block:
            is_remark = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            if not is_remark and not isinstance(node, ast.Pass | ast.Global | ast.Nonlocal):
                kind, header, branches = _parts(node)
                index = len(self.statements)
                self._add(node, kind, header, path)
                for label, inner in branches:
                    branch = self._line(label)[0].text
                    self._add_block(inner, (*path, (index, branch)))

    def _add(self, node: ast.stmt, kind: Kind, header: list[Any], path: Path) -> None:
        line, names = self._line(header)
        nodes = [each for each in header if isinstance(each, ast.AST)]
        writes = sorted(mangled(each, self.owner) for each in _changed_by(nodes) & self.locals)
        self._index_of |= dict.fromkeys(scopes.yields_in(*nodes), len(self.statements))
        self.statements.append(
            Statement(kind, line, names, (*writes,), path, (), landmark_in(node))
        )
        self.headers.append(nodes)

    def _line(self, header: list[Any]) -> tuple[Line, tuple[str, ...]]:
        header, names, marks, literals = cloned(header), [], set(), []
        for node in (n for part in header if isinstance(part, ast.AST) for n in ast.walk(part)):
            field = _NAME_FIELDS.get(type(node), "")
            name = getattr(node, field, None)
            if name in self.locals:
                names.append(mangled(name, self.owner))
                setattr(node, field, "_")
            elif isinstance(node, ast.Constant):
                literals.append(node)
                marks.add(node.value if isinstance(node.value, str) else "")
            else:
                marks.add(name or getattr(node, "attr", ""))
        text = fingerprint(header)
        for each in literals:
            each.value = None
        hashes = (xxhash.xxh32_intdigest(ascii(each).encode()) & 0xFFFF for each in marks if each)
        return Line(text, fingerprint(header), (*sorted(hashes),)), (*names,)


_NAME_FIELDS: dict[type, str] = {
    ast.Name: "id",
    ast.arg: "arg",
    ast.MatchAs: "name",
    ast.MatchStar: "name",
    ast.FunctionDef: "name",
}


def _bound_names(function: Function) -> set[str]:
    """Return its locals, and those of the functions and comprehensions inside it."""
    names, shared = set(), set()
    for node in ast.walk(function):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.ExceptHandler(name=str(name)):
                names.add(name)
            case ast.MatchAs(name=str(name)) | ast.MatchStar(str(name)):
                names.add(name)
            case ast.FunctionDef(name) if node is not function:
                names.add(name)
            case ast.Global():
                shared.update(node.names)
    return names - shared


def _changed_by(nodes: list[ast.AST]) -> set[str]:
    """Return the names that are set, or at the root of a target or of a method that is called."""
    names = set(scopes.bindings(*nodes))
    for node in scopes.walk_scope(nodes):
        root: Any = None
        if isinstance(getattr(node, "ctx", None), ast.Store):
            root = node
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            root = node.value.func
        while isinstance(root, ast.Attribute | ast.Subscript):
            root = root.value
        names.add(getattr(root, "id", ""))
    return names - {"self"}


def _parts(node: ast.stmt) -> tuple[Kind, list[Any], list[tuple[list[Any], list[ast.stmt]]]]:
    """Return a statement's kind, its header, and each block with what leads into it."""
    match node:
        case ast.If(test, body, orelse):
            test, inverted = _positive(test)
            body, orelse = (orelse, body) if inverted else (body, orelse)
            return "choice", ["if", test], [(["then"], body), (["else"], orelse)]
        case ast.Match(subject, cases):
            tests = [part for each in cases for part in (each.pattern, each.guard)]
            blocks = [(tests[: 2 * n + 2], each.body) for n, each in enumerate(cases)]
            return "choice", ["match", subject], blocks
        case ast.While(test, body, orelse):
            return "loop", ["while", test], [(["while"], body), (["else"], orelse)]
        case ast.For(target, items, body, orelse):
            return "loop", ["for", target, items], [(["for", target], body), (["else"], orelse)]
        case ast.With(items, body):
            return "block", ["with", *items], [(["with"], body)]
        case ast.Try(body, handlers, orelse, finalbody):
            caught: Any = [(["except", each.type], each.body) for each in handlers]
            ends = [(["else"], orelse), (["finally"], finalbody)]
            return "block", ["try"], [(["try"], body), *caught, *ends]
        case ast.Expr(ast.Yield(None | ast.Call(ast.Name("wait") | ast.Attribute(attr="wait")))):
            return "wait", [node], []
    value = getattr(node, "value", None)
    kinds: dict[type, Kind] = {ast.Yield: "yield", ast.YieldFrom: "from"}
    if isinstance(node, ast.AnnAssign) and node.value:
        node = ast.Assign([node.target], node.value)
    return kinds.get(type(value), "plain"), [node], []


def _positive(test: ast.expr) -> tuple[ast.expr, bool]:
    """Return a test without its negation, and whether it had one."""
    match test:
        case ast.UnaryOp(ast.Not(), operand):
            inner, inverted = _positive(operand)
            return inner, not inverted
        case ast.Compare(left, [operator], right) if type(operator) in _OPPOSITES:
            return ast.Compare(left, [_OPPOSITES[type(operator)]()], right), True
    return test, False


def line_of(statement: Statement) -> Line:
    """Return what stands for a statement when edits are counted."""
    return WAIT if statement.kind == "wait" else statement.line


def _lines_of(callees: list[_Written], caller: _Written) -> tuple[Line, ...]:
    lines: list[Line] = []
    waiting = [(each, (caller,)) for each in callees]
    for function, callers in waiting:
        if function not in callers and len(lines) < _MOST_CALLED:
            lines += (line_of(each) for each in function.statements if not each.landmark)
            deeper: Any = (*callers, function)
            waiting += ((each, deeper) for group in function.callees() for each in group)
    return tuple(lines)
