"""Questions about a function's syntax tree: which names it binds, shares and still needs."""

import ast
from collections.abc import Iterable, Iterator

SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
YIELDS = (ast.Yield, ast.YieldFrom)
_LEAVES = (ast.Name, ast.Constant, ast.expr_context, ast.operator)


def walk_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Walk in source order, without entering the bodies of nested functions and classes."""
    waiting = [*nodes][::-1]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, ast.comprehension):
            waiting += [node.iter, *node.ifs][::-1]
        elif isinstance(node, SCOPES):
            body = node.body if isinstance(node.body, list) else [node.body]
            waiting += [each for each in ast.iter_child_nodes(node) if each not in body][::-1]
        elif not isinstance(node, _LEAVES):
            waiting += [*ast.iter_child_nodes(node)][::-1]


def yields_in(*nodes: ast.AST) -> list[ast.Yield | ast.YieldFrom]:
    """Return the yields that belong to this scope."""
    return [node for node in walk_scope(nodes) if isinstance(node, YIELDS)]


def parameters(function: ast.FunctionDef | ast.Lambda) -> list[str]:
    """Return the names of all parameters."""
    given = function.args
    every = [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg]
    return [each.arg for each in every if each]


def bindings(*nodes: ast.AST) -> Iterator[str]:
    """Yield a name each time that it is bound."""
    for node in walk_scope(nodes):
        match node:
            case ast.Name(ctx=ast.Store() | ast.Del()):
                yield node.id
            case ast.alias():
                yield node.asname or node.name.partition(".")[0]
            case ast.MatchMapping(rest=str(name)):
                yield name
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                yield node.name
            case ast.ExceptHandler() | ast.MatchAs() | ast.MatchStar() if node.name:
                yield node.name


def declared(function: ast.FunctionDef, *kinds: type[ast.Global | ast.Nonlocal]) -> set[str]:
    """Return the names in the function's `global` or `nonlocal` statements."""
    found = (node for node in walk_scope(function.body) if isinstance(node, kinds))
    return {name for node in found for name in node.names}


def local_names(function: ast.FunctionDef) -> set[str]:
    """Return the function's locals. Its code object's list differs between Python versions."""
    outer = declared(function, ast.Global, ast.Nonlocal)
    return {*parameters(function), *bindings(*function.body)} - outer


def mentioned(*nodes: ast.AST) -> set[str]:
    """Return every name that these nodes use, at any depth."""
    return {each.id for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)}


def captured_names(function: ast.FunctionDef) -> set[str]:
    """Return the locals that a nested function, class or generator expression may share."""
    inner = [n for n in walk_scope(function.body) if isinstance(n, (*SCOPES, ast.GeneratorExp))]
    return local_names(function) & mentioned(*inner) if inner else set()


def needed_after(function: ast.FunctionDef, point: ast.stmt, name: str) -> bool:
    """Say whether the code that follows `point` may read `name` before it sets it."""
    return _after(function.body, point, name) is True


def set_before(block: list[ast.stmt], point: ast.stmt) -> set[str]:
    """Return the names that plain assignments bind on every way to `point`."""
    names: set[str] = set()
    for statement in block:
        if statement is point:
            break
        for inner in _blocks(statement):
            if any(node is point for node in walk_scope(inner)):
                return names | set_before(inner, point)
        if isinstance(statement, ast.Assign):
            names.update(bindings(statement))
    return names


def _after(block: list[ast.stmt], point: ast.stmt, name: str) -> bool | None:
    """True: read first. False: set first. None: neither, by the end of the block."""
    for index, statement in enumerate(block):
        if statement is point:
            verdict = False if name in bindings(statement) else None
        elif any(node is point for node in walk_scope([statement])):
            inner = next(
                each for each in _blocks(statement) if any(n is point for n in walk_scope(each))
            )
            verdict = _after(inner, point, name)
            if verdict is None and isinstance(statement, ast.While | ast.For | ast.Try):
                verdict = _first_use([statement], name) or None
        else:
            continue
        return _first_use(block[index + 1 :], name) if verdict is None else verdict
    return None


def _blocks(statement: ast.stmt) -> list[list[ast.stmt]]:
    parts = [statement, *getattr(statement, "handlers", ()), *getattr(statement, "cases", ())]
    fields = ("body", "orelse", "finalbody")
    return [block for part in parts for field in fields if (block := getattr(part, field, None))]


def _first_use(block: list[ast.stmt], name: str) -> bool | None:
    for statement in block:
        blocks = [] if isinstance(statement, SCOPES) else _blocks(statement)
        inside = {id(node) for each in blocks for part in each for node in ast.walk(part)}
        header = [node for node in ast.walk(statement) if id(node) not in inside]
        uses = [node.ctx for node in header if isinstance(node, ast.Name) and node.id == name]
        if uses and (isinstance(statement, ast.AugAssign) or ast.Load in map(type, uses)):
            return True
        if not blocks and name in bindings(statement):
            return False
        if not uses and any(_first_use(each, name) for each in blocks):
            return True
    return None
